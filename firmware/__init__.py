"""The program of a panel, in Python that MicroPython can run."""
