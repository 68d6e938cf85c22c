"""The result of a round, and what to do next."""

from enum import IntEnum

from table import words
from table.play.events import Button, Press
from table.play.live import LiveRound
from table.play.outputs import Page, Scene, menu_page, name_of
from table.play.phase import Context, Phase, Setup, step
from table.rules.views import Ending, Outcome


class Sequel(IntEnum):
    REMATCH = 0
    OTHER_GAME = 1
    EVERYONE_LEAVES = 2


class Scoring(Phase):
    def __init__(self, context: Context, live: LiveRound, outcome: Outcome) -> None:
        super().__init__(context, live.dealt.players)
        self.live = live
        self.sequel: Sequel | None = None
        self._outcome = outcome
        self._selected = Sequel.REMATCH

    def press(self, press: Press) -> None:
        if press.console in self.guests:
            self._selected = Sequel((self._selected + step(press)) % len(Sequel))
            if press.button is Button.OK:
                self.sequel = self._selected

    def rematch(self) -> Setup:
        """The deal passes to the left, which decides who begins Tracks."""
        deal, by_hand = self.live.dealt.deal, self.live.dealt.by_hand
        first = (deal.first + 1) % len(self.players) if deal.starter else 0
        return Setup(deal.game, self.players, by_hand, first)

    def scene(self) -> Scene:
        return Scene(
            self.live.view.game,
            words.winners([name_of(self.players[seat]) for seat in self._outcome.winners]),
            self._explanation(),
            notes=(words.WHAT_NEXT.format(choice=words.SEQUELS[self._selected]),),
            players=self.players,
            view=self.live.view,
            layout=self.live.layout,
            hub=self.live.hub,
        )

    def page(self, seat: int) -> Page:
        winners = self._outcome.winners
        if len(winners) > 1:
            prompt = words.YOU_SHARE if seat in winners else words.SHARED_WIN
        else:
            winner = name_of(self.players[winners[0]])
            prompt = words.YOU_WIN if seat in winners else words.winners([winner])
        left = words.amount(self._outcome.left[seat], cards=self.live.round.has_starter)
        detail = words.YOU_HOLD.format(amount=left)
        if self.live.round.has_starter and seat in winners:
            detail = words.YOU_SCORE.format(points=words.points(self._outcome.points))
        return menu_page(prompt, detail, words.SEQUELS, self._selected)

    def _explanation(self) -> str:
        went_out = self._outcome.reason is Ending.OUT
        if not self.live.round.has_starter:
            return words.WENT_OUT if went_out else words.BLOCKED_PIPS
        ending = words.WENT_OUT if went_out else words.BLOCKED_CARDS
        return f"{ending} {words.TRACKS_SCORE.format(points=words.points(self._outcome.points))}"
