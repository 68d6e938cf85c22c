import pytest

from table.devices.bus.readings import Sweep
from table.loop.steady import Steadier
from table.rules.notation import parse_cell

A1, B1 = map(parse_cell, ("A1", "B1"))
TAG, OTHER = b"tag", b"other"
NONE = frozenset()


def shown(reads, period=0.2):
    """One letter a sweep: the tag on a or b or (2) both, nothing, ? unknown, or x dead."""
    steadier, pictures = Steadier(), ""
    for number, read in enumerate(reads):
        uids = {"a": {A1: TAG}, "b": {B1: TAG}, "2": {A1: TAG, B1: TAG}}.get(read, {})
        unknown, dead = (frozenset({A1}) if read in marks else NONE for marks in ("?x", "x"))
        cells = set(steadier.see(Sweep(uids, unknown, dead=dead), number * period).uids)
        pictures += "2" if len(cells) == 2 else "a" if A1 in cells else "b" if cells else "."
    return pictures


def test_a_new_tag_shows_at_once_and_goes_at_once():
    assert shown(".a.ab.") == ".a.ab."


def test_a_resting_tag_outlasts_two_misses_but_not_three():
    assert shown("aaaaa..a...") == "aaaaaaaaaa."


def test_a_slow_host_does_not_make_one_miss_a_lift():
    assert shown("aa.a", period=5) == "aaaa"


def test_silence_keeps_a_resting_tag_but_a_dead_cell_holds_nothing():
    assert shown("aaaaa??????x") == "aaaaaaaaaaa."


def test_a_tag_that_answers_every_other_time_comes_to_rest():
    assert shown("a.a.a.a.a.").endswith("aaaaaa")


def test_a_second_cell_shows_only_if_the_reads_there_last():
    assert shown("aaaaa2a2aaaa222222") == "aaaaaaaaaaaaaaaa22"


def test_a_tag_that_replaces_another_shows_in_its_place():
    steadier = Steadier()
    for now in (0, 1):
        steadier.see(Sweep({A1: TAG}, NONE), now)
    assert steadier.see(Sweep({A1: OTHER}, NONE), 1.2).uids == {A1: OTHER}


def test_a_replaced_tag_shows_again_only_once_it_is_read():
    steadier = Steadier()
    for now in (0, 1):
        steadier.see(Sweep({A1: TAG}, NONE), now)
    steadier.see(Sweep({A1: OTHER}, NONE), 1.2)
    for tenths in range(14, 30, 2):
        assert steadier.see(Sweep({}, frozenset({A1})), tenths / 10).uids == {}
    assert steadier.see(Sweep({A1: TAG}, NONE), 3).uids == {A1: TAG}


def test_the_odd_read_next_door_does_not_keep_a_tag_on_the_cell_that_it_has_left():
    assert shown("aaaaaabb2bb") == "aaaaaaaaabb"
    assert shown("abb2bb")[-2:] == "bb"


def test_a_second_look_at_one_cell_is_no_second_read_of_the_others():
    steadier = Steadier()
    steadier.see(Sweep({A1: TAG}, NONE), 0)
    assert steadier.see(Sweep({A1: TAG}, NONE, read_at={B1: 0.4}), 0.4).glimpsed == {A1}


@pytest.mark.parametrize(
    ("reads", "is_laid"), [("aa", True), ("a.a", False), ("a..a", False), ("a.aa", True)]
)
def test_a_tag_is_laid_only_once_it_has_been_read_twice_running(reads, is_laid):
    """It may have been held over the cell, and then read once from the cell next door."""
    steadier = Steadier()
    for number, read in enumerate(reads):
        picture = steadier.see(Sweep({A1: TAG} if read == "a" else {}, NONE), number * 0.37)
    assert (picture.uids, not picture.glimpsed) == ({A1: TAG}, is_laid)


def test_a_cell_that_is_not_visited_is_neither_read_again_nor_missed():
    steadier = Steadier()
    steadier.see(Sweep({A1: TAG}, NONE, read_at={A1: 0}), 0)
    for n in range(1, 12):
        picture = steadier.see(Sweep({A1: TAG}, NONE, read_at={B1: n / 5}), n / 5)
    assert (picture.uids, picture.glimpsed, picture.faint) == ({A1: TAG}, {A1}, {A1})


def test_a_read_counts_from_when_it_was_made_and_not_from_when_it_was_told():
    steadier = Steadier()
    steadier.see(Sweep({A1: TAG}, NONE, read_at={A1: 0}), 0.02)
    assert steadier.see(Sweep({A1: TAG}, NONE, read_at={A1: 0.3}), 0.5).glimpsed == {A1}


def test_a_tag_is_faint_until_the_cells_round_it_have_been_read():
    steadier = Steadier()
    steadier.see(Sweep({}, NONE, read_at={A1: 0, B1: 0}), 0)
    for now in (0.1, 0.2):
        assert steadier.see(Sweep({A1: TAG}, NONE, read_at={A1: now}), now).faint == {A1}
    assert not steadier.see(Sweep({A1: TAG}, NONE, read_at={B1: 0.3}), 0.3).faint


def test_a_tag_that_was_moved_is_not_on_both_cells_while_the_first_awaits_its_visit():
    steadier = Steadier()
    for n in range(6):
        steadier.see(Sweep({A1: TAG}, NONE), n / 5)
    for n in range(6, 14):
        picture = steadier.see(Sweep({A1: TAG, B1: TAG}, NONE, read_at={B1: n / 5}), n / 5)
    assert picture.uids == {A1: TAG}


@pytest.mark.parametrize(("unheard", "is_in_doubt"), [({A1}, False), (set(), True)])
def test_lost_reports_do_not_make_a_cell_unclear_or_its_next_tag_doubtful(unheard, is_in_doubt):
    steadier, unknown = Steadier(), Sweep({}, frozenset({A1}), unheard=frozenset(unheard))
    sweeps = [Sweep({}, NONE)] * 20 + [unknown] * 8 + [Sweep({A1: TAG}, NONE)]
    *_, before, after = (steadier.see(sweep, n * 0.2) for n, sweep in enumerate(sweeps))
    assert (A1 in before.unclear, A1 in after.doubtful) == (is_in_doubt, is_in_doubt)
