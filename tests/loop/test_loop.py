import sqlite3
from concurrent.futures import Future
from dataclasses import replace
from random import Random
from threading import Timer

import pytest

from table.bots.simple import choose
from table.display.seat import draw_page
from table.games.installed import GAMES
from table.loop.orders import OrderRunner
from table.model.events import Button
from table.play.phases.preparing import Preparing
from table.store.rounds import Rounds
from table.virtual.attendant import Attendant
from table.virtual.guests import Guests
from table.virtual.table import open_table
from table.virtual.timing import InlineExecutor
from tests.marks import long_except


def shown(table):
    scene = replace(table.virtual.scene, tip="", cue=None)
    return scene, table.virtual.pages, table.top.lights, table.top.pieces


@pytest.mark.parametrize("game", long_except(GAMES, "spinner", "tracks"))
def test_started_again_the_table_resumes_at_the_same_turn(table, game):
    table.call_attendant()
    table.sit_down(game, [1, 4, 6])
    table.wait(6)
    table.skip_the_lesson()
    for _ in range(5):
        round_ = table.live.round
        table.virtual.run(table.guests.make(choose(round_.seat_view(round_.seat))))
        table.wait(0.2)
    table.wait()
    before = shown(table)
    table.restart()
    assert shown(table) == before


def test_a_move_is_not_announced_until_it_is_on_the_disk(table, monkeypatch):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    commit = Future()
    monkeypatch.setattr(OrderRunner, "commit", lambda *_: commit)
    table.lay("9-9", "F6")
    assert (table.screen.layout, table.seat(1).prompt) == ({}, "Your turn")
    assert table.virtual.loop.waited > 0
    commit.set_result(None)
    table.wait(0.1)
    assert (table.seat(2).prompt, table.virtual.loop.waited) == ("Your turn", 0)


def test_the_attendant_does_not_run_an_errand_again_while_it_waits_for_the_disk(table, monkeypatch):
    table.start("draw", ["2-1 9-4 9-9", "9-5"], bots=[1])
    monkeypatch.setattr(OrderRunner, "commit", lambda *_: Future())
    table.call_attendant()
    table.wait(5)
    assert [*map(str, table.top.pieces.values())] == ["9-9"]


def test_play_goes_on_with_a_warning_while_the_disk_refuses_and_nothing_is_lost(table, monkeypatch):
    def refuse(*_):
        raise sqlite3.OperationalError("database or disk is full")

    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    with monkeypatch.context() as patch:
        patch.setattr(Rounds, "add", refuse)
        table.lay("9-9", "F6")
        table.wait()
        assert (table.seat(2).prompt, table.moves) == ("Your turn", [])
        assert "not being saved" in table.screen.warning
    table.wait(3)
    assert (table.screen.warning, table.moves) == ("", ["open 9-9"])


def test_a_round_that_cannot_be_resumed_is_ended_and_the_table_starts(table, monkeypatch):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    monkeypatch.setattr(Preparing, "scene", lambda self: 1 / 0)
    table.restart()
    assert table.screen.is_attracting
    assert "could not be resumed" in table.screen.warning
    assert len(table.virtual.stores.log.house().saved) == 1


def test_each_display_gets_its_own_page_and_only_when_it_changes(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    before = [oled.writes for oled in table.virtual.oleds]
    table.lay("9-9", "F6")
    for seat, oled in enumerate(table.virtual.oleds, 1):
        assert oled.picture().tobytes() == draw_page(table.seat(seat)).tobytes()
        assert (oled.writes > before[seat - 1]) == (seat <= 2)


@pytest.mark.long
def test_a_round_is_played_in_real_time_with_its_threads_and_the_bots_process(table):
    table.start("draw", ["9-9 9-4", "9-5 9-3"], bots=[2])
    table.switch_off()
    with open_table(table.folder, Random(1), real_time=True) as real:
        attendant = Attendant(real, Random(1), always_deals=False)
        real.begin(attendant.attend())
        real.run(Guests(real, attendant).play_round())
    assert [move.split()[0] for move in table.moves] == ["open", "play", "play"]


def test_buttons_are_answered_while_the_wires_are_busy(table, monkeypatch):
    class Unfinished(Future):
        def result(self):
            raise AssertionError("the loop waited for a wire")

    monkeypatch.setattr(InlineExecutor, "submit", lambda *job: Unfinished())
    for down in (True, False, True, False):
        table.virtual.push(0, Button.OK, down=down)
        table.virtual.step()
    assert table.seat(1).prompt == "Ready to play?"


def test_no_hand_stays_on_show_after_the_table_stops(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    assert table.virtual.oleds[0].picture().getbbox()
    table.switch_off()
    assert not any(oled.picture().getbbox() for oled in table.virtual.oleds)


def test_there_is_a_scene_at_once_even_if_the_first_step_writes_to_a_slow_disk(table, monkeypatch):
    def slowly(*_):
        Timer(0.05, (commit := Future()).set_result, [None]).start()
        return commit

    monkeypatch.setattr(OrderRunner, "commit", slowly)
    table.wired_up = lambda: headlines.append(table.screen.headline)
    headlines = []
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    assert headlines == ["Ready"]
