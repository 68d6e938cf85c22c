"""Mexican Train: a train for each seat and one for all, markers, and doubles to cover."""

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from table import words
from table.rules.dominoes import Dominoes
from table.rules.moves import MEXICAN, PASS, Move, Train
from table.rules.pieces import Tile
from table.rules.views import DominoBoard, End


class MexicanTrain(Dominoes):
    name = "mexican-train"
    # The printed 7 tiles each for eight seats would take 56 of the 55.
    hand_sizes: ClassVar[Mapping[int, int]] = {2: 15, 3: 13, 4: 10, 5: 8, 6: 8, 7: 7, 8: 6}
    double_is_duty = True

    def board(self) -> DominoBoard:
        marked = tuple(seat for seat in range(len(self.hands)) if Train(seat) in self.marked)
        return replace(super().board(), marked=marked)

    def _begin(self) -> None:
        super()._begin()
        self.marked: frozenset[Train] = frozenset()

    def _opening_ends(self, double: Tile) -> tuple[End, ...]:
        trains = (*map(Train, range(len(self.hands))), MEXICAN)
        return tuple(End(train, double, double.high) for train in trains)

    def _playable_ends(self) -> tuple[End, ...]:
        if self.duty:
            return self._duty_ends()
        allowed = self.marked | {MEXICAN, Train(self.seat)}
        return tuple(end for end in self.ends if end.target in allowed)

    def _apply(self, move: Move) -> None:
        own = Train(self.seat)
        if move == PASS:
            self.marked |= {own}
        elif move.target == own:
            self.marked -= {own}
        super()._apply(move)

    def _finish_play(self, tile: Tile) -> None:
        if self.duty == tile:
            self.has_drawn = False  # the same seat covers, with a draw of its own
        else:
            self._pass_turn()

    def _explain_missing_end(self, move: Move) -> str:
        return words.NO_SUCH_TRAIN if isinstance(move.target, Train) else words.NAME_A_TRAIN
