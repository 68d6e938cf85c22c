"""Random presses, pieces, faults, phones and staff: no crash, illegal move, leak or dead end."""

from contextlib import closing
from random import Random

import pytest

from table.devices.config import read_config
from table.display import seat
from table.games.installed import GAMES
from table.languages import installed
from table.model import commands
from table.model.events import Button, Pick, Press
from table.model.house import Date
from table.model.phones import BrowserCame, FromPhone, Push, Tap, Unlink, WebAddress, Write
from table.model.tokens import mark_of
from table.play.phases.playing import Playing
from table.rules.pieces import PIECES, pack
from table.store.reading import open_rounds
from table.store.warnings import LOG_WAS_DAMAGED
from table.virtual.top import PHONE, UIDS
from tests.evening import Evening
from tests.marks import long_except

ADDRESS = WebAddress("http://127.0.0.1:8080", secret="a secret")
TEXTS = ("Ann", "ann", "Bo", "", " ", "<i>{x}", "Νίκος", "x" * 40)


def staff_actions(table, rng):
    """One of each kind, with good values or bad."""
    name, game, cell = map(rng.choice, (TEXTS, [*GAMES], table.config.size.cells))
    either, tag_set = rng.random() < 0.5, rng.choice(("main", "main", "other"))
    return [
        commands.AnswerCall(),
        commands.EndGame(rng.choice((table.virtual.loop.sitting, "an old one"))),
        commands.RestoreGame(rng.randrange(1, 3), either),
        commands.Lock(rng.choice((0, 0, 1, 99))),
        commands.SetTimeLimit(rng.choice((0, 1, 30))),
        commands.SetVolume(rng.randrange(150)),
        commands.SetLanguage(rng.choice([*installed(), "xx"])),
        commands.OfferGame(game, either),
        commands.MaskCell(cell, either),
        commands.NameCafe(name),
        commands.SetPin("1234"),
        commands.EraseName(name),
        commands.IssueCard(name),
        commands.TakeCard(name),
        commands.CountSet(tag_set),
        commands.SwapSpare(tag_set, rng.choice(PIECES)),
        commands.SwitchNetwork(either),
        commands.RevokeDevice(mark_of(name)),
        commands.EraseRules(game, name),
        commands.BackUp(),
        commands.Dismiss(LOG_WAS_DAMAGED),
        commands.SetDate(rng.choice((None, Date(2031, 2, rng.choice((28, 30)), 12, 0)))),
        commands.ShutDown(),
    ]


