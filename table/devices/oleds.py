"""The seats' displays, each on its own channel of the I2C mux."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306
from PIL.Image import Image

from table.devices.wiring import OLED_ADDRESS


class I2CBus(Protocol):
    """The part of `smbus2.SMBus` that luma uses."""

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int], /) -> None: ...


class Oleds:
    def __init__(self, buses: Sequence[I2CBus]) -> None:
        # Given a port number instead of a bus, luma takes another path, which no emulator sees.
        self._devices = [ssd1306(i2c(bus=bus, address=OLED_ADDRESS)) for bus in buses]

    def show(self, pictures: Mapping[int, Image]) -> None:
        for console, picture in pictures.items():
            self._devices[console].display(picture)

    def close(self) -> None:
        """Blanks every display, so that no hand stays on show."""
        for device in self._devices:
            device.cleanup()
            device.persist = True  # or luma would blank it once more at exit
