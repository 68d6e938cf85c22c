"""What people do to pieces without meaning to, and what readers do to tags."""

from dataclasses import replace

import pytest

from table.layout import lights
from table.model.events import Snapshot, Tick
from table.rules.notation import parse_cell, parse_piece
from table.virtual.top import PHONE, Noise

HANDS = ["9-9 9-4 4-2 2-1", "9-5 9-3 5-3 8-0"]
OTHER_9_5 = bytes.fromhex("04aabbccddee01")


@pytest.fixture
def ends(table):
    table.start("draw", HANDS)
    table.lay("9-9", "F6")
    return sorted(table.lit(lights.PLAYABLE))


def lit_for(table, number):
    return next(str(offer.cell) for offer in table.screen.offers if offer.end.number == number)


def test_a_piece_slid_across_lit_cells_counts_where_it_stops(table, ends):
    for cell in ("A1", ends[0], "B7"):
        table.put("9-5", cell)
        table.wait(0.1)
    table.lay("9-5", ends[1])
    assert (table.moves[1:], str(table.live.moves[-1].cell)) == (["play 9-5 on 9-9"], ends[1])


def test_a_piece_that_hovers_over_a_lit_cell_is_no_move(table, ends):
    for _ in range(3):
        table.put("9-5", ends[0])
        table.virtual.step()
        table.virtual.step()  # both sweeps read it
        table.top.lift(parse_piece("9-5"))
        table.virtual.clock.sleep(0.2)
        table.wait()
    assert (table.moves, table.screen.cue.happening.name) == (["open 9-9"], "TOUCH")


def test_the_last_piece_slid_to_another_end_is_played_there(table):
    table.start("draw", ["9-9 9-3 1-0", "9-5 5-3 2-0"])
    table.lay("9-9", "F6")
    table.lay("9-5", lit_for(table, 9))
    table.lay("9-3", lit_for(table, 9))
    five, three = lit_for(table, 5), lit_for(table, 3)
    table.lay("5-3", five)
    table.slide(five, three)
    assert table.moves[3:] == ["play 5-3 on 9-3"]
    assert (table.asks, table.seat(1).prompt) == (set(), "Your turn")


def test_the_last_piece_slid_to_where_it_means_nothing_is_asked_back(table, ends):
    table.lay("9-5", ends[0])
    table.slide(ends[0], "A1")
    assert table.asks == {f"move 9-5 to {ends[0]}"}


@pytest.mark.parametrize("is_an_end", [True, False])
def test_the_last_piece_is_not_asked_back_while_it_is_still_sliding(table, ends, is_an_end):
    """Slow reads can leave it glimpsed for longer than it takes to be called still."""
    table.lay("9-5", ends[0])
    machine, now = table.virtual.loop.table, table.virtual.clock.now()
    cell = parse_cell(ends[1] if is_an_end else "A1")
    pieces = {parse_cell("F6"): parse_piece("9-9"), cell: parse_piece("9-5")}
    laid = Snapshot(pieces, dict.fromkeys(pieces, "main"))
    machine.handle(replace(laid, glimpsed=frozenset([cell])), now)
    sliding = machine.handle(Tick(), now + 1).scene
    assert (sliding.position.fixes, sliding.cue.happening.name) == ((), "PLAY")
    machine.handle(laid, now + 1.1)
    at_rest = machine.handle(Tick(), now + 2).scene.position
    assert (cell in at_rest.layout, bool(at_rest.fixes)) == (is_an_end, not is_an_end)


def test_lifting_your_piece_takes_it_back_but_not_the_one_before(table, ends):
    table.lay("9-5", ends[0])
    table.lift("9-5")
    table.wait(1.5)
    assert (len(table.moves), table.seat(2).prompt) == (2, "Take it back?")
    table.ok(2)
    assert (table.moves, table.seat(2).prompt) == (["open 9-9"], "Your turn")
    assert table.screen.notes[0] == "Seat 2's move was taken back."
    table.lift("9-9")
    table.wait(3)
    assert table.moves == ["open 9-9"]


def test_swapping_your_piece_for_another_plays_the_other(table, ends):
    table.lay("9-5", ends[0])
    table.top.lift(parse_piece("9-5"))
    table.lay("9-3", ends[1])
    table.wait(2)
    table.ok(2)
    assert table.moves == ["open 9-9", "play 9-3 on 9-9"]


def test_another_piece_in_the_place_of_yours_needs_no_question(table, ends):
    table.lay("9-5", ends[0])
    table.top.lift(parse_piece("9-5"))
    table.lay("9-3", ends[0])
    assert table.moves == ["open 9-9", "play 9-3 on 9-9"]