class Monkey:
    def __init__(self, table, rng):
        self.table, self.rng = table, rng
        self.consoles = table.virtual.rig.devices.consoles
        self.invited = {}  # the console of each phone, by its mark
        self.linked, self.unlinked = {}, set()  # the page of each that has a seat; the others
        self.stamps, self.staff_jobs = [""], []
        self.acts = {
            self.press: 10,
            self.wander_in_the_menu: 5,
            self.play: 12,
            self.drop: 3,
            self.knock: 2,
            self.tidy: 2,
            self.break_something: 1,
            self.call_staff: 0.5,
            self.walk_away: 0.2,
            self.restart: 0.4,
            self.link_a_phone: 3,
            self.use_a_phone: 8,
            self.act_as_staff: 7,
            self.change_language: 1,
            self.lose_the_address: 0.5,
        }

    def act(self):
        self.rng.choices([*self.acts], self.acts.values())[0]()
        self.table.wait(self.rng.choice((0, 0, 0.5, 1.5)))

    def console(self):
        guests = self.table.virtual.loop.table.phase.guests
        return self.rng.choice(guests if guests and self.rng.random() < 0.8 else self.consoles)

    def press(self):
        button, hold = self.rng.choice([*Button]), self.rng.random() < 0.1
        self.table.virtual.run(self.table.guests.press(self.console(), button, hold=hold))

    def wander_in_the_menu(self):
        number = self.console() + 1
        self.table.ok(number, hold=True)
        for _ in range(self.rng.randrange(1, 4)):
            for _ in range(self.rng.randrange(6)):
                self.table.next(number)
            self.table.ok(number)

    def play(self):
        table = self.table
        if isinstance(table.virtual.loop.table.phase, Playing):
            move = self.rng.choice(table.live.round.legal)
            piece = move.piece or self.rng.choice(table.attendant.pile or PIECES)
            cell = table.live.cell_for(move) if move.piece else table.live.draw_cell
            if move.piece or table.live.dealt.by_hand:
                table.virtual.run(table.attendant.lay(piece, cell))
            else:
                table.ok(table.live.player.console + 1)
        table.wait(0.7)

    def drop(self):
        uid = self.rng.choice((PHONE, bytes(7), *self.rng.sample([*UIDS.values()], 4)))
        cell = self.rng.choice([*self.table.screen.lights] or self.table.config.size.cells)
        self.table.top.tags[cell] = uid
        self.table.virtual.rig.pad.put(uid)

    def knock(self):
        tags = self.table.top.tags
        for cell in self.rng.sample([*tags], min(len(tags), self.rng.randrange(1, 4))):
            uid = tags.pop(cell)
            if self.rng.random() < 0.6:
                tags[self.rng.choice(self.table.config.size.neighbours(cell))] = uid

    def tidy(self):
        live = self.table.live
        self.table.top.tags = {cell: UIDS[p] for p, cell in live.cell_of.items()} if live else {}
        self.table.virtual.rig.pad.lift()

    def break_something(self):
        rig = self.table.virtual.rig
        self.table.top.dead ^= {
            self.rng.choice([*self.table.screen.lights] or self.table.config.size.cells)
        }
        self.rng.choice((rig.oleds[self.console()].fail, rig.oleds[self.console()].revive))()
        if rig.wire:
            rig.wire.silent = {self.rng.randrange(20)}
            self.rng.choice((rig.wire.unplug, rig.wire.plug, rig.wire.plug))()

    def call_staff(self):
        self.table.tap_staff_tag()

    def walk_away(self):
        self.table.idle(self.rng.choice((70, 250, 400)))

    def restart(self):
        self.table.restart()
        self.table.call_attendant()

    def post(self, command):
        """Every command gets its outcome, whatever the table is doing."""
        outcome = self.table.virtual.loop.post(command)
        self.table.wait(0.1)
        return outcome.result(timeout=0)

    def choose(self, console, *keys):
        """Opens the table menu, if nothing is in the way, and takes what it can of these."""
        self.post(Press(console, Button.OK, held=True))
        for key in keys:
            self.post(Pick(console, key))

    def link_a_phone(self):
        console, mark = self.console(), mark_of(str(len(self.invited)))
        self.post(ADDRESS)
        self.choose(console, "phone")
        self.invited[mark] = console
        code = self.table.virtual.pages[console].qr.rpartition("/")[2]
        came = self.post(BrowserCame(code, mark, self.rng.choice([*installed(), ""])))
        if not came.has_failed and self.rng.random() < 0.9:
            self.table.ok(console + 1)

    def use_a_phone(self):
        rng = self.rng
        mark = rng.choice([*(self.linked if self.linked and rng.random() < 0.9 else self.invited)])
        for _ in range(rng.randrange(1, 5)):
            page = self.linked.get(mark)
            stamp = page.stamp if page and rng.random() < 0.8 else rng.choice(self.stamps)
            acts = {Push(rng.random() < 0.6, rng.random() < 0.3, stamp): 10, Unlink(): 0.3}
            acts[Write(rng.choice(TEXTS), stamp)] = 30 if page and page.longest else 1
            keys = [choice.key for choice in page.choices] if page else []
            acts[Tap(rng.choice(keys or ["end"]), stamp)] = 30 if keys else 1
            (act,) = rng.choices([*acts], acts.values())
            done = self.post(FromPhone(mark, act))
            needs_no_stamp = act in (Unlink(), Push(is_ok=True, held=True, stamp=stamp))
            assert done.has_failed or (page and (needs_no_stamp or stamp == page.stamp)), act
            self.stamps.append(stamp)
            self.look_at_the_phones()

    def act_as_staff(self):
        self.staff_jobs = self.staff_jobs or staff_actions(self.table, self.rng)
        self.post(self.staff_jobs.pop(self.rng.randrange(len(self.staff_jobs))))

    def change_language(self):
        self.choose(self.console(), "my seat", "language", self.rng.choice([*installed()]))

    def lose_the_address(self):
        self.post(WebAddress())

    def look_at_the_phones(self):
        """Each has only the seat that let it in, only that seat's hand, and no second life."""
        updates, hands = [], hands_by_console(self.table)
        for console in self.consoles:
            self.table.virtual.loop.subscribe(updates.append, console)()
        phones = {at: u.phone for at, u in zip(self.consoles, updates, strict=True) if u.phone}
        for console, (mark, page) in phones.items():
            assert (self.invited[mark], page.console) == (console, console)
            assert mark not in self.unlinked
            assert console in self.table.virtual.loop.table.phase.guests
            assert not page.hand or pack(page.hand.pieces) == hands[console]
        before, self.linked = self.linked, dict(phones.values())
        self.unlinked |= before.keys() - self.linked.keys()


