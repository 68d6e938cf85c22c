"""The clubs' games at the whole table: teams, bonuses, the target, and agreeing on help."""

from contextlib import closing
from dataclasses import replace

import pytest

from table.devices.config import read_config
from table.display import seat
from table.games.installed import GAMES
from table.matches.help import Help
from table.matches.match import Match, Played
from table.matches.presets import presets_of
from table.model.entries import Player
from table.model.scenes import Happening
from table.play.result import scoreboard
from table.rules.length import EVERY_DOUBLE
from tests.evening import Evening
from tests.reading import read

EVERY_PRESET = [preset for game in GAMES for preset in presets_of(game)]
PRESETS = {str(preset.name): preset for preset in EVERY_PRESET}


def begin(table, name, hands, before=(), **more):
    """`before` holds the totals so far."""
    consoles = tuple(range(len(hands)))
    rounds = (Played(consoles, before, ()),) if before else ()
    match = replace(PRESETS[name].match(), rounds=rounds).seated(consoles)
    table.start(match.game, hands, match=match, options=match.options, needs=match.needs, **more)


def lay_at(table, tile, number):
    table.lay(tile, next(o.cell for o in table.screen.offers if o.end.number == number))


def test_all_fives_and_partners_stand_in_the_list_under_their_own_names(table):
    table.ok(1)
    assert table.choices(1)[4:7] == ["Mexican Train", "All Fives", "Partners"]
    table.ok(2)
    table.pick(1, "Partners")
    assert "Seat 1 and Bot 5 play Seat 2 and Bot 6." in table.screen.notes
    table.pick(1, "Rules")
    assert "As printed" not in table.choices(1)
    table.next(1, hold=True)
    table.next(1, hold=True)
    assert table.seat(1).choice == "Partners"
    table.pick(1, "All Fives", "How to play")
    table.ok(1)
    assert table.seat(1).detail == "Add up the ends. Score any multiple of five."
    while table.screen.lesson is not None:
        table.ok(1)
    table.pick(1, "Who deals?", "The table deals", "Start")
    table.wait(2)
    assert (table.screen.title, table.live.dealt.deal.game) == ("All Fives", "spinner")


def test_eight_guests_are_offered_chickenfoot_by_rules_that_seat_them(table):
    table.sit_down("chickenfoot", range(1, 9), by_hand=False)
    assert table.live.view.counts == (5,) * 8


def test_the_count_is_shown_as_a_sum_and_the_spinners_second_side_lies_straight_on(table):
    begin(table, "All Fives to 150", ["4-2 4-1 0-0", "4-4 6-6"])
    table.lay("4-2", "F6")
    lay_at(table, "4-4", 4)
    assert str(table.virtual.scene.scenery.tally) == "Ends: 2 + 4 + 4 = 10"
    assert (table.screen.scored, table.screen.totals) == ("Seat 2 scores 10.", (0, 10))
    assert table.says(1) == ("Your turn", "Seat 2 scores 10")
    (side,) = (offer for offer in table.screen.offers if offer.end.number == 4)
    assert side.source.step_to(side.cell) == table.screen.layout[side.source].heading
    lay_at(table, "4-1", 4)
    assert (table.screen.scored, table.seat(1).detail) == ("", "Ends: 2+1 = 3")
    assert sorted(offer.end.number for offer in table.screen.offers) == [1, 2, 4, 4]


def test_a_tile_that_reaches_the_target_can_be_slid_and_undone(table):
    begin(table, "All Fives to 150", ["6-1 2-0", "6-4 4-0 3-3"], before=(145, 145))
    table.lay("6-1", "F6")
    table.put("6-4", next(o.cell for o in table.screen.offers if o.end.number == 6))
    table.wait()
    assert (table.screen.headline, table.screen.view.outcome) == ("The last move", None)
    cell = table.live.moves[-1].cell
    table.slide(str(cell), "F7")
    table.virtual.run(table.guests.await_result())
    assert (str(table.live.moves[-1].cell), table.screen.headline) == ("F7", "Seat 2 wins")
    table.restart(leaving=table.top)
    assert (table.says(1), table.seat(1).choice) == (
        ("Seat 2 wins", "Your total is 145"),
        "Play again",
    )
    table.menu(1, "Undo a move")
    table.ok(1)
    table.ok(2)
    table.lift("6-4")
    table.wait(2)
    assert (table.screen.headline, table.screen.totals) == ("Seat 2's turn", (145, 145))


def test_a_newcomer_in_mid_round_needs_the_whole_target(table):
    begin(table, "All Fives to 150", ["6-1 2-0", "6-4 4-0"], before=(0, 145), bots=[2])
    table.menu(2, "Take this seat")
    table.ok(1)
    table.lay("6-1", "F6")
    lay_at(table, "6-4", 6)
    assert (table.screen.headline, table.screen.totals) == ("Seat 1's turn", (0, 5))


def test_dominican_play_goes_anticlockwise_and_each_bonus_is_announced(table):
    begin(table, "Dominican partners", ["6-6 6-4 5-4 6-5", "1-0", "2-0", "2-1"])
    table.lay("6-6", "F6")
    heard = []
    for passer in (4, 3, 2):
        table.ok(passer)
        heard.append((table.screen.scored, table.screen.cue.happening is Happening.BONUS))
    assert heard == [
        ("First pass! Seat 1 scores 25.", True),
        ("", False),
        ("All pass! Seat 1 scores 25.", True),
    ]
    assert table.says(3) == ("Seat 1's turn", "All pass: Seat 1 +25")
    for tile, number in (("6-4", 6), ("5-4", 4)):
        lay_at(table, tile, number)
        for passer in (4, 3, 2):
            table.ok(passer)
    lay_at(table, "6-5", 5)
    assert "Capicúa! Seat 1 scores 25." in table.screen.scored
    assert [table.seat(n).prompt for n in (2, 3)] == ["Seat 1 and Seat 3 win", "Your team wins!"]
    table.ok(1)
    rows = (("Seat 1 and Seat 3", "129", "129"), ("Seat 2 and Seat 4", "0", "0"))
    assert (table.screen.sheet.rows, table.seat(2).detail) == (rows, "Us 0, them 129")


