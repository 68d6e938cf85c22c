"""Emulated guests. They act only as people can: by laying tags and pressing buttons."""

from collections.abc import Callable, Sequence

from table import words
from table.bots.simple import choose
from table.devices.buttons import HOLD_SECONDS
from table.play.events import Button
from table.play.live import LiveRound
from table.play.playing import Playing
from table.rules.moves import DRAW, Move, Verb
from table.virtual.attendant import Attendant
from table.virtual.table import VirtualTable
from table.virtual.timing import Script

TAP_SECONDS = 0.05
GLANCE_SECONDS = 0.05
THINK_SECONDS = 0.5
PATIENCE_SECONDS = 60
MOST_CHOICES = 12


class StuckError(Exception):
    """The table did not answer what an emulated guest did."""


class Guests:
    def __init__(self, table: VirtualTable, attendant: Attendant) -> None:
        self._table = table
        self._loop = table.loop
        self._attendant = attendant

    def press(self, console: int, button: Button, *, hold: bool = False) -> Script:
        self._table.push(console, button, down=True)
        yield HOLD_SECONDS + TAP_SECONDS if hold else TAP_SECONDS
        self._table.push(console, button, down=False)
        yield TAP_SECONDS

    def pick(self, console: int, choice: str) -> Script:
        """Steps through a menu to a choice, and takes it."""
        yield from self._step_until(console, lambda: self._loop.pages[console].choice == choice)
        yield from self.press(console, Button.OK)

    def sit_down(self, game: str, consoles: Sequence[int], bots: int, *, by_hand: bool) -> Script:
        for console in consoles:
            yield from self.press(console, Button.OK)
        deal = words.BY_HAND if by_hand else words.BY_TABLE
        for choice in (words.TITLES[game], words.bots(bots), deal):
            yield from self.pick(consoles[0], choice)

    def play_round(self) -> Script:
        yield from self._until(lambda: isinstance(self._loop.table.phase, Playing))
        while (live := self._loop.table.live) and not live.round.outcome:
            if live.player.is_bot:
                yield from self._until_moved(live)
            else:
                yield THINK_SECONDS
                yield from self.make(choose(live.seat_views[live.round.seat]))
        yield THINK_SECONDS

    def leave(self) -> Script:
        yield from self.pick(self._loop.table.phase.guests[0], words.SEQUELS[-1])

    def make(self, move: Move) -> Script:
        """Makes a legal move for the guest whose turn it is."""
        live = self._loop.table.live
        assert live
        console, top = live.player.console, self._table.top
        moved = self._until_moved(live)
        if move.piece:
            top.put(move.piece, live.cell_for(move))
        elif move == DRAW and live.draw_cell:
            top.put(self._attendant.take_from_pile(), live.draw_cell)
        else:
            if move.verb is Verb.WALK:
                way = f" {move.target}"
                yield from self._step_until(
                    console, lambda: self._loop.pages[console].detail.endswith(way)
                )
            yield from self.press(console, Button.OK)
        yield from moved
        may_turn = self._loop.pages[console].next_hint == words.NEXT_TURNS_CARD
        if may_turn and live.moves[-1].move != move:
            yield from self.press(console, Button.NEXT)

    def _until_moved(self, live: LiveRound) -> Script:
        made = len(live.moves)
        return self._until(lambda: len(live.moves) > made)

    def _until(self, is_true: Callable[[], bool]) -> Script:
        deadline = self._table.clock.now() + PATIENCE_SECONDS
        while not is_true():
            if self._table.clock.now() > deadline:
                raise self._stuck()
            yield GLANCE_SECONDS

    def _step_until(self, console: int, is_true: Callable[[], bool]) -> Script:
        for _ in range(MOST_CHOICES):
            if is_true():
                return
            yield from self.press(console, Button.NEXT)
        raise self._stuck()

    def _stuck(self) -> StuckError:
        scene = self._loop.scene
        return StuckError(f'The table is stuck at "{scene.headline}: {scene.detail}"')
