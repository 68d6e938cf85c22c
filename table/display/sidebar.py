"""The right of the shared screen: what is happening, and how each seat stands."""

from pygame import FRect

from table import words
from table.display import art, palette
from table.display.board import flag, token
from table.display.canvas import Canvas
from table.display.hands import arrange
from table.play.outputs import Scene, name_of
from table.rules.views import DominoBoard, Outcome, PublicView, TrackBoard

ROWS_HEIGHT = 344
TALLEST_ROW = 70


def draw_sidebar(canvas: Canvas, area: FRect, scene: Scene) -> None:
    title = words.TITLES[scene.game] if scene.game else words.TABLE
    canvas.text(title, (area.left, area.top + 16), 30, palette.GOLD, bold=True)
    at = area.left, area.top + 66
    canvas.text(scene.headline, at, 54, palette.PAPER, bold=True, fit=area.width)
    below = area.move(0, 106)
    below.top += canvas.paragraph(scene.detail, below, 29, palette.PAPER) + 8
    for note in scene.notes:
        below.top += canvas.paragraph(note, below, 23, palette.MUTED) + 4
    view = scene.view
    rows = len(scene.players) + bool(view and not view.outcome)
    height = min(TALLEST_ROW, ROWS_HEIGHT / max(rows, 1))
    row = FRect(area.left, area.bottom - rows * height, area.width, height - 5)
    for seat in range(len(scene.players)):
        _draw_seat(canvas, row.move(0, seat * height), scene, seat)
    if view and not view.outcome:
        _draw_stock(canvas, row.move(0, (rows - 1) * height), scene, view)


def _draw_seat(canvas: Canvas, row: FRect, scene: Scene, seat: int) -> None:
    player, view = scene.players[seat], scene.view
    stands_out = view and (seat in view.outcome.winners if view.outcome else seat == view.seat)
    canvas.box(row, palette.RAISED if stands_out else palette.PANEL, 10)
    if stands_out:
        canvas.box(row, palette.GOLD, 10, 2.5)
    size = min(29, row.height * 0.68)
    token(canvas, (row.left + 28, row.centery), size * 0.56, player.console)
    canvas.text(name_of(player), (row.left + 54, row.centery), size, palette.PAPER, bold=True)
    if view is None:
        return
    are_cards = isinstance(view.board, TrackBoard)
    middle = FRect(row.left + 152, row.top + 3, row.width - 272, row.height - 6)
    if view.outcome:
        total = _draw_result(canvas, middle, view.outcome, seat, are_cards)
    else:
        total = words.held(view.counts[seat], cards=are_cards)
        _draw_standing(canvas, middle, view, seat, size)
    at = row.right - 14, row.centery
    canvas.text(total, at, size, palette.PAPER, anchor="midright", fit=102)


def _draw_result(canvas: Canvas, area: FRect, outcome: Outcome, seat: int, are_cards: bool) -> str:
    hand, width = outcome.hands[seat], art.CARD_WIDTH if are_cards else art.TILE_WIDTH
    slots = arrange(area, len(hand), width + 0.06, most_lines=2, leading=1)
    for piece, slot in zip(hand, slots, strict=True):
        canvas.stamp(art.upright(piece, canvas.pixels(slot.height)), slot.center)
    return words.amount(outcome.left[seat], cards=are_cards)


def _draw_standing(canvas: Canvas, area: FRect, view: PublicView, seat: int, size: float) -> None:
    match view.board:
        case DominoBoard(marked=marked) if seat in marked:
            flag(canvas, (area.left + 26, area.centery), size * 0.6)
            canvas.text(words.MARKED, (area.left + 52, area.centery), size * 0.9, palette.GOLD)
        case TrackBoard(crews=crews) if crews:
            crew = words.CREW_ON.format(cell=crews[seat])
            canvas.text(crew, (area.left + 12, area.centery), size * 0.9, palette.MUTED)


def _draw_stock(canvas: Canvas, row: FRect, scene: Scene, view: PublicView) -> None:
    are_cards, size = isinstance(view.board, TrackBoard), min(29, row.height * 0.68)
    name = words.PILE if are_cards else words.BONEYARD
    if scene.draw_cell:
        name = words.STOCK_DRAW_AT.format(stock=name, cell=scene.draw_cell)
    canvas.text(name, (row.left + 12, row.centery), size, palette.MUTED)
    count = words.held(view.stock, cards=are_cards)
    canvas.text(count, (row.right - 14, row.centery), size, palette.MUTED, anchor="midright")
