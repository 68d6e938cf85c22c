"""The table top: tagged pieces lying on cells, and the light under each."""

from collections.abc import Sequence
from functools import partial
from hashlib import sha256

from firmware import protocol
from firmware.panel import Panel
from table.play.lights import Light
from table.rules.grid import Cell
from table.rules.pieces import PIECES, Piece

# Seven bytes, starting with NXP's code, as on an NTAG213.
UIDS = {piece: b"\x04" + sha256(str(piece).encode()).digest()[:6] for piece in PIECES}
TAGS = {uid: piece for piece, uid in UIDS.items()}


class Top:
    def __init__(self) -> None:
        self.tags: dict[Cell, bytes] = {}
        self._lights: dict[int, dict[Cell, Light]] = {}

    @property
    def pieces(self) -> dict[Cell, Piece]:
        return {cell: TAGS[uid] for cell, uid in self.tags.items() if uid in TAGS}

    @property
    def lights(self) -> dict[Cell, Light]:
        """As the panels are showing them."""
        return {cell: light for panel in self._lights.values() for cell, light in panel.items()}

    def put(self, piece: Piece, cell: Cell) -> None:
        """Moves the piece if it already lies somewhere."""
        if cell in self.tags:
            raise ValueError(f"{cell} is taken")
        self.lift(piece)
        self.tags[cell] = UIDS[piece]

    def lift(self, piece: Piece) -> None:
        self.tags = {cell: uid for cell, uid in self.tags.items() if uid != UIDS[piece]}

    def panel(self, address: int, cells: Sequence[Cell]) -> Panel:
        """The real firmware, wired to these cells."""
        board_id = address.to_bytes(8, "big")
        return Panel(
            address, board_id, partial(self._read, cells), partial(self._show, address, cells)
        )

    def _read(self, cells: Sequence[Cell], index: int) -> tuple[int, bytes]:
        uid = self.tags.get(cells[index])
        return (protocol.TAG, uid) if uid else (protocol.EMPTY, b"")

    def _show(self, address: int, cells: Sequence[Cell], payload: bytes) -> None:
        lit = {}
        for index, cell in enumerate(cells):
            red, green, blue, pattern = payload[index * protocol.LIGHT_BYTES :][
                : protocol.LIGHT_BYTES
            ]
            if red or green or blue:
                lit[cell] = Light(red, green, blue, pattern == protocol.PULSE)
        self._lights[address] = lit
