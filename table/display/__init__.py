"""Drawing: the shared screen, the seat displays and the pieces."""
