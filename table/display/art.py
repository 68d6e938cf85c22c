"""Pictures of the pieces. `length` is the long side, in pixels."""

from functools import lru_cache

import pygame
from pygame import FRect, Surface, Vector2

from table.display import palette
from table.display.canvas import font, oversized, shrink
from table.display.palette import Colour
from table.rules.pieces import Card, Piece, Tile

TILE_WIDTH = 0.5
CARD_WIDTH = 0.7

# The places of the pips in a half, numbered as on a telephone, for a tile lying on its side.
_PIPS = ("", "5", "37", "357", "1379", "13579", "123789", "1235789", "12346789", "123456789")

Outline = tuple[tuple[float, float], ...]  # in a square from -1 to 1
_AXE_HANDLE = ((-0.11, -0.9), (0.11, -0.9), (0.11, 1), (-0.11, 1))
_HALF_AXE = (
    *((0, -0.5), (0.34, -0.58), (0.58, -0.98), (0.86, -0.68), (0.96, -0.32)),
    *((0.86, 0.04), (0.58, 0.34), (0.34, -0.06), (0, -0.14)),
)
_HALF_SHIELD = ((0, -1), (0.4, -0.82), (0.82, -0.76), (0.8, 0), (0.66, 0.42), (0.38, 0.76), (0, 1))
_KEY_BLADE = (
    *((-0.14, -0.1), (0.14, -0.1), (0.14, 0.3), (0.5, 0.3), (0.5, 0.52), (0.14, 0.52)),
    *((0.14, 0.76), (0.6, 0.76), (0.6, 1), (-0.14, 1)),
)


def upright(piece: Piece, length: int) -> Surface:
    """A piece as it stands in a hand."""
    if isinstance(piece, Tile):
        return tile(piece.high, piece.low, length, 270)
    return card(piece, length, False)


@lru_cache(maxsize=512)
def tile(near: int, far: int, length: int, angle: int) -> Surface:
    """`far` lies in the direction of `angle`, in degrees anticlockwise from the right."""
    face = _blank(length, TILE_WIDTH, palette.PAPER)
    half = face.height
    bar = FRect(0, 0, half * 0.05, half * 0.76).move_to(center=face.get_rect().center)
    pygame.draw.rect(face, palette.EDGE, bar)
    for across, number in ((0.255, near), (0.745, far)):
        for place in _PIPS[number]:
            row, column = divmod(int(place) - 1, 3)
            offset = Vector2(column - 1, row - 1) * half * 0.255
            centre = Vector2(face.width * across, half / 2) + offset
            pygame.draw.circle(face, palette.PIPS[number], centre, half * 0.105)
    return shrink(pygame.transform.rotate(face, angle))


@lru_cache(maxsize=256)
def card(piece: Card, length: int, along_row: bool) -> Surface:
    """Lettered the right way up, whichever way the card lies."""
    colour, ink = palette.CARDS[piece.colour], palette.ON_CARDS[piece.colour]
    face = _blank(length, CARD_WIDTH, colour, edge=palette.PAPER)
    if not along_row:
        face = pygame.transform.rotate(face, 90)
    long = max(face.size)
    middle = Vector2(face.get_rect().center)
    along = Vector2(1, 0) if along_row else Vector2(0, 1)
    number = font(round(long * 0.42), True).render(str(piece.number), True, ink)
    letter = font(round(long * 0.22), True).render(piece.colour, True, ink)
    label = middle - along * long * 0.2
    face.blit(number, number.get_rect(center=label - Vector2(long * 0.08, 0)))
    face.blit(letter, letter.get_rect(center=label + Vector2(long * 0.135, long * 0.06)))
    _item(face, piece.item, middle + along * long * 0.23, long * 0.185, ink, colour)
    return shrink(face)


@lru_cache(maxsize=16)
def back(length: int, is_card: bool) -> Surface:
    face = _blank(length, CARD_WIDTH if is_card else TILE_WIDTH, palette.BACK)
    middle, reach = Vector2(face.get_rect().center), face.height * 0.26
    diamond = [middle + Vector2(reach, 0).rotate(angle) for angle in range(0, 360, 90)]
    pygame.draw.polygon(face, palette.mix(palette.BACK, palette.PAPER, 0.4), diamond)
    return shrink(pygame.transform.rotate(face, 90))


def _blank(length: int, width: float, colour: Colour, edge: Colour = palette.EDGE) -> Surface:
    face = oversized((length, max(1, round(length * width))), edge)
    rim, radius = round(face.width * 0.022), round(face.width * 0.075)
    pygame.draw.rect(face, edge, face.get_rect(), border_radius=radius)
    inside = face.get_rect().inflate(-2 * rim, -2 * rim)
    pygame.draw.rect(face, colour, inside, border_radius=radius - rim)
    return face


def _item(face: Surface, item: str, at: Vector2, size: float, ink: Colour, ground: Colour) -> None:
    def shape(outline: Outline) -> None:
        pygame.draw.polygon(face, ink, [at + Vector2(point) * size for point in outline])

    def mirrored(half: Outline) -> None:
        shape(half + tuple((-x, y) for x, y in reversed(half)))

    if item == "A":
        shape(_AXE_HANDLE)
        mirrored(_HALF_AXE)
    elif item == "S":
        mirrored(_HALF_SHIELD)
    elif item == "C":
        for radius, colour in ((0.92, ink), (0.68, ground), (0.52, ink)):
            pygame.draw.circle(face, colour, at, size * radius)
    else:
        shape(_KEY_BLADE)
        for radius, colour in ((0.52, ink), (0.22, ground)):
            pygame.draw.circle(face, colour, at - Vector2(0, size * 0.5), size * radius)
