"""Gives each open end of a domino layout its next cell, keeping the most room for all of them."""

from collections.abc import Sequence
from math import dist, log

from table.layout.placed import Layout, Offer
from table.layout.space import Space
from table.rules.grid import Cell, Grid
from table.rules.moves import Train
from table.rules.views import End

# What a choice of cell costs, on a scale where doubling an end's room is worth 0.7.
TURN = 0.35
DIAGONAL = 0.3
TOUCH = 0.25  # for each other tile that it would lie against
STEP_FROM_OWNER = 2.0  # for the first tile of a train
NO_ROOM = 0.2  # added to a territory before its logarithm: the smaller, the more a trap hurts

Costs = dict[Offer, float]


class Planner:
    """Plans one position.

    `homes` holds the edge cell in front of each seat, and `hub` the cells round the opening
    double that trains leave from.
    """

    def __init__(
        self,
        grid: Grid,
        layout: Layout,
        ends: Sequence[End],
        homes: Sequence[Cell],
        hub: Sequence[Cell] = (),
        *,
        diagonals: bool = False,
    ) -> None:
        self._grid = grid
        self._layout = layout
        self._homes = homes
        self._diagonals = diagonals
        self._cell_of = {placed.piece: cell for cell, placed in layout.items()}
        self._hub = hub
        self._free = dict.fromkeys(c for c in grid.cells if c not in layout and c not in hub)
        self._space = Space(grid, self._free)
        self._ends = ends
        self._options = [self._options_for(end) for end in ends]
        self.offers = self._plan()

    def alternatives(self, cell: Cell) -> list[Offer]:
        """The ends that could take a tile on an unlit cell without leaving another walled in."""
        usable = [[offer for offer in options if offer.cell != cell] for options in self._options]
        served = len(_match(self._options))
        found = []
        for index, options in enumerate(self._options):
            for offer in options:
                if offer.cell == cell:
                    others = usable[:index] + usable[index + 1 :]
                    if len(_match(others)) >= served - 1 and self._has_room(cell):
                        found.append(offer)
        return found

    def _plan(self) -> tuple[Offer, ...]:
        chosen = _match([sorted(costs, key=costs.__getitem__) for costs in self._options])
        for _ in range(2):
            for index in chosen:
                chosen[index] = self._best(index, chosen)
        for index, end in enumerate(self._ends):
            if index not in chosen:
                chosen[index] = self._carry(end, [offer.cell for offer in chosen.values()])
        return tuple(chosen[index] for index in sorted(chosen))

    def _best(self, index: int, chosen: dict[int, Offer]) -> Offer:
        """The best cell for one end while the others stay where they are."""
        others = [offer.cell for other, offer in chosen.items() if other != index]
        steps = max(3, 16 // len(chosen))
        costs = self._options[index]

        def value(offer: Offer) -> float:
            rooms = self._space.territories([*others, offer.cell], steps)
            return sum(log(room + NO_ROOM) for room in rooms) - costs[offer]

        open_to_it = [offer for offer in costs if offer.cell not in others]
        return max(open_to_it, key=value) if len(open_to_it) > 1 else open_to_it[0]

    def _carry(self, end: End, offered: list[Cell]) -> Offer:
        """A walled-in end goes on from the nearest free cell, so that no move is ever lost."""
        source = self._cell_of[end.tile]
        cells = (cell for cell in self._free if cell not in offered)
        return Offer(
            end, min(cells, key=lambda c: (not self._has_room(c), dist(c, source))), source
        )

    def _has_room(self, cell: Cell) -> bool:
        return any(other in self._free for other in self._grid.neighbours(cell))

    def _options_for(self, end: End) -> Costs:
        source = self._cell_of[end.tile]
        if isinstance(end.target, Train) and self._hub and source == self._grid.middle:
            return self._hub_exits(end, end.target)
        return {
            Offer(end, cell, source): self._cost(source, cell)
            for cell in self._grid.neighbours(source, diagonals=self._diagonals)
            if cell in self._free and not self._crosses_a_line(source, cell)
        }

    def _hub_exits(self, end: End, train: Train) -> Costs:
        def distance(cell: Cell) -> float:
            return 0 if train.owner is None else dist(cell, self._homes[train.owner])

        return {
            Offer(end, cell, rim): STEP_FROM_OWNER * distance(cell)
            for rim in self._hub
            for cell in self._grid.neighbours(rim)
            if cell in self._free
        }

    def _cost(self, source: Cell, cell: Cell) -> float:
        step = source.step_to(cell)
        behind = self._layout[source].source
        turns = behind is not None and behind.step_to(source) != step
        touched = sum(c in self._layout and c != source for c in self._grid.neighbours(cell))
        return TURN * turns + DIAGONAL * all(step) + TOUCH * touched

    def _crosses_a_line(self, source: Cell, cell: Cell) -> bool:
        """Whether a diagonal step would pass between two tiles that are joined diagonally."""
        left, right = Cell(source.column, cell.row), Cell(cell.column, source.row)
        if left not in self._layout or right not in self._layout:
            return False
        return self._layout[left].source == right or self._layout[right].source == left


def _match(options: Sequence[Costs] | Sequence[list[Offer]]) -> dict[int, Offer]:
    """Gives as many ends as possible a cell of their own, by augmenting paths."""
    holder: dict[Cell, tuple[int, Offer]] = {}

    def claim(index: int, tried: set[Cell]) -> bool:
        for offer in sorted(options[index], key=lambda offer: offer.cell in holder):
            if offer.cell not in tried:
                tried.add(offer.cell)
                if offer.cell not in holder or claim(holder[offer.cell][0], tried):
                    holder[offer.cell] = index, offer
                    return True
        return False

    for index in range(len(options)):
        claim(index, set())
    return dict(holder.values())
