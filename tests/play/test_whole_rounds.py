from random import Random

import pytest

from table.games.installed import GAMES
from table.virtual.guests import Guests
from tests.marks import long_except


@pytest.mark.parametrize("game", long_except(GAMES, "draw", "tracks-kids"))
def test_a_guest_and_bots_finish_a_round_that_the_table_dealt(table, game):
    table.call_attendant()
    table.sit_down(game, [6], bots=2, by_hand=False)
    table.play_round()
    assert table.screen.view.outcome
    assert table.top.pieces == {cell: placed.piece for cell, placed in table.live.layout.items()}


@pytest.mark.long
@pytest.mark.parametrize("game", ["chickenfoot", "mexican-train", "tracks", "tracks-kids"])
def test_any_legal_move_can_be_made_from_seat_and_grid(table, game):
    rng = Random(game)
    guests = Guests(table.virtual, table.attendant)
    table.call_attendant()
    table.sit_down(game, [2, 7])
    table.wait(6)
    table.virtual.run(guests.skip_the_lesson())
    table.wait(3)
    for _ in range(30):
        move = rng.choice(table.live.round.legal)
        table.virtual.run(guests.make(move))
        table.wait(0.2)
        made = table.live.moves[-1].move
        assert made.verb == move.verb
        assert move.verb == "draw" or same_on_the_table(made, move)
        if table.live.round.outcome:
            break


def same_on_the_table(made, meant):
    """A card between two others in a line lies the same, whichever is called its source."""
    if hasattr(meant.target, "source"):
        made, meant = (
            (move.piece, move.target.cell, move.target.cell.row == move.target.source.row)
            for move in (made, meant)
        )
    return made == meant


def finish_tracks(table):
    table.start("tracks", ["4YA", "4BA 1GC", "1RK"], starter="2YA", bots=[3])
    table.lay("4YA", "G6")


def test_the_result_is_on_the_screen_and_every_display(table):
    finish_tracks(table)
    assert table.screen.headline == "Seat 1 wins"
    assert table.says(1) == ("You win!", "You score 3 points")
    assert table.says(2) == ("Seat 1 wins", "You hold 2 cards")


def test_equal_hands_share_a_blocked_round(table):
    table.start("block", ["9-9 4-1", "3-2", "8-7"])
    table.lay("9-9", "F6")
    assert table.screen.headline == "Seat 1 and Seat 2 win"
    assert [table.seat(n).prompt for n in (2, 3)] == ["You share a win", "Seat 1 and Seat 2 win"]


def test_a_rematch_keeps_the_seats_and_the_next_seat_begins_tracks(table):
    finish_tracks(table)
    players = table.screen.players
    table.go_on("Play again")
    table.call_attendant()
    table.wait(20)
    assert (table.screen.players, table.screen.view.counts) == (players, (10, 10, 10))
    assert table.seat(2).prompt == "Your turn"


def test_another_game_keeps_the_guests_and_leaving_does_not(table):
    finish_tracks(table)
    table.go_on("Another game")
    assert table.seat(1).prompt == table.seat(2).prompt == "Which game?"
    finish_tracks(table)
    table.go_on("We are leaving")
    assert table.screen.headline == "Press OK to join"


def test_any_seat_can_end_a_game_unless_a_player_refuses(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    table.ok(8, hold=True)
    table.pick(8, "Back to the game")
    assert table.seat(1).prompt == "Your turn"
    table.ok(8, hold=True)
    table.pick(8, "End this game")
    table.next(2)
    assert table.seat(1).prompt == "Your turn"
    table.menu(8, "End this game")
    table.wait(10)
    assert table.seat(8).prompt == "Which game?"
    table.restart()
    assert table.screen.headline == "Press OK to join"
