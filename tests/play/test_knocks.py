import pytest

from table.layout import lights
from table.rules.notation import parse_cell, parse_piece


@pytest.fixture(autouse=True)
def two_tiles_down(table):
    table.start("draw", ["9-9 9-4 2-1", "9-5 5-3 8-0"])
    table.lay("9-9", "F6")
    table.lay("9-5", "G6")


def test_a_knocked_board_is_repaired_in_any_order(table):
    table.knock({"F6": "E7", "G6": None})
    assert table.asks == {"move 9-9 to F6", "put 9-5 on G6"}
    assert (table.lit(lights.ASKED), table.lit(lights.WRONG)) == ({"F6", "G6"}, {"E7"})
    assert table.says(2) == ("2 to put right", "Move 9-9 from E7 to F6.")
    table.lay("9-5", "G6")
    table.slide("E7", "F6")
    assert table.seat(1).prompt == "Your turn"


def test_play_waits_for_the_repair_and_then_takes_the_piece_that_was_laid(table):
    table.put("9-4", "E6")
    table.knock({"F6": "G6", "G6": "H6"})
    assert (len(table.moves), table.screen.detail) == (2, "Move 9-9 from G6 to F6.")
    table.knock({"G6": "F6", "H6": "G6"})
    assert table.moves[2:] == ["play 9-4 on 9-9"]


def test_pieces_swept_off_the_table_are_asked_for(table):
    table.knock({"F6": None, "G6": None})
    table.wait(3)
    assert table.asks == {"put 9-9 on F6", "put 9-5 on G6"}


def test_tags_that_die_one_after_another_stop_nothing(table):
    table.lay("9-4", "E6")
    table.wait(2)
    for cell in ("F6", "G6"):
        table.knock({cell: None})
        table.idle(20)
    assert table.asks == set()


def test_carrying_on_anyway_keeps_play_clear_of_the_piece_that_was_left(table):
    table.knock({"F6": "E6"})
    table.wait()
    table.ok(2)
    table.wait()
    assert (table.asks, table.seat(1).prompt) == (set(), "Your turn")
    nine = next(offer.cell for offer in table.screen.offers if offer.end.number == 9)
    assert nine != parse_cell("E6")
    table.lay("9-4", nine)
    assert table.moves[2:] == ["play 9-4 on 9-9"]


def test_a_refused_piece_can_be_left_lying_from_the_menu(table):
    table.lay("2GA", "E6")
    table.menu(1, "Fix a problem", "Carry on anyway")
    assert (table.seat(1).prompt, table.lit(lights.WRONG)) == ("Your turn", set())
    assert "E6" not in table.lit(lights.PLAYABLE)


def test_the_last_piece_is_not_taken_back_by_being_the_last_to_be_put_back(table):
    table.knock({"F6": "E7", "G6": None})
    table.slide("E7", "F6")
    table.wait(3)
    assert (table.asks, len(table.moves)) == ({"put 9-5 on G6"}, 2)


def test_a_move_waits_without_complaint_while_two_tags_are_briefly_quiet(table):
    alarms = []
    table.watch(lambda: alarms.extend(table.screen.fixes))
    table.put("9-4", "E6")
    table.knock({"F6": None, "G6": None}, seconds=1.5)
    table.put("9-9", "F6")
    table.lay("9-5", "G6")
    assert (alarms, table.moves[2:]) == ([], ["play 9-4 on 9-9"])


def test_a_flickering_tag_does_not_hide_a_knock(table):
    table.lay("9-4", "E6")
    table.knock({"F6": None, "G6": None})
    for _ in range(3):
        table.lift("9-4")
        table.lay("9-4", "E6")
    assert table.asks == {"put 9-9 on F6", "put 9-5 on G6"}


def test_a_glimpse_of_a_knocked_piece_elsewhere_does_not_put_off_asking_for_it(table):
    table.lay("9-4", "E6")
    table.wait(3)
    table.knock({"F6": None, "G6": None})
    table.put("9-5", "J10")
    while "J10" not in map(str, table.virtual.loop.table.context.inputs.seen.pieces):
        table.wait(0.01)
    table.lift("9-5")
    table.wait(1)
    assert table.asks == {"put 9-9 on F6", "put 9-5 on G6"}


def test_a_flickering_tag_does_not_keep_a_dead_one_in_question(table):
    table.lay("9-4", "E6")
    table.knock({"F6": None})
    for _ in range(2):
        table.lift("9-5")
        table.lay("9-5", "G6")
        table.wait(3)
    table.knock({"G6": None})
    table.wait(4)
    assert table.asks == set()


def test_a_flickering_tag_does_not_hide_a_take_back(table):
    table.lay("9-4", "E6")
    table.top.lift(parse_piece("9-4"))
    for _ in range(2):
        table.lift("9-9")
        table.put("9-9", "F6")
        table.wait(0.7)
    table.ok(1)
    assert table.moves == ["open 9-9", "play 9-5 on 9-9"]
