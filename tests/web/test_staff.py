"""The counter, the standings, and what a paired device can do."""

import io
import re
from contextlib import closing
from dataclasses import replace

import pytest
from aiohttp import FormData
from PIL import Image

from table.layout.lights import CALLING
from table.loop.loop import ReportFaults
from table.model import pin
from table.model.commands import StaffAction
from table.model.counter import Edit
from table.model.status import ReportTables, State, Status
from table.model.words import NOT_SAVING
from table.rules.notation import parse_cell
from table.store.reading import open_rounds
from table.web.staff import FORMS
from tests.web.site import CAFE, WebEvening

pytestmark = pytest.mark.long

HANDS = ["9-9 9-1 2-2", "9-4 3-3 5-1"]
SEASON = {"name": "Winter", "first": "2000-01-01", "last": "2999-01-01", "weekday": ""}
PAGES = ("", "/saved", "/players", "/seasons", "/reports", "/cafe", "/settings")


def paired(table, **more):
    staff = table.visitor(**more)
    staff.session.cookie_jar.update_cookies({"token": table.pair()})
    return staff


def do(staff, form, **fields):
    """Sends a form, and gives the table time to take it up from the disk."""
    answer = staff.post(f"/staff/do/{form}", **fields)
    staff.table.wait(1.2)
    return answer


def end_form(staff):
    """The fields with which the page would end the game now."""
    return {"sitting": re.search(r'name="sitting" value="(\w+)"', staff.get("/staff").html)[1]}


def settings(table):
    return table.virtual.loop.table.context.inputs.settings


def players(table):
    with open_rounds(table.folder) as log:
        return sorted(log.players.names())


def picture(colour):
    Image.new("RGB", (900, 300), colour).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


def upload(staff, content):
    form = FormData()
    form.add_field("picture", content, filename="ours.jpg")
    answer = staff.request("POST", "/staff/do/logo", data=form, headers={"Origin": staff.origin})
    staff.table.wait(1.2)
    return answer


def pair_at_the_table(table, browser):
    table.tap_staff_tag()
    table.pick(1, "Phones and counter", "Pair a device")
    return browser.post(re.sub(".*/J/", "/J/", table.virtual.pages[0].qr))


def test_a_device_is_paired_at_the_table_and_revoked_there(table):
    staff = table.visitor()
    assert staff.get("/staff").status == 403
    waiting = pair_at_the_table(table, staff)
    assert table.seat(1).prompt.removeprefix("Is it ").rstrip("?") in waiting.text
    assert [staff.get(f"/staff{page}").status for page in ("/players", "/saved")] == [403, 403]
    assert do(staff, "volume", percent="0").status == 403
    table.ok(1)
    page = staff.watch("/staff/settings")
    page.sees("Device 1 (this one)")
    table.ok(1)
    table.pick(1, "Revoke a device", "Device 1", "Revoke it")
    page.sees("This device is not paired")
    assert do(staff, "volume", percent="0").status == 403
    assert settings(table).volume == 40


def test_staff_switch_the_network_on_at_the_table(table):
    table.tap_staff_tag()
    table.pick(1, "Phones and counter", "Network: off")
    assert table.until(lambda: table.ports.is_on_network)
    assert table.seat(1).choice == "Network: on"


def test_no_page_or_form_works_unpaired_or_over_an_open_network(table):
    table.switch_network()
    before = settings(table)
    for visitor in (table.visitor(), paired(table, address=CAFE)):
        pages = (*PAGES, "/report?form=csv")
        assert {visitor.get(f"/staff{page}").status for page in pages} == {403}
        answers = [do(visitor, "volume", percent="0"), do(visitor, "add", name="Eve")]
        answers += [do(visitor, "dismiss"), upload(visitor, picture("red"))]
        assert {answer.status for answer in answers} == {403}
    assert (replace(settings(table), devices=()), players(table)) == (before, [])
    assert "Free" in table.visitor(CAFE).get("/counter").text


def test_a_form_exists_for_all_that_staff_can_ask(table):
    blank = dict.fromkeys(re.findall(r"\w+", "name new kept first last weekday rules mark"), "")
    blank |= dict.fromkeys(re.findall(r"\w+", "minutes percent round is_on is_offered"), "1")
    blank |= {"cell": "A1", "is_masked": "1", "game": "", "tag_set": "", "piece": "9-9", "date": ""}
    blank |= {"digits": "", "again": "", "notice": "", "colour": "", "code": "", "sitting": ""}
    made = {type(make(blank)).__name__ for make in FORMS.values()}
    wanted = {kind.__name__ for kind in (StaffAction | Edit).__args__}
    assert wanted - made == {"Dismiss", "NameCafe"}  # which has a route; which `Brand` does


