"""The pages in real Chromium. `.ci/browser` runs these."""

import re

import pytest

from table.matches.presets import presets_of
from table.play.turn.scene import told_move
from table.web.speech import aloud
from tests.web.browser import DESKTOP

pytestmark = pytest.mark.browser

# As after sleep: the page believes in its connection, and nothing comes over it.
DEAFEN = """() => new Promise((resolve) => {
    window.WebSocket = class extends WebSocket {
        constructor(url) {
            super(url);
            window.WebSocket = Object.getPrototypeOf(window.WebSocket);
            this.addEventListener("message", (event) => resolve(event.stopImmediatePropagation()));
        }
    };
    dispatchEvent(new Event("online"));
})"""

NO_WEBSOCKET = """window.WebSocket = class {
    constructor() { setTimeout(() => this.onclose?.({ code: 1006 })); }
    close() {}
}"""


def test_the_public_pages_follow_the_table_through_restarts(table, browse):
    tab = browse("/")
    tab.check("home")
    table.ok(1)
    tab.sees("Which game?")
    table.switch_off()
    tab.sees("The table is not answering")
    tab.check("waiting")
    table.stop_web()
    tab.sees("No connection to the table")
    table.switch_on()
    table.start_web()
    tab.sees("Press OK to join")
    assert "No connection" not in tab.text


def test_a_page_follows_the_table_where_no_websocket_opens(table, browse):
    tab = browse("/")
    tab.page.add_init_script(NO_WEBSOCKET)
    tab.page.reload()
    table.ok(1)
    tab.sees("Which game?")
    assert "No connection" not in tab.text
    table.stop_web()
    tab.sees("No connection to the table")


def take_seat(table, browse, seat=1, check=False):
    tab = browse(table.invitation(seat))
    if check:
        tab.check("invitation")
    tab.tap("Use this device")
    tab.sees(f"Press OK at seat {seat}")
    if check:
        tab.check("number")
    table.ok(seat)
    tab.sees("On the table")
    return tab


def rows(tab):
    """The hand as a screen reader finds it, without the notes of what fits."""
    names = "l => [...l.querySelectorAll('button')].map(b => b.ariaLabel.split(',')[0])"
    return [row.evaluate(names) for row in tab.page.locator("#chains ul").all()]


def test_a_guest_joins_by_link_types_a_name_follows_a_round_and_reads_its_review(table, browse):
    table.call_attendant()
    table.ok(1)
    tab = take_seat(table, browse, check=True)
    tab.check("games")
    for name in ("Mexican Train", "My seat", "My name", "Enter a name"):
        tab.tap(name)
    tab.until(lambda: tab.page.evaluate("document.activeElement.name") == "text")
    tab.page.keyboard.type("Zoë")
    table.ok(5)  # somebody joins meanwhile, which must not cost her a letter
    tab.sees("Seat 5")
    tab.page.keyboard.type(" <b>")
    tab.check("name")
    tab.page.keyboard.press("Enter")
    tab.sees("Ready to play?")
    assert table.screen.players[0].name == "Zoë <b>"
    tab.check("ready")
    for name in ("Who deals?", "The table deals", "Start"):
        tab.tap(name)
    tab.until(lambda: table.live or table.wait())
    heard, watcher = set(), browse("/table", DESKTOP)
    playing = table.virtual.begin(table.guests.play_round())
    while not playing.is_done:
        made = len(table.live.moves)
        while not playing.is_done and len(table.live.moves) == made:
            table.wait(0.3)
        last = str(aloud(told_move(table.live, -1)))
        tab.until(lambda last=last: last in tab.spoken)
        heard.update(tab.spoken)
        if made < 16 <= len(table.live.moves):
            tab.check("round")
            watcher.check("table")
    told = {str(aloud(told_move(table.live, n))) for n in range(len(table.live.moves))}
    assert told | {"Your turn"} <= heard
    assert any(re.match(r"\d \d fits on [A-L]\d", text) for text in heard)
    tab.sees("Chance to win")
    tab.check("review")
    watcher.check("result")
    tab.tap("OK go on")
    tab.sees("Another game")
    tab.check("between")


