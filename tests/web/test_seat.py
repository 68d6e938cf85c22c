"""A phone as a seat: taking it, using it, and losing it."""

import re
from dataclasses import replace
from ipaddress import IPv4Interface

import pytest
import zxingcpp
from PIL import Image, ImageFilter

from table.display.seat import draw_page, fits
from table.gateway.client import RefusedError
from table.matches.help import Help
from table.model.commands import SetPin, SetVolume
from table.model.outputs import Page
from table.model.phones import Push, Unlink
from table.model.requests import ActAsStaff, ActAtSeat, WatchSeat, WatchStaff, WatchTable
from table.model.tokens import mark_of
from table.web.pages import REFUSED, View
from tests.web.site import ACCESS_POINT, CAFE

pytestmark = pytest.mark.long

HANDS = ["6-6 6-5 5-1 1-0", "6-4 4-3 2-0 5-5"]
NO_SEAT = "This phone has no seat"


def photographed(picture):
    """What a decoder reads from a display in its dark surround, a little out of focus."""
    scene = Image.new("L", (200, 140))
    scene.paste(picture.convert("L"), (36, 38))
    photo = scene.resize((800, 560), Image.Resampling.NEAREST).rotate(8, Image.Resampling.BICUBIC)
    return [code.text for code in zxingcpp.read_barcodes(photo.filter(ImageFilter.GaussianBlur(2)))]


def held(html):
    return re.findall(r'data-piece="(.*?)"', html)


def test_a_phone_scans_its_seats_own_display_and_ok_there_lets_it_in(table):
    table.start("block", HANDS)
    path, phone, onlooker = table.invitation(1), table.visitor(), table.visitor()
    assert photographed(table.virtual.oleds[0].picture()) == [table.url(path).upper()]
    assert [bool(page.qr) for page in table.virtual.pages] == [True] + [False] * 7
    assert path[3:] not in repr(table.virtual.scene)
    table.ok(1)  # too soon, and harmless
    assert "Use this device" in onlooker.get(path).text  # which does not use the link up
    waiting = phone.post(path)
    number = re.fullmatch(r"Is it (\d{3})\?", table.seat(1).prompt)[1]
    assert ("Press OK at seat 1" in waiting.text, number in waiting.text) == (True, True)
    assert "has been used" in onlooker.post(path).text
    assert phone.post("/seat/1", stamp="", button="ok").status == 403
    watch = phone.watch("/seat/1")
    table.ok(2)
    assert held(phone.get("/seat/1").html) == []
    table.ok(1)
    watch.sees("Your hand: 4 pieces")
    assert held(watch.pages[-1]) == ["6-6", "6-5", "5-1", "1-0"]


@pytest.mark.parametrize("how", ["refused", "left alone"])
def test_a_phone_that_is_not_confirmed_gets_nothing(table, how):
    table.start("block", HANDS)
    (phone := table.visitor()).post(table.invitation(1))
    watch = phone.watch("/seat/1")
    table.next(1) if how == "refused" else table.idle(190)
    assert (watch.ends(), NO_SEAT in watch.text) == (REFUSED, True)
    assert held("".join(watch.pages)) == []


@pytest.mark.parametrize(
    "text",
    [
        "HTTP://10.42.0.1/J/ABCDEFGHIJKLMNOPQR27",
        "HTTP://192.168.100.100:8080/J/ABCDEFGHIJKLMNOPQR27",
        "HTTPS://DOMINO-TABLE-BY-THE-WINDOW.LOCAL:8443/J/ABCDEFGHIJKLMNOPQR27",
        "WIFI:T:WPA;S:Domino table 12;P:k3v9x2m7q4w8z5c6b1n0;;",
    ],
)
def test_a_decoder_reads_each_kind_of_code(text):
    assert photographed(draw_page(Page("Scan this", qr=text))) == [text]


