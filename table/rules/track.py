"""The cards on the table in Tracks: which are joined, and what could be laid where."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

from table.rules.grid import Cell, Grid
from table.rules.moves import Site
from table.rules.pieces import PARTNERS, Card, Pieces


class LaidCard(NamedTuple):
    card: Card
    along_row: bool

    def points(self, here: Cell, there: Cell) -> bool:
        """Whether this card, lying `here`, turns a short end to the neighbour `there`."""
        return self.along_row == (here.row == there.row)


def lies_along_row(site: Site) -> bool:
    return site.cell.row == site.source.row


@dataclass(frozen=True)
class Track:
    grid: Grid
    cards: Mapping[Cell, LaidCard]  # oldest first
    sites: Mapping[Site, Pieces]  # the cards that would fit every join made there

    @classmethod
    def start(cls, grid: Grid, starter: Card) -> Self:
        return cls(grid, {}, {})._with_card(grid.middle, LaidCard(starter, along_row=True))

    def extended(self, card: Card, site: Site) -> Self:
        return self._with_card(site.cell, LaidCard(card, lies_along_row(site)))

    def joined(self, cell: Cell) -> list[Cell]:
        """The cards that a crew on `cell` can step to."""
        return self._joins(cell, self.cards[cell].along_row)

    def joins_at(self, site: Site) -> list[Cell]:
        """The cards that a new card at `site` would be joined to."""
        return self._joins(site.cell, lies_along_row(site))

    def _joins(self, cell: Cell, along_row: bool) -> list[Cell]:
        return [
            other
            for other in self.grid.neighbours(cell)
            if other in self.cards
            and (along_row == (cell.row == other.row) or self.cards[other].points(other, cell))
        ]

    def _with_card(self, cell: Cell, laid: LaidCard) -> Self:
        sites = {site: fitting for site, fitting in self.sites.items() if site.cell != cell}
        track = type(self)(self.grid, {**self.cards, cell: laid}, sites)
        for empty in self.grid.neighbours(cell):
            if empty not in track.cards:
                for source in self.grid.neighbours(empty):
                    if source in track.cards:
                        sites[Site(empty, source)] = track._fitting(Site(empty, source))
        return track

    def _fitting(self, site: Site) -> Pieces:
        fitting = PARTNERS[self.cards[site.source].card]
        for other in self.joins_at(site):
            fitting &= PARTNERS[self.cards[other].card]
        return fitting
