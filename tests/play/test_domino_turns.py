import pytest

from table.layout import lights
from table.model.entries import Moved, Stray
from table.play.turn.judge import find_play
from table.play.turn.refusals import explain_stray
from table.rules.moves import DRAW, Move, Verb
from table.rules.notation import parse_cell
from table.rules.pieces import TILES, unpack
from tests.rounds import pieces, random_live_round

HANDS = ["9-9 9-4 2-1", "9-5 5-3 8-0"]
STUCK = ["9-9 9-4 2-1", "5-3 8-0"]


def opened(table, game="draw", hands=HANDS, **more):
    table.start(game, hands, **more)
    table.lay("9-9", "F6")
    return sorted(table.lit(lights.PLAYABLE))


def test_a_piece_on_a_lit_cell_is_played(table):
    ends = opened(table)
    assert len(ends) == 2
    assert table.seat(2).fitting == pieces("9-5")
    table.lay("9-5", ends[0])
    assert table.moves == ["open 9-9", "play 9-5 on 9-9"]
    assert (table.seat(1).prompt, table.seat(2).prompt) == ("Your turn", "Seat 1's turn")


def test_the_cell_answers_before_the_move_counts(table):
    ends = opened(table)
    table.put("9-5", ends[0])
    table.wait(0.1)
    assert (table.lit(lights.SEEN), table.moves) == ({ends[0]}, ["open 9-9"])
    table.lift("9-5")
    assert table.moves == ["open 9-9"]


def test_a_wrong_piece_changes_nothing_and_only_its_player_is_told_why(table):
    ends = opened(table)
    before = table.seat(1), table.seat(2), table.screen.lights
    table.lay("8-0", ends[0])
    assert table.says(2) == (f"Take it off {ends[0]}", "That end needs 9, and 8-0 has none.")
    assert table.seat(1) == before[0]
    assert "8-0" not in repr(table.screen)
    assert (table.lit(lights.WRONG), table.moves) == ({ends[0]}, ["open 9-9"])
    table.lift("8-0")
    assert (table.seat(1), table.seat(2), table.screen.lights) == before


def test_a_piece_out_of_turn_is_not_named_to_the_others(table):
    ends = opened(table)
    table.lay("9-4", ends[0])
    assert table.seat(1).detail == "It is not your turn."
    told = table.seat(2)
    table.lift("9-4")
    table.lay("9-8", ends[0])
    assert table.seat(2) == told
    assert (told.detail, table.moves) == ("That piece is not in your hand.", ["open 9-9"])


@pytest.mark.parametrize("bots", [[], [1]])
def test_a_refused_piece_that_is_left_lying_never_becomes_the_next_seats_move(table, bots):
    table.start("draw", ["9-9 8-0 7-0", "9-5 5-3"], bots=bots)
    table.wait()
    table.lay("9-9", "F6")
    table.lay("9-1", "E6")
    table.lay("9-5", "G6")
    table.wait(3)
    assert (table.moves, table.lit(lights.WRONG)) == (["open 9-9", "play 9-5 on 9-9"], {"E6"})
    table.lift("9-1")
    table.lay("9-1", "E6")
    assert len(table.moves) == 2
    table.ok(2 if bots else 1)
    assert table.moves[2:] == ["draw 9-1", "play 9-1 on 9-9"]


def test_two_quick_moves_both_count(table):
    ends = opened(table)
    table.put("9-5", ends[0])
    table.lay("9-4", ends[1])
    assert table.moves[1:] == ["play 9-5 on 9-9", "play 9-4 on 9-9"]


def test_a_boneyard_tile_that_does_not_fit_is_sent_to_the_draw_cell(table):
    ends = opened(table, hands=STUCK)
    table.lay("4-1", ends[0])
    assert table.seat(2).detail.endswith(f"touch a new piece to {table.screen.draw_cell}.")


def test_an_unlit_cell_counts_when_it_can_mean_only_one_move(table):
    ends = opened(table)
    table.lay("9-5", "A1")
    assert table.seat(2).detail == "It fits, but not there. Use a lit cell."
    table.lay("9-5", min({"E6", "G6", "F5", "F7"} - set(ends)))
    assert table.moves[-1] == "play 9-5 on 9-9"


def test_an_unlit_cell_between_two_ends_that_both_fit_is_refused():
    live, stray = next(
        (live, Stray(move.piece, cell))
        for seed in range(50)
        for live in random_live_round("spinner", 2, seed)
        for move in live.round.legal
        if move.piece and sum(other.piece == move.piece for other in live.round.legal) > 1
        for cell in live.grid.cells
        if sum(map(live.round.allows, live.plan.moves_at(move.piece, cell))) > 1
    )
    assert find_play(live, {stray: ()}, live.round.legal) == ()
    assert str(explain_stray(live, stray, live.round.seat)).startswith("It could join two ends")


def test_two_pieces_at_once_from_one_hand_play_neither(table):
    ends = opened(table, hands=["9-9 1-0", "9-5 9-3"])
    table.put("9-5", ends[0])
    table.lay("9-3", ends[1])
    assert table.moves == ["open 9-9"]
    table.lift("9-5")
    assert table.seat(2).detail == f"Are you playing the 9-3 that is on {ends[1]}?"
    table.ok(2)
    assert table.moves[-1] == "play 9-3 on 9-9"


