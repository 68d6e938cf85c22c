"""Measures how much free space each end could claim, by flooding the grid from all at once."""

from collections.abc import Iterable, Sequence

from table.rules.grid import Cell, Grid


class Space:
    """The free cells, one bit each. A spare column keeps a flood from wrapping round a row."""

    def __init__(self, grid: Grid, free: Iterable[Cell]) -> None:
        self._stride = grid.columns + 1
        self._free = sum(map(self._bit, free))

    def territories(self, starts: Sequence[Cell], steps: int) -> list[int]:
        """For each start, the number of free cells within `steps` that it reaches first."""
        stride = self._stride
        floods = [self._bit(cell) for cell in starts]
        free = self._free & ~sum(floods)
        for _ in range(steps):
            for index, flood in enumerate(floods):
                gained = (flood << 1 | flood >> 1 | flood << stride | flood >> stride) & free
                floods[index] = flood | gained
                free ^= gained
        return [flood.bit_count() - 1 for flood in floods]

    def _bit(self, cell: Cell) -> int:
        return 1 << cell.row * self._stride + cell.column
