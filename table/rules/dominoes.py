"""The domino games whose layout is a tree of open ends: Block, Draw, Spinner and Chickenfoot."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar

from table import words
from table.rules.moves import DRAW, PASS, Move, Train, Verb
from table.rules.pieces import DOUBLES, SUITS, TILES, Pieces, Tile, pack, unpack
from table.rules.round import Round
from table.rules.views import DominoBoard, End


@lru_cache(maxsize=4096)
def _plays(tiles: Pieces, target: Tile | Train) -> tuple[Move, ...]:
    return tuple(Move(Verb.PLAY, tile, target) for tile in unpack(tiles))


class Dominoes(Round):
    pieces = pack(TILES)
    hand_sizes: ClassVar[Mapping[int, int]] = {2: 7, 3: 5, 4: 5, 5: 4, 6: 4}

    uses_boneyard: ClassVar[bool] = True
    draws_until_fit: ClassVar[bool] = False
    opening_sides: ClassVar[int] = 2
    opening_is_duty: ClassVar[bool] = False
    double_sides: ClassVar[int] = 1
    double_is_duty: ClassVar[bool] = False

    def board(self) -> DominoBoard:
        return DominoBoard(self._alive(self.ends), self._alive(self._playable_ends()), self.duty)

    def _begin(self) -> None:
        self.ends: tuple[End, ...] = ()
        self.duty: Tile | None = None
        doubles = [hand & DOUBLES for hand in self.hands]
        if highest := max(doubles):
            self.seat = doubles.index(highest)

    def _legal_moves(self) -> tuple[Move, ...]:
        hand = self.hands[self.seat]
        if not self.laid:
            return (Move(Verb.OPEN, unpack(hand & DOUBLES)[-1]),) if hand & DOUBLES else (DRAW,)
        moves: tuple[Move, ...] = ()
        previous = None
        for end in self._playable_ends():
            # A double's free sides are equal ends, side by side, and make one move.
            if end is not previous and (fitting := hand & SUITS[end.number]):
                moves += _plays(fitting, end.target)
            previous = end
        return moves or self._moves_without_a_play()

    def _moves_without_a_play(self) -> tuple[Move, ...]:
        if self.uses_boneyard and self.stock:
            return (DRAW,) if self.draws_until_fit or not self.has_drawn else (PASS,)
        held = sum(self.hands)
        if any(held & SUITS[end.number] for end in self._duty_ends() or self.ends):
            return (PASS,)
        return ()

    def _apply(self, move: Move) -> None:
        verb, tile, target = move
        if not isinstance(tile, Tile):
            self._pass_turn()
        elif verb is Verb.PLAY:
            self._extend(tile, target)
            self._finish_play(tile)
        elif verb is Verb.OPEN:
            self.ends = self._opening_ends(tile)
            self.duty = tile if self.opening_is_duty else None
            self._pass_turn()
        elif not self.laid and not tile.is_double:
            self._pass_turn()  # the hunt for a double moves on

    def _opening_ends(self, double: Tile) -> tuple[End, ...]:
        return (End(double, double, double.high),) * self.opening_sides

    def _extend(self, tile: Tile, target: object) -> None:
        ends = self.ends
        index = 0
        while ends[index].target != target:
            index += 1
        old = ends[index]
        name = old.target if isinstance(old.target, Train) else tile
        grown: tuple[End, ...] = (End(name, tile, tile.other(old.number)),)
        if tile.high == tile.low:
            grown *= self.double_sides
            if self.double_is_duty:
                self.duty = tile
        self.ends = ends[:index] + ends[index + 1 :] + grown
        if self.duty and not self._alive(self._duty_ends()):
            self.duty = None

    def _finish_play(self, tile: Tile) -> None:
        self._pass_turn()

    def _playable_ends(self) -> tuple[End, ...]:
        return self._duty_ends() if self.duty else self.ends

    def _duty_ends(self) -> tuple[End, ...]:
        return tuple(end for end in self.ends if end.tile == self.duty)

    def _alive(self, ends: tuple[End, ...]) -> tuple[End, ...]:
        return tuple(end for end in ends if SUITS[end.number] & self.pieces & ~self.laid)

    def _explain(self, move: Move) -> str:
        first = self.legal[0]
        if move.verb is Verb.WALK:
            return words.NO_WALKING
        if not self.laid:
            return words.MUST_OPEN.format(tile=first.piece) if first.piece else words.MUST_HUNT
        if move.verb is Verb.OPEN:
            return words.ALREADY_OPENED
        if move.verb is Verb.PLAY:
            return self._explain_play(move)
        if first.piece:
            return words.MUST_PLAY.format(piece=first.piece)
        if first == DRAW:
            return words.MUST_DRAW
        if not self.uses_boneyard:
            return words.NO_DRAWING
        return words.ONE_DRAW if self.stock else words.STOCK_IS_EMPTY

    def _explain_play(self, move: Move) -> str:
        end = next((end for end in self.ends if end.target == move.target), None)
        if end is None:
            return self._explain_missing_end(move)
        if end in self._playable_ends():
            return words.NO_MATCH.format(tile=move.piece, number=end.number)
        return words.DUTY_FIRST.format(double=self.duty) if self.duty else words.TRAIN_IS_CLOSED

    def _explain_missing_end(self, move: Move) -> str:
        if isinstance(move.target, Tile):
            return words.NOT_AN_END.format(tile=move.target)
        return words.NAME_AN_END


class Block(Dominoes):
    name = "block"
    uses_boneyard = False


class Draw(Dominoes):
    name = "draw"
    draws_until_fit = True


class Spinner(Draw):
    name = "spinner"
    opening_sides = 4
    opening_is_duty = True


class Chickenfoot(Dominoes):
    name = "chickenfoot"
    opening_sides = double_sides = 3
    opening_is_duty = double_is_duty = True
