"""The log of every round. Rows are only ever added."""

from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path

from table.play.entries import Abandoned, Dealt, Entry, Finished, Story, tell
from table.rules.games import start
from table.store.codec import KINDS, decode, encode
from table.store.database import StoreError, blaming, connect

FILE_NAME = "log.sqlite3"
VERSION = 1
# Order comes from `id` alone: a Pi's date can jump.
SCHEMA = """
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    round INTEGER NOT NULL,
    at TEXT NOT NULL,
    kind TEXT NOT NULL,
    details TEXT NOT NULL
);
CREATE INDEX entries_by_round ON entries (round);
"""


class Log:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._database = connect(self._path, SCHEMA, VERSION)

    def append(self, entries: Sequence[Entry]) -> None:
        """Commits all of the entries or none. A deal begins the next round."""
        at = datetime.now(UTC).isoformat(timespec="milliseconds")
        with blaming(self._path), self._database:
            number, _ = self._last()
            for entry in entries:
                number += isinstance(entry, Dealt)
                self._database.execute(
                    "INSERT INTO entries (round, at, kind, details) VALUES (?, ?, ?, ?)",
                    (number, at, *encode(entry)),
                )

    def unfinished(self) -> Story | None:
        """The round that was being played when the table stopped."""
        with blaming(self._path):
            number, kind = self._last()
            is_over = not number or kind in (KINDS[Finished], KINDS[Abandoned])
            return None if is_over else self.story(number)

    def finished(self) -> list[int]:
        """The numbers of the finished rounds, oldest first."""
        query = "SELECT round FROM entries WHERE kind = ? ORDER BY id"
        with blaming(self._path):
            return [number for (number,) in self._database.execute(query, (KINDS[Finished],))]

    def story(self, number: int) -> Story:
        """Replayed as it is read, so that damage is found here and not in the middle of play."""
        query = "SELECT kind, details FROM entries WHERE round = ? ORDER BY id"
        with blaming(self._path):
            rows = self._database.execute(query, (number,)).fetchall()
        try:
            story = tell(decode(*row) for row in rows)
            round_ = start(story.dealt.deal)
            for moved in story.moves:
                round_.play(moved.move)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise StoreError(f"Round {number} in {self._path} is damaged: {error}") from error
        return story

    def close(self) -> None:
        self._database.close()

    def _last(self) -> tuple[int, str]:
        query = "SELECT round, kind FROM entries ORDER BY id DESC LIMIT 1"
        return self._database.execute(query).fetchone() or (0, "")