def run_wild(table, seed, acts):
    rng, pages = Random(seed), set()
    monkey = Monkey(table, rng)
    table.call_attendant()
    consoles = [console + 1 for console in sorted(rng.sample(monkey.consoles, 2))]
    table.sit_down([*GAMES][seed % len(GAMES)], consoles, bots=1, by_hand=rng.random() < 0.6)
    monkey.link_a_phone()
    for _ in range(acts):
        monkey.look_at_the_phones()
        monkey.act()
        pages.update(table.virtual.pages)
        assert_no_hand_is_at_another_console(table)
    assert monkey.linked or monkey.unlinked, "No phone ever had a seat."
    assert "could not be resumed" not in table.screen.warning
    assert [page for page in pages if not seat.fits(page)] == []
    with open_rounds(table.folder) as rounds:
        for number in range(1, table.logged.count("dealt") + 1):
            rounds.logged(number)  # which replays it through the rules, and raises if it cannot
    leave_for_a_new_game(table, monkey.consoles[0] + 1)


def hands_by_console(table):
    """The guests' hands, and no bot's."""
    players = table.live.dealt.players if table.live else ()
    return {p.console: table.live.round.hands[n] for n, p in enumerate(players) if not p.is_bot}


def assert_no_hand_is_at_another_console(table):
    if (live := table.live) and not live.round.outcome:
        own = hands_by_console(table)
        for console, page in enumerate(table.pages):
            assert all(piece.bit & own.get(console, 0) for piece in page.pieces)


def leave_for_a_new_game(table, number):
    """With one seat's buttons, whatever lies on the grid and whatever is broken."""
    table.virtual.actors.clear()
    machine = table.virtual.loop.table
    for _ in range(30):
        page = table.seat(number)
        if (
            page.prompt == "Being cleaned"
            or page.detail == "Staff are using the table. One moment, please."
        ):
            table.idle(60)
        elif machine.step_at(number - 1) or table.screen.headline == "Still playing?":
            table.next(number, hold=True)
        elif page.prompt.startswith("Your code: ") or (
            machine.phase.welcomes(number - 1) and page.prompt != "No seat left"
        ):  # of a game that was put away
            table.ok(number)
    if table.seat(number).prompt == "No seat left":
        table.idle(400)
        table.ok(number)
    table.menu(number, "End this game")
    table.wait(11)
    dealt = table.logged.count("dealt")
    table.ok(number)
    table.pick(number, "Who deals?", "The table deals", "Start")
    table.wait()
    if table.screen.headline == "Clear the grid":
        table.menu(number, "Carry on anyway")
        table.wait()
    assert table.logged.count("dealt") == dealt + 1


def test_the_monkey_knows_every_staff_action(table):
    assert {*map(type, staff_actions(table, Random(0)))} == {*commands.StaffAction.__args__}


@pytest.mark.parametrize("seed", long_except(range(9), 0))
def test_whatever_happens_the_log_is_legal_and_the_seats_can_reach_a_new_game(tmp_path, seed):
    with closing(Evening(tmp_path, read_config("full" if seed < 7 else "pad"))) as table:
        run_wild(table, seed, acts=120)