def test_a_deal_on_the_pad_goes_the_same_way_round_as_play(tmp_path):
    table = Evening(tmp_path, read_config("pad"))
    table.sit_down("partners", [1, 3, 5, 7], rules="Dominican partners")
    table.wait()
    dealt_to = []
    for high in range(7):
        for low in range(high + 1):
            dealt_to.append(table.screen.detail.split()[2])
            table.scan(f"{high}-{low}")
    table.wait(3)
    hands = table.live.dealt.deal.hands
    table.close()
    assert dealt_to[::7] == ["1's", "7's", "5's", "3's"]
    assert [str(hand[0]) for hand in hands] == ["0-0", "6-0", "4-4", "3-1"]


def test_a_level_block_is_shown_as_a_draw(table):
    begin(table, "Partners to 100", ["6-6 3-0", "1-0", "2-0", "4-0"])
    table.lay("6-6", "F6")
    assert (table.screen.headline, table.screen.winners) == ("A draw", ())
    assert {table.seat(n).prompt for n in range(1, 5)} == {"A draw"}


@pytest.mark.parametrize("count", [1, 5, 6, 13])
def test_the_score_sheet_adds_up(count):
    rounds = tuple(Played((0, 1), (n, 2), (0,)) for n in range(count))
    match = Match("mexican-train", length=EVERY_DOUBLE, players=(0, 1), rounds=rounds)
    sheet = read(scoreboard(match, [Player(0), Player(1)]))
    assert sheet.heading[1] == {6: "1-2", 13: "1-9"}.get(count, "1")
    for (_, *figures, total), due in zip(sheet.rows, match.totals.values(), strict=True):
        assert sum(map(int, figures)) == int(total) == due


@pytest.mark.long
def test_no_help_needs_everyone_and_then_holds_for_the_match(table):
    table.ok(1)
    table.ok(2)
    table.pick(1, "Draw", "My seat", "Help", "Suggest a move")
    table.pick(1, "Help", "No help for anyone")
    table.next(2)
    assert table.screen.help == (Help.SUGGESTION, Help.FITTING)
    table.pick(1, "Help", "No help for anyone")
    table.ok(2)
    table.pick(1, "Who deals?", "The table deals", "Start")
    table.wait(2)
    table.restart()
    table.menu(2, "My seat", "Help")
    assert table.seat(2).detail == "The players have agreed on no help in this game."
    table.ok(2)
    helped = []
    table.watch(lambda: helped.extend(p for p in table.pages if p.fitting or p.suggested))
    table.call_attendant()
    table.play_round()
    match = table.virtual.stores.log.latest().dealt.match
    assert (helped, match.allows_help, match.helped) == ([], False, ())


def test_everyone_sees_who_has_help_and_the_log_keeps_the_most_that_each_has_had(table):
    begin(table, "Double-6 to 100", ["6-6", "2-1"])
    table.menu(1, "My seat", "Help", "Suggest a move")
    table.menu(2, "Who has help?")
    assert table.seat(2).detail == "What fits: 2. Suggestions: 1."
    table.menu(1, "My seat", "Help", "No help")
    table.restart()
    assert table.screen.help == (Help.NONE, Help.FITTING)
    table.lay("6-6", "F6")
    table.ok(1)
    assert "Had help: Seat 1 and Seat 2." in table.screen.notes
    match = table.virtual.stores.log.latest().dealt.match
    assert match.helped == ((0, Help.SUGGESTION), (1, Help.FITTING))


@pytest.fixture
def cheapest_table(tmp_path, rules):
    """Emulating the grid takes most of the time, so only rules that it could upset have one."""
    needs_grid = rules.options.sides_first or rules.options.eight_seats
    with closing(Evening(tmp_path, read_config("full" if needs_grid else "pad"))) as evening:
        yield evening


@pytest.mark.long
@pytest.mark.parametrize("rules", EVERY_PRESET, ids=lambda rules: f"{rules.game}: {rules.name}")
def test_every_preset_plays_a_whole_match(cheapest_table, rules):
    table, match, pages = cheapest_table, rules.match(), set()
    seats = match.seat_counts[-1 if rules.options.eight_seats else 0]
    consoles = table.virtual.rig.devices.consoles[:seats]
    for console in consoles:
        table.virtual.loop.subscribe(lambda update: pages.add(update.page), console)
    table.call_attendant()
    table.sit_down(match.listing.name, [at + 1 for at in consoles], by_hand=False, rules=rules.name)
    gains = []
    while not gains or table.seat(1).choice == "Next round":
        if gains:
            table.ok(1)
        table.play_round()
        gains.append(match.gains(table.live.round.outcome))
        table.virtual.run(table.guests.leave_the_result())
    match = table.live.match
    assert table.virtual.stores.log.latest().dealt.deal.options == rules.options
    assert (match.is_over, len(match.rounds)) == (True, len(gains))
    assert all(f"Seat {console + 1}" in table.screen.headline for console in match.winners)
    assert [read(page) for page in pages if not seat.fits(page)] == []
    if sheet := table.screen.sheet:
        totals = [sum(own) for own in zip(*gains, strict=True)][: len(match.sides)]
        assert [int(row[-1]) for row in sheet.rows] == totals
        assert [sum(map(int, row[1:-1])) for row in sheet.rows] == totals
