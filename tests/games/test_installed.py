"""Which plug-ins are taken, in what order, and what is said of the others."""

from contextlib import closing
from dataclasses import replace

import pytest

from table.api import DealError, check_game
from table.games.installed import GAMES
from tests.evening import Evening
from tests.games.plugins import BUILT_IN, command, installed, write_package


def like(game, changes):
    return f"""
from dataclasses import replace
from table.api import *
from table.games.{game} import GAME
GAME = replace(GAME, {changes})
"""


def test_plug_ins_follow_the_built_in_games_by_name_unless_they_ask_for_a_place(tmp_path):
    write_package(tmp_path, "first", "zed", like("draw", "name='zed', place=100"))
    write_package(tmp_path, "second", "abe", like("draw", "name='abe', place=100"))
    write_package(tmp_path, "third", "early", like("draw", "name='early', place=5"))
    with installed(tmp_path):
        assert (list(GAMES), GAMES.faults) == (["early", *BUILT_IN, "abe", "zed"], ())


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("odd", "import nothing_here", "No module named 'nothing_here'"),
        ("odd", "def (", "SyntaxError"),
        ("odd", "raise SystemExit(3)", "SystemExit: 3"),
        ("odd", "GAME = 1", "added:GAME is not a game"),
        ("odd", like("draw", "name='even'"), 'is called "even", unlike its entry point'),
        ("block", like("draw", "name='block'"), 'another game is already called "block"'),
        ("Odd", like("draw", "name='Odd'"), "must be a few lower-case words with hyphens"),
        ("odd", like("draw", "name='odd', hand_sizes={9: 2}"), "must be for 2 to 8 seats"),
        (
            "odd",
            like("draw", "name='odd', rules=type('Small', (DominoRound,), {'pieces': SETS[6]})"),
            "cannot offer a choice of sets",
        ),
        (
            "odd",
            like("draw", "name='odd', rules=type('Odd', (DominoRound,), {'drawing': 'none'})"),
            "drawing must be a member of Drawing",
        ),
        (
            "odd",
            like("draw", "name='odd', presets=[Variant('Long', '', length=Length('target', 50))]"),
            'the length of the preset "Long" needs a member of Until',
        ),
        ("odd", like("draw", "name='odd', lesson=()"), "the lesson needs a page"),
        ("odd", like("draw", "name='odd', house_rules=()"), "cannot have highest_double=6"),
        (
            "odd",
            like("draw", "name='odd', house_rules=[HouseRule('partners', '', {}, True)]"),
            'the house rule name "partners" is taken',
        ),
    ],
)
def test_a_bad_plug_in_is_left_out_with_its_cause(tmp_path, name, source, cause):
    write_package(tmp_path, "added", name, source)
    with installed(tmp_path):
        (fault,) = GAMES.faults
        assert (list(GAMES), str(GAMES["block"].title)) == (BUILT_IN, "Block")
        assert (str(fault.part), str(fault.cure)) == (
            f'Game "{name}"',
            "Update or remove the package added.",
        )
        assert cause in str(fault.problem)


@pytest.mark.long
def test_the_table_plays_on_beside_a_bad_plug_in_and_says_so(tmp_path):
    write_package(tmp_path, "added", "odd", "1 / 0")
    with installed(tmp_path), closing(Evening(tmp_path / "data")) as table:
        assert 'Game "odd"' in table.screen.warning
        table.start("block", ["9-9", "1-0"])
        table.lay("9-9", "F6")
        assert table.screen.headline == "Seat 1 wins"
        history = command("history", "--data", table.folder)
        doctor = command("doctor", "--virtual", "--data", tmp_path / "other")
    assert (history.returncode, "Block" in history.stdout) == (0, True)
    assert "division by zero" in history.stderr
    assert "Update or remove the package added." in doctor.stdout


@pytest.mark.parametrize(("game", "seats"), [("chickenfoot", 7), ("chickenfoot", 8), ("tracks", 8)])
@pytest.mark.long
def test_a_game_may_seat_more_than_its_family_does(tmp_path, game, seats):
    name = f"{game}-for-{seats}"
    changes = f"name='{name}', hand_sizes={{{seats}: 4}}, presets=()"
    write_package(tmp_path, "added", name, like(game, changes))
    with installed(tmp_path):
        check_game(name)
        with closing(Evening(tmp_path / "data")) as table:
            table.call_attendant()
            table.sit_down(name, [1, 2], bots=seats - 2, by_hand=False)
            table.wait(20)
            assert len(table.screen.view.counts) == seats


@pytest.mark.parametrize(
    ("counts", "worded"), [((2,), "2"), ((4, 2), "2 or 4"), ((4, 5, 6), "4 to 6")]
)
def test_a_refused_number_of_seats_is_told_those_that_may_play(counts, worded):
    game = replace(GAMES["draw"], hand_sizes=dict.fromkeys(counts, 4))
    with pytest.raises(DealError, match=f"Draw is for {worded} seats, not 3"):
        game.check_seats(3)


def test_the_invariants_catch_a_game_that_shows_a_hand(tmp_path):
    leaky = """
from dataclasses import replace
from table.games.draw import GAME, Draw
class Leaky(Draw):
    def board(self):
        return replace(super().board(), marked=tuple(self.hands))
GAME = replace(GAME, name="leaky", rules=Leaky)
"""
    write_package(tmp_path, "added", "leaky", leaky)
    with installed(tmp_path), pytest.raises(AssertionError, match='"game": "leaky"') as failure:
        check_game("leaky")
    assert failure.traceback[-1].name == "swapping_hidden_pieces_shows_in_no_other_view"
