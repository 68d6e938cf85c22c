from math import dist

import pytest

from table.layout.placed import Placed
from table.layout.planner import Planner
from table.layout.seating import home
from table.play.entries import Dealt, Moved, Player, Story
from table.play.live import LiveRound
from table.rules.grid import FULL_GRID
from table.rules.moves import Train
from table.rules.notation import parse_cell, parse_move, parse_piece
from table.rules.pieces import TILES
from table.rules.views import End
from tests.rounds import EVERY_TABLE, deal, random_live_round


@pytest.mark.parametrize(("game", "seats"), [t for t in EVERY_TABLE if "tracks" not in t[0]])
def test_every_open_end_has_a_free_cell_of_its_own(game, seats):
    for seed in range(3):
        for live in random_live_round(game, seats, seed):
            if live.round.outcome:
                continue
            cells = [offer.cell for offer in live.offers]
            assert [offer.end for offer in live.offers] == list(live.view.board.ends)
            assert len(set(cells)) == len(cells)
            assert not {*cells} & {*live.layout, *live.hub}
            assert live.draw_cell not in {*cells, *live.layout, *live.hub}
            for move in live.round.legal:
                assert not move.piece or live.moves_at(move.piece, live.cell_for(move)) == [move]


@pytest.mark.parametrize("game", ["block", "draw", "spinner"])
def test_lines_stay_unbroken(game):
    for seed in range(10):
        *_, live = random_live_round(game, 2, seed)
        assert {dist(at, tile.source) for at, tile in live.layout.items() if tile.source} <= {1}


def test_each_train_leaves_the_hub_toward_its_owner():
    hands = ["9-9 1-0", "2-0", "3-0", "4-0"]
    players = tuple(map(Player, (0, 2, 4, 6)))
    opening = Moved(parse_move("open 9-9"), FULL_GRID.middle)
    live = LiveRound(Story(Dealt(deal("mexican-train", hands), players, True), (opening,)))
    exits = {offer.end.target: str(offer.cell) for offer in live.offers}
    assert [exits[Train(seat)] for seat in range(4)] == ["E8", "D5", "G4", "H7"]


def corner(*walls):
    """A tile on A1 with an open end, and other tiles on the given cells."""
    tile = parse_piece("9-5")
    layout = {parse_cell(cell): Placed(TILES[n]) for n, cell in enumerate(walls)}
    layout[parse_cell("A1")] = Placed(tile)
    return Planner(FULL_GRID, layout, [End(tile, tile, 5)], [home(FULL_GRID, 0)])


def test_an_end_turns_away_from_a_pocket():
    assert str(corner("C1", "B2").offers[0].cell) == "A2"
    assert str(corner("A3", "B2").offers[0].cell) == "B1"


def test_a_walled_in_end_is_carried_to_the_nearest_free_cell():
    assert str(corner("B1", "A2").offers[0].cell) == "B2"


def test_an_unlit_cell_that_would_trap_its_end_is_no_alternative():
    planner = corner("C1", "B2")
    assert planner.alternatives(parse_cell("B1")) == []
    assert [str(offer.cell) for offer in planner.alternatives(parse_cell("A2"))] == ["A2"]
