import pytest

from table.bots.simple import choose
from table.display.seat import draw_page
from table.rules.games import GAMES
from table.store.database import StoreError
from table.store.log import Log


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


def test_no_hand_stays_on_show_after_the_table_stops(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    assert table.virtual.oleds[0].picture().getbbox()
    table.switch_off()
    assert not any(oled.picture().getbbox() for oled in table.virtual.oleds)
