"""The ways in which the rules say no. Every message is meant for a guest."""


class RulesError(ValueError):
    """Something that the rules do not accept."""


class NotationError(RulesError):
    """Text that names no piece, cell, move or round."""


class DealError(RulesError):
    """Hands with which the game cannot start."""


class IllegalMoveError(RulesError):
    """A well-formed move that may not be made now."""