def test_with_an_access_point_a_first_code_joins_it(open_table):
    point = IPv4Interface(f"{ACCESS_POINT}/24")
    table = open_table(listen=ACCESS_POINT, access_point=point, wifi_name="A;b", wifi_password="pw")
    table.ok(1)
    table.switch_network()
    table.until(lambda: table.virtual.loop.table.context.inputs.web.wifi)
    table.menu(1, "Use my phone")
    assert photographed(table.virtual.oleds[0].picture()) == [r"WIFI:T:WPA;S:A\;b;P:pw;;"]
    assert fits(table.virtual.pages[0])
    table.ok(1)
    assert table.virtual.pages[0].qr.startswith(table.url("/J/", ACCESS_POINT).upper())
    assert fits(table.virtual.pages[0])


def test_no_phone_is_offered_where_none_could_safely_reach_its_page(open_table):
    table = open_table(is_virtual=False)
    table.ok(1)
    table.switch_network()
    table.ok(1, hold=True)
    assert "Use my phone" not in table.choices(1)


def test_the_offer_goes_with_the_web_process_and_a_hand_stays_off_other_networks(table):
    table.start("block", HANDS)
    token = table.phone(1).token("/seat/1")
    table.switch_network()
    answer = table.visitor(CAFE).get("/seat/1", Cookie=f"token={token}")
    assert (answer.status, held(answer.html)) == (403, [])
    table.stop_web()
    table.until(lambda: not table.virtual.loop.table.context.inputs.web.url)
    table.ok(2, hold=True)
    assert "Use my phone" not in table.choices(2)


def test_stale_guessed_and_other_seats_tokens_get_nothing(table):
    table.start("block", HANDS)
    stale = table.phone(1).token("/seat/1")
    table.menu(1, "Unlink the phone")
    good, others = table.phone(1).token("/seat/1"), table.phone(2).token("/seat/2")
    guest, logged = table.visitor(), table.logged
    for token in (stale, others, table.pair(), "", "guess", good[:-1], mark_of(good)):
        answer = guest.get("/seat/1", Cookie=f"token={token}")
        assert (answer.status, NO_SEAT in answer.text, held(answer.html)) == (403, True, [])
        watch = guest.watch("/seat/1", headers={"Cookie": f"token={token}"})
        assert (watch.ends(), held("".join(watch.pages))) == (REFUSED, [])
        for act in (Unlink(), Push(True, True, "")):
            with pytest.raises(RefusedError):
                table.ask(ActAtSeat(token, 0, act))
    for request in (WatchStaff(good), ActAsStaff(good, SetVolume(0)), WatchSeat(good, -8)):
        with pytest.raises(RefusedError):
            table.ask(request)
    assert guest.post("/J/AAAAAAAAAAAAAAAAAAAA").status == 403
    assert held(guest.get("/seat/1", Cookie=f"token={good}").html)
    assert (table.logged, len(good) >= 43) == (logged, True)
    stored = b"".join(path.read_bytes() for path in table.folder.iterdir() if path.is_file())
    assert (good.encode() in stored, mark_of(good).encode() in stored) == (False, True)


def _move(table, phone):
    table.menu(5, "Move a seat here", "Seat 1")
    table.ok(1)


def _give_to_a_bot(table, phone):
    table.menu(1, "Give a seat to a bot", "Seat 1")


def _put_away(table, phone):
    table.menu(2, "Put away for later")
    table.ok(1)


@pytest.mark.parametrize(
    "ending",
    [
        _move,
        _give_to_a_bot,
        _put_away,
        lambda table, phone: phone.post("/seat/1", unlink="yes"),
        lambda table, phone: table.menu(1, "My seat", "Unlink the phone"),
    ],
)
def test_the_link_dies_when_the_guest_moves_leaves_or_chooses_so(table, ending):
    table.start("block", HANDS, by_hand=False)
    phone = table.phone(1)
    token, watch = phone.token("/seat/1"), phone.watch("/seat/1")
    ending(table, phone)
    assert (watch.ends(), NO_SEAT in watch.text) == (REFUSED, True)
    table.restart()
    for console in range(8):
        with pytest.raises(RefusedError):
            table.ask(WatchSeat(token, console))


