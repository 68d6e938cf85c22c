"""What all seven games share: hands, a stock, turns, and the two ways in which a round ends."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from typing import ClassVar, NamedTuple, Self

from table import words
from table.rules.errors import DealError, IllegalMoveError
from table.rules.grid import FULL_GRID, Grid
from table.rules.moves import DRAW, Move, Verb
from table.rules.pieces import Card, Piece, Pieces, pack, unpack
from table.rules.views import DominoBoard, Ending, Outcome, PublicView, SeatView, TrackBoard


class Deal(NamedTuple):
    """How a round begins. Seats count from 0 in code and from 1 in text."""

    game: str
    hands: tuple[tuple[Piece, ...], ...]
    starter: Card | None = None
    first: int = 0
    grid: Grid = FULL_GRID


class Round(ABC):
    """One round of a game, changed only by `play`.

    Every piece is in one of `hands`, `stock` (the boneyard or pile) and `laid`. A subclass
    keeps its own state in immutable values, which is what makes `copy` cheap and safe.
    """

    name: ClassVar[str]
    pieces: ClassVar[Pieces]
    hand_sizes: ClassVar[Mapping[int, int]]  # by number of seats
    has_starter: ClassVar[bool] = False

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.hands = [pack(hand) for hand in deal.hands]
        self.laid = deal.starter.bit if deal.starter else 0
        self.stock = self.pieces
        self._take_from_stock(deal)
        self.seat = deal.first
        self.has_drawn = False
        self.history: list[tuple[int, Move]] = []
        self.outcome: Outcome | None = None
        self.legal: tuple[Move, ...] = ()
        self._begin()
        self._prepare_turn()

    def play(self, move: Move) -> None:
        """Makes the move for the seat whose turn it is, or raises and changes nothing."""
        if not self.allows(move):
            raise IllegalMoveError(self.refusal(move))
        seat, piece = self.seat, move.piece
        self.history.append((seat, move))
        if piece:
            self.hands[seat] ^= piece.bit
            if move.verb is Verb.DRAW:
                self.stock ^= piece.bit
                self.has_drawn = True
            else:
                self.laid |= piece.bit
        self._apply(move)
        if self.hands[seat]:
            self._prepare_turn()
        else:
            self._end(Ending.OUT)

    def allows(self, move: Move) -> bool:
        if move.verb is Verb.DRAW:
            return DRAW in self.legal and bool(move.piece and move.piece.bit & self.stock)
        return move in self.legal

    def refusal(self, move: Move) -> str:
        """Why a move is not allowed. It may tell of the mover's hand, so it is for that seat."""
        if self.outcome:
            return words.ROUND_IS_OVER
        if move.verb is Verb.DRAW and DRAW in self.legal:
            return words.NOT_IN_STOCK.format(piece=move.piece) if move.piece else words.NAME_DRAW
        if move.verb is not Verb.DRAW and move.piece and not move.piece.bit & self.hands[self.seat]:
            return words.NOT_IN_HAND.format(piece=move.piece)
        return self._explain(move)

    def copy(self) -> Self:
        twin = copy(self)
        twin.hands = self.hands.copy()
        twin.history = self.history.copy()
        return twin

    def public_view(self) -> PublicView:
        return PublicView(
            game=self.name,
            seat=self.seat,
            counts=tuple(hand.bit_count() for hand in self.hands),
            stock=self.stock.bit_count(),
            history=tuple((s, DRAW if m.verb is Verb.DRAW else m) for s, m in self.history),
            board=self.board(),
            outcome=self.outcome,
        )

    def seat_view(self, seat: int) -> SeatView:
        legal = self.legal if seat == self.seat else ()
        return SeatView(self.public_view(), seat, unpack(self.hands[seat]), legal)

    @abstractmethod
    def board(self) -> DominoBoard | TrackBoard:
        """What lies on the table, from public facts alone."""

    @abstractmethod
    def _begin(self) -> None:
        """Sets up the game's own state."""

    @abstractmethod
    def _apply(self, move: Move) -> None:
        """Changes the board and the turn. The piece has already left or joined the hand."""

    @abstractmethod
    def _legal_moves(self) -> tuple[Move, ...]:
        """What the seat to move may do; nothing if the round is blocked."""

    @abstractmethod
    def _explain(self, move: Move) -> str:
        """Which of the game's own rules forbids the move."""

    def _pass_turn(self) -> None:
        self.seat = (self.seat + 1) % len(self.hands)
        self.has_drawn = False

    def _prepare_turn(self) -> None:
        self.legal = self._legal_moves()
        if not self.legal:
            self._end(Ending.BLOCKED)

    def _end(self, reason: Ending) -> None:
        self.legal = ()
        self.outcome = Outcome(reason, tuple(map(unpack, self.hands)))

    def _take_from_stock(self, deal: Deal) -> None:
        """Checks the deal, and leaves in the stock the pieces that it does not name."""
        self.check_seats(len(deal.hands))
        if not 0 <= deal.first < len(deal.hands):
            raise DealError(words.NO_SUCH_FIRST.format(seat=deal.first + 1))
        if self.has_starter != bool(deal.starter):
            raise DealError(words.NEEDS_STARTER if self.has_starter else words.TAKES_NO_STARTER)
        if () in deal.hands:
            raise DealError(words.EMPTY_HAND.format(seat=deal.hands.index(()) + 1))
        for hand in (*deal.hands, (deal.starter,) if deal.starter else ()):
            for piece in hand:
                if not piece.bit & self.stock:
                    reason = words.DEALT_TWICE if piece.bit & self.pieces else words.OTHER_GAME
                    raise DealError(reason.format(piece=piece))
                self.stock ^= piece.bit

    @classmethod
    def check_seats(cls, seats: int) -> None:
        if seats not in cls.hand_sizes:
            least, most = min(cls.hand_sizes), max(cls.hand_sizes)
            title = words.TITLES[cls.name]
            raise DealError(
                words.SEAT_COUNT.format(game=title, least=least, most=most, seats=seats)
            )
