"""The whole table on a fake clock, in the words of people playing at it. Seats count from 1."""

from contextlib import ExitStack, closing
from random import Random

from table.play.entries import Dealt, Player
from table.play.events import Button
from table.rules.notation import parse_cell, parse_piece
from table.store.log import Log
from table.virtual.attendant import Attendant
from table.virtual.guests import Guests
from table.virtual.table import open_table
from tests.rounds import deal


class Evening:
    def __init__(self, folder):
        self.folder = folder
        self._stack = ExitStack()
        self.switch_on()

    def switch_on(self):
        rng = Random(1)
        self.virtual = self._stack.enter_context(open_table(self.folder, rng, real_time=False))
        self.top = self.virtual.top
        self.attendant = Attendant(self.virtual, rng, always_deals=True)
        self.guests = Guests(self.virtual, self.attendant)
        self.wait()

    def switch_off(self):
        self._stack.close()

    def restart(self):
        self.switch_off()
        self.switch_on()

    def start(self, game, hands, starter=None, bots=(), by_hand=True):
        """Begins with these hands, by way of the log: the table resumes a round just dealt."""
        self.switch_off()
        players = tuple(Player(n, is_bot=n + 1 in bots) for n in range(len(hands)))
        with closing(Log(self.folder)) as log:
            log.append([Dealt(deal(game, hands, starter), players, by_hand)])
        self.switch_on()

    def call_attendant(self):
        self.virtual.begin(self.attendant.attend())

    def wait(self, seconds=1.0):
        self.virtual.run(iter([seconds]))

    def put(self, piece, cell):
        self.top.put(parse_piece(piece), parse_cell(str(cell)))

    def lay(self, piece, cell):
        self.put(piece, cell)
        self.wait()

    def lift(self, piece):
        self.top.lift(parse_piece(piece))
        self.wait()

    def draw(self, piece):
        self.lay(piece, self.screen.draw_cell)
        self.lift(piece)

    def ok(self, seat, hold=False):
        self.virtual.run(self.guests.press(seat - 1, Button.OK, hold=hold))

    def next(self, seat, hold=False):
        self.virtual.run(self.guests.press(seat - 1, Button.NEXT, hold=hold))

    def pick(self, seat, choice):
        self.virtual.run(self.guests.pick(seat - 1, choice))

    def sit_down(self, game, seats, bots=0, by_hand=True):
        consoles = [seat - 1 for seat in seats]
        self.virtual.run(self.guests.sit_down(game, consoles, bots, by_hand=by_hand))
        self.wait()

    def play_round(self):
        self.virtual.run(self.guests.play_round())

    def seat(self, seat):
        return self.virtual.loop.pages[seat - 1]

    def says(self, seat):
        return self.seat(seat).prompt, self.seat(seat).detail

    def lit(self, light):
        """The cells whose panels are showing this light."""
        return {str(cell) for cell, shown in self.top.lights.items() if shown == light}

    @property
    def screen(self):
        return self.virtual.loop.scene

    @property
    def live(self):
        return self.virtual.loop.table.live

    @property
    def moves(self):
        """The last round's moves, as another reader finds them on the disk."""
        with closing(Log(self.folder)) as log:
            story = log.unfinished() or log.story(log.finished()[-1])
        return [str(moved.move) for moved in story.moves]
