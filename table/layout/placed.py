"""How a piece lies on the grid. A tag has no direction, so the move that laid it decides."""

from collections.abc import Mapping
from typing import NamedTuple

from table.rules.grid import Cell
from table.rules.pieces import Piece
from table.rules.views import End


class Placed(NamedTuple):
    piece: Piece
    source: Cell | None = None  # the cell that it points at
    matched: int | None = None  # a tile's number on that side


class Offer(NamedTuple):
    """The cell for the next tile at an end, and the cell that the line would come from."""

    end: End
    cell: Cell
    source: Cell


Layout = Mapping[Cell, Placed]
