from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import count

import pytest

from table.faults import Fault
from table.model.entries import Abandoned, Player, PutAway, Reseated, Restored, TakenBack
from table.model.house import Record
from table.model.logged_round import add_up
from table.store.history import noted_faults, summaries
from table.store.log import Log
from table.store.reading import open_rounds
from table.store.schema import FILE_NAME
from tests.reading import read
from tests.store.logs import finished, sql, won_by, write_log

DEALT, OPENED, FINISHED = won_by("Ann", "Bot")


@pytest.fixture
def log(tmp_path):
    with closing(Log(tmp_path)) as log:
        yield log


def test_only_a_finished_round_is_listed_and_only_the_last_resumed(log, tmp_path):
    assert log.latest() is None
    log.append([DEALT, Abandoned()])
    assert log.latest() is None
    log.append([DEALT, OPENED, FINISHED, DEALT])
    assert finished(tmp_path) == {2: add_up([DEALT, OPENED, FINISHED])}
    assert log.latest() == add_up([DEALT])


@pytest.mark.parametrize("ending", [Abandoned(), PutAway()])
def test_a_finished_round_stays_on_the_table_until_its_match_ends(log, tmp_path, ending):
    log.append([DEALT, OPENED, FINISHED])
    assert log.latest() == add_up([DEALT, OPENED, FINISHED])
    log.append([ending])
    assert (log.latest(), list(finished(tmp_path))) == (None, [1])


def test_a_move_taken_back_stays_in_the_log_but_not_in_the_round(log, tmp_path):
    log.append([DEALT, OPENED, TakenBack()])
    assert log.latest() == add_up([DEALT])
    kinds = sql(tmp_path / FILE_NAME, "SELECT kind FROM entries")
    assert kinds == [("dealt",), ("moved",), ("taken back",)]


def test_entries_are_committed_together_or_not_at_all(log):
    with pytest.raises(KeyError):
        log.append([DEALT, OPENED, "no entry"])
    assert log.latest() is None


def test_another_thread_may_write(log):
    with ThreadPoolExecutor(1) as worker:
        worker.submit(log.append, [DEALT]).result()
    assert (log.latest(), log.faults) == (add_up([DEALT]), ())


def test_a_restored_round_goes_on_under_its_own_number(log, tmp_path):
    log.append([DEALT, PutAway(), DEALT, Abandoned()])
    assert [(s.round, s.was_put_away) for s in log.house().saved] == [(2, False), (1, True)]
    log.append([Restored(1), OPENED, FINISHED, DEALT, PutAway()])
    assert (list(finished(tmp_path)), [saved.round for saved in log.house().saved]) == ([1], [3, 2])


def test_neither_kind_of_game_crowds_the_other_out_of_the_newest(log):
    log.append([DEALT, PutAway()] * 2 + [DEALT, Abandoned()] * 20)
    assert [saved.round for saved in log.house().saved] == [*range(22, 12, -1), 2, 1]
    log.append([DEALT, PutAway()] * 20)
    assert [saved.round for saved in log.house().saved] == [*range(42, 34, -1), 22, 21, 20, 19]
    assert [game.round for game in log.listing(ended_too=True)] == [*range(42, 0, -1)]
    assert [game.round for game in log.listing(ended_too=False)] == [*range(42, 22, -1), 2, 1]


def test_the_house_records_are_held_by_guests(tmp_path):
    with closing(Log(tmp_path, clock=count(step=75).__next__)) as log:
        assert log.house().records == ()
        for round_ in [won_by("Bot", "Ann", "8-7"), won_by("", "Ann", "5-4")]:
            log.append(round_)
        for winner, loser in ["AB", "BA", "AC", "CA", "CB", "AB"]:
            dealt, *rest = won_by(winner, loser)
            log.append([dealt])
            log.append(rest)
        assert [*read(log.house().records)] == [
            Record("Most wins", "A", "3 wins"),
            Record("Longest streak", "C", "2 wins"),
            Record("Biggest win", "A guest", "9 points"),
            Record("Quickest win", "A", "1 min 15 s"),
        ]
        assert log.house().names == ("B", "A", "C", "Ann")


