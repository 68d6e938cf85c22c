"""The only code that touches ports and pins."""
