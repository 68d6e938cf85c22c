from concurrent.futures import Future
from random import Random

import pytest

from table.bots.simple import choose
from table.display.seat import draw_page
from table.play.events import Button
from table.rules.games import GAMES
from table.rules.notation import parse_move
from table.store.database import StoreError
from table.store.log import Log
from table.virtual.attendant import Attendant
from table.virtual.guests import Guests
from table.virtual.table import open_table
from table.virtual.timing import InlineExecutor


@pytest.mark.parametrize("game", GAMES)
def test_started_again_the_table_resumes_at_the_same_turn(table, game):
    table.call_attendant()
    table.sit_down(game, [1, 4, 6])
    table.wait(8)
    for _ in range(5):
        round_ = table.live.round
        table.virtual.run(table.guests.make(choose(round_.seat_view(round_.seat))))
        table.wait(0.2)
    table.wait()
    before = table.screen, table.virtual.loop.pages, table.top.lights, table.top.pieces
    table.restart()
    assert (table.screen, table.virtual.loop.pages, table.top.lights, table.top.pieces) == before


def test_a_move_that_cannot_be_committed_is_never_announced(table, monkeypatch):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])

    def fail(self, entries):
        raise StoreError("the disk is full")

    monkeypatch.setattr(Log, "append", fail)
    with pytest.raises(StoreError):
        table.lay("9-9", "F6")
    assert (table.screen.layout, table.seat(1).prompt) == ({}, "Your turn")
    assert table.virtual.oleds[0].picture().tobytes() == draw_page(table.seat(1)).tobytes()


def test_each_display_gets_its_own_page_and_only_when_it_changes(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    before = [oled.writes for oled in table.virtual.oleds]
    table.lay("9-9", "F6")
    for seat, oled in enumerate(table.virtual.oleds, 1):
        assert oled.picture().tobytes() == draw_page(table.seat(seat)).tobytes()
        assert (oled.writes > before[seat - 1]) == (seat <= 2)


def test_a_move_is_made_in_real_time_with_the_wires_on_their_own_threads(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    table.switch_off()
    with open_table(table.folder, Random(1), real_time=True) as real:
        real.run(
            Guests(real, Attendant(real, Random(1), always_deals=False)).make(
                parse_move("open 9-9")
            )
        )
    assert table.moves == ["open 9-9"]


def test_buttons_are_answered_while_the_wires_are_busy(table, monkeypatch):
    class Unfinished(Future):
        def result(self):
            raise AssertionError("the loop waited for a wire")

    monkeypatch.setattr(InlineExecutor, "submit", lambda *job: Unfinished())
    for down in (True, False, True, False):
        table.virtual.push(0, Button.OK, down=down)
        table.virtual.step()
    assert table.seat(1).prompt == "How many bots?"


def test_no_hand_stays_on_show_after_the_table_stops(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    assert table.virtual.oleds[0].picture().getbbox()
    table.switch_off()
    assert not any(oled.picture().getbbox() for oled in table.virtual.oleds)