def test_a_call_shows_on_the_top_and_the_counter_outlasts_a_restart_and_is_answered(table):
    table.start("block", HANDS)
    staff, counter = paired(table), table.visitor().watch("/counter")
    counter.sees("Block 2 guests")
    table.menu(2, "Call staff")
    counter.sees("A guest is calling")
    table.restart()
    table.wait()
    assert table.screen.tip == "Staff have been called."
    corners = {*map(parse_cell, ("A1", "L1", "A12", "L12"))}
    assert {at for at, light in table.top.lights.items() if light[:4] == CALLING[:4]} == corners
    do(staff, "answer")
    assert table.screen.tip == "Staff are on their way."
    assert not corners & table.top.lights.keys()
    table.until(lambda: "calling" not in counter.text)


@pytest.mark.parametrize("how", ["by the guest", "by the staff tag"])
def test_a_call_is_also_ended_at_the_table(table, how):
    table.start("block", HANDS)
    table.menu(2, "Call staff")
    table.menu(1, "Stop calling staff") if how == "by the guest" else table.tap_staff_tag()
    assert not table.virtual.loop.statuses[0].is_calling


def test_the_counter_shows_every_table_with_its_time_and_faults(table):
    table.set(time_limit_minutes=30)
    table.start("draw", HANDS)
    table.top.dead.add(parse_cell("A1"))
    table.idle(130)
    table.virtual.loop.post(ReportTables((Status("<i>bar", State.FREE), Status("cellar"))))
    table.visitor().watch("/counter").sees("<i>bar Free")
    html = table.visitor().get("/counter")
    for text in ("for 2 min", "28 min left", "<i>bar Free", "cellar Off or not", "A1", "never"):
        assert text in html.text
    assert "<i>" not in html.html


def test_nothing_sent_to_the_counter_or_to_staff_depends_on_a_hidden_hand(tmp_path):
    def sent(name, hands):
        with closing(WebEvening(tmp_path / name)) as table:
            staff = paired(table)
            paths = ("/counter", "/standings", *(f"/staff{page}" for page in PAGES))
            table.start("block", hands)
            table.lay("9-9", "F6")
            staff.watch("/counter").sees("Block")
            staff.watch("/standings").sees("No season")
            pages = [staff.get(path).html for path in paths]
            do(staff, "end", **end_form(staff))
            pages += [staff.get("/staff/saved").html, staff.get("/staff").html]
        return [re.sub(rf"\d\d:\d\d|{table.virtual.stores.name}", "", page) for page in pages]

    assert sent("one", HANDS) == sent("two", ["9-9 9-4 3-3", "9-1 2-2 7-0"])


def test_shutting_down_warns_of_games_that_would_be_lost(table):
    def question():
        return staff.get("/staff").html.partition('id="ask-shut-down')[2]

    staff, warning = paired(table), str(NOT_SAVING.problem)
    assert "Switch off at the wall" in question()
    assert warning not in question()
    table.virtual.loop.post(ReportFaults("log", (NOT_SAVING,)))
    table.wait(1.2)
    assert warning in question()


def test_a_game_is_ended_and_restored(table):
    table.start("block", HANDS)
    table.lay("9-9", "F6")
    staff = paired(table)
    saved = staff.watch("/staff/saved")
    saved.sees("No game is saved")
    do(staff, "end", **end_form(staff))
    assert table.screen.is_attracting
    saved.sees("Block: Seat 1, Seat 2 (round 1)")
    do(staff, "restore", round="1", by_hand="true")
    assert table.screen.headline == "Take your seats"
    assert not any(page.pieces for page in table.pages)


def test_an_old_page_does_not_end_the_next_partys_game(table):
    table.start("block", HANDS)
    old = end_form(staff := paired(table))
    do(staff, "end", **old)
    table.sit_down("draw", [3], bots=1, by_hand=False)
    late = do(staff, "end", **old)
    assert (late.status, "has moved on" in late.text, bool(table.live)) == (409, True, True)


def test_the_settings_are_set(table):
    staff = paired(table)
    for form, fields in {
        "limit": {"minutes": "45"},
        "volume": {"percent": "10"},
        "offer": {"game": "draw", "is_offered": "False"},
        "mask": {"cell": " c4", "is_masked": "True"},
        "pin": {"digits": "2468", "again": "2468"},
        "brand": {"name": "Café <Olé>", "notice": "Quiz", "colour": "#AA0000", "has_colour": "on"},
    }.items():
        assert do(staff, form, **fields).status == 200
    now = settings(table)
    assert (now.time_limit_minutes, now.volume, now.hidden_games) == (45, 10, {"draw"})
    assert (now.masked_cells, now.colour) == ({parse_cell("C4")}, "#aa0000")
    assert pin.is_pin("2468", now.pin)
    assert table.screen.title == "Café <Olé>"
    page = staff.get("/staff/settings")
    assert "Use C4 again" in page.text
    assert now.pin not in page.html


