from random import Random

import pytest

from table.play import lights
from table.play.entries import Player
from table.play.events import Button, Press
from table.play.lobby import Lobby
from table.rules.games import GAMES
from table.rules.notation import parse_cell
from table.rules.pieces import CARDS, TILES
from tests.rounds import pieces


def test_one_guest_reaches_a_game_against_a_bot_by_pressing_ok(table):
    assert table.says(3) == ("Seat 3", "Press OK to join")
    for question in ("Which game?", "How many bots?", "Who deals?"):
        table.ok(3)
        assert table.seat(3).prompt == table.screen.headline == question
    table.ok(3)
    assert table.screen.players == (Player(2), Player(6, is_bot=True))
    assert table.says(7) == ("Bot 7", "A bot is playing this seat.")


def test_holding_next_goes_back_and_then_leaves(table):
    table.ok(1)
    table.pick(1, "Spinner")
    table.next(1, hold=True)
    assert (table.seat(1).prompt, table.seat(1).choice) == ("Which game?", "Spinner")
    table.next(1, hold=True)
    assert table.screen.players == ()


def test_a_long_press_joins_and_the_table_menu_then_frees_seats_that_were_left(table):
    table.ok(2)
    table.ok(1, hold=True)
    assert table.seat(1).prompt == "Which game?"
    table.ok(1, hold=True)
    table.pick(1, "End this game")
    assert table.screen.players == (Player(0),)


def test_a_latecomer_takes_the_place_of_a_bot(table):
    table.ok(1)
    table.pick(1, "Draw")
    table.pick(1, "2 bots")
    table.ok(2)
    assert [player.is_bot for player in table.screen.players] == [False, False, True]


@pytest.mark.parametrize("seat", [1, 2, 3, 5, 6, 7])
def test_a_bot_can_be_put_at_any_seat(table, seat):
    table.ok(4)
    table.pick(4, "Block")
    table.next(seat)
    table.next(8)  # where the first bot sat down by itself
    assert set(table.screen.players) == {Player(3), Player(seat - 1, is_bot=True)}


def test_no_run_of_presses_seats_a_party_that_the_game_cannot_take():
    rng, started = Random(1), 0
    for _ in range(300):
        lobby = Lobby(context=None)
        while not lobby.setup:
            lobby.press(Press(rng.randrange(8), rng.choice(list(Button)), rng.random() < 0.3))
            assert all(lobby.page(seat).choice for seat in map(lobby.seat_at, lobby.guests))
        game, players, *_ = lobby.setup
        consoles = [player.console for player in players]
        assert len(players) in GAMES[game].hand_sizes
        assert consoles == sorted(set(consoles))
        started += len(players) > 6
    assert started


def test_a_seventh_guest_leaves_only_the_game_that_seats_seven(table):
    for seat in range(1, 7):
        table.ok(seat)
    table.pick(1, "Tracks")
    table.ok(7)
    assert [choice.label for choice in table.screen.menu.choices] == ["Mexican Train"]


def test_eight_seats_are_told_why_they_get_six_tiles(table):
    table.sit_down("mexican-train", [1], bots=7, by_hand=False)
    assert table.screen.view.counts == (6,) * 8
    assert "7 each would take 56" in table.screen.notes[-1]


def zone(table, seat):
    return sorted(map(parse_cell, table.lit(lights.SEATS[seat - 1])), key=lambda cell: cell[::-1])


def test_a_hand_deal_is_counted_read_and_picked_up(table):
    table.sit_down("block", [1, 5])
    hands = [pieces("9-9 9-1 9-2 9-3 9-4 9-5 9-6"), TILES[:7]]
    cells = zone(table, 1) + zone(table, 5)
    for tile, cell in zip(hands[0][:5], cells, strict=False):
        table.top.put(tile, cell)
    table.top.put(CARDS[0], cells[5])
    table.wait()
    assert (table.seat(1).prompt, table.seat(5).prompt) == ("5 of 7", "0 of 7")
    assert table.lit(lights.WRONG) == {str(cells[5])}

    table.top.tags = {}
    for tile, cell in zip(hands[0] + hands[1], cells, strict=True):
        table.top.put(tile, cell)
    table.wait()
    assert table.seat(1).prompt == "Pick them up"
    assert table.live.dealt.deal.hands == tuple(hands)

    table.top.tags = {}
    table.wait()
    assert table.says(1) == ("Your turn", "Open with 9-9 on F6")


def test_leftover_pieces_are_never_read_as_a_hand(table):
    table.lay("9-9", "D12")
    table.sit_down("block", [1, 5])
    assert (table.seat(1).prompt, table.lit(lights.WRONG)) == ("Clear the grid", {"D12"})
    table.lift("9-9")
    assert table.seat(1).prompt == "0 of 7"


def test_a_table_deal_of_tracks_waits_for_its_own_starter(table):
    table.sit_down("tracks", [1, 2], by_hand=False)
    starter = table.live.dealt.deal.starter
    assert table.says(1) == ("Lay the starter", f"Put {starter} on F6")
    other = str(table.live.dealt.deal.hands[0][0])
    table.lay(other, "F6")
    assert table.lit(lights.WRONG) == {"F6"}
    table.lift(other)
    table.lay(str(starter), "F6")
    assert table.seat(1).prompt == "Your turn"
