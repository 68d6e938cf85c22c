from table.bots.simple import choose
from tests.rounds import position


def test_it_sheds_its_heaviest_tile():
    round_ = position("block", ["9-9 1-0", "9-1 9-8 9-3"], "open 9-9")
    assert str(choose(round_.seat_view(1))) == "play 9-8 on 9-9"


def test_its_crew_heads_for_a_place_to_build():
    hands = ["2GA 3GA 1RK", "2YS 1GC", "3GK 1BC"]
    moves = "play 2GA at G6 from F6, play 2YS at E6 from F6, draw 4RC, walk E6,"
    moves += "play 3GA at H6 from G6, draw 4BC, walk F6, walk F6, draw 4RK, walk G6"
    round_ = position("tracks", hands, moves + ", draw 4BK, walk E6", starter="2YA")
    assert sorted(map(str, round_.legal)) == ["walk E6", "walk G6"]
    assert str(choose(round_.seat_view(2))) == "walk G6"
