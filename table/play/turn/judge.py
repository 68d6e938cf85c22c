"""Compares a picture of the grid with the recorded round, which is the truth."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from math import dist
from typing import NamedTuple

from table.layout.placed import Offer
from table.model.entries import Moved, Stray
from table.model.events import Snapshot
from table.model.scenes import Fix
from table.play.live import LiveRound
from table.rules.grid import Cell
from table.rules.moves import DRAW, Move, Verb
from table.rules.pieces import Piece
from table.rules.round import Round

# For each stray, the ends that its cell was lit for as it landed. The plan may have moved on.
WasLit = Mapping[Stray, Sequence[Offer]]


class Differences(NamedTuple):
    """How the grid departs from the round."""

    strays: tuple[Stray, ...]
    fixes: tuple[Fix, ...]  # played pieces that are not where they were laid


def without_ghosts(live: LiveRound, seen: Snapshot) -> Snapshot:
    """Leaves out a piece that is read next to where it last lay, until it is steady there.

    An empty cell can read its neighbour's tag, and that tag's own reader may be deaf.
    """
    noticed, ghosts = live.logged.noticed, set()
    for cell in seen.unsteady:
        piece = seen.pieces[cell]
        places = {live.cell_of.get(piece), live.just_drawn.get(piece)}
        places |= {s.cell for s in (*noticed.refused, *noticed.left) if s.piece == piece}
        places |= {each.lies_on for each in noticed.excused if each.piece == piece}
        if cell not in places and any(at and dist(at, cell) == 1 for at in places):
            ghosts.add(cell)
    pieces = {cell: piece for cell, piece in seen.pieces.items() if cell not in ghosts}
    return replace(seen, pieces=pieces) if ghosts else seen


def compare(live: LiveRound, seen: Snapshot) -> Differences:
    """Finds the strays and the fixes.

    A played piece that is read in its own cell may be read in any other as well.
    """
    strays = []
    found: dict[Piece, Cell] = {}
    for cell, piece in seen.pieces.items():
        home = live.cell_of.get(piece)
        own_set = live.dealt.tag_set or seen.sets.get(home or cell)
        if not piece.bit & live.round.in_use or own_set not in (None, seen.sets.get(cell)):
            strays.append(Stray(piece, cell, is_alien=True))
        elif home:
            found[piece] = home if found.get(piece) == home else cell
        elif live.just_drawn.get(piece) != cell:
            strays.append(Stray(piece, cell))
    fixes = (
        Fix(piece, found.get(piece), home)
        for piece, home in live.cell_of.items()
        if found.get(piece) != home and home not in seen.dead
        if piece in found or home not in seen.crowded
    )
    return Differences(tuple(sorted(strays, key=lambda stray: stray.cell)), tuple(fixes))


def lying_about(live: LiveRound, places: Mapping[Piece, Cell]) -> set[Stray]:
    """Of pieces that were last read on these cells, those that could be mistaken for a move."""
    loose = live.round.in_use & ~live.round.laid
    return {Stray(piece, cell) for piece, cell in places.items() if piece.bit & loose}


def find_draw(live: LiveRound, strays: Iterable[Stray]) -> Moved | None:
    for piece, cell, _ in strays:
        draw = Move(Verb.DRAW, piece)
        if cell == live.draw_cell and live.round.allows(draw):
            return Moved(draw, cell)
    return None


def find_play(live: LiveRound, strays: WasLit, allowed: Collection[Move]) -> tuple[Moved, ...]:
    """The one play that the strays can mean, after its draw if it came straight from the stock.

    A piece that is read in two cells counts on the lit one, if only one of them is lit.
    """
    readings = [moves for s in strays if (moves := _moves_made(live, s, strays[s], allowed))]
    if len(readings) > 1 and len({moves[-1].move.piece for moves in readings}) == 1:
        readings = [moves for moves in readings if moves[-1].cell in live.lit_cells]
    return readings[0] if len(readings) == 1 else ()


def _moves_made(
    live: LiveRound, stray: Stray, was_lit: Sequence[Offer], allowed: Collection[Move]
) -> tuple[Moved, ...]:
    piece, cell, _ = stray
    draw = Move(Verb.DRAW, piece)
    before: tuple[Moved, ...] = ()
    if live.dealt.by_hand and DRAW in allowed and live.round.allows(draw):
        if not was_lit and _may_have_missed_the_draw_cell(live, cell):
            return ()
        before, allowed = (Moved(draw),), _after(live.round, draw)
    meant = [move for offer in was_lit if (move := offer.move(piece)) in allowed]
    legal = meant or [move for move in live.plan.moves_at(piece, cell) if move in allowed]
    return (*before, Moved(legal[0], cell)) if legal and not live.plan.is_ambiguous(legal) else ()


def _may_have_missed_the_draw_cell(live: LiveRound, cell: Cell) -> bool:
    """Whether the cell is unlit and beside it, so that a piece there may be meant as a draw."""
    beside = live.grid.neighbours(cell, diagonals=True)
    return live.draw_cell in beside and cell not in live.lit_cells


def _after(round_: Round, move: Move) -> tuple[Move, ...]:
    trial = round_.copy()
    trial.play(move)
    return trial.legal