def test_a_played_piece_that_moves_is_asked_back_and_a_quiet_one_stops_nothing(table):
    ends = opened(table)
    table.lay("9-9", "B2")
    assert table.screen.detail == table.seat(1).detail == "Move 9-9 from B2 to F6."
    table.lay("9-9", "F6")
    table.lay("9-5", ends[0])
    table.wait(2)
    table.lift("9-9")
    table.wait(5)
    table.lay("9-4", ends[1])
    assert table.moves[-1] == "play 9-4 on 9-9"


def test_a_bank_card_is_ignored_and_never_stored(table):
    ends = opened(table)
    before, uid = table.screen, bytes.fromhex("08c0ffee")
    table.top.tags[parse_cell(ends[0])] = uid
    table.wait()
    assert table.screen == before
    assert not any(uid in file.read_bytes() for file in table.folder.iterdir())


def test_a_draw_is_touched_to_the_draw_cell_and_told_in_private(table):
    opened(table, hands=STUCK)
    (cell,) = table.lit(lights.DRAW)
    assert table.says(2) == ("Your turn", f"Draw: touch it to {cell}")
    table.put("4-1", cell)
    table.wait(0.5)  # until the cells round it have been read too
    assert table.moves[-1] == "draw 4-1"
    assert table.seat(2).prompt == "You drew 4-1"
    assert "4-1" not in repr((table.screen, table.seat(1)))
    table.lift("4-1")
    table.draw("9-2")
    assert table.seat(2).fitting == pieces("9-2")


def test_a_drawn_piece_may_rest_on_its_cell_until_the_next_piece_is_laid(table):
    ends = opened(table, "chickenfoot", STUCK)
    cell = str(table.screen.draw_cell)
    table.lay("4-1", cell)
    table.ok(2)
    table.wait()
    assert table.lit(lights.WRONG) == set()
    table.lay("9-4", ends[0])
    assert table.lit(lights.WRONG) == {cell}


def test_the_draw_cell_is_lit_for_a_seat_that_must_play_but_gives_it_nothing(table):
    opened(table)
    (cell,) = table.lit(lights.DRAW)
    table.lay("4-1", cell)
    assert table.seat(2).detail == "You can play 9-5, so you must play."
    assert table.moves == ["open 9-9"]


def test_a_drawn_tile_laid_straight_down_is_the_draw_and_the_play(table):
    ends = opened(table, hands=STUCK)
    table.lay("9-2", ends[0])
    assert table.moves == ["open 9-9", "draw 9-2", "play 9-2 on 9-9"]


def test_a_draw_that_misses_its_cell_is_not_played_where_it_lands():
    live, stray = next(
        (live, Stray(piece, cell))
        for seed in range(50)
        for live in random_live_round("mexican-train", 2, seed)
        if DRAW in live.round.legal and live.draw_cell
        for cell in sorted({*live.grid.neighbours(live.draw_cell)} - live.lit_cells)
        for piece in unpack(live.round.stock)
        for move in live.plan.moves_at(piece, cell)
        if live.then(Moved(Move(Verb.DRAW, piece))).round.allows(move)
    )
    assert find_play(live, {stray: ()}, live.round.legal) == ()
    assert str(explain_stray(live, stray, live.round.seat)).endswith(f"piece to {live.draw_cell}.")


def test_when_the_table_deals_ok_draws_and_nobody_picks_their_own_tile(table):
    ends = opened(table, hands=STUCK, by_hand=False)
    table.lay("9-2", ends[0])
    table.lift("9-2")
    assert (table.moves, table.seat(2).ok_hint) == (["open 9-9"], "OK draw")
    table.ok(2)
    assert table.moves[-1] == table.seat(2).prompt.replace("You drew", "draw")


def test_ok_passes_only_for_the_seat_that_has_no_play(table):
    opened(table, "block", STUCK)
    table.ok(1)
    assert table.moves == ["open 9-9"]
    table.ok(2)
    table.ok(1)
    assert table.moves == ["open 9-9", "pass"]


def test_a_long_hand_pages_with_what_fits_first(table):
    long_hand = [tile for tile in TILES if tile.high < 8][:33]
    opened(table, hands=["9-9 8-8", " ".join(map(str, [*long_hand, "9-0"]))])
    assert table.seat(2).pieces[:1] == table.seat(2).fitting == pieces("9-0")
    shown = [*table.seat(2).pieces]
    table.next(2)
    assert table.says(2)[0] == "It fits"
    for number in range(2, 5):
        table.next(2)
        assert table.seat(2).next_hint == f"Next {number}/4"
        shown += table.seat(2).pieces
    assert sorted(shown) == sorted([*long_hand, *pieces("9-0")])


def test_a_waiting_seat_keeps_its_page_while_another_draws(table):
    opened(table, hands=[" ".join(map(str, ["9-9", *TILES[:12]])), "8-7"])
    table.next(1)
    table.draw("8-6")
    assert table.seat(1).next_hint == "Next 2/2"


def test_a_marker_and_a_duty_show_on_screen_display_and_lights(table):
    opened(table, "mexican-train", ["9-9 9-4 4-4 1-0", "5-3 8-0"])
    assert (len(table.lit(lights.PLAYABLE)), len(table.lit(lights.WAITING))) == (2, 1)
    table.draw("2-0")
    table.ok(2)
    table.wait()
    assert (table.seat(2).detail, table.screen.view.board.marked) == ("Your train is marked", (1,))
    table.lay("9-4", table.end_of_train(2))
    table.draw("3-0")
    table.ok(2)
    table.wait()
    table.lay("4-4", table.end_of_train(2))
    assert table.screen.detail == "The double 4-4 must be covered first."
    assert len(table.lit(lights.WAITING)) == 2