def test_a_finish_that_is_taken_back_counts_for_nothing(tmp_path):
    def outcome(name, *batches):
        (folder := tmp_path / name).mkdir()
        with closing(Log(folder, clock=count(step=10).__next__)) as log:
            for batch in batches:
                log.append(batch)
            with open_rounds(folder) as rounds:
                return log.house().records, [(s.state, s.seats) for s in summaries(rounds)]

    dealt, opened, finish = won_by("Ben", "Ann", "8-7")
    others = [won_by("Ann", "Ben"), won_by("Ann", "Cy")]
    for n, again in enumerate([[], [opened, finish], [opened, finish, TakenBack()]]):
        start, rest = [dealt, opened, finish, PutAway()], [Restored(1), TakenBack(), *again]
        plain = [Restored(1), *(again if n == 1 else [])]
        assert outcome(f"undone{n}", start, *others, rest) == outcome(
            f"plain{n}", [dealt, PutAway()], *others, plain
        )


def test_a_bot_that_takes_over_a_seat_wins_nothing_for_the_guest(log):
    log.append([DEALT, Reseated(0, Player(0, is_bot=True)), OPENED, FINISHED])
    assert log.house().records == ()


@pytest.mark.long
def test_a_forgotten_name_is_nowhere_in_the_files(tmp_path):
    names = [f"Guest{n * 7919 % 1000:03}x" for n in range(600)]
    write_log(tmp_path, [("2026-01-01", 1, won_by(name, names[3])) for name in names[4:]])
    with closing(Log(tmp_path)) as log:
        log.append([*won_by(names[3], "Ben")[:1], Reseated(1, Player(1, name=names[3]))])
        for name in names[3::50]:
            log.forget(name.upper())
        stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
        assert [name for name in names[3:] if name.encode() not in stored] == names[3::50]
        assert [player.name for player in log.latest().dealt.players] == ["", ""]
        assert names[3] not in log.house().names


def test_erasing_a_name_finishes_once_a_reader_lets_go(log, tmp_path):
    log.append(won_by("Rumpelstiltskin", "Ben"))
    with open_rounds(tmp_path) as rounds:
        rounds.finished()
        log.forget("Rumpelstiltskin")
    log.retry()
    assert not any(b"Rumpel" in file.read_bytes() for file in tmp_path.iterdir())


def test_a_fault_that_comes_and_goes_is_noted_once_in_a_while(tmp_path):
    with closing(Log(tmp_path, clock=count(step=60).__next__)) as log:
        for _ in range(25):
            log.note(Fault("Panel 5", "It is silent.", "Check its cable."))
    with open_rounds(tmp_path) as rounds:
        assert [noted.part for noted in noted_faults(rounds)] == ["Panel 5"] * 3


def test_a_jump_of_the_date_changes_neither_order_nor_length(tmp_path, monkeypatch):
    dates = (f"{year}-01-01T12:00:00+00:00" for year in count(2030, -9))
    monkeypatch.setattr("table.store.log.date_now", dates.__next__)
    with closing(Log(tmp_path, clock=count(step=10).__next__)) as log:
        for entry in [DEALT, OPENED, FINISHED, DEALT, PutAway(), DEALT, PutAway()]:
            log.append([entry])
        assert [saved.round for saved in log.house().saved] == [3, 2]
    with open_rounds(tmp_path) as rounds:
        assert [(s.round, s.seconds) for s in summaries(rounds)] == [(1, 20), (2, 0), (3, 0)]


def test_starting_and_playing_take_no_more_steps_in_a_longer_log(tmp_path):
    def steps(copies):
        rounds = (
            ("2026-01-01", 9, [*won_by(f"A{n % 9}", "B"), (PutAway(), Abandoned())[n % 2]])
            for n in range(copies)
        )
        with closing(Log(write_log(tmp_path / str(copies), rounds))) as log:
            taken = []
            log._database.set_progress_handler(lambda: taken.append(1), 1)
            (
                log.latest(),
                log.house().saved,
                log.house().records,
                log.house().names,
                log.append(won_by("A1", "New")),
            )
            return len(taken)

    assert steps(300) < 1.05 * steps(30)
