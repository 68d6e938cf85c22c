"""Each seat's Next and OK, told apart as presses and holds."""

from collections import deque
from collections.abc import Sequence

from gpiozero import DigitalInputDevice, Factory

from table.devices.clock import Clock
from table.play.events import Button, Press

BOUNCE_SECONDS = 0.02
HOLD_SECONDS = 0.7

Key = tuple[int, Button]


class Buttons:
    """Holds are timed here, on the table's clock: gpiozero's would cost a thread a button."""

    def __init__(self, pins: Sequence[tuple[int, int]], factory: Factory, clock: Clock) -> None:
        self._clock = clock
        self._edges: deque[tuple[Key, bool, float]] = deque()  # filled from gpiozero's thread
        self._down_since: dict[Key, float] = {}
        self._inputs = [
            self._connect((console, button), pin, factory)
            for console, pair in enumerate(pins)
            for button, pin in zip((Button.NEXT, Button.OK), pair, strict=True)
        ]

    def presses(self) -> list[Press]:
        """A press counts on release, and a hold as soon as it has lasted long enough."""
        presses = []
        now = self._clock.now()
        while self._edges:
            key, is_down, moment = self._edges.popleft()
            if is_down:
                self._down_since[key] = moment
            elif key in self._down_since:
                presses.append(Press(*key, held=moment - self._down_since.pop(key) >= HOLD_SECONDS))
        for key, since in list(self._down_since.items()):
            if now - since >= HOLD_SECONDS:
                del self._down_since[key]
                presses.append(Press(*key, held=True))
        return presses

    def close(self) -> None:
        for device in self._inputs:
            device.close()

    def _connect(self, key: Key, pin: int, factory: Factory) -> DigitalInputDevice:
        device = DigitalInputDevice(
            pin, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=factory
        )
        device.when_activated = lambda: self._edges.append((key, True, self._clock.now()))
        device.when_deactivated = lambda: self._edges.append((key, False, self._clock.now()))
        return device
