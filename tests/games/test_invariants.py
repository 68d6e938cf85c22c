"""The built-in games pass the suite that plug-ins are given, and each family's own checks."""

import pytest

from table.games.cards.game import CardGame
from table.games.installed import GAMES
from table.rules.moves import Verb
from table.rules.pieces import CARDS, TILES, unpack
from table.testing.invariants import INVARIANTS
from table.testing.rounds import positions
from tests.marks import long_except

TABLES = [(name, seats) for name, game in GAMES.items() for seats in game.seat_counts]
SMALLEST = [(name, min(game.seat_counts)) for name, game in GAMES.items()]
pytestmark = pytest.mark.parametrize(("game", "seats"), long_except(TABLES, *SMALLEST))


@pytest.mark.parametrize("invariant", INVARIANTS)
def test_invariant(invariant, game, seats):
    invariant(game, seats)


def test_the_board_shows_an_end_for_every_legal_piece_of_the_whole_set(game, seats):
    has_cards = isinstance(GAMES[game], CardGame)
    for round_, _ in positions(game, seats, rounds=6):
        tiles = {6: 28, 9: 55, 12: 91}[round_.options.highest_double]
        assert unpack(round_.in_use) == (CARDS if has_cards else TILES[:tiles])
        board = round_.board()
        for move in (move for move in round_.legal if move.verb is Verb.PLAY):
            if has_cards:
                assert move.target.cell in board.playable
            else:
                assert any(end.takes(move) for end in board.playable)
                assert set(board.playable) <= set(board.ends)