def test_the_next_guest_at_a_seat_is_not_shown_to_the_last_ones_phone(table):
    table.ok(1)
    table.ok(2)
    phone = table.phone(1)
    phone.tap(1, button="back")
    table.ok(1)
    assert phone.get("/seat/1").status == 403


def test_whoever_sits_at_a_linked_seat_is_told_at_each_deal_and_can_end_it_at_once(table):
    def shown(seat=1):
        page = table.virtual.pages[seat - 1]
        is_drawn = draw_page(page) != draw_page(replace(page, has_phone=False, notice=""))
        return is_drawn, str(page.notice)

    told = True, "A phone sees this hand"
    table.start("block", HANDS, by_hand=False)
    table.call_attendant()
    watch = table.phone(1).watch("/seat/1")
    assert (shown(), shown(2)) == (told, (False, ""))
    for _ in range(3):
        table.virtual.run(table.guests.make(table.live.round.legal[0]))
    assert shown() == (True, "")
    table.play_round()
    table.go_on("Play again"), table.wait(3), table.skip_the_lesson()
    assert shown() == told
    table.ok(1, hold=True), table.next(1), table.ok(1)
    assert (watch.ends(), shown()) == (REFUSED, (False, ""))


def test_a_restart_of_either_process_keeps_the_link(table):
    table.start("block", HANDS)
    phone = table.phone(1)
    watch = phone.watch("/seat/1")
    table.switch_off()
    watch.sees("The table is not answering")
    table.switch_on()
    watch.sees("Your hand")
    table.stop_web()
    table.start_web()
    assert len(held(phone.get("/seat/1").html)) == 4


def test_a_name_is_typed_whole_and_stays_text(table):
    table.ok(1)
    phone = table.phone(1)
    phone.tap(1, button="menu")
    for key in ("my seat", "name", "enter"):
        phone.tap(1, choice=key)
    for wrong in (" ", "x" * 13, "a\x07", "\u202eA"):
        assert "Write 1 to 12 letters" in phone.tap(1, text=wrong).text
    phone.tap(1, text=" <i>Zoe\u0308  {x} ")
    answer = phone.get("/seat/1")
    assert table.screen.players[0].name == "<i>Zoë {x}"
    assert ("<i>Zoë {x}" in answer.text, "<i>" in answer.html) == (True, False)


def test_a_tap_that_was_meant_for_an_earlier_page_does_nothing(table):
    table.start("block", ["6-6 6-5 1-0", "5-5 4-3 2-0"])
    phone = table.phone(2)
    stamp = table.ask(WatchSeat(phone.token("/seat/2"), 1)).page.stamp
    table.lay("6-6", "F6")
    table.wait(2)
    late = phone.post("/seat/2", stamp=stamp, button="ok")
    assert (late.status, "has moved on" in late.text, table.moves) == (409, True, ["open 6-6"])
    phone.tap(2, button="ok")
    assert table.moves == ["open 6-6", "pass"]


def test_a_tap_that_was_meant_for_an_earlier_turn_does_nothing(table):
    table.start("block", ["6-6 6-5 6-1 1-0", "4-4 4-3 2-0 2-2"])
    phone = table.phone(2)
    table.lay("6-6", "F6")
    table.wait(2)
    stamp = table.ask(WatchSeat(phone.token("/seat/2"), 1)).page.stamp
    table.ok(2)
    table.lay("6-5", table.live.cell_for(table.live.round.legal[-1]))
    table.wait(2)
    assert table.seat(2).ok_hint == "OK pass"
    assert (phone.post("/seat/2", stamp=stamp, button="ok").status, len(table.moves)) == (409, 3)


