import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import pygame
import pytest

from table.devices.config import SHIPPED
from table.devices.watchdog import POWER_OFF
from table.display.screen import Screen
from table.loop.loop import Stop
from table.store.folder import claim
from tests.cli.run import run
from tests.cli.test_commands import MAIN, demo
from tests.reading import read_screen

pytestmark = pytest.mark.long


@pytest.fixture
def systemd():
    """A socket's path must be short."""
    with TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as inbox:
        inbox.bind(str(Path(folder, "notify")))
        inbox.settimeout(60)
        yield inbox


def test_the_kiosk_resumes_feeds_the_watchdog_refuses_a_twin_and_stops_cleanly(table, systemd):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    table.switch_off()
    told = {"NOTIFY_SOCKET": systemd.getsockname(), "WATCHDOG_USEC": "1000000"}
    command = [*MAIN, "kiosk", "--virtual", "--data", table.folder]
    with subprocess.Popen(
        command, env=os.environ | told, stderr=subprocess.PIPE, text=True
    ) as kiosk:
        try:
            assert int(systemd.recv(99).removeprefix(b"EXTEND_TIMEOUT_USEC=")) > 0
            assert [systemd.recv(99) for _ in range(3)] == [
                b"READY=1",
                b"WATCHDOG=1",
                b"WATCHDOG=1",
            ]
            assert "already running" in run("kiosk", "--virtual", "--data", table.folder).stderr
        finally:
            kiosk.send_signal(signal.SIGTERM)
        said = kiosk.stderr.read()
    assert kiosk.returncode == 0
    assert "Resumed: Draw, move 1, Seat 1 to play." in said
    assert "Every part is emulated" in said


def test_with_no_hardware_at_all_it_runs_and_lists_what_is_missing(tmp_path, monkeypatch):
    def run_until_shut_down(loop, front):
        while not any(
            "Panel" in str(fault.part) for fault in loop.table.context.inputs.health.faults
        ):
            front.step()
        faults.extend(str(fault.part) for fault in loop.table.context.inputs.health.faults)
        loop.stop = Stop.POWER_OFF

    faults = []
    config = SHIPPED["full"].read_text().replace("/dev/", f"{tmp_path}/")
    (tmp_path / "table.toml").write_text(config)
    monkeypatch.setattr("table.cli.kiosk.run", run_until_shut_down)
    monkeypatch.setattr("table.devices.real.open_i2c", lambda bus: (tmp_path / "none").open())
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert run("kiosk", "--data", tmp_path).exit_code == POWER_OFF
    assert {"Pieces", "Panel bus"} <= set(faults)
    assert "Virtual table" not in faults


def test_without_a_config_it_says_how_to_get_one(tmp_path):
    result = run("kiosk", "--data", tmp_path)
    assert (result.exit_code, "table config new" in result.stderr) == (1, True)


@pytest.fixture
def shown(systemd, monkeypatch):
    """The scenes that a kiosk under systemd draws."""
    scenes = []
    systemd.setblocking(False)
    monkeypatch.setenv("NOTIFY_SOCKET", systemd.getsockname())
    monkeypatch.setattr(Screen, "draw", lambda _, scene, now: scenes.append(scene))
    return scenes


def test_under_systemd_it_waits_for_a_config_says_what_to_do_and_then_starts(
    tmp_path, monkeypatch, systemd, shown
):
    def sleep(_):
        if len(shown) == 3:
            restoring.enter_context(claim(tmp_path))
            (tmp_path / "table.toml").write_text(config)
        elif len(shown) == 5:
            restoring.close()

    restoring = ExitStack()
    config = SHIPPED["panel"].read_text().replace("/dev/", f"{tmp_path}/")
    monkeypatch.setattr("table.loop.kiosk.time", SimpleNamespace(monotonic=float, sleep=sleep))
    monkeypatch.setattr(
        "table.cli.kiosk.run", lambda loop, _: vars(loop).update(stop=Stop.POWER_OFF)
    )
    assert run("kiosk", "--data", tmp_path).exit_code == POWER_OFF
    assert (len(shown), systemd.recv(99)) == (5, b"READY=1")
    assert "table config new" in str(shown[0].notes[0])


def test_a_virtual_kiosk_opens_no_window_over_a_login(tmp_path, monkeypatch):
    def step_once(loop, front):
        front.step()
        has_video.append(pygame.display.get_init())

    has_video = []
    monkeypatch.setattr("table.devices.console.is_in_front", lambda: False)
    monkeypatch.setattr("table.cli.kiosk.run", step_once)
    run("kiosk", "--virtual", "--config", "pad", "--data", tmp_path)
    assert has_video == [False]


def test_a_table_that_waits_for_a_config_can_be_stopped(tmp_path, monkeypatch, shown):
    monkeypatch.setattr(Screen, "draw", lambda *_: signal.raise_signal(signal.SIGTERM))
    assert run("kiosk", "--data", tmp_path).exit_code == 0


def test_a_table_that_cannot_start_shows_why_and_is_never_ready(
    tmp_path, monkeypatch, systemd, shown
):
    (tmp_path / "table.toml").write_text("[grid")
    monkeypatch.setattr("table.loop.kiosk.FAILURE_SECONDS", 0)
    assert run("kiosk", "--data", tmp_path).exit_code == 1
    assert "table.toml" in str(shown[0].notes[0])
    with pytest.raises(BlockingIOError):
        systemd.recv(99)


@pytest.mark.parametrize("typed", ["12\n12\n", "abcd\nabcd\n"])
def test_a_pin_that_is_not_four_digits_changes_nothing(tmp_path, typed):
    result = run("pin", "--data", tmp_path, stdin=typed)
    assert (result.exit_code, [*tmp_path.iterdir()]) == (1, [])


def test_a_replay_steps_with_the_keys_and_can_be_saved(tmp_path, monkeypatch):
    demo(tmp_path)
    drawn = []
    monkeypatch.setattr(
        "table.cli.replay.draw_screen", lambda _, scene, grid: drawn.append(read_screen(scene))
    )
    pygame.display.init()
    pygame.event.clear()
    for key in (pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_LEFT, pygame.K_END, pygame.K_ESCAPE):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
    assert run("replay", "--data", tmp_path).exit_code == 0
    assert [len(scene.layout) for scene in drawn[:4]] == [0, 1, 2, 1]
    assert ([*map(len, drawn[0].hands)], bool(drawn[-1].view.outcome)) == ([7, 7], True)
    run("replay", 1, "--data", tmp_path, "--move", 3, "--screenshot", tmp_path / "3.png")
    assert (drawn[-1].headline[:7], (tmp_path / "3.png").exists()) == ("Move 3 ", True)
    assert "There is no round 2" in run("replay", 2, "--data", tmp_path).stderr


def test_a_replay_of_a_round_in_play_shows_no_hand(table, monkeypatch):
    table.start("draw", ["9-9 9-4", "5-3"])
    table.lay("9-9", "F6")
    table.draw("8-1")
    drawn = []
    monkeypatch.setattr(
        "table.cli.replay.draw_screen", lambda _, scene, grid: drawn.append(read_screen(scene))
    )
    run("replay", 1, "--data", table.folder, "--move", 9, "--screenshot", table.folder / "a.png")
    assert drawn[0].detail == "Seat 2 drew."
    assert not any(piece in repr(drawn) for piece in ("9-4", "5-3", "8-1"))
