"""The games on offer, and how one is dealt."""

from random import Random

from table.rules.dominoes import Block, Chickenfoot, Draw, Spinner
from table.rules.grid import FULL_GRID, Grid
from table.rules.mexican_train import MexicanTrain
from table.rules.pieces import Card, unpack
from table.rules.round import Deal, Round
from table.rules.tracks import Tracks, TracksKids

_GAMES: tuple[type[Round], ...] = (
    Block,
    Draw,
    Spinner,
    Chickenfoot,
    MexicanTrain,
    Tracks,
    TracksKids,
)
GAMES = {game.name: game for game in _GAMES}


def start(deal: Deal) -> Round:
    return GAMES[deal.game](deal)


def shuffle_and_deal(
    name: str, seats: int, rng: Random, first: int = 0, grid: Grid = FULL_GRID
) -> Deal:
    game = GAMES[name]
    game.check_seats(seats)
    size = game.hand_sizes[seats]
    pieces = list(unpack(game.pieces))
    rng.shuffle(pieces)
    hands = tuple(tuple(pieces[seat * size : (seat + 1) * size]) for seat in range(seats))
    starter = pieces[-1] if isinstance(pieces[-1], Card) else None
    return Deal(name, hands, starter, first, grid)
