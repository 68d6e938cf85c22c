"""Between the deal and the first move: hands are picked up and the starter is laid."""

from table import words
from table.play import lights
from table.play.dealing import zone_lights, zones_for
from table.play.live import LiveRound
from table.play.outputs import Chore, Errand, Page, Scene
from table.play.phase import Context, Phase


class Preparing(Phase):
    def __init__(self, context: Context, live: LiveRound) -> None:
        dealt = live.dealt
        super().__init__(context, dealt.players)
        self.live = live
        self.is_ready = False
        self._zones = zones_for(live.grid, dealt.deal.game, dealt.players) if dealt.by_hand else ()

    def advance(self) -> None:
        self.is_ready = self._errand() is None and self.context.is_still()

    def scene(self) -> Scene:
        game, errand = self.live.view.game, self._errand()
        if errand is None:
            return Scene(game, words.READY, players=self.players)
        if errand.cell:
            wrong = errand.cell in self.context.seen.pieces
            return Scene(
                game,
                words.LAY_THE_STARTER,
                words.PUT.format(piece=errand.piece, cell=errand.cell),
                players=self.players,
                lights={errand.cell: lights.WRONG if wrong else lights.ASKED},
                errand=errand,
            )
        rows = [zone for zone, p in zip(self._zones, self.players, strict=True) if p.is_bot]
        lit = zone_lights(self._zones, self.players)
        return Scene(
            game,
            words.PICK_UP,
            words.PICK_UP_DETAIL,
            notes=(words.LINE_UP,) if rows else (),
            players=self.players,
            lights={cell: light for cell, light in lit.items() if cell in self.context.seen.pieces},
            labels={cell: str(number) for row in rows for number, cell in enumerate(row, 1)},
            errand=errand,
        )

    def page(self, seat: int) -> Page:
        is_picking_up = self._errand() == Errand(Chore.PICK_UP)
        if is_picking_up and self.context.seen.is_clear(self._zones[seat]):
            has_bots = len(self.guests) < len(self.players)
            return Page(words.READY, words.LINE_UP_SHORT if has_bots else words.OTHERS_PICK_UP)
        scene = self.scene()
        return Page(scene.headline, scene.detail)

    def _errand(self) -> Errand | None:
        seen, starter = self.context.seen, self.live.dealt.deal.starter
        if not all(map(seen.is_clear, self._zones)):
            return Errand(Chore.PICK_UP)
        if starter and seen.pieces.get(self.live.grid.middle) != starter:
            return Errand(Chore.FETCH, self.live.grid.middle, starter)
        return None
