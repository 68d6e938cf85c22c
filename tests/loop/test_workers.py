import os
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from math import inf
from multiprocessing import active_children

import pytest

from table.bots import simple
from table.bots.levels import Level, choose
from table.coach.review import Studied, verdicts
from table.loop.workers import NICENESS, BotProcess
from table.matches.dealing import start
from table.matches.match import Match
from table.model.orders import MoveWanted
from table.rules.notation import parse_move
from tests.coach.courses import BLUNDER
from tests.rounds import deal

# It stops as the kiosk does. It prints an empty line as it begins, and another after each move.
TABLE = """
import signal, time
from random import Random
from table.api import Level, shuffle_and_deal, start
from table.loop.workers import open_workers
from table.model.orders import MoveWanted

stopped = []
for number in (signal.SIGINT, signal.SIGTERM):
    signal.signal(number, lambda *_: stopped.append(True))
round_ = start(shuffle_and_deal("block", seats=2, rng=Random(1)))
question = MoveWanted(round_.seat_view(round_.seat), Level.EASY)
with open_workers() as workers:
    while not stopped:
        print(flush=True)
        workers.bot.submit(workers.thinker.think, question, 0).result()
        time.sleep(0.2)
"""


def easy(view):
    return MoveWanted(view, Level.EASY, Match("draw").seated(range(2)))


@pytest.fixture
def bots():
    with closing(BotProcess()) as bots:
        yield bots


@pytest.fixture
def running(tmp_path):
    """A table in a process group of its own, and in a folder with a module that it must not run."""
    (tmp_path / "signal.py").write_text("raise SystemExit('imported from the working directory')")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONSAFEPATH"}
    with subprocess.Popen(
        [sys.executable, "-c", f"import sys; del sys.path[0]\n{TABLE}"],
        cwd=tmp_path,
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as table:
        table.stdout.readline()
        yield table
        with suppress(ProcessLookupError):
            os.killpg(table.pid, signal.SIGKILL)


@pytest.fixture
def view():
    round_ = start(deal("draw", ["9-9 2-1", "9-5 9-3 9-1"]))
    round_.play(parse_move("open 9-9"))
    return round_.seat_view(1)


@pytest.fixture
def seed(view):
    """One with which the easy bot's move is not the simple one."""
    return next(n for n in range(20) if choose(view, Level.EASY, n) != simple.choose(view))


def test_the_process_chooses_as_the_level_does_at_a_low_priority(bots, view):
    others = set(active_children())
    moves = [bots.think(easy(view), seed) for seed in range(8)]
    assert moves == [choose(view, Level.EASY, seed) for seed in range(8)]
    assert len(set(moves)) > 1
    (process,) = set(active_children()) - others
    assert os.getpriority(os.PRIO_PROCESS, process.pid) == min(os.nice(0) + NICENESS, 19)


def test_bots_play_on_if_their_process_dies_and_then_get_another(bots, view, seed, caplog):
    others = set(active_children())
    first = bots.think(easy(view), seed)
    (process,) = set(active_children()) - others
    process.kill()
    assert bots.think(easy(view), seed) == simple.choose(view)
    assert "has died" in caplog.text
    assert bots.think(easy(view), seed) == first


def test_a_study_in_the_process_gives_the_same_verdicts_unless_it_must_make_way(bots):
    assert bots.study(BLUNDER, 9, inf) == Studied(tuple(verdicts(BLUNDER, 9)))
    bots.interrupt(True)
    assert bots.study(BLUNDER, 9, inf) == Studied((), is_whole=False)


class FaultySeed:
    def __str__(self):
        raise ValueError("cannot be used")


def test_an_error_in_a_bot_costs_one_simple_move(bots, view, seed, caplog):
    assert bots.think(easy(view), FaultySeed()) == simple.choose(view)
    assert "cannot be used" in caplog.text
    assert bots.think(easy(view), seed) == choose(view, Level.EASY, seed)


@pytest.mark.parametrize("is_starting", [True, False])
def test_ctrl_c_ends_the_table_in_silence(running, is_starting):
    if is_starting:
        time.sleep(0.1)
    else:
        running.stdout.readline()
    os.killpg(running.pid, signal.SIGINT)
    assert (running.communicate(timeout=30)[1], running.returncode) == ("", 0)


def test_sigterm_to_every_process_ends_the_table_with_no_traceback(running):
    running.stdout.readline()
    os.killpg(running.pid, signal.SIGTERM)
    assert running.communicate(timeout=30)[1] in ("", "The bots' process has died.\n")
    assert running.returncode == 0


def test_no_process_outlives_a_table_that_is_killed(running):
    running.stdout.readline()
    running.kill()
    _, said = running.communicate(timeout=30)  # which waits for every process that has the pipes
    assert "Traceback" not in said
