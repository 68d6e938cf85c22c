"""An SSD1306 on an I2C bus. It turns the driver's bytes into pixels and refuses what it lacks."""

import errno
from collections.abc import Sequence

from PIL import Image, ImageChops

WIDTH, PAGES = 128, 8
ADDRESS = 0x3C
SMBUS_BLOCK = 32

COMMANDS, DATA = 0x00, 0x40
ADDRESSING, COLUMN_RANGE, PAGE_RANGE = 0x20, 0x21, 0x22
HORIZONTAL, BY_PAGE = 0, 2
CHARGE_PUMP, PUMP_ON = 0x8D, 0x14
# Pairs of commands, where the second turns on what the first turns off.
MIRROR_COLUMNS, ALL_ON, INVERT, POWER, MIRROR_ROWS = (
    (0xA0, 0xA1),
    (0xA4, 0xA5),
    (0xA6, 0xA7),
    (0xAE, 0xAF),
    (0xC0, 0xC8),
)
_SWITCHES = {
    code: pair for pair in (MIRROR_COLUMNS, ALL_ON, INVERT, POWER, MIRROR_ROWS) for code in pair
}
# Contrast, clock, precharge and deselect level change no pixel.
_ANALOGUE = (0x81, 0xD5, 0xD9, 0xDB)
# Multiplex ratio, offset and pin layout: any other value scrambles a 128 x 64 module.
_GEOMETRY = {0xA8: 0x3F, 0xD3: 0x00, 0xDA: 0x12}
_START_AT_LINE_0 = 0x40
_ARGUMENTS = (
    dict.fromkeys((*_SWITCHES, _START_AT_LINE_0), 0)
    | dict.fromkeys((*_ANALOGUE, *_GEOMETRY, ADDRESSING, CHARGE_PUMP), 1)
    | dict.fromkeys((COLUMN_RANGE, PAGE_RANGE), 2)
)


class Ssd1306:
    def __init__(self) -> None:
        self.writes = 0
        self._memory = bytearray(b"\x55" * WIDTH * PAGES)  # undefined at power-on
        self._settings = {ADDRESSING: [BY_PAGE], CHARGE_PUMP: [0x10]}
        self._settings |= {COLUMN_RANGE: [0, WIDTH - 1], PAGE_RANGE: [0, PAGES - 1]}
        self._switched_on: set[tuple[int, int]] = set()
        self._command: list[int] = []
        self._column = self._page = 0

    def write_i2c_block_data(self, address: int, control: int, data: Sequence[int], /) -> None:
        if address != ADDRESS:
            raise OSError(errno.EIO, "no device answered")
        if len(data) > SMBUS_BLOCK or control not in (COMMANDS, DATA):
            raise ValueError(f"bad transfer: control {control:#04x} with {len(data)} bytes")
        for byte in data:
            (self._store if control == DATA else self._obey)(byte)
        self.writes += 1

    def picture(self) -> Image.Image:
        """As seen on the usual module, which is upright when both mirrors are on."""
        on = self._switched_on
        picture = Image.new("1", (WIDTH, PAGES * 8))
        if POWER not in on or self._settings[CHARGE_PUMP] != [PUMP_ON]:
            return picture
        memory = b"\xff" * len(self._memory) if ALL_ON in on else bytes(self._memory)
        for page in range(PAGES):
            strip = Image.frombytes("1", (8, WIDTH), memory[page * WIDTH :][:WIDTH], "raw", "1;R")
            picture.paste(strip.transpose(Image.Transpose.TRANSPOSE), (0, page * 8))
        if MIRROR_COLUMNS not in on:
            picture = picture.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        if MIRROR_ROWS not in on:
            picture = picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        return ImageChops.invert(picture) if INVERT in on else picture

    def _obey(self, byte: int) -> None:
        code, *arguments = self._command = [*self._command, byte]
        if code not in _ARGUMENTS:
            raise ValueError(f"command {code:#04x} is not emulated")
        if len(arguments) < _ARGUMENTS[code]:
            return
        self._command = []
        self._settings[code] = arguments
        if code in _GEOMETRY and arguments != [_GEOMETRY[code]]:
            raise ValueError(f"command {code:#04x} {arguments} does not suit a 128 x 64 module")
        if pair := _SWITCHES.get(code):
            self._switched_on = self._switched_on - {pair} | ({pair} if code == pair[1] else set())
        elif code == COLUMN_RANGE:
            self._column = arguments[0]
        elif code == PAGE_RANGE:
            self._page = arguments[0]

    def _store(self, byte: int) -> None:
        if self._settings[ADDRESSING][0] != HORIZONTAL:
            raise ValueError("only horizontal addressing is emulated")
        self._memory[self._page * WIDTH + self._column] = byte
        self._column += 1
        if self._column > self._settings[COLUMN_RANGE][1]:
            self._column = self._settings[COLUMN_RANGE][0]
            first, last = self._settings[PAGE_RANGE]
            self._page = first if self._page == last else self._page + 1
