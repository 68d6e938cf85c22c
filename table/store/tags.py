"""The tag registry: which piece each enrolled UID is stuck to."""

from collections.abc import Mapping
from pathlib import Path

from table.rules.errors import RulesError
from table.rules.notation import parse_piece
from table.rules.pieces import Piece
from table.store.database import StoreError, blaming, connect

FILE_NAME = "tags.sqlite3"
VERSION = 1
SCHEMA = "CREATE TABLE tags (uid BLOB PRIMARY KEY, piece TEXT NOT NULL);"


class TagRegistry:
    """A file of its own, so that a damaged log never costs the enrolment."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE_NAME
        self._database = connect(self._path, SCHEMA, VERSION)
        try:
            with blaming(self._path):
                rows = self._database.execute("SELECT uid, piece FROM tags").fetchall()
            self._pieces: dict[bytes, Piece] = {uid: parse_piece(name) for uid, name in rows}
        except RulesError as error:
            self.close()
            raise StoreError(f"{self._path} is damaged: {error}") from error

    def piece(self, uid: bytes) -> Piece | None:
        return self._pieces.get(uid)

    def enroll(self, tags: Mapping[bytes, Piece]) -> None:
        """Adds all of the tags or, if one is already another piece, none."""
        for uid, piece in tags.items():
            if (known := self._pieces.get(uid, piece)) != piece:
                raise StoreError(f"Tag {uid.hex(':')} is already {known}; it cannot be {piece}.")
        rows = [(uid, str(piece)) for uid, piece in tags.items() if uid not in self._pieces]
        with blaming(self._path), self._database:
            self._database.executemany("INSERT INTO tags VALUES (?, ?)", rows)
        self._pieces |= tags

    def close(self) -> None:
        self._database.close()
