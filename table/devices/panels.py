"""The host's side of the panel bus: one sweep lights, scans and reads the whole grid."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import serial

from firmware import frames, protocol
from table.devices.clock import Clock
from table.play.lights import Light
from table.rules.grid import Cell

SCAN_SECONDS = 0.16  # 16 cells, one field at a time
REPLY_SECONDS = 0.02
LISTEN_SECONDS = 0.001

logger = logging.getLogger(__name__)


class Sweep(NamedTuple):
    uids: Mapping[Cell, bytes]
    unknown: frozenset[Cell]


@dataclass
class _Link:
    """What the host knows of one panel."""

    address: int
    cells: Sequence[Cell]
    version: int | None = None
    lights_check: bytes = b""


def open_port(path: str, baud: int) -> serial.Serial:
    return serial.Serial(path, baud, timeout=0, write_timeout=1, exclusive=True)


class Panels:
    def __init__(
        self, port: serial.Serial, cells: Mapping[int, Sequence[Cell]], clock: Clock
    ) -> None:
        self._port = port
        self._clock = clock
        self._links = [_Link(address, panel) for address, panel in cells.items()]
        self._parser = frames.Parser()
        self._scan = protocol.NO_SCAN

    def sweep(self, lights: Mapping[Cell, Light]) -> Sweep:
        for link in self._links:
            if link.version != protocol.VERSION:
                self._greet(link)
            if link.version == protocol.VERSION:
                self._light(link, lights)
        self._scan = self._scan % 255 + 1
        self._port.write(frames.encode(frames.BROADCAST, protocol.SCAN, bytes((self._scan,))))
        self._clock.sleep(SCAN_SECONDS)
        uids = {}
        known = set()
        for link in self._links:
            for cell, (state, uid) in zip(link.cells, self._poll(link), strict=False):
                if state == protocol.TAG:
                    uids[cell] = uid
                if state in (protocol.TAG, protocol.EMPTY):
                    known.add(cell)
        cells = (cell for link in self._links for cell in link.cells)
        return Sweep(uids, frozenset(cell for cell in cells if cell not in known))

    def _greet(self, link: _Link) -> None:
        identity = self._ask(link.address, protocol.HELLO, protocol.IDENTITY)
        if identity and identity[0] != link.version:
            link.version = identity[0]
            if link.version != protocol.VERSION:
                message = "Panel %d speaks protocol %d, not %d: it needs this version's firmware."
                logger.warning(message, link.address, link.version, protocol.VERSION)

    def _light(self, link: _Link, lights: Mapping[Cell, Light]) -> None:
        """Sends the lights until a report shows that the panel has them."""
        payload = b"".join(_light_bytes(lights.get(cell)) for cell in link.cells)
        if frames.checksum(payload) != link.lights_check:
            self._port.write(frames.encode(link.address, protocol.LIGHTS, payload))

    def _poll(self, link: _Link) -> list[tuple[int, bytes]]:
        """The readings of this sweep's scan, or none."""
        if link.version != protocol.VERSION:
            return []
        try:
            report = self._ask(link.address, protocol.POLL, protocol.REPORT)
            scan, link.lights_check, readings = protocol.unpack_report(report)
        except ValueError:
            link.version, link.lights_check = None, b""  # it may come back as another panel
            return []
        return readings if scan == self._scan else []

    def _ask(self, address: int, kind: int, reply_kind: int) -> bytes:
        """The reply's payload, or no bytes if none came in time."""
        self._port.write(frames.encode(address, kind))
        deadline = self._clock.now() + REPLY_SECONDS
        while True:
            # Read once more after the deadline: it may be this thread that was late.
            is_late = self._clock.now() >= deadline
            self._clock.sleep(LISTEN_SECONDS)
            for sender, sent_kind, payload in self._parser.feed(self._port.read(4096)):
                if (sender, sent_kind) == (address, reply_kind):
                    return payload
            if is_late:
                return b""


def _light_bytes(light: Light | None) -> bytes:
    if light is None:
        return bytes(protocol.LIGHT_BYTES)
    pattern = protocol.PULSE if light.pulses else protocol.STEADY
    return bytes((light.red, light.green, light.blue, pattern))
