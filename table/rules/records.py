"""A round as plain data: the form that `table referee` reads and `table export` writes."""

import json
import re
from collections.abc import Iterable
from typing import Any

from table.rules.errors import NotationError
from table.rules.games import GAMES
from table.rules.grid import COLUMN_LETTERS, FULL_GRID, Grid
from table.rules.moves import Move
from table.rules.notation import parse_piece
from table.rules.pieces import Card
from table.rules.round import Deal

FORMAT = 1
_KEYS = ("game", "hands", "moves", "starter", "first", "grid", "options", "format")
_IGNORED_KEYS = ("name", "expect")


def write_record(deal: Deal, moves: Iterable[Move] = ()) -> dict[str, Any]:
    record: dict[str, Any] = {
        "format": FORMAT,
        "game": deal.game,
        "hands": [list(map(str, hand)) for hand in deal.hands],
        "first": deal.first + 1,
    }
    if deal.starter:
        record |= {"starter": str(deal.starter), "grid": list(deal.grid)}
    return record | {"moves": list(map(str, moves))}


def read_record(record: object) -> tuple[Deal, list[str]]:
    """The deal, and the moves still unread so that a bad one can be reported in its place."""
    if not isinstance(record, dict):
        raise NotationError('A round is one JSON object on a line, such as {"game": "block", ...}.')
    fields = {key: value for key, value in record.items() if value is not None}
    _check_keys(fields)
    moves = fields.get("moves", [])
    if not isinstance(moves, list):
        raise NotationError('"moves" must be a list, such as ["open 7-7", "pass"].')
    first = _whole_number(fields.get("first", 1))
    if first is None:
        raise NotationError('"first" must be a seat number, such as 1.')
    deal = Deal(
        game=_read_game(fields.get("game")),
        hands=tuple(tuple(map(parse_piece, hand)) for hand in _read_hands(fields.get("hands"))),
        starter=_read_starter(fields["starter"]) if "starter" in fields else None,
        first=first - 1,
        grid=_read_grid(fields["grid"]) if "grid" in fields else FULL_GRID,
    )
    return deal, [move if isinstance(move, str) else json.dumps(move) for move in moves]


def _whole_number(value: object) -> int | None:
    """Spreadsheets and other programs also write 1 as 1.0 or "1"."""
    found = re.fullmatch(r"([0-9]{1,6})(\.0*)?", str(value).strip())
    return int(found[1]) if found else None


def _quoted(value: object) -> str:
    return f"{json.dumps(value, ensure_ascii=False):.60}"


def _check_keys(fields: dict[str, Any]) -> None:
    # The format comes first: a later one may bring keys that this one does not know.
    if _whole_number(version := fields.get("format", FORMAT)) != FORMAT:
        raise NotationError(
            f'This round has "format" {_quoted(version)}; this table reads {FORMAT}.'
        )
    for key in fields:
        if key not in _KEYS + _IGNORED_KEYS:
            raise NotationError(
                f"A round has no key {_quoted(key)}. The keys are {', '.join(_KEYS)}."
            )
    options = fields.get("options", {})
    if not isinstance(options, dict):
        raise NotationError('"options" must be an object of house rules, such as {}.')
    if options:
        raise NotationError(f"This table knows no house rule {_quoted(next(iter(options)))}.")


def _read_game(value: object) -> str:
    name = "-".join(value.lower().split()) if isinstance(value, str) else None
    if name is None or name not in GAMES:
        problem = "is missing" if value is None else f"is {_quoted(value)}"
        raise NotationError(f'"game" {problem}. Choose from {", ".join(GAMES)}.')
    return name


def _read_hands(value: object) -> list[list[str]]:
    if isinstance(value, list) and all(
        isinstance(hand, list) and all(isinstance(name, str) for name in hand) for hand in value
    ):
        return value
    raise NotationError('"hands" must list each seat\'s pieces, such as [["7-7", "7-2"], ["5-5"]].')


def _read_starter(value: object) -> Card:
    if isinstance(value, str) and isinstance(card := parse_piece(value), Card):
        return card
    raise NotationError('"starter" must be a card, such as "2GA".')


def _read_grid(value: object) -> Grid:
    most = len(COLUMN_LETTERS)
    if isinstance(value, list) and len(value) == 2:
        columns, rows = map(_whole_number, value)
        if columns and rows and max(columns, rows) <= most:
            return Grid(columns, rows)
    raise NotationError(f'"grid" must be columns and rows, each 1 to {most}, such as [12, 12].')
