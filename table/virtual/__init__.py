"""Everything beyond the wires, emulated, so that the real program runs with no hardware."""
