import zipfile

import pytest

from table.layout import lights
from table.layout.edges import invitation
from table.loop.loop import Stop
from table.rules.notation import parse_cell
from table.rules.pieces import TILES
from table.store.settings import FILE_NAME, read_settings
from table.virtual.top import UIDS
from tests.cli.run import run
from tests.play.test_mending import SPARE, opened
from tests.reading import read


def staff(table, *choices):
    table.tap_staff_tag()
    table.pick(1, *choices)
    table.wait(0.3)


def try_pin(table, digits):
    table.menu(1, "Staff", *digits)


@pytest.fixture
def pinned(table):
    assert run("pin", "--data", table.folder, stdin="0102\n0102\n").exit_code == 0
    table.wait(2)
    table.ok(1)


def test_with_no_pin_set_the_seats_have_no_way_in(table):
    table.ok(1)
    table.ok(1, hold=True)
    assert "Staff" not in table.choices(1)


@pytest.mark.usefixtures("pinned")
def test_the_pin_opens_the_menu_and_is_neither_shown_nor_stored(table):
    before = table.screen
    table.menu(1, "Staff", *"010")
    assert table.screen == before
    table.pick(1, "2")
    assert table.screen.headline == "Staff"
    assert read_settings(table.folder / FILE_NAME).pin.startswith("scrypt:")
    assert '"0102"' not in (table.folder / FILE_NAME).read_text()


@pytest.mark.usefixtures("pinned")
def test_wrong_pins_bring_a_wait_that_pulling_the_plug_does_not_end(table):
    for _ in range(3):
        try_pin(table, "0000")
        table.ok(1)
    table.restart()
    table.ok(1)
    table.menu(1, "Staff")
    assert table.seat(1).detail.startswith("Too many tries. Wait 1 min")
    table.idle(70)
    try_pin(table, "0102")
    assert table.screen.headline == "Staff"


def test_staff_set_the_pin_at_the_table(table):
    staff(table, "Settings", "Set the PIN", *"0011", *"0011")
    table.ok(1)
    table.pick(1, "Close", "Close")
    table.ok(1)
    try_pin(table, "0011")
    assert table.screen.headline == "Staff"


def test_staff_end_a_game_and_restore_it(table):
    opened(table)
    staff(table, "End this game", "End this game")
    assert table.screen.is_attracting
    table.ok(1)
    assert "A saved game" not in table.choices(1)
    staff(table, "Restore a game")
    table.ok(1)
    table.pick(1, "We still hold them")
    table.say_who(1)
    table.say_who(2)
    assert (table.moves, table.seat(2).prompt) == (["open 9-9"], "Your turn")


@pytest.mark.parametrize("by_tag", [False, True])
def test_a_locked_table_ignores_a_cloth_until_its_time_is_up_or_the_tag_is_tapped(table, by_tag):
    opened(table)
    staff(table, "Lock for cleaning", "2 minutes")
    table.ok(1), table.ok(2, hold=True), table.next(1, hold=True)
    table.lay("9-5", "G6")
    table.lift("9-5")
    assert (table.screen.headline, table.moves) == ("Being cleaned", ["open 9-9"])
    staff(table, "Close") if by_tag else table.idle(120)
    assert table.seat(2).prompt == "Your turn"


@pytest.mark.long
def test_a_time_limit_announces_the_last_round_and_lets_it_finish(table):
    opened(table)
    staff(table, "Settings", "Time limit", "30 minutes", "Close", "Close")
    for _ in range(9):
        table.idle(200)
        table.next(1)
    assert "Time is nearly up: this is the last round." in table.screen.notes
    table.play_round()
    table.wait()
    table.ok(1)
    assert table.choices(1) == ["We are leaving"]


def test_counting_a_set_names_what_is_missing_and_where_something_is_foreign(table):
    tags, cells = table.virtual.stores.tags, table.config.size.cells
    tags.forget(UIDS[tile] for tile in TILES[:28])
    tags.enroll({UIDS[tile]: tile for tile in TILES[:28]}, "small")
    table.virtual.loop.table.context.inputs.house = table.virtual.stores.house()
    staff(table, "Count a set", "small")
    for tile, cell in zip(TILES[2:29], cells, strict=False):
        table.top.put(tile, cell)
    table.top.tags[parse_cell("A9")] = SPARE
    table.wait()
    assert table.screen.sheet.rows == (("Missing", "0-0 1-0"), ("Foreign, on", "A9 C3"))
    assert (table.seat(1).prompt, table.lit(lights.WRONG)) == ("26 of 28", {"A9", "C3"})


