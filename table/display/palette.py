"""The one set of colours."""

from table.play import lights

Colour = tuple[int, int, int]

NIGHT = (19, 27, 31)
PANEL = (31, 43, 49)
RAISED = (49, 66, 74)
FELT = (22, 62, 56)
CELL = (27, 73, 66)
LINE = (118, 156, 140)
PAPER = (247, 241, 226)
MUTED = (160, 178, 180)
GOLD = (246, 196, 92)
INK = (32, 34, 40)
EDGE = (186, 176, 154)
WOOD = (88, 60, 42)
RAIL = (214, 205, 186)
SLEEPER = (134, 96, 62)
BACK = (58, 72, 104)

# By the number of pips.
PIPS = (
    INK,
    (0, 140, 190),
    (30, 140, 60),
    (214, 45, 45),
    (134, 82, 40),
    (30, 70, 190),
    (200, 128, 0),
    (146, 56, 170),
    (0, 116, 112),
    (52, 52, 62),
)
CARDS = {"R": (204, 56, 50), "G": (44, 146, 78), "B": (48, 104, 206), "Y": (244, 200, 56)}
ON_CARDS = {"R": PAPER, "G": PAPER, "B": PAPER, "Y": INK}


def seat(console: int) -> Colour:
    return lights.SEATS[console][:3]


def mix(base: Colour, tint: Colour, share: float) -> Colour:
    red, green, blue = (round(b + (t - b) * share) for b, t in zip(base, tint, strict=True))
    return red, green, blue
