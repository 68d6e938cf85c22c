"""Time, as the devices and the loop know it."""

import time


class Clock:
    """Monotonic, so that setting the date disturbs no timer."""

    def now(self) -> float:
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)
