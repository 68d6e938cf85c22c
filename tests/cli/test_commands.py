import json
import os
import re
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

import pygame
import pytest
from click.testing import CliRunner

from table.cli import main
from table.cli.shared.version import name_build
from table.games.installed import GAMES
from table.model.entries import PutAway
from table.store.log import Log
from tests.cli.run import referee, run
from tests.store.logs import won_by
from tests.store.test_trouble import logged

pytestmark = pytest.mark.long

CHECKOUT = Path(__file__).parents[2]
MAIN = [sys.executable, "-c", "from table.cli import main; main()"]


def demo(data, game="block", seats=2, seed=7, *more):
    options = ["--game", game, "--seats", seats, "--seed", seed, "--data", data]
    return run("demo", "--headless", *options, *more)


def export(data):
    return run("export", "--data", data, "--format", "jsonl").stdout


@pytest.mark.parametrize("game", GAMES)
def test_a_demo_finishes_a_round_and_the_referee_accepts_its_export(tmp_path, game):
    played = demo(tmp_path, game, 3, 7, "--screenshot", tmp_path / "end.png")
    (answer,), status = referee(export(tmp_path))
    assert (played.exit_code, status) == (0, 0)
    assert f"Seat {answer['result']['winners'][0]}" in played.stdout.splitlines()[-1]
    assert pygame.image.load(tmp_path / "end.png").size == (1920, 1080)


def test_one_seed_is_one_round_in_any_process():
    def told(seed, hashing):
        command = [*MAIN, "demo", "--headless", "--game", "tracks-kids", "--seed", seed]
        return subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hashing})

    assert told("1", hashing="1") == told("1", hashing="2") != told("2", hashing="1")


def test_a_demo_leaves_the_guests_game_alone_and_counts_for_nobody(table, tmp_path_factory):
    table.start("draw", ["9-9 9-4", "9-5 5-3"], bots=[2])
    table.lay("9-9", "F6")
    assert export(table.folder) == ""
    table.switch_off()
    assert demo(table.folder).stdout == demo(tmp_path_factory.mktemp("fresh")).stdout
    assert len(export(table.folder).splitlines()) == 1
    report = run("report", table.folder, "--format", "csv")
    assert ('"All","Rounds",1' in report.stdout, '"Block"' in report.stdout) == (True, False)
    assert report.stderr == "Left out 1 round of table demo.\n"
    assert "Demo, Demo" in run("history", "--data", table.folder).stdout
    table.switch_on()
    assert (table.moves[0], table.live.round.name) == ("open 9-9", "draw")
    assert table.virtual.stores.log.house().records == ()


def test_guests_are_never_given_a_demos_round(tmp_path):
    with closing(Log(tmp_path)) as log:
        log.is_demo = True
        dealt, *_ = won_by("", "")
        log.append([dealt, PutAway(), dealt])
    with closing(Log(tmp_path)) as log:
        assert (log.latest(), log.listing(ended_too=True)) == (None, [])


def test_a_damaged_round_is_named_and_the_later_ones_are_still_exported(tmp_path):
    logged(tmp_path, won_by("Ann", "Ben") * 2)
    with closing(sqlite3.connect(tmp_path / "log.sqlite3")) as log, log:
        log.execute("DELETE FROM entries WHERE id = 2")
    result = run("export", "--data", tmp_path)
    assert (result.exit_code, json.loads(result.stdout)["name"]) == (1, "round 2")
    assert "Round 1 in" in result.stderr