def test_an_ok_for_one_question_does_not_answer_another_with_the_same_prompt(table):
    table.start("block", HANDS)
    phone = table.phone(1)
    table.menu(3, "Move a seat here", "Seat 1")
    stamp = table.ask(WatchSeat(phone.token("/seat/1"), 0)).page.stamp
    table.next(3)
    table.menu(5, "Move a seat here", "Seat 1")
    table.wait(2)
    assert phone.post("/seat/1", stamp=stamp, button="ok").status == 409


def test_the_latest_moves_follow_a_slide_and_a_new_name(table):
    table.start("block", HANDS)
    request = WatchSeat(table.phone(2).token("/seat/2"), 1)

    def told():
        return [str(text) for _, text in table.ask(request).page.moves]

    table.lay("6-6", "F6")
    cell, other = (offer.cell for offer in table.screen.offers)
    table.lay("6-4", cell)
    assert told() == ["Seat 1 opened with 6-6.", f"Seat 2 laid 6-4 on {cell}."]
    table.slide(str(cell), str(other))
    assert told()[1] == f"Seat 2 laid 6-4 on {other}."
    table.name(1, "Al")
    assert told() == ["Al opened with 6-6.", f"Seat 2 laid 6-4 on {other}."]


def test_a_table_without_cells_names_none_on_its_pages(table):
    table.start("block", HANDS)
    table.lay("6-6", "F6")
    screen = table.ask(WatchTable()).screen
    for has_cells in (True, False):
        scene = replace(screen.scene, has_cells=has_cells)
        html = View("table.html", screen=screen._replace(scene=scene), scene=scene).html("en")
        drawn = html.partition('id="stage"')[2].partition("</details>")[0]
        assert [part in drawn for part in ("ruling", ">F<", "F6", "Lit cells")] == [has_cells] * 4
        assert "<li>6 6" in drawn


def test_what_fits_is_told_only_on_the_seats_turn_and_with_help_on(table):
    table.start("block", HANDS)
    phone = table.phone(2)
    assert "fits on" not in phone.get("/seat/2").text
    table.lay("6-6", "F6")
    assert "6-4 fits on " in phone.get("/seat/2").text
    table.virtual.loop.table.context.party.at[1].help = Help.NONE
    table.next(2)
    assert table.ask(WatchSeat(phone.token("/seat/2"), 1)).page.hand.fits is None


def test_a_phone_neither_sees_nor_steers_what_staff_do_at_its_seat(table):
    table.start("block", HANDS)
    phone = table.phone(1)
    table.ask(ActAsStaff(table.pair(), SetPin("1234")))
    assert "Staff" not in phone.tap(1, button="menu").text
    assert phone.tap(1, choice="staff").status == 409
    table.pick(1, "Staff", "1")
    for keys in ("234", ()):
        page = table.ask(WatchSeat(phone.token("/seat/1"), 0)).page
        assert (str(page.prompt), page.choices, page.selected) == ("Staff", (), "")
        for fields in ({"choice": "2"}, {"choice": "end"}, {"button": "ok"}, {"button": "menu"}):
            assert phone.tap(1, **fields).status == 409
        table.pick(1, *keys)
    assert table.seat(1).prompt == "Staff"


def test_after_a_round_each_phone_has_the_coachs_review_of_its_own_seat(table):
    table.call_attendant()
    table.sit_down("draw", [1, 5], by_hand=False)
    tokens = {n - 1: table.phone(n).token(f"/seat/{n}") for n in (1, 5)}
    assert table.ask(WatchSeat(tokens[0], 0)).page.review is None
    table.play_round()
    for seat, (console, token) in enumerate(tokens.items()):
        review = table.ask(WatchSeat(token, console)).page.review
        assert "key moment" in str(review.summary)
        assert {table.live.view.history[m.number - 1][0] for m in review.moments} == {seat}
