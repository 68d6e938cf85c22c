"""What everyone may know of a round, and what one seat may know besides."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from table.rules.grid import Cell
from table.rules.moves import Move, Train
from table.rules.pieces import Piece, Tile, worth
from table.rules.track import Track


class Ending(StrEnum):
    OUT = "out"
    BLOCKED = "blocked"


@dataclass(frozen=True)
class Outcome:
    reason: Ending
    hands: tuple[tuple[Piece, ...], ...]

    @property
    def left(self) -> tuple[int, ...]:
        """Pips or cards, by seat."""
        return tuple(sum(map(worth, hand)) for hand in self.hands)

    @property
    def winners(self) -> tuple[int, ...]:
        if self.reason is Ending.OUT:
            return (self.hands.index(()),)
        left = self.left
        return tuple(seat for seat, count in enumerate(left) if count == min(left))

    @property
    def points(self) -> int:
        """What the losers hold, which each winner of Tracks scores."""
        winners = self.winners
        return sum(count for seat, count in enumerate(self.left) if seat not in winners)


class End(NamedTuple):
    """A free side of `tile` that takes `number`. Moves call it `target`."""

    target: Tile | Train
    tile: Tile
    number: int


@dataclass(frozen=True)
class DominoBoard:
    ends: tuple[End, ...]  # leaves out an end that no tile is left for
    playable: tuple[End, ...]  # those that the seat to move is allowed to use
    duty: Tile | None  # the double that must be played on first
    marked: tuple[int, ...] = ()  # seats whose train is open to all


@dataclass(frozen=True)
class TrackBoard:
    track: Track
    playable: tuple[Cell, ...]  # where the seat to move could build, given the right card
    crews: tuple[Cell, ...]  # by seat; none in the children's game


@dataclass(frozen=True)
class PublicView:
    game: str
    seat: int
    counts: tuple[int, ...]
    stock: int
    history: tuple[tuple[int, Move], ...]  # seat and move; draws name no piece
    board: DominoBoard | TrackBoard
    outcome: Outcome | None


@dataclass(frozen=True)
class SeatView:
    public: PublicView
    seat: int
    hand: tuple[Piece, ...]
    legal: tuple[Move, ...]  # empty on another seat's turn
