"""Clearing the grid and dealing, by hand into lit zones or by the table."""

from table import words
from table.layout.seating import deal_zones
from table.play import lights
from table.play.entries import Dealt, Player
from table.play.lights import Light
from table.play.outputs import Chore, Errand, Page, Scene
from table.play.phase import Context, Phase, Setup, homes_of
from table.rules.games import GAMES, shuffle_and_deal
from table.rules.grid import Cell, Grid
from table.rules.pieces import Card, Piece
from table.rules.round import Deal

Zones = tuple[tuple[Cell, ...], ...]


def zones_for(grid: Grid, game: str, players: tuple[Player, ...]) -> Zones:
    return deal_zones(grid, homes_of(grid, players), GAMES[game].hand_sizes[len(players)])


def zone_lights(zones: Zones, players: tuple[Player, ...]) -> dict[Cell, Light]:
    seats = zip(zones, players, strict=True)
    return {cell: lights.SEATS[player.console] for zone, player in seats for cell in zone}


def deal_notes(game: str, seats: int) -> tuple[str, ...]:
    return (words.DEAL_NOTES[game, seats],) if (game, seats) in words.DEAL_NOTES else ()


class Dealing(Phase):
    def __init__(self, context: Context, setup: Setup) -> None:
        super().__init__(context, setup.players)
        self.dealt: Dealt | None = None
        self._setup = setup
        self._game = GAMES[setup.game]
        self._zones = zones_for(context.grid, setup.game, setup.players)
        self._starter_cells = (context.grid.middle,) if self._game.has_starter else ()
        self._was_cleared = False

    def advance(self) -> None:
        context, setup = self.context, self._setup
        if not context.is_still():
            return
        # What the last round left behind must not be read as a hand.
        self._was_cleared |= context.seen.is_clear(context.grid.cells)
        if not self._was_cleared:
            return
        deal = self._read_deal() if setup.by_hand else self._shuffle()
        if deal:
            self.dealt = Dealt(deal, setup.players, setup.by_hand)
            context.entries.append(self.dealt)

    def scene(self) -> Scene:
        game, seen = self._setup.game, self.context.seen.pieces
        if not self._was_cleared:
            return Scene(
                game,
                words.CLEAR_THE_GRID,
                words.CLEAR_DETAIL,
                players=self.players,
                lights=dict.fromkeys(seen, lights.WRONG),
                errand=Errand(Chore.CLEAR),
            )
        lit = zone_lights(self._zones, self.players)
        lit |= dict.fromkeys(self._starter_cells, lights.ASKED)
        lit |= {c: lights.SEEN if self._piece_on(c) else lights.WRONG for c in lit if c in seen}
        seats = zip(self._zones, self.players, strict=True)
        return Scene(
            game,
            words.DEAL_HEADLINE.format(count=len(self._zones[0])),
            words.DEAL_DETAIL,
            notes=(
                *(words.ANY_STARTER.format(cell=cell) for cell in self._starter_cells),
                *deal_notes(game, len(self.players)),
            ),
            players=self.players,
            lights=lit,
            labels={cell: str(player.console + 1) for zone, player in seats for cell in zone},
            errand=Errand(Chore.DEAL),
        )

    def page(self, seat: int) -> Page:
        if not self._was_cleared:
            return Page(words.CLEAR_THE_GRID, words.CLEAR_DETAIL)
        count, size = len(self._pieces_on(self._zones[seat])), len(self._zones[seat])
        detail = words.FILL_YOUR_ZONE if count < size else words.FILL_OTHER_ZONES
        if self._starter_cells and all(len(self._pieces_on(z)) == size for z in self._zones):
            detail = words.ANY_STARTER.format(cell=self._starter_cells[0])
        return Page(words.COUNT_OF.format(count=count, size=size), detail)

    def _shuffle(self) -> Deal:
        setup, context = self._setup, self.context
        return shuffle_and_deal(
            setup.game, len(self.players), context.rng, setup.first, context.grid
        )

    def _read_deal(self) -> Deal | None:
        if not all(self._piece_on(c) for zone in (*self._zones, self._starter_cells) for c in zone):
            return None
        starter = next(iter(self._pieces_on(self._starter_cells)), None)
        return Deal(
            self._setup.game,
            tuple(map(self._pieces_on, self._zones)),
            starter if isinstance(starter, Card) else None,
            self._setup.first,
            self.context.grid,
        )

    def _pieces_on(self, cells: tuple[Cell, ...]) -> tuple[Piece, ...]:
        return tuple(filter(None, map(self._piece_on, cells)))

    def _piece_on(self, cell: Cell) -> Piece | None:
        """The piece, if it belongs to this game and is read in no other cell."""
        seen = self.context.seen
        piece = seen.pieces.get(cell)
        if piece and piece.bit & self._game.pieces and seen.is_read_once(piece):
            return piece
        return None
