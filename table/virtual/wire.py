"""The panel bus, as a pseudo-terminal that the host opens like any serial port."""

import os
from contextlib import suppress

from firmware.panel import Panel
from table.devices.clock import Clock

BAUD = 230_400  # a pseudo-terminal ignores the rate, but may refuse an unusual one


class Wire(Clock):
    """It is also the host's clock: the panels take their turn whenever the host waits."""

    def __init__(self, panels: dict[int, Panel], clock: Clock) -> None:
        self.panels = panels
        self._clock = clock
        self._far_end, self._near_end = os.openpty()
        os.set_blocking(self._far_end, False)
        self.path = os.ttyname(self._near_end)

    def now(self) -> float:
        return self._clock.now()

    def sleep(self, seconds: float) -> None:
        with suppress(BlockingIOError):
            while data := os.read(self._far_end, 4096):
                for panel in self.panels.values():
                    if reply := panel.receive(data):
                        os.write(self._far_end, reply)
        self._clock.sleep(seconds)

    def close(self) -> None:
        os.close(self._far_end)
        os.close(self._near_end)