@pytest.mark.parametrize(
    ("form", "fields", "reason"),
    [
        ("limit", {"minutes": "soon"}, "no proper value for minutes"),
        ("volume", {"percent": "101"}, "0 to 100"),
        ("volume", {}, "no proper value for percent"),
        ("mask", {"cell": "Z99", "is_masked": "1"}, "no such cell"),
        ("pin", {"digits": "1234", "again": "1243"}, "The two PINs differ"),
        ("date", {"date": "2027-02-30T10:00"}, "could not be read"),
        ("brand", {"name": "x" * 21, "notice": "fine", "colour": ""}, "Shorten it to 20"),
        ("season", SEASON | {"last": "1999-01-01", "rules": ""}, "is before its"),
        ("season", SEASON | {"rules": "[1"}, "Choose the rules"),
        ("rename", {"name": "Nobody", "new": "Bo"}, "Nobody"),
        ("count", {"tag_set": "other"}, "no such set"),
        ("restore", {"round": "7"}, "No such game is saved"),
    ],
)
def test_a_bad_form_changes_nothing_and_says_why(table, form, fields, reason):
    staff = paired(table)
    before, answer = settings(table), do(staff, form, **fields)
    assert answer.status in (400, 409)
    assert reason in answer.text
    assert settings(table) == before


def test_players_are_added_renamed_merged_given_a_card_and_erased(table):
    staff = paired(table)
    page = staff.watch("/staff/players?search=an")
    for name in ("Ann", "Anne", "<b>Bo"):
        do(staff, "add", name=name)
    page.sees("Showing 2 of 2")
    assert "Anne is now Anna" in do(staff, "rename", name="anne", new="Anna").text
    do(staff, "give-card", name="Anna")
    table.touch_card("hers")
    do(staff, "merge", name="Anna", kept="Ann")
    page.sees("Ann · has a card")
    assert "<b>" not in staff.get("/staff/players").html
    do(staff, "erase", name="<b>Bo")
    assert players(table) == ["Ann"]


def test_counting_and_a_spare_are_begun_from_the_page_and_finished_at_the_table(table):
    staff = paired(table)
    do(staff, "count", tag_set="main")
    assert table.screen.detail == "Spread the set on the grid, one piece to a cell."
    assert do(staff, "spare", tag_set="main", piece="9-9").status == 409
    table.next(1, hold=True)
    do(staff, "spare", tag_set="main", piece="9-9")
    (cell,) = table.screen.lights
    table.top.tags[cell] = spare = b"\x04spare!"
    table.wait(2)
    assert str(table.virtual.stores.tags.lookup(spare).piece) == "9-9"


def test_a_season_is_defined_played_and_shown_on_the_wall_and_in_a_report(table):
    staff, wall = paired(table), table.visitor().watch("/standings")
    wall.sees("No season is running")
    rules = re.search('value="({[^"]*)">Block: As printed', staff.get("/staff/seasons").html)[1]
    do(staff, "season", **SEASON, rules=rules.replace("&#34;", '"'), allows_help="true")
    wall.sees("Winter No matches yet")
    table.start("block", ["9-9", "3-3"])
    table.name(1, "Ann")
    table.lay("9-9", "F6")
    wall.sees("1 Ann 1 1 +6 2")
    sheet = staff.get("/staff/report?form=csv&season=winter")
    assert '1,"Ann",1,1' in sheet.html
    assert sheet.headers["Content-Disposition"] == 'attachment; filename="standings.csv"'
    do(staff, "no-season", name="Winter")
    wall.sees("No season is running")


def test_a_report_is_a_page_that_can_run_nothing(table):
    staff = paired(table)
    report = staff.get("/staff/report?form=html&since=&until=")
    assert "Table report" in report.text
    assert report.headers["Content-Security-Policy"].endswith("; sandbox allow-downloads")
    assert (
        "before the first"
        in staff.get("/staff/report?form=csv&since=2027-01-02&until=2027-01-01").text
    )


def test_a_logo_is_uploaded_and_a_file_that_is_no_picture_is_refused(table):
    staff = paired(table)
    refused = upload(staff, b"%PDF")
    assert "ours.jpg is damaged, or is not a PNG" in refused.text
    assert upload(staff, picture("red")).status == 200
    assert Image.open(io.BytesIO(table.virtual.scene.branding.logo)).size == (480, 160)
    table.until(lambda: staff.get("/logo.png").status == 200)
    do(staff, "no-logo")
    table.until(lambda: staff.get("/logo.png").status == 404)


def test_a_backup_is_started_and_its_age_shown_but_it_is_never_served(table):
    staff = paired(table)
    name = "only on the table itself"
    assert name in do(staff, "backup").text
    assert "Last backup: just now" in staff.get("/staff").text
    (backup,) = table.folder.rglob("*.zip")
    paths = (f"/static/{backup.name}", f"/staff/{backup.name}", "/staff/report?form=zip")
    assert [staff.get(path).status for path in paths] == [404, 404, 400]
