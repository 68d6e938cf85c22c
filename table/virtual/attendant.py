"""A pair of hands that shuffles, deals, tidies, and moves the bots' pieces when the table asks."""

from random import Random

from table.play.outputs import Chore, Errand
from table.rules.games import GAMES
from table.rules.pieces import Piece, pack, unpack
from table.virtual.table import VirtualTable
from table.virtual.timing import Script

REACH_SECONDS = 0.5
DEAL_SECONDS = 0.03


class Attendant:
    def __init__(self, table: VirtualTable, rng: Random, *, always_deals: bool) -> None:
        self._table = table
        self._rng = rng
        self.always_deals = always_deals
        self._asked_to_deal = False

    @property
    def pile(self) -> tuple[Piece, ...]:
        """The face-down pieces beside the grid. There are none when the table deals."""
        live, scene = self._table.loop.table.live, self._table.loop.scene
        if live and live.dealt.by_hand and not live.round.outcome:
            pile = live.round.stock
        elif scene.game and scene.errand == Errand(Chore.DEAL):
            pile = GAMES[scene.game].pieces
        else:
            return ()
        return unpack(pile & ~pack(self._table.top.pieces.values()))

    def take_from_pile(self) -> Piece:
        return self._rng.choice(self.pile)

    def deal(self) -> None:
        self._asked_to_deal = True

    def attend(self) -> Script:
        while True:
            self._pick_up_draws()
            if errand := self._table.loop.scene.errand:
                yield REACH_SECONDS
                self._pick_up_draws()
                if errand == self._table.loop.scene.errand:
                    yield from self._run(errand)
            yield 0

    def _run(self, errand: Errand) -> Script:
        top, scene, live = self._table.top, self._table.loop.scene, self._table.loop.table.live
        chore, cell, piece, position = errand
        if chore is Chore.CLEAR:
            top.tags = {}
        elif chore is Chore.DEAL:
            yield from self._deal()
        elif chore is Chore.PICK_UP:
            top.tags = {cell: uid for cell, uid in top.tags.items() if cell not in scene.lights}
        elif live and cell and cell not in top.tags:
            if position:
                piece = live.rows[live.round.seat][position - 1]
            if piece or self.pile:
                top.put(piece or self.take_from_pile(), cell)

    def _deal(self) -> Script:
        if self.always_deals or self._asked_to_deal:
            for cell in self._table.loop.scene.lights:
                if cell not in self._table.top.tags and self.pile:
                    self._table.top.put(self.take_from_pile(), cell)
                    yield DEAL_SECONDS
            self._asked_to_deal = False

    def _pick_up_draws(self) -> None:
        """Takes a drawn piece off the draw cell once the table has read it."""
        top, live = self._table.top, self._table.loop.table.live
        for cell, piece in top.pieces.items():
            if live and live.just_drawn.get(piece) == cell:
                top.lift(piece)
