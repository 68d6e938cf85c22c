"""With nobody at the table, no mix of faults changes a round."""

from contextlib import closing
from random import Random

import pytest

from table.devices.config import read_config
from table.games.installed import GAMES
from table.model.entries import Moved, TakenBack
from table.play.phases.playing import Playing
from table.rules.pieces import unpack
from table.virtual.top import UIDS, Noise
from tests.evening import Evening
from tests.marks import long_except


class Untouched(Evening):
    """A position with pieces lying about, and then every fault, with nobody at the table."""

    def __init__(self, folder, config, seed):
        self.rng, self.heard, self.is_pad_deaf = Random(seed), [], False
        super().__init__(folder, config)

    def wired_up(self):
        log = self.virtual.stores.log
        append = log.append
        log.append = lambda entries: (append(entries), self.heard.extend(entries))
        self.virtual.rig.pad.hides = lambda: self.is_pad_deaf

    def reach_a_position(self, game):
        rng, guests = self.rng, self.guests
        self.call_attendant()
        self.sit_down(game, [1, 3], by_hand=bool(self.config.grid) or rng.random() < 0.5)
        while not isinstance(self.virtual.loop.table.phase, Playing):
            self.wait()
        for _ in range(rng.randrange(1, 6)):
            self.virtual.run(guests.make(rng.choice(self.live.round.legal)))
            self.wait(0.3)
        self.virtual.actors.clear()

    def strew(self):
        """During a pause, or else they would be moves. Most lie where they would be one."""
        rng, live = self.rng, self.live
        wanted = [(m.piece, live.cell_for(m)) for m in live.round.legal if m.piece][:2]
        loose = rng.sample(unpack(live.round.stock), 4)
        cells = [live.draw_cell, *rng.sample(self.config.size.cells, 3)]
        cells[1] = live.draw_cell and self.config.size.neighbours(live.draw_cell)[0]
        self.menu(1, "Pause")
        for piece, cell in [*wanted, *zip(loose, cells, strict=True)]:
            if self.config.grid and cell and cell not in self.top.tags:
                self.top.put(piece, cell)
        self.on_pad = [UIDS[piece] for piece, _ in wanted] + [UIDS[loose[0]]]
        for uid in self.on_pad:
            self.virtual.rig.pad.put(uid)
            self.wait(0.6)
        self.wait(1.5)
        self.ok(1)
        if rng.random() < 0.5:
            self.menu(1, "Fix a problem", "Carry on anyway")

    def fail_somehow(self):
        rng, rig = self.rng, self.virtual.rig
        self.top.deaf = {cell for cell in self.top.tags if rng.random() < 0.4}
        self.is_pad_deaf, rig.pad.is_hung = rng.random() < 0.4, rng.random() < 0.2
        rig.pad.put(rng.choice(self.on_pad))
        if rng.random() < 0.25:
            self.restart(leaving=self.top)
        elif rig.wire and rng.random() < 0.25:
            rig.wire.unplug()
            self.wait(rng.uniform(0.2, 3))
            rig.wire.plug()
        self.top.noise = Noise(0.08, 0.01, 0.02, rng.getrandbits(32))
        self.wait(rng.choice((0.3, 1, 3)))


@pytest.mark.parametrize("build", ["full", "pad"])
@pytest.mark.parametrize("game", long_except(GAMES, "draw"))
def test_no_mix_of_faults_adds_a_move_or_takes_one_back(tmp_path, game, build):
    with closing(Untouched(tmp_path, read_config(build), f"{game} {build}")) as table:
        table.reach_a_position(game)
        table.strew()
        table.heard.clear()
        for _ in range(12):
            table.fail_somehow()
        assert [entry for entry in table.heard if isinstance(entry, Moved | TakenBack)] == []
        assert isinstance(table.virtual.loop.table.phase, Playing)
