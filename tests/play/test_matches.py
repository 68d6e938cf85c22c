import pytest

from table.bots.levels import Level
from table.matches.match import Match
from table.matches.presets import describe, presets_of
from table.model.entries import Player
from table.rules.length import Length, Until
from table.rules.options import Options
from table.store.history import summaries
from table.store.reading import open_rounds

TO_20 = Match("block", length=Length(Until.TARGET, 20))


def win_a_round(table, hands=("9-9", "5-3", "2-1"), match=TO_20, **more):
    table.start("block", hands, match=match, by_hand=False, **more)
    table.lay("9-9", "F6")
    table.call_attendant()
    table.wait()
    table.ok(1)


def test_the_result_shows_each_piece_and_then_the_scoreboard(table):
    table.start("block", ["9-9", "5-3 2-0"], match=TO_20)
    table.lay("9-9", "F6")
    assert table.screen.detail == "First to play the last piece. The others' pips score 10 points."
    assert (table.says(2), len(table.seat(2).pieces)) == (("Seat 1 wins", "You hold 10 pips"), 2)
    table.wait()
    table.ok(2)
    assert table.screen.sheet.rows == (("Seat 1", "10", "10"), ("Seat 2", "0", "0"))


def test_an_ok_meant_for_the_round_does_not_skip_its_result(table):
    table.start("block", ["9-9", "5-3 2-0"], match=TO_20)
    table.put("9-9", "F6")
    table.wait(3.7)
    table.jab_ok(2)
    assert table.screen.view.outcome


def test_a_match_goes_on_until_its_target_even_across_a_restart(table):
    win_a_round(table)
    table.restart()
    assert table.says(1) == ("After round 1", "Your total is 11")
    table.call_attendant()
    while table.seat(1).choice == "Next round":
        table.ok(1)
        table.play_round()
        table.wait()
        table.ok(1)
    assert max(int(row[-1]) for row in table.screen.sheet.rows) >= 20
    assert table.seat(1).choice == "Play again"
    table.pick(1, "We are leaving")
    table.restart()
    assert table.screen.is_attracting


def test_players_join_and_leave_between_rounds(table):
    win_a_round(table)
    table.ok(6)
    table.pick(2, "I am leaving", "Yes, I am leaving")
    assert [row[0] for row in table.screen.sheet.rows] == ["Seat 1", "Seat 3", "Seat 6"]
    table.pick(1, "Next round")
    table.wait(4)
    assert (table.screen.players, table.screen.totals) == (
        tuple(map(Player, (0, 2, 5))),
        (11, 0, 0),
    )


def test_a_bot_keeps_a_partnership_whole_until_somebody_takes_its_place(table):
    partners = Options(partners=True)
    match = Match("block", partners, Length(Until.TARGET, 100))
    win_a_round(table, ("9-9", "5-3", "2-1", "1-0"), match, options=partners)
    table.ok(8)
    assert table.seat(8).prompt == "No seat left"
    table.ok(8)
    table.pick(3, "I am leaving", "Yes, I am leaving")
    assert table.screen.sheet.rows[0] == ("Seat 1 and Bot 3", "9", "9")
    table.ok(8)
    table.pick(8, "A new player")
    assert table.screen.sheet.rows[0] == ("Seat 1 and Seat 8", "9", "9")


def test_a_match_is_put_away_and_resumed_after_other_games(table):
    win_a_round(table)
    table.pick(1, "Put the match away")
    codes = {seat: table.code(seat) for seat in (1, 2, 3)}
    table.start("draw", ["9-9", "5-3"])
    table.lay("9-9", "F6")
    table.go_on("We are leaving")
    table.ok(1)
    table.pick(1, "A saved game")
    table.ok(1)
    for seat, code in codes.items():
        table.claim(seat, code)
    assert table.says(1) == ("After round 1", "Your total is 11")
    table.call_attendant()
    table.pick(1, "Next round")
    table.wait(4)
    assert (table.screen.totals, table.virtual.stores.log.house().saved) == ((11, 0, 0), ())


