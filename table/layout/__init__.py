"""Where things go on the grid, worked out from public facts alone."""
