"""Turns readings that flicker into a picture that holds still."""

from collections import Counter, deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from table.devices.bus.readings import Sweep
from table.model.timing import GLIMPSE_SECONDS, STEADY_READS
from table.rules.grid import SIDES, Cell

RESTING_SECONDS = 2 * GLIMPSE_SECONDS  # a tag that has been read for this long has been put down
GONE_MISSES = 3  # and a glimpse's time as well, so that a fast host does not lose a resting tag
WATCHED_READS = 10  # two bursts of misses: until then, a cell may only seem to be empty
UNCLEAR_SECONDS = 1.2  # longer than it takes for a silent panel to be called dead
UNCLEAR_READS = 5  # as well, so that a slow host does not judge by one


class Picture(NamedTuple):
    """The tag on each cell. The sets of cells are those of a `Snapshot`."""

    uids: Mapping[Cell, bytes]
    glimpsed: frozenset[Cell] = frozenset()
    unsteady: frozenset[Cell] = frozenset()
    doubtful: frozenset[Cell] = frozenset()
    unclear: frozenset[Cell] = frozenset()
    faint: frozenset[Cell] = frozenset()


@dataclass(slots=True)
class _Sighting:
    first: float
    last: float
    is_doubtful: bool
    misses: int = 0  # in a row
    lead: int = 1  # of reads over misses, kept once it is steady
    was_read_twice_running: bool = False
    is_replaced: bool = False  # by another tag on its cell, after which it outlasts no misses
    recent: int = 1  # a bit for each of the last four reads of its cell, the newest lowest
    looks: deque[float] = field(default_factory=lambda: deque(maxlen=STEADY_READS))  # their times

    def has_outlasted(self, rival: "_Sighting") -> bool:
        """Whether its cell has been read as often as it takes the rival to become steady."""
        return len(self.looks) == STEADY_READS and self.looks[0] >= rival.first

    @property
    def is_current(self) -> bool:
        return bool(self.recent & 1)

    @property
    def is_glimpse(self) -> bool:
        """Two reads with a miss between may be of a piece that passed, and then lay next door."""
        return self.last - self.first < GLIMPSE_SECONDS or not self.was_read_twice_running

    @property
    def is_resting(self) -> bool:
        return self.last - self.first >= RESTING_SECONDS

    @property
    def is_steady(self) -> bool:
        return self.lead >= STEADY_READS


class _Visits:
    """How often each cell has been read, and when last."""

    def __init__(self) -> None:
        self._whole, self._whole_at = 0, -inf  # sweeps of every cell
        self._counts: Counter[Cell] = Counter()
        self._last_at: dict[Cell, float] = {}
        self.fresh: Callable[[Cell], float | None]  # when the newest sweep read it, if it did

    def note(self, sweep: Sweep, now: float) -> None:
        if sweep.read_at is None:
            self._whole, self._whole_at = self._whole + 1, now
            self.fresh = lambda _: now
        else:
            self._counts.update(sweep.read_at.keys())
            self._last_at |= sweep.read_at
            self.fresh = sweep.read_at.get

    def count(self, cell: Cell) -> int:
        return self._whole + self._counts[cell]

    def have_read_around(self, cell: Cell, since: float) -> bool:
        """Whether each of its neighbours has been read since then."""
        around = (Cell(cell.column + right, cell.row + down) for right, down in SIDES)
        return self._whole_at >= since or all(self._last_at.get(c, inf) >= since for c in around)


