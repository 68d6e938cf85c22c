"""A panel's side of the bus: it scans when told, reports when asked, and shows the lights."""

from firmware import frames, protocol

TYPE_CHECKING = False  # MicroPython has no typing module
if TYPE_CHECKING:
    from collections.abc import Callable


class Panel:
    """`read_cell` gives a cell's state and UID; `show_lights` takes a LIGHTS payload."""

    def __init__(
        self,
        address: int,
        board_id: bytes,
        read_cell: "Callable[[int], tuple[int, bytes]]",
        show_lights: "Callable[[bytes], None]",
    ) -> None:
        self._address = address
        self._board_id = board_id
        self._read_cell = read_cell
        self._show_lights = show_lights
        self._parser = frames.Parser()
        self._scan = protocol.NO_SCAN
        self._readings = [(protocol.UNREADABLE, b"")] * protocol.CELLS
        self._light(protocol.DARK)

    def receive(self, data: bytes) -> bytes:
        """Takes bytes from the bus, and returns those to send back."""
        reply = b""
        for address, kind, payload in self._parser.feed(data):
            if address == self._address:
                self._obey(kind, payload)
                reply += self._answer(kind)
            elif address == frames.BROADCAST:
                self._obey(kind, payload)  # never answered: the replies would collide
        return reply

    def _obey(self, kind: int, payload: bytes) -> None:
        if kind == protocol.SCAN and len(payload) == 1:
            self._readings = [self._read_cell(cell) for cell in range(protocol.CELLS)]
            self._scan = payload[0]
        elif kind == protocol.LIGHTS and len(payload) == len(protocol.DARK):
            self._light(payload)

    def _answer(self, kind: int) -> bytes:
        if kind == protocol.HELLO:
            identity = bytes((protocol.VERSION,)) + self._board_id
            return frames.encode(self._address, protocol.IDENTITY, identity)
        if kind == protocol.POLL:
            report = protocol.pack_report(self._scan, self._lights_check, self._readings)
            return frames.encode(self._address, protocol.REPORT, report)
        return b""

    def _light(self, lights: bytes) -> None:
        self._show_lights(lights)
        self._lights_check = frames.checksum(lights)
