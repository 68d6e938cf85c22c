"""The turns of a round: pieces laid, buttons pressed and the bots' moves."""

from table.bots.simple import choose
from table.play.entries import Finished, Moved, Story, TakenBack
from table.play.events import Button, Press
from table.play.judge import Stray, explain, judge, judge_draw
from table.play.live import LiveRound
from table.play.outputs import Chore, Errand, Page, Scene
from table.play.phase import Context, Phase, step
from table.play.turn_page import Stop, refusal_page, stops, turn_page
from table.play.turn_scene import turn_scene
from table.rules.moves import DRAW, Move, Site, Verb
from table.rules.pieces import unpack
from table.rules.track import lies_along_row

BOT_PAUSE_SECONDS = 1.0  # so that people can follow what the bot does
TURN_CARD_SECONDS = 4.0  # a bot waits longer while the last card may still be turned


class Playing(Phase):
    def __init__(self, context: Context, live: LiveRound) -> None:
        super().__init__(context, live.dealt.players)
        self.live = live
        self._strays: tuple[Stray, ...] = ()
        self._bot_move: Move | None = None
        self._turned: Moved | None = None  # the last card, lying the other way round
        self._begin_turn()

    def press(self, press: Press) -> None:
        if press.console not in self.guests:
            return
        seat = self.seat_at(press.console)
        if press.button is Button.OK:
            if move := self._stop(seat).move:
                self._make(Moved(self._with_a_piece(move)))
        elif self._turned and self._may_turn(seat):
            self._take_back()
            self._make(self._turned)
        else:
            self._cursors[seat] += step(press)

    def advance(self) -> None:
        while not self.live.round.outcome and (moves := self._next_moves()):
            for moved in moves:
                self._make(moved)

    def scene(self) -> Scene:
        return turn_scene(self.live, self.context.seen, self._present_strays(), self._errand())

    def page(self, seat: int) -> Page:
        for stray in self._present_strays():
            if reason := explain(self.live, stray, seat):
                return refusal_page(stray, reason)
        return turn_page(self.live, seat, self._stop(seat), self._errand(), self._may_turn(seat))

    def _next_moves(self) -> tuple[Moved, ...]:
        live, context = self.live, self.context
        pause = TURN_CARD_SECONDS if self._turned else BOT_PAUSE_SECONDS
        if live.player.is_bot and not self._bot_move and context.reached(self._began + pause):
            self._bot_move = choose(live.round.seat_view(live.round.seat))
        if draw := judge_draw(live, context.seen):
            return (draw,)
        if self._bot_move and not self._errand():
            return (Moved(self._with_a_piece(self._bot_move)),)
        if not context.is_still():
            return ()
        bots_choice = (self._bot_move,) if self._bot_move else ()
        moves, self._strays = judge(
            live, context.seen, bots_choice if live.player.is_bot else live.round.legal
        )
        return moves

    def _make(self, moved: Moved) -> None:
        self._turned = None if self.live.player.is_bot else self._other_way_round(moved)
        self.live.play(moved)
        self.context.entries.append(moved)
        if self.live.round.outcome:
            self.context.entries.append(Finished())
        self._begin_turn()

    def _take_back(self) -> None:
        self.live = LiveRound(Story(self.live.dealt, tuple(self.live.moves[:-1])))
        self.context.entries.append(TakenBack())

    def _begin_turn(self) -> None:
        self._began = self.context.now
        self._bot_move = None
        self._cursors = [0] * len(self.players)
        self._strays = ()

    def _other_way_round(self, moved: Moved) -> Moved | None:
        _, card, site = moved.move
        if card and isinstance(site, Site):
            for move in self.live.moves_at(card, site.cell):
                other = move.target
                turns = isinstance(other, Site) and lies_along_row(other) != lies_along_row(site)
                if turns and self.live.round.allows(move):
                    return Moved(move, site.cell)
        return None

    def _may_turn(self, seat: int) -> bool:
        """Until the next seat acts. A bot has acted once it has named its move."""
        return bool(self._turned and not self._bot_move and self.live.view.history[-1][0] == seat)

    def _with_a_piece(self, move: Move) -> Move:
        """When the table dealt, it also picks what is drawn."""
        if move != DRAW:
            return move
        return Move(Verb.DRAW, self.context.rng.choice(unpack(self.live.round.stock)))

    def _errand(self) -> Errand | None:
        """What somebody must do for the bot, whose move needs a hand."""
        live, move = self.live, self._bot_move
        if move and move.piece:
            if not live.dealt.by_hand:
                return Errand(Chore.FETCH, live.cell_for(move), move.piece)
            position = live.rows[live.round.seat].index(move.piece) + 1
            return Errand(Chore.TURN_OVER, live.cell_for(move), position=position)
        return Errand(Chore.DRAW, live.draw_cell) if move == DRAW and live.draw_cell else None

    def _stop(self, seat: int) -> Stop:
        choices = stops(self.live, seat)
        return choices[self._cursors[seat] % len(choices)]

    def _present_strays(self) -> list[Stray]:
        """A complaint ends as soon as the piece is lifted, without waiting for stillness."""
        seen = self.context.seen.pieces
        return [stray for stray in self._strays if seen.get(stray.cell) == stray.piece]
