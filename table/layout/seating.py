"""The cells that belong near a seat: its home, its zone in a deal, and the draw cell."""

from collections.abc import Container, Sequence
from functools import partial
from math import dist

from table.rules.grid import Cell, Grid

CONSOLES = 8


def home(grid: Grid, console: int) -> Cell:
    """The edge cell in front of a console. There are two a side, clockwise from the near left."""
    right, near = grid.columns - 1, grid.rows - 1
    across, along = grid.columns // 4, grid.rows // 4
    homes = (
        (across, near),
        (0, near - along),
        (0, along),
        (across, 0),
        (right - across, 0),
        (right, along),
        (right, near - along),
        (right - across, near),
    )
    return Cell(*homes[console])


def spread(taken: Sequence[int], count: int) -> list[int]:
    """Free consoles for `count` more players, each as far from the others as it can be."""

    def gap(console: int) -> int:
        return min(min((console - c) % CONSOLES, (c - console) % CONSOLES) for c in seated)

    seated = list(taken)
    for _ in range(count):
        seated.append(max(range(CONSOLES), key=gap))
    return seated[len(taken) :]


def deal_zones(grid: Grid, homes: Sequence[Cell], size: int) -> tuple[tuple[Cell, ...], ...]:
    """For each seat, one cell for each piece of its hand, in reading order."""
    taken = {grid.middle, *grid.neighbours(grid.middle, diagonals=True)}
    queues = [sorted(grid.cells, key=partial(_reach, grid, front)) for front in homes]
    zones: list[list[Cell]] = [[] for _ in homes]
    for _ in range(size):
        for queue, zone in zip(queues, zones, strict=True):
            zone.append(next(cell for cell in queue if cell not in taken))
            taken.add(zone[-1])
    return tuple(tuple(sorted(zone, key=lambda cell: (cell.row, cell.column))) for zone in zones)


def _reach(grid: Grid, front: Cell, cell: Cell) -> tuple[bool, int, int]:
    """Orders cells so that a zone is rows of five along the seat's own edge."""
    sideways, depth = map(abs, front.step_to(cell))
    if front.row not in (0, grid.rows - 1):
        sideways, depth = depth, sideways
    return sideways > 2, depth + max(sideways, 2), sideways


def draw_cell(grid: Grid, front: Cell, in_use: Container[Cell]) -> Cell | None:
    """The free cell nearest to a seat, clear of the layout if there is one."""

    def awkwardness(cell: Cell) -> tuple[bool, float]:
        return any(other in in_use for other in grid.neighbours(cell)), dist(cell, front)

    return min((cell for cell in grid.cells if cell not in in_use), key=awkwardness, default=None)