def test_closing_the_window_ends_play_quietly_and_tells_nothing_of_a_demos_round(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    table.switch_off()
    pygame.display.init()
    for command, status in (("play", 0), ("demo", 1)):
        pygame.event.post(pygame.Event(pygame.QUIT))
        result = run(command, "--data", table.folder)
        assert (result.exit_code, result.stdout) == (status, "")


def test_mistakes_are_named_before_anything_is_written(tmp_path):
    data = tmp_path / "data"
    assert "Block is for 2 to 6 seats, not 7." in demo(data, "block", 7).stderr
    assert "no folder" in demo(data, "block", 2, 1, "--screenshot", data / "a.png").stderr
    assert "There is no log in" in run("export", "--data", data).stderr
    assert not data.exists()


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    result = demo(tmp_path / "file" / "data")
    assert (result.exit_code, "Not a directory" in result.stderr) == (1, True)


def test_the_version():
    assert run("--version").stdout == f"table {version('domino-table')} ({name_build(CHECKOUT)})\n"


@pytest.mark.parametrize("command", ["play", "demo"])
def test_without_a_display_it_points_to_the_headless_demo(tmp_path, command, monkeypatch):
    pygame.display.init()
    monkeypatch.delenv("SDL_VIDEODRIVER")  # SDL is left on the driver that it falls back to
    result = run(command, "--data", tmp_path)
    assert (result.exit_code, "table demo --headless" in result.stderr) == (1, True)


def test_the_wheel_plays_outside_the_checkout(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    with zipfile.ZipFile(*tmp_path.glob("*.whl")) as wheel:
        wheel.extractall(tmp_path / "site")
    assert {each.stem for each in tmp_path.glob("site/table/locale/*.po")} >= {"de", "es", "fr"}
    # Only the wheel and the libraries are on the path: -S leaves out the editable install.
    path = os.pathsep.join([str(tmp_path / "site"), str(Path(pygame.__file__).parents[1])])
    command = [MAIN[0], "-S", *MAIN[1:], "demo", "--headless", "--game", "block"]
    command += ["--screenshot", "end.png"]
    subprocess.run(command, cwd=tmp_path, env={"PYTHONPATH": path}, check=True, capture_output=True)
    assert (tmp_path / "end.png").stat().st_size > 50_000
    command = [MAIN[0], "-S", *MAIN[1:], "--version"]
    said = subprocess.check_output(command, cwd=tmp_path, env={"PYTHONPATH": path}, text=True)
    assert said == run("--version").stdout


def test_every_command_is_summed_up_in_a_whole_line():
    told = CliRunner().invoke(main, ["--help"], terminal_width=78).stdout  # click's, on 80 columns
    assert "...\n" not in told.partition("Commands:")[2]


def test_a_mistyped_command_gets_a_suggestion():
    assert "'history'" in run("histroy").stderr


def test_the_table_is_loaded_only_once_ctrl_c_is_handled():
    code = "import sys, table.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert [name for name in loaded if re.match(r"table\.(?!cli)", name)] == []


@pytest.mark.parametrize("command", ["name", "settings", "standings", "link", "pin --remove"])
def test_a_folder_that_cannot_be_looked_into_is_named(tmp_path, command):
    data = tmp_path / ("x" * 300)
    result = run(*command.split(), "--data", data)
    assert (result.exit_code, str(data) in result.stderr) == (1, True)


@pytest.mark.parametrize("command", ["pin --remove", "settings set volume 3"])
def test_a_change_says_when_it_went_to_a_new_folder(tmp_path, command):
    told = [run(*command.split(), "--data", tmp_path / "new").stderr for _ in range(2)]
    assert told == [f"Made a new data folder, {tmp_path / 'new'}.\n", ""]


def test_an_invitation_needs_a_password(tmp_path):
    (tmp_path / "broker.crt").touch()
    options = ["--host", "127.0.0.1", "--certificate", tmp_path / "broker.crt", "--data", tmp_path]
    assert "on standard input" in run("link", "invite", "bar", *options, stdin="").stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_the_log_is_not_blamed_for_output_that_cannot_be_written(tmp_path):
    demo(tmp_path)
    with Path("/dev/full").open("w") as full:
        command = [*MAIN, "export", "--data", tmp_path]
        buffered = os.environ | {"PYTHONUNBUFFERED": ""}
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=buffered)
    assert (done.returncode, done.stderr) == (1, "Error: There is no room for the output.\n")


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("history --all --last 1", "not both"),
        ("report -o report.pdf", "give --format"),
        ("report -o table.toml --format text", "own files"),
        ("report -o link.json", "own files"),
        ("status --format JSON", "Check --data"),
        ("standings", "Check --data"),
        ("settings erase-rules Thursday", "Check --data"),
        ("settings season Spring --remove", "Check --data"),
        ("link", "is not linked"),
        ("tags list", "Check --data"),
        ("tags forget 9-5", "Check --data"),
        ("play --config ful", "The builds are full"),
        ("play --config PANEL", "has no seats"),
    ],
)
def test_a_slip_is_named_and_leaves_nothing_behind(tmp_path, monkeypatch, command, cause):
    monkeypatch.chdir(tmp_path)
    result = run(*command.split(), "--data", "mistyped")
    assert (cause in result.stderr, bool(result.exit_code)) == (True, True)
    assert not any(tmp_path.iterdir())


def test_a_mistake_in_the_settings_is_named_and_holds_up_no_backup_or_restore(tmp_path):
    (tmp_path / "settings.json").write_text('{"volume": 400}')
    backup = run("backup", tmp_path / "stick", "--data", tmp_path)
    assert (backup.exit_code, '"volume"' in backup.stderr) == (0, True)
    doctor = run("doctor", "--virtual", "--config", "pad", "--data", tmp_path)
    assert (doctor.exit_code, '"volume"' in doctor.stdout) == (1, True)
    restore = run("restore", tmp_path / "settings.json", "--data", tmp_path / "new")
    assert "Give the folder" in restore.stderr
    restore = run("restore", tmp_path / "stick", "--yes", "--data", tmp_path / "new")
    assert (restore.exit_code, '"volume"' in restore.stderr) == (0, True)
