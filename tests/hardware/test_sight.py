"""What a seated player can see, and cannot, by straight lines through the drawings' dimensions."""

from itertools import permutations, product
from math import atan, degrees, hypot
from typing import NamedTuple

import pytest

from hardware.cuts import console
from hardware.dimensions import EYE_HEIGHTS, EYES_APART, EYES_BEHIND, SHEET, cell_centre
from hardware.geometry import ORIGIN, Point, around
from hardware.plan import CONSOLE_INSET, Plan
from table.devices.config import read_config
from table.dimensions import DOMINO_LENGTH, DOMINO_THICKNESS, DOMINO_WIDTH, LIGHTS, WINDOW
from table.display import glyphs, seat
from tests.marks import long_except

FULL = Plan(read_config("full"))
LEANS = [ORIGIN, *(Point(150, 0).turned(angle) for angle in range(0, 360, 15))]
PICTURE = [
    (right * console.PICTURE_WIDTH, console.on_face(up * console.PICTURE_HEIGHT, 0))
    for right, up in product((-0.5, 0, 0.5), repeat=2)
]
OPENING = [console.on_face(up * console.WINDOW_HEIGHT, SHEET) for up in (-0.5, 0.5)]  # in the face
# The body's outer corners, with its plates.
RIDGE, REAR = console.RIDGE + Point(0, -1.3 * SHEET), console.PROFILE[3] + Point(SHEET, -SHEET)
ROOF_TOP = console.ROOF[1] + console.UP * SHEET


class Spot(NamedTuple):
    at: Point  # in the plan
    height: float

    def beside(self, place):
        """How far right of a seat's console it is, and its place in that console's side view."""
        offset = (self.at + place.point(0, CONSOLE_INSET + SHEET) * -1).turned(-place.angle)
        return offset.x, Point(-offset.y, console.LIFT - self.height)


def eyes(place, height, lean=ORIGIN):
    sides = (-EYES_APART / 2, EYES_APART / 2)
    return [Spot(place.point(side + lean.x, lean.y - EYES_BEHIND), height) for side in sides]


def cross(a, b):
    return a.x * b.y - a.y * b.x


def share_to(start, end, edge):
    """How far from start to end that line meets an edge, or None."""
    along, side, gap = end + start * -1, edge[1] + edge[0] * -1, edge[0] + start * -1
    if turn := cross(along, side):
        share, on_edge = cross(gap, side) / turn, cross(gap, along) / turn
        if 0 <= share <= 1 and 0 <= on_edge <= 1:
            return share
    return None


def meets_plate(start, end, edge, width):
    """Whether a line meets a plate that runs across a console."""
    share = share_to(start[1], end[1], edge)
    return share is not None and abs(start[0] + (end[0] - start[0]) * share) <= width / 2


def meets_wall(start, end):
    edges = list(zip(console.WALL, console.WALL[1:] + console.WALL[:1], strict=True))
    for wall in (-console.HOOD_WIDTH / 2, console.HOOD_WIDTH / 2):
        if (start[0] - wall) * (end[0] - wall) < 0:
            share = (wall - start[0]) / (end[0] - start[0])
            at = start[1] * (1 - share) + end[1] * share
            if sum(share_to(at, at + Point(999, 1), edge) is not None for edge in edges) % 2:
                return True
    return False


def points_seen(place, eye):
    """How many of nine points on a seat's picture an eye sees."""
    eye = eye.beside(place)
    return sum(
        meets_plate(point, eye, OPENING, console.WINDOW_WIDTH)
        and not meets_plate(point, eye, console.ROOF, console.HOOD_WIDTH)
        and not meets_wall(point, eye)
        for point in PICTURE
    )


@pytest.mark.parametrize("height", EYE_HEIGHTS)
def test_a_whole_display_shows_to_both_its_players_eyes_even_25_mm_off_centre(height):
    for place, aside in product(FULL.seats.values(), (-25, 0, 25)):
        seen = [points_seen(place, eye) for eye in eyes(place, height, Point(aside, 0))]
        assert seen == [len(PICTURE)] * 2


@pytest.mark.parametrize("height", EYE_HEIGHTS)
def test_no_display_shows_to_another_seat_that_leans_150_mm_any_way(height):
    for (place, other), lean in product(permutations(FULL.seats.values(), 2), LEANS):
        assert [points_seen(place, eye) for eye in eyes(other, height, lean)] == [0, 0]


@pytest.mark.parametrize("height", EYE_HEIGHTS)
def test_ordinary_type_is_at_least_16_arcminutes_from_its_seat(height):
    inks = [glyphs.letter(letter, False).getbbox() for letter in "HE0123456789"]
    rows = min(glyphs.numeral(0).height, *(bottom - top for _, top, _, bottom in inks))
    tall = rows * console.PICTURE_HEIGHT / seat.SIZE[1]
    for place in FULL.seats.values():
        for right, side in (eye.beside(place) for eye in eyes(place, height)):
            line = side + console.PICTURE * -1
            foreshortened = tall * cross(line, console.UP) / hypot(line.x, line.y)
            assert degrees(atan(foreshortened / hypot(right, line.x, line.y))) * 60 >= 16


def hidden_by_tile(spot, eye, tile):
    """Whether the line from a spot on the skin enters the tile before it has risen above it."""
    enters, leaves = 0, DOMINO_THICKNESS / eye.height
    for start, end, *faces in (
        (spot.x, eye.at.x, tile.left, tile.right),
        (spot.y, eye.at.y, tile.top, tile.bottom),
    ):
        first, last = sorted((face - start) / (end - start or 1e-9) for face in faces)
        enters, leaves = max(enters, first), min(leaves, last)
    return enters < leaves


def hidden_by_console(spot, eye, place):
    start, end = Spot(spot, 0).beside(place), eye.beside(place)
    return (
        meets_plate(start, end, (RIDGE, REAR), console.WIDTH)
        or meets_plate(start, end, (REAR, Point(REAR.x, console.LIFT)), console.WIDTH)
        or meets_plate(start, end, (RIDGE, ROOF_TOP), console.HOOD_WIDTH)
        or meets_wall(start, end)
    )


def shows_half(window, both, tile, place):
    spots = [window + Point(WINDOW / 3, 0).turned(angle) for angle in range(0, 360, 90)]

    def shows(spot, eye):
        return not hidden_by_tile(spot, eye, tile) and not hidden_by_console(spot, eye, place)

    return sum(any(shows(spot, eye) for eye in both) for spot in spots) >= len(spots) / 2


def cells_without_a_light(lights, height):
    """Where a centred tile and the player's console leave under half of every light in view."""
    sizes = (DOMINO_LENGTH, DOMINO_WIDTH), (DOMINO_WIDTH, DOMINO_LENGTH)
    for (number, place), cell, size in product(FULL.seats.items(), FULL.grid.cells, sizes):
        centre, both = cell_centre(*cell), eyes(place, height)
        tile = around(centre, *size)
        if not any(shows_half(centre + Point(*light), both, tile, place) for light in lights):
            yield number, str(cell)


@pytest.mark.parametrize(
    "height",  # the shortest player has the longest shadows
    long_except(EYE_HEIGHTS, EYE_HEIGHTS[0]),
)
def test_a_tile_leaves_a_light_in_view_from_every_seat(height):
    assert list(cells_without_a_light(LIGHTS, height)) == []
    assert any(cells_without_a_light(LIGHTS[:1], height))