def test_a_hand_is_laid_in_chains_by_taps_keys_and_dragging_and_stays_so(table, browse):
    table.start("draw", ["9-9 9-4 6-4 6-1 3-2 8-0 7-5", "9-3 5-3 6-2"])
    tab = take_seat(table, browse)
    for name in ("9 4", "New chain", "6 4", "Add to Chain 1"):
        tab.tap(name)
    assert rows(tab) == [["9 9", "8 0", "7 5", "6 1", "3 2"], ["9 4", "4 6"]]
    assert tab.spoken[-1] == "4 6 is number 2 in Chain 1."
    tab.page.get_by_role("button", name="3 2").focus()
    for key in ("Enter", "ArrowLeft", "ArrowLeft"):
        tab.page.keyboard.press(key)
    tab.tap("Turn round")
    tab.check("chains")
    tab.tap("6 1")
    tab.drag(tab.page.get_by_role("button", name="6 1"), tab.page.locator(".chain"))
    planned = [["9 9", "8 0", "2 3", "7 5"], ["9 4", "4 6", "6 1"]]
    assert rows(tab) == planned
    tab.page.reload()
    tab.until(lambda: rows(tab) == planned)
    tab.page.get_by_role("button", name="7 5").focus()
    table.lay("9-9", "F6")
    tab.until(lambda: rows(tab) == [planned[0][1:], planned[1]])
    assert tab.page.evaluate("document.activeElement.ariaLabel") == "7 5"


def test_a_seat_comes_back_after_sleep_and_restarts_until_it_is_unlinked(table, browse):
    table.start("draw", ["9-9 9-4 6-4", "9-3 5-3 6-2"])
    tab = take_seat(table, browse)
    tab.page.evaluate(DEAFEN)
    table.lay("9-9", "F6")
    tab.page.wait_for_timeout(200)
    assert "3 pieces" in tab.page.inner_text("#your-hand")
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tab.sees("Your hand: 2 pieces")
    table.stop_web()
    tab.sees("No connection")
    table.lay("9-3", table.screen.offers[0].cell)
    table.start_web()
    tab.until(lambda: any(text.startswith("Seat 2 laid 9 3") for text in tab.spoken))
    table.switch_off()
    tab.sees("The table is not answering")
    tab.page.reload()
    table.switch_on()
    tab.until(lambda: rows(tab) == [["9 4", "6 4"]])
    tab.page.get_by_text("This phone").click()
    tab.tap("Unlink my phone")
    tab.sees("This phone has no seat")
    tab.check("unlinked")


def test_cards_are_drawn_and_told_in_words(table, browse):
    table.call_attendant()
    table.sit_down("tracks", [1, 5], by_hand=False)
    tab = take_seat(table, browse)
    playing = table.virtual.begin(table.guests.play_round())
    while len(table.live.layout) < 6 and not playing.is_done:
        table.wait()
    tab.until(lambda: any(re.search(r"laid \d (red|green|blue|yellow) ", s) for s in tab.spoken))
    tab.check("cards")


def test_a_match_shows_its_totals_and_scoreboard(table, browse):
    match = next(p for p in presets_of("draw") if str(p.name) == "Three rounds").match()
    table.start("draw", ["9-9", "9-3 5-3"], match=match)
    tab = take_seat(table, browse)
    table.lay("9-9", "F6")
    tab.sees("You win!")
    table.wait(2)
    tab.tap("OK go on")
    tab.sees("Next round")
    assert "Total" in tab.page.inner_text("#sheet")
    tab.check("scoreboard")


@pytest.mark.parametrize(
    ("code", "name"), [("es", "Español"), ("fr", "Français"), ("de", "Deutsch")]
)
def test_a_seats_page_fits_a_phone_in_each_language(table, browse, code, name):
    def check(stage):
        tab.page.reload()
        assert tab.page.get_attribute("html", "lang") == code
        tab.check(f"{stage}-{code}")

    table.call_attendant()
    table.sit_down("mexican-train", [1, 5], by_hand=False)
    tab = take_seat(table, browse)
    table.menu(1, "My seat", "Language", name)
    playing = table.virtual.begin(table.guests.play_round())
    while len(table.live.moves) < 12 or table.live.round.seat:
        table.wait(0.3)
    check("round")
    while not playing.is_done:
        table.wait()
    check("review")
