"""Compares a picture of the grid with the recorded round, which is the truth."""

from collections.abc import Collection
from typing import NamedTuple

from table import words
from table.play.entries import Moved
from table.play.events import Snapshot
from table.play.live import LiveRound
from table.rules.grid import Cell
from table.rules.moves import DRAW, Move, Verb
from table.rules.pieces import Card, Piece
from table.rules.round import Round


class Stray(NamedTuple):
    """A piece that is on a cell and should not be."""

    piece: Piece
    cell: Cell
    belongs: Cell | None = None  # for a piece that has been played


class Verdict(NamedTuple):
    moves: tuple[Moved, ...] = ()
    strays: tuple[Stray, ...] = ()


def out_of_place(live: LiveRound, snapshot: Snapshot) -> tuple[Stray, ...]:
    """Every piece that the recorded round does not account for. It may yet be the next move."""
    played = {placed.piece: cell for cell, placed in live.layout.items()}
    return tuple(
        Stray(piece, cell, played.get(piece))
        for cell, piece in sorted(snapshot.pieces.items())
        if played.get(piece) != cell and live.just_drawn.get(piece) != cell
    )


def judge_draw(live: LiveRound, snapshot: Snapshot, refused: Collection[Stray]) -> Moved | None:
    """A draw needs no stillness: it counts at the first clean read."""
    for stray in out_of_place(live, snapshot):
        if stray.cell == live.draw_cell and _may_count(stray, snapshot, refused):
            draw = Move(Verb.DRAW, stray.piece)
            return Moved(draw, stray.cell) if live.round.allows(draw) else None
    return None


def judge(
    live: LiveRound, snapshot: Snapshot, allowed: Collection[Move], refused: Collection[Stray]
) -> Verdict:
    """Finds the next move in a settled picture, or else what is out of place.

    `allowed` is the legal moves, or on a bot's turn the one that it chose. `refused` is what
    has lain there since an earlier turn, and so is nobody's move. A played piece that is not
    seen stops nothing.
    """
    strays = out_of_place(live, snapshot)
    readings = [
        moves
        for stray in strays
        if _may_count(stray, snapshot, refused)
        and (moves := _moves_made(live, stray.piece, stray.cell, allowed))
    ]
    return Verdict(moves=readings[0]) if len(readings) == 1 else Verdict(strays=strays)


def explain(live: LiveRound, stray: Stray, seat: int) -> str | None:
    """What one seat is told of a stray. It names no piece that is hidden from that seat."""
    piece, cell, belongs = stray
    round_ = live.round
    if belongs:
        return words.MOVE_BACK.format(piece=piece, cell=belongs)
    if piece.bit & round_.hands[seat]:
        return _explain_own(live, piece, cell) if seat == round_.seat else words.NOT_YOUR_TURN
    if seat != round_.seat:
        return words.NOT_THE_BOTS if live.player.is_bot else None
    if live.draw_cell and DRAW in round_.legal:
        return words.NOT_YOURS_DRAW.format(cell=live.draw_cell)
    return round_.refusal(DRAW) if cell == live.draw_cell else words.NOT_YOURS


def _may_count(stray: Stray, snapshot: Snapshot, refused: Collection[Stray]) -> bool:
    return snapshot.is_read_once(stray.piece) and not stray.belongs and stray not in refused


def _explain_own(live: LiveRound, piece: Piece, cell: Cell) -> str:
    round_ = live.round
    meanings = live.moves_at(piece, cell)
    if legal := [move for move in meanings if round_.allows(move)]:
        return words.WHICH_END if _is_ambiguous(legal) else words.LAY_IT_AGAIN
    if meanings:
        return round_.refusal(meanings[0])
    if any(move.piece == piece for move in round_.legal):
        return words.USE_A_LIT_CELL
    return words.FITS_NOWHERE.format(piece=piece)


def _moves_made(
    live: LiveRound, piece: Piece, cell: Cell, allowed: Collection[Move]
) -> tuple[Moved, ...]:
    """The play that a piece on a cell makes, after its draw if it comes straight from the stock."""
    draw = Move(Verb.DRAW, piece)
    before: tuple[Moved, ...] = ()
    if live.dealt.by_hand and DRAW in allowed and live.round.allows(draw):
        before, allowed = (Moved(draw),), _after(live.round, draw)
    legal = [move for move in live.moves_at(piece, cell) if move in allowed]
    return (*before, Moved(legal[0], cell)) if legal and not _is_ambiguous(legal) else ()


def _is_ambiguous(legal: list[Move]) -> bool:
    """A tile between two ends that both take it. A card just points at the newer card."""
    return len(legal) > 1 and not isinstance(legal[0].piece, Card)


def _after(round_: Round, move: Move) -> tuple[Move, ...]:
    trial = round_.copy()
    trial.play(move)
    return trial.legal
