"""Joining, and choosing the game, the bots and the kind of deal."""

from collections.abc import Iterable
from enum import IntEnum

from table import words
from table.layout.seating import spread
from table.play.entries import Player
from table.play.events import Button, Press
from table.play.outputs import Choice, Menu, Page, Scene, menu_page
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
        self._game = next(iter(GAMES))
        self._bots = 0
        self._by_hand = True
        self._fit_choices()

    def press(self, press: Press) -> None:
        if press.console not in self.guests:
            if press.button is Button.OK:
                self._seat([*self.guests, press.console])
        elif press.button is Button.OK:
            self._accept()
        elif not press.held:
            self._next_choice()
        elif self._question is Question.GAME:
            self._seat(console for console in self.guests if console != press.console)
        else:
            self._question = Question(self._question - 1)

    def scene(self) -> Scene:
        if not self.players:
            return Scene(None, words.JOIN_HEADLINE, words.JOIN_DETAIL)
        has_game = self._question is not Question.GAME
        return Scene(
            self._game if has_game else None,
            words.QUESTIONS[self._question],
            words.MENU_DETAIL,
            notes=(words.OTHERS_MAY_JOIN,),
            players=self._with_bots() if has_game else self.players,
            menu=self._menu(),
        )

    def page(self, seat: int) -> Page:
        choices, selected = self._menu()
        back = words.HOLD_TO_LEAVE if self._question is Question.GAME else words.HOLD_TO_GO_BACK
        labels = [choice.label for choice in choices]
        return menu_page(words.QUESTIONS[self._question], back, labels, selected)

    def _seat(self, consoles: Iterable[int]) -> None:
        before = len(self.players)
        self.players = tuple(map(Player, sorted(consoles)))
        self._bots -= len(self.players) - before  # a newcomer takes a bot's place
        self._fit_choices()

    def _fit_choices(self) -> None:
        if self._game not in self._games():
            self._game, self._question = self._games()[0], Question.GAME
        counts = self._bot_counts()
        if self._question is Question.GAME or self._bots not in counts:
            self._bots = counts[0]

    def _games(self) -> list[str]:
        return [name for name, game in GAMES.items() if max(game.hand_sizes) >= len(self.players)]

    def _bot_counts(self) -> list[int]:
        guests = len(self.players)
        return [seats - guests for seats in GAMES[self._game].hand_sizes if seats >= guests]

    def _with_bots(self) -> tuple[Player, ...]:
        bots = (Player(console, is_bot=True) for console in spread(self.guests, self._bots))
        return tuple(sorted((*self.players, *bots)))

    def _next_choice(self) -> None:
        choices, selected = self._menu()
        following = (selected + 1) % len(choices)
        if self._question is Question.GAME:
            self._game = self._games()[following]
        elif self._question is Question.BOTS:
            self._bots = self._bot_counts()[following]
        else:
            self._by_hand = not self._by_hand

    def _accept(self) -> None:
        if self._question is Question.DEAL:
            self.setup = Setup(self._game, self._with_bots(), self._by_hand)
        else:
            self._fit_choices()
            self._question = Question(self._question + 1)

    def _menu(self) -> Menu:
        if self._question is Question.GAME:
            games = self._games()
            choices = (Choice(words.TITLES[game], words.SUMMARIES[game]) for game in games)
            return Menu(tuple(choices), games.index(self._game))
        if self._question is Question.BOTS:
            counts = self._bot_counts()
            return Menu(tuple(Choice(words.bots(n)) for n in counts), counts.index(self._bots))
        deals = (
            Choice(words.BY_HAND, words.BY_HAND_NOTE),
            Choice(words.BY_TABLE, words.BY_TABLE_NOTE),
        )
        return Menu(deals, 0 if self._by_hand else 1)
