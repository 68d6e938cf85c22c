"""What the table shows. A `Scene` is public; a `Page` is for one seat's eyes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from table import words
from table.layout.placed import Layout, Offer
from table.play.entries import Entry, Player
from table.play.lights import Light
from table.rules.grid import Cell
from table.rules.pieces import Piece
from table.rules.views import PublicView


class Chore(Enum):
    CLEAR = auto()
    DEAL = auto()
    PICK_UP = auto()
    FETCH = auto()
    TURN_OVER = auto()
    DRAW = auto()


class Errand(NamedTuple):
    """Something that the table cannot do itself, and asks of whoever has a hand free."""

    chore: Chore
    cell: Cell | None = None
    piece: Piece | None = None  # the one to fetch
    position: int | None = None  # in the bot's face-down row, from 1


class Choice(NamedTuple):
    label: str
    note: str = ""


class Menu(NamedTuple):
    choices: tuple[Choice, ...]
    selected: int


@dataclass(frozen=True)
class Scene:
    game: str | None
    headline: str
    detail: str = ""
    notes: tuple[str, ...] = ()
    players: tuple[Player, ...] = ()
    menu: Menu | None = None
    view: PublicView | None = None
    layout: Layout = field(default_factory=dict)
    hub: tuple[Cell, ...] = ()
    offers: tuple[Offer, ...] = ()
    draw_cell: Cell | None = None
    lights: Mapping[Cell, Light] = field(default_factory=dict)
    labels: Mapping[Cell, str] = field(default_factory=dict)
    errand: Errand | None = None


PIECES_PER_PAGE = 10


@dataclass(frozen=True)
class Page:
    prompt: str
    detail: str = ""
    pieces: tuple[Piece, ...] = ()
    fitting: tuple[Piece, ...] = ()
    choice: str = ""  # what OK would take, in a menu
    next_hint: str = ""
    ok_hint: str = ""


@dataclass(frozen=True)
class Output:
    entries: tuple[Entry, ...]  # to be committed before the rest is shown
    scene: Scene
    pages: tuple[Page, ...]  # by console


def name_of(player: Player) -> str:
    return (words.BOT if player.is_bot else words.SEAT).format(number=player.console + 1)


def menu_page(prompt: str, detail: str, choices: Sequence[str], selected: int) -> Page:
    position = words.NEXT_OF.format(number=selected + 1, count=len(choices))
    return Page(
        prompt, detail, choice=choices[selected], next_hint=position, ok_hint=words.OK_CHOOSE
    )
