"""What the table writes in its log. A round is its entries, and nothing is ever erased."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from table.rules.grid import Cell
from table.rules.moves import Move
from table.rules.round import Deal


class Player(NamedTuple):
    """Who plays a seat of the round, and at which of the table's consoles."""

    console: int
    is_bot: bool = False


@dataclass(frozen=True)
class Dealt:
    deal: Deal
    players: tuple[Player, ...]
    by_hand: bool


@dataclass(frozen=True)
class Moved:
    move: Move
    cell: Cell | None = None  # where the piece was laid, or read as it was drawn


@dataclass(frozen=True)
class TakenBack:
    """The last move no longer counts."""


@dataclass(frozen=True)
class Finished:
    pass


@dataclass(frozen=True)
class Abandoned:
    pass


Entry = Dealt | Moved | TakenBack | Finished | Abandoned


class Story(NamedTuple):
    """A round as finally corrected."""

    dealt: Dealt
    moves: tuple[Moved, ...] = ()


def tell(entries: Iterable[Entry]) -> Story:
    dealt, *rest = entries
    if not isinstance(dealt, Dealt):
        raise ValueError("the round does not begin with a deal")
    moves: list[Moved] = []
    for entry in rest:
        if isinstance(entry, Moved):
            moves.append(entry)
        elif isinstance(entry, TakenBack):
            del moves[-1:]
    return Story(dealt, tuple(moves))
