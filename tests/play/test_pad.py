"""A table with a pad and no grid. Its seats are 1, 3, 5 and 7."""

from contextlib import closing

import pytest

from table.devices.config import read_config
from table.games.installed import GAMES
from table.virtual.top import UIDS
from tests.evening import Evening
from tests.marks import long_except
from tests.rounds import pieces


@pytest.fixture
def table(tmp_path):
    with closing(Evening(tmp_path, read_config("pad"))) as evening:
        yield evening


@pytest.mark.parametrize("game", long_except(GAMES, "block", "tracks-kids"))
def test_every_game_is_played_to_its_end_with_the_pad_alone(table, game):
    table.call_attendant()
    table.sit_down(game, [1], bots=1, by_hand=game in ("draw", "tracks-kids"))
    table.play_round()
    assert table.screen.view.outcome
    assert table.top.tags == {}


def test_the_table_deals_unless_asked_not_to(table):
    for _ in range(3):
        table.ok(1)
    table.wait(2)
    assert not table.live.dealt.by_hand


def test_a_scan_places_a_piece_and_the_buttons_pick_between_two_ends(table):
    table.start("draw", ["9-9 9-3 1-0", "9-5 5-3 2-0"], by_hand=False)
    for piece in ("9-9", "9-5", "9-3", "5-3"):
        table.scan(piece)
    assert (len(table.moves), table.seat(3).detail) == (3, "5-3 on the 9-5")
    table.next(3)
    table.ok(3)
    assert table.moves[-1] == "play 5-3 on 9-3"


def test_a_wrong_scan_is_explained_in_private_and_then_forgotten(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"], by_hand=False)
    table.scan("9-9")
    table.scan("5-3")
    assert table.says(3) == ("Not that one", "5-3 cannot be played on this turn.")
    assert "5-3" not in repr((table.screen, table.seat(1)))
    table.wait(4)
    assert table.says(3) == ("Your turn", "Fetch one to the pad")


def test_a_deal_by_hand_refuses_a_piece_twice_and_can_begin_a_hand_again(table):
    table.sit_down("block", [1, 3])
    for piece in ("9-9", "9-8", "9-9"):
        table.scan(piece)
    assert table.says(1) == ("2 of 7", "That piece has been dealt already. Take another.")
    table.next(1, hold=True)
    assert table.seat(1).prompt == "0 of 7"


def test_a_draw_is_a_touch_to_the_pad(table):
    table.start("draw", ["9-9 9-4", "5-3"])
    table.scan("9-9")
    table.scan("9-1")
    assert (table.seat(3).prompt, table.seat(3).fitting) == ("You drew 9-1", pieces("9-1"))


def test_a_wobble_on_the_pad_is_one_touch(table):
    table.start("draw", ["9-9 9-4", "5-3"])
    table.scan("9-9")
    for _ in range(2):
        table.virtual.rig.pad.put(UIDS[pieces("9-1")[0]])
        table.wait(0.3)
        table.virtual.rig.pad.lift()
        table.wait(0.3)
    assert table.moves == ["open 9-9", "draw 9-1"]


@pytest.mark.long
def test_the_next_round_is_dealt_by_hand_after_a_restart(table):
    table.call_attendant()
    table.sit_down("block", [1, 3, 5], 1, rules="Partners to 100")
    table.play_round()
    table.restart()
    table.call_attendant()
    table.go_on("Next round")
    table.wait(45)
    assert table.logged.count("dealt") == 2


def test_an_unknown_tag_in_a_deal_is_pointed_out(table):
    table.sit_down("block", [1, 3])
    table.virtual.run(table.virtual.touch(bytes(7)))
    assert table.says(1) == ("0 of 7", "The table does not know that piece. Take another.")


@pytest.mark.parametrize(("touches", "is_asked"), [(1, True), (2, False)])
def test_a_piece_that_lay_on_the_pad_is_forgotten_after_two_touches_of_an_empty_one(
    table, touches, is_asked
):
    table.start("draw", ["9-9 9-4 1-1", "9-5 5-3 2-2 3-3 6-6"], by_hand=False)
    pad = table.virtual.rig.pad
    pad.put(UIDS[pieces("9-9")[0]])
    table.wait(1)
    pad.put(UIDS[pieces("9-5")[0]])
    table.wait(1)
    pad.put(UIDS[pieces("5-3")[0]])  # out of turn
    table.wait(4)
    pad.lift()
    table.wait(1)
    for piece in (*["2-2", "3-3"][:touches], "9-4"):
        table.scan(piece)
    table.scan("5-3")
    assert (table.seat(3).prompt == "Does it count?") == is_asked
    assert ("play 5-3 on 9-5" in table.moves) != is_asked
