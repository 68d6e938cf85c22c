"""A clock that jumps instead of waiting, and scripts that act on either kind of clock."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future
from typing import ParamSpec, TypeVar

from table.devices.clock import Clock

P = ParamSpec("P")
T = TypeVar("T")

# What somebody does at the table. It yields the seconds to wait before going on.
Script = Iterator[float]


class FakeClock(Clock):
    def __init__(self) -> None:
        self._now = 0.0

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        self._now += seconds


class InlineExecutor(Executor):
    """Runs a job at once, which makes a run on the fake clock repeatable."""

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(job(*args, **kwargs))
        return future


class Actor:
    def __init__(self, script: Script) -> None:
        self._script = script
        self._resume_at = 0.0
        self.is_done = False

    def step(self, now: float) -> None:
        if not self.is_done and now >= self._resume_at:
            wait = next(self._script, None)
            self.is_done = wait is None
            self._resume_at = now + (wait or 0)
