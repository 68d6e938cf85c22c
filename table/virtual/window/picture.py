"""Draws the window. Lights and seat displays are shown as the emulated parts received them."""

from functools import lru_cache

import pygame
from pygame import FRect, Surface

from table.devices.wiring import GRID
from table.display import art, palette
from table.display.board import Board, token
from table.display.canvas import Canvas
from table.display.screen import draw_screen
from table.layout.placed import Placed
from table.play.outputs import Scene
from table.rules.games import GAMES
from table.rules.grid import Cell
from table.rules.pieces import Card
from table.virtual.ssd1306 import Ssd1306
from table.virtual.window import advice, plan
from table.virtual.window.user import User

GLASS = (4, 6, 10)
GLOW = (205, 235, 255)


class Picture:
    def __init__(self, surface: Surface, user: User) -> None:
        self.size = surface.size
        self.canvas = Canvas(surface, plan.DESIGN)
        self.board = Board(self.canvas, plan.GRID, Cell(0, 0), GRID.columns)
        self._user = user
        self._table = user.table
        self._screen = Surface(tuple(map(self.canvas.pixels, plan.SCREEN.size)))
        self._on_screen: Scene | None = None

    def draw(self) -> None:
        canvas, scene = self.canvas, self._table.loop.scene
        canvas.surface.fill(palette.mix(palette.NIGHT, GLASS, 0.5))
        canvas.box(plan.TABLE, palette.WOOD, 28)
        self._draw_grid(scene)
        for console, parts in enumerate(plan.CONSOLES):
            self._draw_small_console(console, parts)
        self._draw_own_console()
        self._draw_screen(scene)
        self._draw_tray(scene)
        next_step, always = advice.advise(self._user)
        canvas.paragraph(next_step, plan.HELP, 18, palette.GOLD)
        canvas.text(always, (plan.HELP.left, plan.HELP.bottom - 16), 15, palette.MUTED)
        self._draw_carried()

    def _draw_grid(self, scene: Scene) -> None:
        self.board.draw_cells(self._table.top.lights, label_size=13)
        self.board.draw_lines(scene)
        self.board.draw_labels(scene)
        for cell, piece in self._table.top.pieces.items():
            placed = scene.layout.get(cell)
            if placed and placed.piece == piece:
                self.board.draw_piece(cell, placed)
            elif self._user.sees_face(piece):
                self.board.draw_piece(cell, Placed(piece))
            else:
                self.board.draw_back(cell, is_card=isinstance(piece, Card))
        self.board.draw_tokens(scene)

    def _draw_small_console(self, console: int, parts: plan.Console) -> None:
        if console == self._user.console:
            self.canvas.box(parts.body.inflate(6, 6), palette.GOLD, 11)
        self._draw_console(console, parts, 14)
        middle = parts.body.centerx, parts.body.bottom - 15
        token(self.canvas, middle, 9, console)

    def _draw_own_console(self) -> None:
        canvas, console = self.canvas, self._user.console
        self._draw_console(console, plan.OWN, 24)
        title = advice.YOUR_SEAT.format(number=console + 1)
        canvas.text(title, (plan.OWN.oled.right + 14, plan.OWN.body.top + 28), 21, palette.PAPER)
        for button, area in plan.OWN.buttons.items():
            at = area.centerx, area.bottom + 16
            canvas.text(advice.KEYS[button.value], at, 14, palette.MUTED, anchor="center")

    def _draw_console(self, console: int, parts: plan.Console, label_size: float) -> None:
        canvas = self.canvas
        canvas.box(parts.body, palette.PANEL, 8)
        if self._user.sees_display(console):
            oled = self._table.oleds[console]
            size = canvas.pixels(parts.oled.width), canvas.pixels(parts.oled.height)
            canvas.box(parts.oled.inflate(4, 4), GLASS, 3)
            canvas.stamp(_glass(oled, oled.writes, size), parts.oled.center)
        else:
            canvas.text(advice.HOODED, parts.oled.center, 14, palette.MUTED, anchor="center")
        for button, area in parts.buttons.items():
            is_down = (console, button) in self._user.pushed
            canvas.box(area, palette.GOLD if is_down else palette.RAISED, area.height * 0.25)
            label, ink = advice.BUTTONS[button.value], palette.INK if is_down else palette.PAPER
            canvas.text(label, area.center, label_size, ink, bold=True, anchor="center")

    def _draw_screen(self, scene: Scene) -> None:
        if scene != self._on_screen:
            self._on_screen = scene
            # Drawn large and reduced, since hinted text spaces badly at this size.
            large = Surface((self._screen.width * 2, self._screen.height * 2))
            draw_screen(large, scene, GRID)
            pygame.transform.smoothscale(large, self._screen.size, self._screen)
        self.canvas.box(plan.SCREEN.inflate(4, 4), palette.RAISED, 3)
        self.canvas.stamp(self._screen, plan.SCREEN.center)

    def _draw_tray(self, scene: Scene) -> None:
        canvas, user = self.canvas, self._user
        canvas.box(plan.TRAY, palette.PANEL, 8)
        canvas.text(advice.YOUR_PIECES, (plan.HAND.left + 4, plan.TRAY.top + 16), 16, palette.MUTED)
        live = self._table.loop.table.live
        is_own_turn = live and live.player.console == user.console and scene.view
        fitting = {move.piece for move in live.round.legal} if live and is_own_turn else set()
        for piece, slot in user.tray:
            if piece in fitting:
                canvas.box(FRect(slot).inflate(-1, 7), palette.GOLD, slot.height * 0.11)
            canvas.stamp(art.upright(piece, canvas.pixels(slot.height)), slot.center)
        if scene.game and user.attendant.pile:
            back = art.back(canvas.pixels(76), GAMES[scene.game].has_starter)
            for lift in (3, 0, -3):
                canvas.stamp(back, (plan.PILE.centerx + lift, plan.PILE.centery + lift))
            at = plan.PILE.centerx, plan.TRAY.top + 16
            canvas.text(advice.PILE, at, 16, palette.MUTED, anchor="center")
        if user.may_deal:
            canvas.box(plan.DEAL_BUTTON, palette.GOLD, 14)
            at = plan.DEAL_BUTTON.center
            canvas.text(advice.DEAL_FOR_ME, at, 24, palette.INK, bold=True, anchor="center")

    def _draw_carried(self) -> None:
        user, length = self._user, self.canvas.pixels(self.board.pitch * 1.4)
        if user.carried:
            piece = user.carried.piece
            face_down = art.back(length, isinstance(piece, Card))
            sprite = art.upright(piece, length) if user.sees_face(piece) else face_down
            self.canvas.stamp(sprite, user.pointer)


@lru_cache(maxsize=32)
def _glass(oled: Ssd1306, _writes: int, size: tuple[int, int]) -> Surface:
    picture = oled.picture()
    lit = pygame.image.frombytes(picture.convert("RGB").tobytes(), picture.size, "RGB")
    lit.fill(GLOW, special_flags=pygame.BLEND_MULT)
    lit.fill(GLASS, special_flags=pygame.BLEND_MAX)
    # Whole pixels first, so that smoothing blurs only their edges.
    enlarged = pygame.transform.scale_by(lit, -(-size[0] // lit.width))
    return pygame.transform.smoothscale(enlarged, size)
