"""Decides when played pieces are so far out of place that play must wait for them."""

from collections.abc import Iterable, Sequence
from math import inf

from table.messages import Text, say
from table.model.entries import Excuse
from table.model.events import Snapshot
from table.model.scenes import Fix
from table.model.timing import LIFTED_SECONDS
from table.play.context import Context
from table.play.live import LiveRound
from table.play.timers import Stillness
from table.rules.grid import Cell
from table.rules.pieces import Piece

MISSING_SECONDS = 3.0  # before several silent pieces are taken for a knock
QUIET_SECONDS = 10.0  # before one silent piece is taken for a dead tag


class Repair:
    """Keeps the played pieces that are asked back.

    A piece on the wrong cell stops play, and so do several that vanish. One that vanishes alone
    does not, unless it was lifted while it was the newest.
    """

    def __init__(self, context: Context, excused: Iterable[Excuse]) -> None:
        self.asked: tuple[Fix, ...] = ()  # while there are any, play waits
        self.excused = dict(excused)  # where each was left, until it is back on its own cell
        self._context, self._stillness = context, Stillness(context.timers)
        # When each piece left its cell, however it or other tags have flickered since.
        self._since: dict[Piece | None, float] = {}
        self._expected: dict[Piece | None, float] = {}

    @property
    def in_the_way(self) -> set[Cell]:
        return {*filter(None, self.excused.values())}

    def outstanding(self, live: LiveRound, seen: Snapshot, fixes: Sequence[Fix]) -> tuple[Fix, ...]:
        """The fixes that are not excused. An excuse lapses if its piece turns up elsewhere."""
        for piece in [*self.excused]:
            home = live.cell_of.get(piece)
            if not home or (seen.pieces.get(home) == piece and home not in seen.unsteady):
                del self.excused[piece]
        return tuple(
            fix
            for fix in fixes
            if fix.piece not in self.excused or fix.lies_on not in (None, self.excused[fix.piece])
        )

    def expect(self, piece: Piece, seconds: float) -> None:
        """Has a piece asked for if it goes missing within this time, even though it is alone."""
        self._expected[piece] = self._context.timers.now + seconds

    def update(self, fixes: tuple[Fix, ...], newest: Piece | None) -> None:
        """Takes the outstanding fixes. The newest piece may be sliding while a tag flickers."""
        now = self._context.timers.now
        if any(fix.piece not in self._since for fix in fixes):
            for seconds in (LIFTED_SECONDS, MISSING_SECONDS, QUIET_SECONDS):
                self._context.timers.start(seconds)
        self._since = {fix.piece: self._since.get(fix.piece, now) for fix in fixes}
        self._stillness.note(fixes)
        lasting, asked = self._older_than(LIFTED_SECONDS), {fix.piece for fix in self.asked}
        if asked:
            self.asked = tuple(f for f in fixes if f.lies_on or f.piece in (*asked, *lasting))
        elif any(fix.lies_on and (fix.piece != newest or len(fixes) == 1) for fix in fixes):
            self.asked = fixes if self._stillness.has_lasted else ()
        elif len(self._older_than(MISSING_SECONDS)) > 1:
            self.asked = fixes
        elif expected := tuple(
            fix
            for fix in fixes
            if fix.piece in lasting and self._since[fix.piece] < self._expected.get(fix.piece, -inf)
        ):
            self.asked = expected
        elif len(fixes) == 1 and fixes[0].piece != newest and self._older_than(QUIET_SECONDS):
            self.excuse(fixes)

    def excuse(self, fixes: Sequence[Fix]) -> None:
        self.excused |= {fix.piece: fix.lies_on for fix in fixes if fix.piece}
        self.asked = ()

    def _older_than(self, seconds: float) -> list[Piece | None]:
        now = self._context.timers.now
        return [piece for piece, since in self._since.items() if now >= since + seconds]


def next_fix(fixes: Sequence[Fix]) -> Fix:
    """The fix to ask for first: one whose cell is free, if there is one."""
    taken = {fix.lies_on for fix in fixes}
    return min(fixes, key=lambda fix: fix.belongs in taken)


def describe_fix(fix: Fix) -> Text:
    text = (
        say("Move {piece} from {there} to {cell}.")
        if fix.lies_on
        else say("Put {piece} on {cell}.")
    )
    return text.format(piece=fix.piece, there=fix.lies_on, cell=fix.belongs)