@pytest.mark.long
@pytest.mark.parametrize(
    ("game", "preset", "bots"), [("mexican-train", 3, 6), ("spinner", 3, 1), ("block", 3, 2)]
)
def test_a_preset_is_shown_at_the_start_logged_and_played(table, game, preset, bots):
    rules = presets_of(game)[preset]
    notes = set()
    table.watch(lambda: notes.update(table.screen.notes if table.live else ()))
    table.call_attendant()
    table.sit_down(game, [1, 2], bots=bots, rules=rules.name)
    table.play_round()
    assert table.virtual.stores.log.latest().dealt.deal.options == rules.options
    assert any(
        note.startswith("Round 1") and str(describe(game, rules.options)[0]) in note
        for note in notes
    )


def edit_block(table, *changes):
    table.ok(1)
    table.pick(1, "Block", "Rules", "Change the rules")
    labels = {setting.key: setting for setting in presets_of("block")[0].settings()}
    for key, index in changes:
        table.pick(1, labels[key].label, labels[key].choices[index])


def test_guests_save_their_own_rules_and_find_them_next_time(table):
    edit_block(table, ("highest_double", 0))
    table.pick(1, "Save these rules")
    table.type(1, "AB")
    table.restart()
    table.call_attendant()
    table.sit_down("block", [1, 2], by_hand=False, rules="Ab")
    assert table.live.round.options.highest_double == 6


def test_impossible_rules_are_refused_with_the_reason(table):
    edit_block(table, ("highest_double", 0), ("hand_size", -1))
    table.pick(1, "Play by these rules")
    assert table.seat(1).prompt == "Not possible"
    assert "30" in table.screen.detail


def test_the_bots_level_is_chosen_logged_and_asked_for(table, monkeypatch):
    levels = []
    monkeypatch.setattr(
        "table.virtual.table.choose",
        lambda view, level, *_, **__: levels.append(level) or view.legal[0],
    )
    table.restart()
    table.call_attendant()
    table.ok(1)
    table.pick(1, "Draw", "Bots' skill", Level.HARD.label, "Start")
    table.play_round()
    assert set(levels) == {table.virtual.stores.log.latest().dealt.level} == {Level.HARD}


def test_two_people_who_answer_the_same_page_turn_it_once(table):
    table.start("block", ["9-9", "5-3"], match=TO_20)
    table.lay("9-9", "F6")
    table.ok(1)
    table.jab_ok(2)
    assert table.screen.headline == "After round 1"


def test_comings_goings_and_moves_between_rounds_outlast_a_restart(table):
    win_a_round(table)
    table.ok(6)
    table.pick(2, "I am leaving", "Yes, I am leaving")
    table.menu(8, "Move a seat here", "Seat 1")
    table.ok(1)
    table.restart()
    assert [(row[0], row[-1]) for row in table.screen.sheet.rows] == [
        ("Seat 8", "11"),
        ("Seat 3", "0"),
        ("Seat 6", "0"),
    ]


def test_a_match_keeps_its_winner_after_the_winner_has_left(table):
    win_a_round(table, ("9-9", "8-7", "6-5"))
    table.pick(1, "I am leaving")
    assert (table.screen.headline, table.seat(2).choice) == ("Seat 1 wins", "Play again")


def test_the_screen_and_the_log_agree_that_points_win_a_single_round_of_all_fives(table):
    fives = Options(all_fives=True)
    table.start("draw", ["9-9 2-1", "9-2 0-0"], options=fives, match=Match("draw", fives))
    table.play_round()
    assert (table.live.round.outcome.winners, table.screen.headline) == ((0,), "Seat 2 wins")
    assert table.screen.winners == (1,)
    with open_rounds(table.folder) as rounds:
        assert [seat.has_won for seat in next(summaries(rounds)).seats] == [False, True]
