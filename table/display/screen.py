"""The shared screen. It is given a `Scene`, which holds public facts only."""

from pygame import FRect, Surface

from table.display import art, palette
from table.display.board import Board, frame
from table.display.canvas import Canvas
from table.display.sidebar import draw_sidebar
from table.play.outputs import Menu, Scene
from table.rules.grid import Cell, Grid

DESIGN = (1280, 720)
STAGE = FRect(44, 42, 654, 654)
SIDEBAR = FRect(730, 24, 522, 678)

# A chicken foot for the idle table: near and far numbers, place on the stage, and angle.
_EMBLEM = (
    (2, 9, 0.5, 0.855, 90),
    (9, 9, 0.5, 0.63, 0),
    (9, 5, 0.5, 0.405, 90),
    (9, 7, 0.24, 0.43, 135),
    (9, 3, 0.76, 0.43, 45),
    (5, 5, 0.5, 0.18, 0),
)


def draw_screen(surface: Surface, scene: Scene, grid: Grid) -> None:
    surface.fill(palette.NIGHT)
    canvas = Canvas(surface, DESIGN)
    if scene.menu:
        _draw_menu(canvas, scene.menu)
    elif scene.game:
        _draw_board(canvas, scene, grid)
    else:
        _draw_emblem(canvas)
    draw_sidebar(canvas, SIDEBAR, scene)


def _draw_board(canvas: Canvas, scene: Scene, grid: Grid) -> None:
    # The draw cell moves with every turn, so framing it would make the picture jump.
    lit = (cell for cell in scene.lights if cell != scene.draw_cell)
    shown = (
        frame(grid, (*scene.layout, *scene.hub, *lit)) if scene.view else (Cell(0, 0), max(grid))
    )
    board = Board(canvas, STAGE, *shown)
    board.draw_cells(scene.lights, label_size=22)
    board.draw_lines(scene)
    board.draw_labels(scene)
    for cell, placed in scene.layout.items():
        board.draw_piece(cell, placed)
    board.draw_tokens(scene)


def _draw_menu(canvas: Canvas, menu: Menu) -> None:
    height = min(120, STAGE.height / len(menu.choices))
    top = STAGE.centery - height * len(menu.choices) / 2
    for index, (label, note) in enumerate(menu.choices):
        row = FRect(STAGE.left - 14, top + index * height - 6, STAGE.width + 14, height - 8)
        is_selected = index == menu.selected
        canvas.box(row, palette.GOLD if is_selected else palette.PANEL, 14)
        ink, faint = (palette.INK,) * 2 if is_selected else (palette.PAPER, palette.MUTED)
        left, fit = row.left + 24, row.width - 48
        canvas.text(label, (left, row.centery - 15 * bool(note)), 34, ink, bold=True)
        if note:
            canvas.text(note, (left, row.centery + 20), 23, faint, fit=fit)


def _draw_emblem(canvas: Canvas) -> None:
    canvas.box(STAGE.move(-6, -9), palette.FELT, 28)
    length = canvas.pixels(STAGE.width * 0.285)
    for near, far, across, down, angle in _EMBLEM:
        at = STAGE.left - 6 + across * STAGE.width, STAGE.top - 32 + down * STAGE.height
        canvas.stamp(art.tile(near, far, length, angle), at)
