"""Opens the window and runs the virtual table in it."""

import os
from collections.abc import Callable
from pathlib import Path

import pygame
from pygame import Surface

from table import words
from table.play.events import Button
from table.virtual.window import plan
from table.virtual.window.picture import Picture
from table.virtual.window.user import User

FRAMES_PER_SECOND = 60
SMALLEST = (800, 450)
SHARE_OF_DESKTOP = 0.9
KEYS = {
    pygame.K_RETURN: Button.OK,
    pygame.K_KP_ENTER: Button.OK,
    pygame.K_SPACE: Button.NEXT,
    pygame.K_TAB: Button.NEXT,
}


def has_display() -> bool:
    """With no display SDL falls back on a driver that shows nothing, unless asked for one."""
    try:
        pygame.display.init()
    except pygame.error:
        return False
    is_unseen = pygame.display.get_driver() in ("offscreen", "dummy", "evdev")
    return not is_unseen or bool(os.environ.get("SDL_VIDEODRIVER"))


def save_screenshot(user: User, path: Path) -> None:
    surface = Surface(pygame.Vector2(plan.DESIGN) * 1.5)
    Picture(surface, user).draw()
    with path.open("wb") as file:
        pygame.image.save(surface, file, "png")


class Window:
    def __init__(self, user: User) -> None:
        self._user = user
        self._window = pygame.Window(words.TABLE, _first_size(), resizable=True)
        self._window.minimum_size = SMALLEST
        self._picture = Picture(self.surface, user)
        self._drawn: object = None
        self.is_open = True

    @property
    def surface(self) -> Surface:
        return self._window.get_surface()

    def run(self, is_done: Callable[[], bool] = lambda: False) -> None:
        pace = pygame.Clock()
        while self.is_open and not is_done():
            self.step()
            pace.tick(FRAMES_PER_SECOND)

    def step(self) -> None:
        for event in pygame.event.get():
            self._take(event)
        table = self._user.table
        table.step()
        state = (
            table.loop.scene,
            table.top.pieces,
            table.top.lights,
            [o.writes for o in table.oleds],
        )
        if state != self._drawn:
            self._drawn = state
            if self.surface.size != self._picture.size:
                self._picture = Picture(self.surface, self._user)
            self._picture.draw()
            self._window.flip()

    def close(self) -> None:
        self._window.destroy()

    def _take(self, event: pygame.Event) -> None:
        if event.type != pygame.MOUSEMOTION or self._user.carried:
            self._drawn = None
        is_escape = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if is_escape or event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.is_open = False
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._take_mouse(event)
        elif event.type == pygame.KEYDOWN and event.key in KEYS and not self._user.is_watching:
            self._user.push(self._user.console, KEYS[event.key])
        elif event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._user.let_go_of_buttons()

    def _take_mouse(self, event: pygame.Event) -> None:
        user = self._user
        user.pointer = self._picture.canvas.to_design(event.pos)
        if event.type == pygame.MOUSEMOTION or event.button != pygame.BUTTON_LEFT:
            return
        cell = self._picture.board.cell_at(user.pointer)
        if user.is_watching:
            user.change_seat()
        elif event.type == pygame.MOUSEBUTTONDOWN:
            user.mouse_down(cell)
        else:
            user.mouse_up(cell)


def _first_size() -> tuple[int, int]:
    """The design's own size where that fits, since the small displays are then pixel for pixel."""
    desktop = pygame.display.get_desktop_sizes()[0]
    room = min(have / want for have, want in zip(desktop, plan.DESIGN, strict=True))
    scale = room * SHARE_OF_DESKTOP
    if 1 <= scale < 1.3:
        scale = 1
    return round(plan.DESIGN[0] * scale), round(plan.DESIGN[1] * scale)