def test_a_burst_of_misses_is_no_take_back_even_as_its_player_lays_another_piece(table, ends):
    table.lay("9-5", ends[0])
    table.put("9-3", ends[1])
    table.lift("9-5")
    table.wait(0.2)
    table.lay("9-5", ends[0])
    assert "taken back" not in table.logged


def test_once_the_next_player_has_acted_a_lifted_piece_stays_played(table):
    table.start("block", ["9-9 9-4", "8-0"])
    table.lay("9-9", "F6")
    table.ok(2)
    table.lift("9-9")
    table.wait(3)
    assert table.moves == ["open 9-9", "pass"]


def test_a_bot_does_not_pass_while_the_last_piece_is_in_the_air(table):
    table.start("block", ["9-9 9-4", "8-0"], bots=[2])
    table.put("9-9", "F6")
    table.wait(0.6)
    assert table.moves == ["open 9-9"]
    table.lift("9-9")
    table.wait(5)
    table.ok(1)
    assert table.moves == []


def test_a_second_quick_move_counts_on_the_cell_that_was_lit_when_it_landed(table):
    table.start("mexican-train", ["9-9 9-4 1-0", "9-5 5-3"])
    table.lay("9-9", "F6")
    cells = {str(offer.end.target): offer.cell for offer in table.screen.offers}
    table.put("9-5", cells["train 2"])
    table.lay("9-4", cells["mexican"])
    assert table.moves[1:] == ["play 9-5 on train 2", "play 9-4 on mexican"]


def test_a_piece_of_another_set_is_refused_although_the_hand_has_its_twin(table, ends):
    table.virtual.stores.tags.enroll({OTHER_9_5: parse_piece("9-5")}, "blue")
    table.top.tags[parse_cell(ends[0])] = OTHER_9_5
    table.wait()
    assert (table.moves, table.seat(2).detail) == (["open 9-9"], "That piece is from another set.")


def test_a_card_in_a_game_of_dominoes_is_refused(table, ends):
    table.lay("2GA", ends[0])
    assert table.says(2) == (f"Take it off {ends[0]}", "That piece is from another set.")


def test_two_pieces_in_a_cell_are_no_move_until_one_is_taken_away(table, ends):
    table.top.stacked[parse_cell(ends[0])] = OTHER_9_5
    table.lay("9-5", ends[0])
    table.wait()
    assert (table.moves, table.lit(lights.WRONG)) == (["open 9-9"], {ends[0]})
    assert table.seat(2).detail == f"Two things on {ends[0]}?"
    table.top.stacked.clear()
    table.wait()
    table.ok(2)
    assert table.moves[1:] == ["play 9-5 on 9-9"]


def test_a_tag_that_is_also_read_next_door_counts_once_on_the_lit_cell(table, ends):
    lit = parse_cell(ends[0])
    table.top.overhang[lit._replace(row=lit.row - 1)] = lit
    table.lay("9-5", lit)
    table.wait(3)
    assert (table.live.moves[-1].cell, table.asks, table.lit(lights.WRONG)) == (lit, set(), set())


def test_a_piece_that_is_read_on_two_lit_cells_must_be_centred(table):
    table.start("draw", HANDS)
    table.lay("9-9", "F6")
    first, second = (offer.cell for offer in table.screen.offers)
    table.put("9-5", "A1")
    table.top.overhang = {first: parse_cell("A1"), second: parse_cell("A1")}
    table.wait(3)
    assert table.moves == ["open 9-9"]


@pytest.mark.long
def test_flicker_and_ghosts_raise_no_alarm_and_lose_no_move(table):
    table.call_attendant()
    table.sit_down("spinner", [1, 5])
    table.top.noise, scenes = Noise(misses=0.1, ghosts=0.02, seed=1), []
    table.watch(lambda: scenes.append(table.screen))
    table.play_round()
    assert not any(scene.fixes for scene in scenes)
    assert "taken back" not in table.logged


def test_a_phone_changes_nothing_wherever_it_lies(table, ends):
    before = table.screen, table.pages
    table.top.tags[parse_cell(ends[0])] = table.top.stacked[parse_cell("F6")] = PHONE
    table.wait(5)
    assert (table.screen, table.pages) == before
    table.lay("9-5", ends[1])
    assert table.moves[1:] == ["play 9-5 on 9-9"]


def test_sweeping_up_after_the_round_disturbs_nothing(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    table.play_round()
    before = table.screen, table.moves
    table.knock({str(cell): f"A{n}" for n, cell in enumerate(table.top.tags, 1)})
    table.top.tags = {}
    table.wait(5)
    assert (table.screen, table.moves) == before


def test_a_piece_whose_reads_are_held_up_is_not_refused_meanwhile(table, ends):
    table.put("9-5", ends[0])
    table.virtual.step()
    machine, now = table.virtual.loop.table, table.virtual.clock.now()
    table.virtual.step()
    assert not machine.handle(Tick(), now + 1).scene.position.fixes
