"""Log entries as rows: a kind, and its details as JSON in the referee's notation."""

import json
from typing import Any

from table.play.entries import Abandoned, Dealt, Entry, Finished, Moved, Player, TakenBack
from table.rules.notation import parse_cell, parse_move
from table.rules.records import read_record, write_record

KINDS: dict[type[Entry], str] = {
    Dealt: "dealt",
    Moved: "moved",
    TakenBack: "taken back",
    Finished: "finished",
    Abandoned: "abandoned",
}


def encode(entry: Entry) -> tuple[str, str]:
    details: dict[str, Any] = {}
    if isinstance(entry, Dealt):
        details = {
            "deal": write_record(entry.deal) | {"grid": list(entry.deal.grid)},
            "players": [{"seat": p.console + 1, "bot": p.is_bot} for p in entry.players],
            "by_hand": entry.by_hand,
        }
    elif isinstance(entry, Moved):
        details = {"move": str(entry.move)} | ({"cell": str(entry.cell)} if entry.cell else {})
    return KINDS[type(entry)], json.dumps(details)


def decode(kind: str, text: str) -> Entry:
    details = json.loads(text)
    if kind == KINDS[Dealt]:
        players = tuple(Player(p["seat"] - 1, p["bot"]) for p in details["players"])
        return Dealt(read_record(details["deal"])[0], players, details["by_hand"])
    if kind == KINDS[Moved]:
        cell = parse_cell(details["cell"]) if "cell" in details else None
        return Moved(parse_move(details["move"]), cell)
    for bare in (TakenBack, Finished, Abandoned):
        if kind == KINDS[bare]:
            return bare()
    raise ValueError(f'unknown entry "{kind}"')
