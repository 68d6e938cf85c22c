"""What a seat's own display says during a round, and what its two buttons would do."""

from typing import NamedTuple

from table import words
from table.play.judge import Stray
from table.play.live import LiveRound
from table.play.outputs import PIECES_PER_PAGE, Errand, Page, name_of
from table.rules.moves import DRAW, PASS, Move, Verb
from table.rules.pieces import Tile
from table.rules.routes import steps_to_build
from table.rules.views import DominoBoard, SeatView, TrackBoard


class Stop(NamedTuple):
    """One place that Next steps to: the move that OK would make, and a page of the hand."""

    move: Move | None
    page: int
    next_hint: str


def stops(live: LiveRound, seat: int) -> list[Stop]:
    """First each move that a button can make, the likeliest first; then the hand's other pages."""
    view = live.seat_views[seat]
    by_button = (m for m in view.legal if not m.piece and not (m == DRAW and live.draw_cell))
    moves: list[Move | None] = [*sorted(by_button, key=steps_to_build(view))] or [None]
    pages = -(-len(view.hand) // PIECES_PER_PAGE)

    def paging(page: int) -> str:
        return words.NEXT_OF.format(number=page + 1, count=pages) if pages > 1 else ""

    first_hint = words.NEXT_WAY if len(moves) > 1 else paging(0)
    return [
        *(Stop(move, 0, first_hint) for move in moves),
        *(Stop(moves[0], page, paging(page)) for page in range(1, pages)),
    ]


def turn_page(
    live: LiveRound, seat: int, stop: Stop, errand: Errand | None, may_turn: bool
) -> Page:
    view = live.seat_views[seat]
    fitting = {move.piece for move in view.legal}
    hand = sorted(view.hand, key=lambda piece: (piece not in fitting, -piece.bit))
    shown = tuple(hand[stop.page * PIECES_PER_PAGE :][:PIECES_PER_PAGE])
    if view.legal:
        prompt, detail = _own_turn(live, view, stop.move)
    elif errand:
        prompt, detail = words.FOR_THE_BOT.format(name=name_of(live.player)), _errand(errand)
    else:
        prompt, detail = words.TURN_OF.format(name=name_of(live.player)), _standing(view)
    return Page(
        prompt,
        detail,
        pieces=shown,
        fitting=tuple(piece for piece in shown if piece in fitting),
        next_hint=words.NEXT_TURNS_CARD if may_turn else stop.next_hint,
        ok_hint=words.OK_TO[stop.move.verb] if stop.move else "",
    )


def refusal_page(stray: Stray, reason: str) -> Page:
    prompt = words.OUT_OF_PLACE if stray.belongs else words.TAKE_IT_OFF.format(cell=stray.cell)
    return Page(prompt, reason)


def _own_turn(live: LiveRound, view: SeatView, by_button: Move | None) -> tuple[str, str]:
    first, prompt = view.legal[0], words.YOUR_TURN
    if live.round.has_drawn:
        prompt = words.YOU_DREW.format(piece=live.moves[-1].move.piece)
    if first.verb is Verb.OPEN:
        return prompt, words.OPEN_WITH.format(tile=first.piece, cell=live.grid.middle)
    if first == DRAW:
        cell = live.draw_cell
        return prompt, words.DRAW_AT.format(cell=cell) if cell else words.DRAW_BY_BUTTON
    if first == PASS:
        return prompt, words.PASS_BY_BUTTON
    if by_button and by_button.verb is Verb.WALK:
        walk = words.BUILD_OR_WALK if first.piece else words.WALK_TO
        return prompt, walk.format(cell=by_button.target)
    return prompt, _where_to_lay(view)


def _where_to_lay(view: SeatView) -> str:
    match view.public.board:
        case DominoBoard(duty=Tile() as double):
            return words.PLAY_ON.format(double=double)
        case TrackBoard(crews=crews) if crews:
            return words.BUILD_BESIDE.format(cell=crews[view.seat])
    return words.LAY_ONE


def _standing(view: SeatView) -> str:
    match view.public.board:
        case DominoBoard(marked=marked) if view.seat in marked:
            return words.YOUR_TRAIN_IS_MARKED
        case TrackBoard(crews=crews) if crews:
            return words.YOUR_CREW.format(cell=crews[view.seat])
    return ""


def _errand(errand: Errand) -> str:
    if errand.piece:
        return words.PUT.format(piece=errand.piece, cell=errand.cell)
    if errand.position:
        return words.PUT_NTH.format(nth=words.ordinal(errand.position), cell=errand.cell)
    return words.DRAW_FOR_BOT_SHORT.format(cell=errand.cell)
