"""Joining, and choosing the game, the bots and the kind of deal."""

from collections.abc import Iterable
from enum import IntEnum

from table import words
from table.layout.seating import spread
from table.play.entries import Player
from table.play.events import Button, Press
from table.play.outputs import Choice, Menu, Page, Scene, menu_page, name_of
from table.play.phase import Context, Phase, Setup
from table.rules.games import GAMES


class Question(IntEnum):
    GAME = 0
    BOTS = 1
    DEAL = 2


class Lobby(Phase):
    """Everyone who has joined steers the same menu. Others may join until the deal."""

    def __init__(self, context: Context, guests: Iterable[int] = ()) -> None:
        super().__init__(context, map(Player, guests))
        self.setup: Setup | None = None
        self._question = Question.GAME
        self._game = self._games()[0]
        self._by_hand = True

    def press(self, press: Press) -> None:
        if press.console not in self.guests:
            self._press_at_a_spare_seat(press)
        elif press.button is Button.OK and self._question is Question.DEAL:
            self.setup = Setup(self._game, self.players, self._by_hand)
        elif press.button is Button.OK:
            self._ask(self._question + 1)
        elif not press.held:
            self._next_choice()
        elif self._question is Question.GAME:
            self.players = tuple(p for p in self.players if p.console != press.console)
        else:
            self._ask(self._question - 1)

    def scene(self) -> Scene:
        if not self.players:
            return Scene(None, words.JOIN_HEADLINE, words.JOIN_DETAIL)
        return Scene(
            None if self._question is Question.GAME else self._game,
            words.QUESTIONS[self._question],
            words.MENU_DETAIL,
            notes=(words.OTHERS_MAY_JOIN,),
            players=self.players,
            menu=self._menu(),
        )

    def page(self, seat: int) -> Page:
        choices, selected = self._menu()
        back = words.HOLD_TO_LEAVE if self._question is Question.GAME else words.HOLD_TO_GO_BACK
        labels = [choice.label for choice in choices]
        return menu_page(words.QUESTIONS[self._question], back, labels, selected)

    def spare_page(self, player: Player) -> Page:
        detail = words.JOIN_HEADLINE
        if self._question is not Question.GAME:
            detail = words.JOIN_OR_NO_BOT if player.is_bot else words.JOIN_OR_BOT
        return Page(name_of(player), detail, ok_hint=words.OK_JOIN)

    @property
    def _bots(self) -> list[int]:
        return [player.console for player in self.players if player.is_bot]

    def _press_at_a_spare_seat(self, press: Press) -> None:
        console, bots = press.console, self._bots
        others = [bot for bot in bots if bot != console]
        if press.button is Button.OK:
            self.players = tuple(map(Player, [*self.guests, console]))
            if self._game not in self._games():
                self._game, self._question = self._games()[0], Question.GAME
            self._seat_bots(len(bots) - 1, others)  # a newcomer takes a bot's place
        elif console in bots:
            self._seat_bots(len(others), others)
        else:
            self._seat_bots(len(bots) + 1, [console, *bots])

    def _ask(self, question: int) -> None:
        self._question = Question(question)
        self._seat_bots(len(self._bots), self._bots)

    def _seat_bots(self, count: int, wanted_at: Iterable[int] = ()) -> None:
        """As near to `count` as the game allows, and none until there is a game."""
        counts = [0] if self._question is Question.GAME else self._bot_counts()
        count = max(counts[0], min(count, counts[-1]))
        bots = [*wanted_at][:count]
        bots += spread([*self.guests, *bots], count - len(bots))
        seated = (Player(console, is_bot=console in bots) for console in (*self.guests, *bots))
        self.players = tuple(sorted(seated))

    def _games(self) -> list[str]:
        return [name for name, game in GAMES.items() if max(game.hand_sizes) >= len(self.guests)]

    def _bot_counts(self) -> list[int]:
        guests = len(self.guests)
        return [seats - guests for seats in GAMES[self._game].hand_sizes if seats >= guests]

    def _next_choice(self) -> None:
        choices, selected = self._menu()
        following = (selected + 1) % len(choices)
        if self._question is Question.GAME:
            self._game = self._games()[following]
        elif self._question is Question.BOTS:
            self._seat_bots(self._bot_counts()[following])
        else:
            self._by_hand = not self._by_hand

    def _menu(self) -> Menu:
        if self._question is Question.GAME:
            games = self._games()
            choices = (Choice(words.TITLES[game], words.SUMMARIES[game]) for game in games)
            return Menu(tuple(choices), games.index(self._game))
        if self._question is Question.BOTS:
            counts = self._bot_counts()
            return Menu(tuple(Choice(words.bots(n)) for n in counts), counts.index(len(self._bots)))
        deals = (
            Choice(words.BY_HAND, words.BY_HAND_NOTE),
            Choice(words.BY_TABLE, words.BY_TABLE_NOTE),
        )
        return Menu(deals, 0 if self._by_hand else 1)
