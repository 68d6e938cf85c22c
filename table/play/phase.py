"""What the phases of play have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import inf
from random import Random
from typing import NamedTuple

from table import words
from table.layout.seating import home
from table.play.entries import Entry, Player
from table.play.events import Button, Press, Snapshot
from table.play.outputs import Page, Scene, name_of
from table.rules.grid import Cell, Grid

SETTLE_SECONDS = 0.4


class Setup(NamedTuple):
    """What the guests chose."""

    game: str
    players: tuple[Player, ...]
    by_hand: bool
    first: int = 0


@dataclass
class Context:
    """The world as the phases know it, and the entries that they want logged."""

    grid: Grid
    rng: Random
    seen: Snapshot
    seen_at: float = inf
    now: float = 0.0
    alarm: float = inf
    entries: list[Entry] = field(default_factory=list)

    def reached(self, moment: float) -> bool:
        """Whether the moment has come. If not, the table wakes up when it does."""
        if self.now < moment:
            self.alarm = min(self.alarm, moment)
        return self.now >= moment

    def is_still(self) -> bool:
        return self.reached(self.seen_at + SETTLE_SECONDS)


class Phase(ABC):
    def __init__(self, context: Context, players: Iterable[Player]) -> None:
        self.context = context
        self.players = tuple(players)

    @property
    def guests(self) -> list[int]:
        """The consoles that people are playing at."""
        return [player.console for player in self.players if not player.is_bot]

    def seat_at(self, console: int) -> int:
        """The seat of the round that a guest's console plays."""
        return self.players.index(Player(console))

    def press(self, press: Press) -> None:  # noqa: B027
        """Answers a button at a console."""

    def advance(self) -> None:  # noqa: B027
        """Acts on the grid and the time as they are now."""

    @abstractmethod
    def scene(self) -> Scene:
        """What everyone is shown."""

    @abstractmethod
    def page(self, seat: int) -> Page:
        """What the guest who is `players[seat]` is shown."""

    def spare_page(self, player: Player) -> Page:
        """What a console shows when a bot sits there, or nobody."""
        return Page(name_of(player), words.BOT_SITS_HERE if player.is_bot else words.GAME_IN_PLAY)


def homes_of(grid: Grid, players: Iterable[Player]) -> list[Cell]:
    return [home(grid, player.console) for player in players]


def step(press: Press) -> int:
    """How far a press moves through a list of choices."""
    if press.button is not Button.NEXT:
        return 0
    return -1 if press.held else 1
