from itertools import combinations
from math import dist

import pytest

from table.layout.seating import deal_zones, home, spread
from table.rules.games import GAMES
from table.rules.grid import FULL_GRID


@pytest.mark.parametrize("seats", range(2, 9))
def test_deal_zones_fit_wherever_people_sit(seats):
    size = max(game.hand_sizes.get(seats, 0) for game in GAMES.values())
    for consoles in combinations(range(8), seats):
        homes = [home(FULL_GRID, console) for console in consoles]
        zones = deal_zones(FULL_GRID, homes, size)
        assert len({cell for zone in zones for cell in zone} - {FULL_GRID.middle}) == seats * size
        for front, zone in zip(homes, zones, strict=True):
            assert front in zone
            assert max(dist(front, cell) for cell in zone) < 6


def test_bots_sit_across_from_the_guests():
    assert spread([1], 1) == [5]
    assert sorted(spread([0], 3)) == [2, 4, 6]
    assert sorted(spread([3, 4], 6)) == [0, 1, 2, 5, 6, 7]
