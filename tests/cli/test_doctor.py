import os
import re
from contextlib import closing

import pytest

from table.model.events import Button
from table.rules.notation import parse_cell, parse_piece
from table.store.folder import claim
from table.store.log import Log
from table.store.tags import TagRegistry
from table.virtual.timing import FakeClock
from table.virtual.top import PHONE, UIDS, Noise
from tests.cli.run import run
from tests.devices.test_real import config_in

A1, B1, C1, D1 = map(parse_cell, ("A1", "B1", "C1", "D1"))
TILE = parse_piece("9-5")


def faults(result):
    """The parts that are blamed, having checked that each has a cure."""
    _, _, listed = result.output.partition("\nFaults: ")
    parts = re.findall(r"^(.+?): .+\n    \S.+", listed, re.MULTILINE)
    assert len(parts) == int(listed.split()[0] if listed else 0)
    assert result.exit_code == bool(parts)
    return parts


@pytest.mark.parametrize("build", ["full", "pad", "panel"])
def test_each_shipped_build_is_sound_on_the_virtual_table(shop, build):
    result = shop.run(f"doctor --virtual --buttons --config {build}")
    assert (faults(result), result.output.splitlines()[-1]) == ([], "No faults found.")


def test_the_map_shows_pieces_strangers_and_bad_cells_but_no_uid(shop):
    top = shop.build("panel").top
    with closing(TagRegistry(shop.folder)) as tags:
        tags.enroll({UIDS[TILE]: TILE})
    top.tags = {A1: UIDS[TILE], B1: PHONE, C1: b"card"}
    top.stacked[C1] = b"more"
    top.dead.add(D1)
    result = shop.run("doctor")
    assert " 1  9-5    ?     !     X\n" in result.output
    assert faults(result) == ["Cell C1", "Cell D1"]
    assert UIDS[TILE].hex() not in result.output.lower().replace(":", "")


def test_it_finds_a_silent_panel_a_dead_display_and_a_stuck_button(shop):
    rig = shop.build("full")
    rig.wire.silent.add(5)
    rig.oleds[2].fail()
    rig.push(7, Button.OK, down=True)
    rig.devices.clock.sleep(60)
    assert faults(shop.run("doctor")) == ["Panel 5", "Seat 3 display", "Seat 8 OK button"]
    assert rig.oleds[0].picture().getbbox()
    assert rig.top.lights == {}


def test_it_finds_a_pad_that_does_not_reply(shop):
    shop.build("pad").pad.is_hung = True
    assert faults(shop.run("doctor")) == ["Pad"]


def test_pressing_the_buttons_finds_a_dead_one_and_a_crossed_pair(shop):
    shop.build("pad")
    wired = {(0, Button.OK): None, (2, Button.OK): (2, Button.NEXT)}
    shop.person = lambda ask: shop.obey(ask._replace(press=wired.get(ask.press, ask.press)))
    result = shop.run("doctor --buttons")
    assert faults(result) == ["Seat 1 OK button", "Seat 3 OK button"]
    assert "came from the Seat 3 Next button" in result.output


def test_a_measurement_counts_reads_misses_and_crosstalk(shop):
    top = shop.build("panel").top
    top.tags[A1], top.overhang[B1] = b"tile", A1
    result = shop.run("doctor --measure 40")
    assert re.findall(r"^[A-D]\d .*", re.sub(" +", " ", result.output), re.MULTILINE) == [
        "A1 40 40 0 0 0",
        "B1 40 0 0 0 40",
    ]
    assert faults(result) == ["Cell B1"]
    top.overhang, top.noise = {}, Noise(misses=0.5)
    result = shop.run("doctor --measure 40")
    reads, misses = map(int, re.search(r"A1 +40 +(\d+) +(\d+)", result.output).groups())
    assert (reads + misses, faults(result)) == (40, ["Cell A1"])


def test_it_checks_the_files_and_leaves_damaged_ones_as_they_are(shop):
    shop.build("pad")
    Log(shop.folder).close()
    assert "log.sqlite3 is sound" in shop.run("doctor").output
    files = [shop.folder / name for name in ("log.sqlite3", "tags.sqlite3")]
    for file in files:
        file.write_bytes(b"junk" * 2000)
    shop.folder.chmod(0o755)
    assert faults(shop.run("doctor")) == ["Data folder", "Log", "Tags"]
    assert {file.read_bytes() for file in files} == {b"junk" * 2000}


def test_it_says_when_the_folder_cannot_be_written(shop, monkeypatch):
    shop.build("pad")
    monkeypatch.setattr(os, "access", lambda _, mode: not mode & os.W_OK)
    assert faults(shop.run("doctor")) == ["Data folder"]


def test_it_leaves_a_running_table_alone(shop):
    shop.build("pad")
    with claim(shop.folder):
        assert "systemctl stop table" in shop.run("doctor").stderr


def test_nothing_emulated_stands_in_for_missing_hardware(tmp_path, monkeypatch):
    config_in(tmp_path, "panel")
    monkeypatch.setattr("table.devices.real.Clock", FakeClock)
    result = run("doctor", "--data", tmp_path)
    assert faults(result) == ["Panel bus"]
    assert " 1   X     X     X     X\n" in result.output


def test_a_measurement_runs_with_every_light_on(shop, monkeypatch):
    rig, shown = shop.build("panel"), []
    in_field = rig.top.in_field
    monkeypatch.setattr(
        rig.top, "in_field", lambda *visit: shown.append(rig.top.lights) or in_field(*visit)
    )
    rig.top.noise = Noise()  # so that no visit is skipped
    shop.run("doctor --measure 25")
    lit = [lights for lights in shown if len(lights) == 16]
    assert len(lit) > 0.85 * len(shown)
    assert (255, 255, 255) in {lights[A1][:3] for lights in lit}
