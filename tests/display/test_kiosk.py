from contextlib import closing
from random import Random

import pygame
import pytest

from table.loop.monitor import Monitor
from tests.bench._kiosk import Party, open_kiosk
from tests.bench.host import PAUSE_SECONDS, TimedScreen


@pytest.mark.long
def test_the_kiosk_draws_every_tile_that_is_laid_and_nothing_while_guests_think(monkeypatch):
    for driver in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER"):
        monkeypatch.setenv(driver, "dummy")
    with open_kiosk(TimedScreen) as kiosk:
        Party(kiosk, Random(1), PAUSE_SECONDS).visit("block", 2)
    counts = [count for count, _ in kiosk.screen.laying]
    assert len(counts) > 3
    assert counts == [*range(1, len(kiosk.wires.pieces) + 1)]
    assert kiosk.screen.moving
    assert not kiosk.screen.idle


def test_the_whole_picture_comes_back_after_the_screen_changes_size(table):
    table.start("draw", ["9-9 9-4", "9-5 5-3"])
    with closing(Monitor(table.virtual.loop)) as monitor:
        monitor.step()
        surface = pygame.display.get_surface()
        before = pygame.image.tobytes(surface, "RGB")
        surface.fill("black")
        pygame.event.post(pygame.Event(pygame.WINDOWSIZECHANGED))
        monitor.step()
        is_back = pygame.image.tobytes(surface, "RGB") == before
    assert is_back
