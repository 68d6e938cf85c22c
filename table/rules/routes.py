"""How far a crew is from a card that its hand could build on."""

from collections import deque
from collections.abc import Callable
from math import inf

from table.rules.grid import Cell
from table.rules.moves import Move
from table.rules.pieces import pack
from table.rules.views import SeatView, TrackBoard


def steps_to_build(view: SeatView) -> Callable[[Move], float]:
    """A sort key for walks: the steps still to go after each. Other moves come last."""
    steps: dict[Cell, int] = {}
    if isinstance(board := view.public.board, TrackBoard):
        hand = pack(view.hand)
        steps = {site.source: 0 for site, fitting in board.track.sites.items() if fitting & hand}
        frontier = deque(steps)
        while frontier:
            cell = frontier.popleft()
            for other in board.track.joined(cell):
                if other not in steps:
                    steps[other] = steps[cell] + 1
                    frontier.append(other)
    return lambda move: steps.get(move.target, inf) if isinstance(move.target, Cell) else inf
