"""The turns of a round: pieces laid, buttons pressed and the bots' moves."""

from table.bots.simple import choose
from table.play.entries import Finished, Moved, TakenBack
from table.play.events import Button, Press
from table.play.judge import Stray, explain, judge, judge_draw, out_of_place
from table.play.live import LiveRound
from table.play.outputs import Chore, Errand, Page, Scene
from table.play.phase import Context, Phase, step
from table.play.turn_page import Stop, refusal_page, stops, turn_page
from table.play.turn_scene import turn_scene
from table.rules.moves import DRAW, Move, Verb
from table.rules.pieces import unpack

BOT_PAUSE_SECONDS = 1.0  # so that people can follow what the bot does
TURN_CARD_SECONDS = 4.0  # a bot waits longer while the last card may still be turned


class Playing(Phase):
    def __init__(self, context: Context, live: LiveRound) -> None:
        super().__init__(context, live.dealt.players)
        self.live = live
        self._began = context.now
        self._cursors = [0] * len(self.players)
        self._strays: tuple[Stray, ...] = ()
        self._refused: set[Stray] = set()  # cannot count until they have been lifted
        self._bot_move: Move | None = None
        # The last card, lying the other way round.
        self._turned = (
            live.before_last_move().other_way_round(live.moves[-1]) if live.moves else None
        )

    def press(self, press: Press) -> None:
        if press.console not in self.guests:
            return
        seat = self.seat_at(press.console)
        if press.button is Button.OK:
            if (move := self._stop(seat).move) and not self._is_busy(seat):
                self._make(Moved(self._with_a_piece(move)))
        elif self._turned and self._may_turn(seat) and not press.held:
            self.live = self.live.before_last_move()
            self.context.entries.append(TakenBack())
            self._make(self._turned)
        else:
            self._cursors[seat] += step(press)

    def advance(self) -> None:
        seen = self.context.seen
        self._refused = {s for s in self._refused if self._is_there(s) or s.cell in seen.unknown}
        while not self.live.round.outcome and (moves := self._next_moves()):
            for moved in moves:
                self._make(moved)

    def scene(self) -> Scene:
        strays = list(filter(self._is_there, self._strays))
        return turn_scene(self.live, self.context.seen, strays, self._errand())

    def page(self, seat: int) -> Page:
        return self._refusal(seat) or turn_page(
            self.live, seat, self._stop(seat), self._errand(), self._may_turn(seat)
        )

    def _next_moves(self) -> tuple[Moved, ...]:
        live, context = self.live, self.context
        pause = TURN_CARD_SECONDS if self._turned else BOT_PAUSE_SECONDS
        if live.player.is_bot and not self._bot_move and context.reached(self._began + pause):
            self._bot_move = choose(live.seat_views[live.round.seat])
            self._remember_refusals()
        if draw := judge_draw(live, context.seen, self._refused):
            return (draw,)
        if self._bot_move and not self._errand():
            return (Moved(self._with_a_piece(self._bot_move)),)
        if not context.is_still():
            return ()
        bots_choice = (self._bot_move,) if self._bot_move else ()
        allowed = bots_choice if live.player.is_bot else live.round.legal
        moves, strays = judge(live, context.seen, allowed, self._refused)
        if not moves:
            self._strays = strays
        return moves

    def _make(self, moved: Moved) -> None:
        live, mover = self.live, self.live.round.seat
        self._turned = live.other_way_round(moved)
        live.play(moved)
        self.context.entries.append(moved)
        if live.round.outcome:
            self.context.entries.append(Finished())
        self._began, self._bot_move = self.context.now, None
        self._cursors[mover] = self._cursors[live.round.seat] = 0
        self._remember_refusals()

    def _remember_refusals(self) -> None:
        """What may be played has changed, and a refused piece must not become a move by that."""
        unplaced = out_of_place(self.live, self.context.seen)
        self._strays = tuple(stray for stray in self._strays if stray in unplaced)
        self._refused.update(self._strays)

    def _refusal(self, seat: int) -> Page | None:
        for stray in filter(self._is_there, self._strays):
            if reason := explain(self.live, stray, seat):
                return refusal_page(stray, reason)
        return None

    def _is_busy(self, seat: int) -> bool:
        """OK must not walk or pass while a piece of this seat's is settling, or being refused."""
        hand, unplaced = self.live.round.hands[seat], out_of_place(self.live, self.context.seen)
        return any(stray.piece.bit & hand for stray in unplaced) or bool(self._refusal(seat))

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

    def _is_there(self, stray: Stray) -> bool:
        """A complaint ends as soon as the piece is lifted, without waiting for stillness."""
        return self.context.seen.pieces.get(stray.cell) == stray.piece
