"""What can happen to the table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum

from table.rules.grid import Cell
from table.rules.pieces import Piece


class Button(Enum):
    NEXT = "next"
    OK = "ok"


@dataclass(frozen=True)
class Press:
    console: int
    button: Button
    held: bool = False


@dataclass(frozen=True)
class Snapshot:
    """One reading of the whole grid. A silent or garbled reader is unknown, never empty."""

    pieces: Mapping[Cell, Piece]
    unknown: frozenset[Cell] = frozenset()

    def is_clear(self, cells: Iterable[Cell]) -> bool:
        return not any(cell in self.pieces or cell in self.unknown for cell in cells)

    def is_read_once(self, piece: Piece) -> bool:
        """A piece that lies between two cells can be read in both."""
        return list(self.pieces.values()).count(piece) == 1


@dataclass(frozen=True)
class Tick:
    """Time has passed."""


Event = Press | Snapshot | Tick
