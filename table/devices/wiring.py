"""How the reference build is put together."""

from firmware.protocol import CELLS, SIDE
from table.rules.grid import FULL_GRID, Cell

GRID = FULL_GRID
OLED_ADDRESS = 0x3C

# The cells of each panel, by bus address. Panels and their cells both count in reading order.
PANELS = {
    address: tuple(Cell(corner.column + n % SIDE, corner.row + n // SIDE) for n in range(CELLS))
    for address, corner in enumerate(
        (cell for cell in GRID.cells if not cell.column % SIDE and not cell.row % SIDE), start=1
    )
}

# The GPIO numbers of Next and OK, by console. Each button closes to ground.
# GPIO 2 and 3 are left for I2C, and 14, 15 and 17 for RS-485.
BUTTON_PINS = ((4, 5), (6, 7), (8, 9), (10, 11), (12, 13), (16, 19), (20, 21), (22, 23))
