"""What everyone is shown during a round: the screen's words and the grid's lights."""

from collections.abc import Sequence

from table import words
from table.play import lights
from table.play.dealing import deal_notes
from table.play.events import Snapshot
from table.play.judge import Stray
from table.play.lights import Light
from table.play.live import LiveRound
from table.play.outputs import Errand, Scene, name_of
from table.rules.grid import Cell
from table.rules.moves import Train, Verb
from table.rules.views import DominoBoard, TrackBoard


def turn_scene(
    live: LiveRound, seen: Snapshot, strays: Sequence[Stray], errand: Errand | None
) -> Scene:
    view = live.view
    lit = _ends(live)
    labels = {offer.cell: str(offer.end.number) for offer in live.offers}
    if live.draw_cell:
        lit[live.draw_cell], labels[live.draw_cell] = lights.DRAW, words.DRAW_LABEL
    if errand and errand.cell:
        lit[errand.cell] = lit[errand.cell]._replace(pulses=True)
    lit |= {cell: lights.SEEN for cell in lit if cell in seen.pieces}
    lit = _crews(live) | lit | {stray.cell: lights.WRONG for stray in strays}
    lit |= {stray.belongs: lights.ASKED for stray in strays if stray.belongs}
    is_early = len(view.history) < len(view.counts)
    return Scene(
        view.game,
        words.TURN_OF.format(name=name_of(live.player)),
        _detail(live, strays, errand),
        notes=(*_last_move(live), *(deal_notes(view.game, len(view.counts)) if is_early else ())),
        players=live.dealt.players,
        view=view,
        layout=dict(live.layout),
        hub=live.hub,
        offers=live.offers,
        draw_cell=live.draw_cell,
        lights=lit,
        labels=labels,
        errand=errand,
    )


def _ends(live: LiveRound) -> dict[Cell, Light]:
    """Every open end is lit, never only those that this seat's hand can use."""
    board = live.view.board
    if isinstance(board, TrackBoard):
        return dict.fromkeys(board.playable, lights.PLAYABLE)
    if not live.layout:
        return {live.grid.middle: lights.PLAYABLE}
    marked = [Train(seat) for seat in board.marked]
    lit = {}
    for end, cell, _ in live.offers:
        usable = lights.MARKED if end.target in marked else lights.PLAYABLE
        lit[cell] = usable if end in board.playable else lights.WAITING
    return lit


def _crews(live: LiveRound) -> dict[Cell, Light]:
    board, seat = live.view.board, live.view.seat
    if not isinstance(board, TrackBoard) or not board.crews:
        return {}
    colours = [lights.SEATS[player.console] for player in live.dealt.players]
    mover = {board.crews[seat]: colours[seat]._replace(pulses=True)}
    return dict(zip(board.crews, colours, strict=True)) | mover


def _detail(live: LiveRound, strays: Sequence[Stray], errand: Errand | None) -> str:
    if strays:
        piece, cell, belongs = strays[0]
        if belongs:
            return words.MOVE_BACK.format(piece=piece, cell=belongs)
        return words.DOES_NOT_GO_THERE.format(cell=cell)
    if errand:
        return _errand(errand, name_of(live.player))
    return _rule(live)


def _errand(errand: Errand, name: str) -> str:
    if errand.piece:
        return words.PUT_FOR.format(piece=errand.piece, cell=errand.cell, name=name)
    if errand.position:
        nth = words.ordinal(errand.position)
        return words.TURN_OVER.format(name=name, nth=nth, cell=errand.cell)
    return words.DRAW_FOR_BOT.format(name=name, cell=errand.cell)


def _rule(live: LiveRound) -> str:
    board = live.view.board
    if isinstance(board, DominoBoard) and board.duty:
        return words.duty(board.duty, len(board.playable), is_cover=bool(live.hub))
    if not live.layout:
        return words.HUNT_RULE if live.moves else words.OPENING_RULE.format(cell=live.grid.middle)
    if live.player.is_bot:
        return words.BOT_IS_THINKING
    if isinstance(board, TrackBoard):
        return words.TRACKS_RULE if board.crews else words.KIDS_RULE
    return words.DOMINO_RULE


def _last_move(live: LiveRound) -> tuple[str, ...]:
    if not live.view.history:
        return ()
    seat, move = live.view.history[-1]
    cell = move.target if move.verb is Verb.WALK else live.moves[-1].cell
    name = name_of(live.dealt.players[seat])
    return (words.DID[move.verb].format(name=name, piece=move.piece, cell=cell),)
