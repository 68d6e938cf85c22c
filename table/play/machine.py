"""The table itself: which phase follows which, and the menu that every console can open."""

from math import inf
from random import Random

from table import words
from table.layout.seating import CONSOLES
from table.play.dealing import Dealing
from table.play.entries import Abandoned, Dealt, Player, Story
from table.play.events import Button, Event, Press, Snapshot
from table.play.live import LiveRound
from table.play.lobby import Lobby
from table.play.outputs import Output, Page, menu_page
from table.play.phase import Context, Phase, Setup, step
from table.play.playing import Playing
from table.play.preparing import Preparing
from table.play.scoring import Scoring, Sequel
from table.rules.grid import Grid

END_GAME = 1  # its place in the table menu


class Table:
    def __init__(
        self, grid: Grid, rng: Random, now: float, unfinished: Story | None = None
    ) -> None:
        unread = Snapshot({}, unknown=frozenset(grid.cells))
        self._context = Context(grid, rng, unread, now=now, alarm=now)
        self._menus: dict[int, int] = {}  # the selected line, by console
        self.phase: Phase = Lobby(self._context)
        if unfinished:
            resumed = Playing if unfinished.moves else Preparing
            self.phase = resumed(self._context, LiveRound(unfinished))

    @property
    def live(self) -> LiveRound | None:
        """The round on the table, hands and all."""
        phase = self.phase
        return phase.live if isinstance(phase, Preparing | Playing | Scoring) else None

    def handle(self, event: Event, now: float) -> Output | None:
        """Takes one event. Nothing is returned for a tick that nothing was waiting for."""
        context = self._context
        context.now = now
        if isinstance(event, Snapshot):
            context.seen, context.seen_at = event, now
        elif isinstance(event, Press):
            self._press(event)
        elif now < context.alarm:
            return None
        context.alarm = inf
        self._advance()
        entries, context.entries = tuple(context.entries), []
        return Output(entries, self.phase.scene(), tuple(map(self._page, range(CONSOLES))))

    def _advance(self) -> None:
        self.phase.advance()
        while following := self._following():
            self.phase = following
            following.advance()

    def _following(self) -> Phase | None:
        context = self._context
        match self.phase:
            case Lobby(setup=Setup() as setup):
                return Dealing(context, setup)
            case Dealing(dealt=Dealt() as dealt):
                return Preparing(context, LiveRound(Story(dealt)))
            case Preparing(live=live, is_ready=True):
                return Playing(context, live)
            case Playing(live=live) if live.round.outcome:
                return Scoring(context, live, live.round.outcome)
            case Scoring(sequel=Sequel.REMATCH) as scoring:
                return Dealing(context, scoring.rematch())
            case Scoring(sequel=Sequel.OTHER_GAME, guests=guests):
                return Lobby(context, guests)
            case Scoring(sequel=Sequel.EVERYONE_LEAVES):
                return Lobby(context)
        return None

    def _press(self, press: Press) -> None:
        console = press.console
        is_joining = isinstance(self.phase, Lobby) and console not in self.phase.guests
        if console in self._menus:
            self._menus[console] = (self._menus[console] + step(press)) % len(words.TABLE_MENU)
            if press.button is Button.OK and self._menus.pop(console) == END_GAME:
                self._end_game(console)
        elif press.button is Button.OK and press.held and not is_joining:
            self._menus[console] = 0
        else:
            self.phase.press(press)

    def _end_game(self, console: int) -> None:
        """Only the seat that asked stays joined: the others may have gone home."""
        if self.live and not self.live.round.outcome:
            self._context.entries.append(Abandoned())
        self._menus.clear()
        self.phase = Lobby(self._context, [console])

    def _page(self, console: int) -> Page:
        if console in self._menus:
            return menu_page(words.TABLE_MENU_TITLE, "", words.TABLE_MENU, self._menus[console])
        phase, bot = self.phase, Player(console, is_bot=True)
        if console in phase.guests:
            return phase.page(phase.seat_at(console))
        return phase.spare_page(bot if bot in phase.players else Player(console))