def test_staff_bind_a_spare_to_any_piece(table):
    staff(table, "Swap in a spare", "2-…", "2-1")
    table.top.tags[parse_cell(*table.lit(lights.DRAW))] = SPARE
    table.wait()
    assert str(table.virtual.stores.tags.piece(SPARE)) == "2-1"


def test_health_lists_each_fault_with_its_cure_and_the_log_keeps_it(table):
    table.virtual.rig.wire.silent.add(5)
    table.wait(4)
    staff(table, "Health")
    (fault,) = read(table.virtual.loop.table.context.inputs.health.faults)
    assert table.screen.sheet.rows[0] == ("Panel 5", fault.problem)
    table.ok(1)
    table.ok(1)
    assert table.screen.detail.endswith(fault.cure)
    assert "Panel 5" in run("report", "--data", table.folder).stdout


def test_a_masked_cell_is_not_read_or_lit_even_after_a_restart(table):
    opened(table)
    staff(table, "Mask a cell", "Column G", "G6", "Close")
    table.restart()
    table.lay("9-5", "G6")
    assert (table.moves, "G6" in table.lit(lights.PLAYABLE)) == (["open 9-9"], False)
    table.lift("9-5")
    staff(table, "Mask a cell", "Use G6 again", "Close")
    assert "G6" in table.lit(lights.PLAYABLE)


def test_volume_games_on_offer_and_the_name_are_kept(table):
    staff(
        table, "Settings", "Volume", "Silent", "Games on offer", "Block: on", "Close", "Café's name"
    )
    table.type(1, "AB C")
    table.restart()
    assert (table.screen.title, table.virtual.loop.table.context.inputs.settings.volume) == (
        "Ab C",
        0,
    )
    table.ok(1)
    assert table.seat(1).choice == "Draw"


def test_staff_back_up_and_shut_down(table):
    staff(table, "Back up")
    (backup,) = (table.folder / "backups").iterdir()
    assert (table.screen.detail[:12], zipfile.is_zipfile(backup)) == ("No USB stick", True)
    table.ok(1)
    table.pick(1, "Shut down")
    assert table.screen.detail.startswith("Backups are only on the table")
    table.ok(1)
    table.pick(1, "Shut down")
    assert table.virtual.loop.stop is Stop.POWER_OFF


def test_while_nobody_plays_bots_play_on_the_screen_beside_the_records(table):
    table.start("draw", ["9-9", "5-3"])
    table.lay("9-9", "F6")
    table.go_on("We are leaving")
    logged = table.logged
    table.idle(40)
    assert (table.screen.headline, table.screen.sheet.title) == (
        "Press OK to join",
        "House records",
    )
    assert (len(table.screen.layout) > 3, table.logged) == (True, logged)
    assert table.top.lights == invitation(table.config.size)


def test_guests_cannot_steer_the_staff_menu_or_keep_it_open(table):
    table.tap_staff_tag()
    table.next(1)
    menu = table.screen.menu
    for _ in range(2):
        table.next(2)
        assert (table.screen.menu, table.seat(2).choice) == (menu, "")
        table.idle(10)
    table.idle(10)
    assert table.screen.is_attracting


@pytest.mark.usefixtures("pinned")
def test_a_pin_that_is_removed_while_it_is_being_entered_opens_nothing(table):
    table.menu(1, "Staff", *"010")
    run("pin", "--remove", "--data", table.folder)
    table.wait(2)
    table.pick(1, "2")
    assert table.seat(1).prompt == "Wrong PIN"


def test_one_ok_too_many_after_the_last_name_is_erased_does_no_harm(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    table.menu(1, "My seat", "My name", "Enter a name…")
    table.type(1, "AB")
    staff(table, "Settings", "Erase a name", "Ab", "Erase it for good", "Erase a name")
    assert table.screen.headline == "Settings"
    assert "Erase a name" not in table.choices(1)
