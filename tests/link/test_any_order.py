"""Whatever is done at which table, and whatever is off when, the tables end up agreeing."""

from contextlib import suppress
from random import Random

import pytest

from table.link.mirror import Mirror
from table.matches.help import Help
from table.model.commands import TakeCard
from table.model.entries import TakenBack
from table.model.regulars import KeepPreferences, Preferences
from table.store.league.editing import editing
from table.store.league.seasons import write_season
from table.store.players import PlayerError
from tests.link.league import ALWAYS, Member
from tests.marks import long_except
from tests.store.logs import files_with

REGULARS = ["Ann", "ann", "Ben", "Chloé", "Dev", "Eli", "Fatima", "Gus"]


class Week:
    """Does things at random, and keeps its own account of what must come of them."""

    def __init__(self, league, rng):
        self.league, self.rng = league, rng
        self.finished, self.last = set(), {}
        self.visitors = [f"Visitor{n}" for n in range(8)]  # who have no card, and keep their names
        self.erased_names, self.erased = [], set()
        for table in league.tables:
            table.back_up()

    def act(self):
        acts = {self.play: 6, self.undo: 2, self.edit: 7, self.erase: 1, self.season: 1}
        acts |= {self.network: 25, self.switch: 2, self.lose: 0.7, self.restore: 0.5}
        (act,) = self.rng.choices([*acts], [*acts.values()])
        act(self.rng.choice(self.league.tables))

    def play(self, table):
        names = self.rng.sample(REGULARS[1:] + self.visitors[:2], self.rng.choice((2, 3)))
        self.last[table] = table.play(*names)
        self.finished.add(self.last[table])

    def undo(self, table):
        if match := self.last.pop(table, None):
            table.stores.log.append([TakenBack()])
            self.finished.remove(match)

    def edit(self, table):
        one, other = self.rng.sample(REGULARS, 2)
        card, chosen = self.rng.randrange(8), Preferences(self.rng.choice([*Help]))
        edits = [
            lambda: table.rename(one, other),
            lambda: table.merge(one, other),
            lambda: table.give_card(one, card),
            lambda: table.give_card(one, card),
            lambda: table.stores.attend_to(TakeCard(one)),
            lambda: table.stores.attend_to(KeepPreferences(one, chosen)),
        ]
        with suppress(PlayerError):
            self.rng.choice(edits)()

    def erase(self, table):
        name = self.rng.choice([*self.visitors[:2], self.rng.choice(REGULARS)])
        if name in self.visitors and name in table.names:
            self.visitors.remove(name)
            self.erased_names.append(name)
        self.erased |= {*table.stores.log.read(lambda log: log.players.identities_of(name), None)}
        table.stores.log.forget(name)

    def season(self, table):
        seasons = {name: write_season(season) for name, season in table.seasons.items()}
        name = self.rng.choice(["Spring", "Autumn"])
        seasons[name] = ALWAYS | {"name": name, "last": f"{self.rng.randrange(2030, 2099)}-01-01"}
        table.set_seasons(*[each for each in seasons.values() if self.rng.random() < 0.8])

    def network(self, table):
        table.connect()
        for _ in range(self.rng.randrange(len(table.coming) + 1)):
            table.receive()
        table.share()
        for _ in range(self.rng.randrange(len(table.going) + 1)):
            table.send()

    def switch(self, table):
        table.disconnect()
        table.back_up()

    def lose(self, table):
        self.league.lose_data()

    def restore(self, table):
        """What only that card held would be gone, so another table has had it first."""
        self.league.settle(table, self.rng.choice([t for t in self.league.tables if t != table]))
        self.last.pop(table, None)
        table.restore()


@pytest.mark.parametrize("seed", long_except(range(25), 0, 1))
def test_the_tables_agree_and_lose_nothing(league, tmp_path, seed):
    week = Week(league, rng := Random(seed))
    for _ in range(160):
        week.act()
    league.settle()
    agreed, *others = (table.known() for table in league.tables)
    assert others == [agreed, agreed]
    assert sorted(each.id for each in agreed["matches"] if each.result) == sorted(week.finished)
    assert all(agreed["players"][each] == (None, None, None, "{}") for each in week.erased)
    for name in week.erased_names:
        assert not any(name.encode() in payload for payload in league.retained.values())
        assert [file for table in league.tables for file in files_with(name, table.folder)] == []

    with editing(league.tables[0].folder) as log:
        log.recount()
    assert league.tables[0].known() == agreed

    # A newcomer gets the same from the broker alone, a message at a time and in any order.
    league.tables.append(new := Member(league, tmp_path / "new"))
    new.mirror = Mirror("new")
    for message in rng.sample([*league.retained.items()], len(league.retained)):
        new.mirror.hear(*message)
        new.share(), new.share()
    assert new.known() == agreed