class Steadier:
    """Takes the flicker out of sweeps.

    A new tag shows at its first read and goes at its first miss. A resting one outlasts misses. A
    tag that already shows must be steady in a second cell before it shows there too, which hides
    the odd read through a neighbour's coil. The first cell must have been read as often meanwhile,
    or a piece that was moved would seem to be on both.
    """

    def __init__(self) -> None:
        self._sightings: dict[tuple[Cell, bytes], _Sighting] = {}  # oldest first
        self._unknown_since: dict[Cell, tuple[float, int]] = {}  # when, and at which read
        self._blind_at: dict[Cell, int] = {}  # the last read at which each could not be read
        self._visits = _Visits()

    def see(self, sweep: Sweep, now: float) -> Picture:
        """A cell that the sweep did not visit is neither read again nor missed."""
        dead, visits = sweep.dead, self._visits
        visits.note(sweep, now)
        self._age(sweep, visits.fresh)
        for cell, uid in sweep.uids.items():
            is_new = (cell, uid) not in self._sightings and cell not in dead
            if is_new and (at := visits.fresh(cell)) is not None:
                is_doubtful = visits.count(cell) - self._blind_at.get(cell, 0) <= WATCHED_READS
                self._sightings[cell, uid] = _Sighting(at, at, is_doubtful)
                self._sightings[cell, uid].looks.append(at)
        self._unknown_since = {
            cell: self._unknown_since.get(cell) or (now, visits.count(cell))
            for cell in sweep.unknown - dead
            if cell in self._unknown_since or cell not in sweep.unheard  # which says nothing of it
        }
        unclear = [
            cell
            for cell, (since, count) in self._unknown_since.items()
            if now - since >= UNCLEAR_SECONDS and visits.count(cell) - count + 1 >= UNCLEAR_READS
        ]
        self._blind_at |= {cell: visits.count(cell) for cell in (*dead, *unclear)}
        return self._picture(frozenset(unclear))

    def _age(self, sweep: Sweep, read_at: Callable[[Cell], float | None]) -> None:
        gone = [key for key in self._sightings if key[0] in sweep.dead] if sweep.dead else []
        for (cell, uid), sighting in self._sightings.items():
            if (at := read_at(cell)) is None:
                continue
            sighting.looks.append(at)
            sighting.recent = (sighting.recent << 1 | (sweep.uids.get(cell) == uid)) & 0b1111
            if cell in sweep.uids:
                sighting.is_replaced = not sighting.is_current
            if sighting.is_current:
                sighting.was_read_twice_running |= not sighting.misses
                sighting.last, sighting.misses = at, 0
                sighting.lead += 1
            elif cell not in sweep.unknown or not sighting.is_resting:
                sighting.misses += 1
                sighting.lead -= 0 < sighting.lead < STEADY_READS
            if sighting.misses >= GONE_MISSES and at - sighting.last >= GLIMPSE_SECONDS:
                gone.append((cell, uid))
        # The odd read through a neighbour's coil must not keep a tag on the cell that it has left.
        counts = {key: sighting.recent.bit_count() for key, sighting in self._sightings.items()}
        if rare := [
            key for key, count in counts.items() if count <= 1 and self._sightings[key].misses
        ]:
            often = {uid for (_, uid), count in counts.items() if count >= 3}
            gone += [
                (cell, uid) for cell, uid in rare if uid in often and cell not in sweep.unknown
            ]
        for key in set(gone):
            del self._sightings[key]

    def _picture(self, unclear: frozenset[Cell]) -> Picture:
        uids: dict[Cell, bytes] = {}
        shown: dict[Cell, _Sighting] = {}
        tags: dict[bytes, _Sighting] = {}
        for (cell, uid), sighting in self._sightings.items():
            if uid in tags:
                is_believed = sighting.is_steady and tags[uid].has_outlasted(sighting)
            else:
                is_believed = sighting.is_steady or sighting.is_resting or sighting.is_current
            if is_believed and not sighting.is_replaced:
                uids[cell], shown[cell] = uid, sighting
                tags.setdefault(uid, sighting)
        unsteady = [cell for cell, sighting in shown.items() if not sighting.is_steady]
        heard = [uid for _, uid in self._sightings]
        # A tag that came to two cells at once may be between them, which takes longer to see.
        disputed = {
            uid
            for (cell, uid), sighting in self._sightings.items()
            if uids.get(cell) != uid and uid in tags and sighting.is_current
            if sighting.first - tags[uid].first < RESTING_SECONDS
        }
        return Picture(
            uids,
            frozenset(
                cell for cell, each in shown.items() if each.is_glimpse or uids[cell] in disputed
            ),
            frozenset(unsteady),
            frozenset(cell for cell, sighting in shown.items() if sighting.is_doubtful),
            unclear,
            frozenset(
                cell
                for cell in unsteady
                if shown[cell].lead < 2
                or heard.count(uids[cell]) > 1
                or not self._visits.have_read_around(cell, shown[cell].first)
            ),
        )
