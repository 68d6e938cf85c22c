"""A round as it stands on the table: the rules' state, where its pieces lie, and the lit cells."""

from math import dist

from table.layout.placed import Offer, Placed
from table.layout.planner import Planner
from table.layout.seating import draw_cell
from table.play.entries import Moved, Player, Story
from table.play.phase import homes_of
from table.rules.dominoes import Dominoes
from table.rules.games import start
from table.rules.grid import Cell
from table.rules.mexican_train import MexicanTrain
from table.rules.moves import Move, Site, Verb
from table.rules.pieces import Piece
from table.rules.track import lies_along_row
from table.rules.views import DominoBoard, TrackBoard


class LiveRound:
    """Built by replaying its story, so a resumed round is the same as one that never stopped."""

    def __init__(self, story: Story) -> None:
        self.dealt = story.dealt
        deal = self.dealt.deal
        self.grid = deal.grid
        self.round = start(deal)
        self.moves: list[Moved] = []
        self.layout = {self.grid.middle: Placed(deal.starter)} if deal.starter else {}
        # Each hand in the order in which it was dealt and drawn: a bot's face-down row.
        self.rows = [list(hand) for hand in deal.hands]
        # A drawn piece may rest where it was read until the next piece is laid.
        self.just_drawn: dict[Piece, Cell | None] = {}
        has_hub = isinstance(self.round, MexicanTrain)
        self.hub = tuple(self.grid.neighbours(self.grid.middle, diagonals=True)) if has_hub else ()
        self._homes = homes_of(self.grid, self.dealt.players)
        for moved in story.moves:
            self._apply(moved)
        self._plan()

    @property
    def player(self) -> Player:
        """Whose turn it is."""
        return self.dealt.players[self.round.seat]

    def play(self, moved: Moved) -> None:
        self._apply(moved)
        self._plan()

    def before_last_move(self) -> "LiveRound":
        return LiveRound(Story(self.dealt, tuple(self.moves[:-1])))

    def other_way_round(self, moved: Moved) -> Moved | None:
        """The same card on the same cell, turned, if a guest's move could also be that."""
        _, card, site = moved.move
        if card and isinstance(site, Site) and not self.player.is_bot:
            for move in filter(self.round.allows, self.moves_at(card, site.cell)):
                other = move.target
                if isinstance(other, Site) and lies_along_row(other) != lies_along_row(site):
                    return Moved(move, site.cell)
        return None

    def cell_for(self, move: Move) -> Cell:
        """The lit cell for a legal move that lays a piece."""
        if isinstance(move.target, Site):
            return move.target.cell
        lit = (offer.cell for offer in self.offers if offer.end.target == move.target)
        return next(lit) if move.target else self.grid.middle

    def moves_at(self, piece: Piece, cell: Cell) -> list[Move]:
        """What a piece on that cell could mean, legal or not, the likeliest first."""
        board = self.view.board
        if isinstance(board, TrackBoard):
            crew = board.crews[self.round.seat] if board.crews else None
            newest_first = [*reversed(self.layout)]
            sites = (Site(cell, at) for at in sorted(newest_first, key=lambda at: at != crew))
            return [Move(Verb.PLAY, piece, site) for site in sites if site in board.track.sites]
        if self._planner is None:
            return [Move(Verb.OPEN, piece)] if cell == self.grid.middle else []
        offers = [offer for offer in self.offers if offer.cell == cell]
        if not offers and cell != self.draw_cell:
            offers = self._planner.alternatives(cell)
        return list(dict.fromkeys(Move(Verb.PLAY, piece, offer.end.target) for offer in offers))

    def _apply(self, moved: Moved) -> None:
        move, seat, board = moved.move, self.round.seat, self.round.board()
        self.round.play(move)
        self.moves.append(moved)
        if move.piece and move.verb is Verb.DRAW:
            self.rows[seat].append(move.piece)
            self.just_drawn[move.piece] = moved.cell
        elif move.piece and moved.cell:
            self.rows[seat].remove(move.piece)
            self.layout[moved.cell] = self._placed(move.piece, move, moved.cell, board)
            self.just_drawn = {}

    def _placed(
        self, piece: Piece, move: Move, cell: Cell, board: DominoBoard | TrackBoard
    ) -> Placed:
        if isinstance(move.target, Site):
            return Placed(piece, move.target.source)
        if isinstance(board, TrackBoard) or move.verb is Verb.OPEN:
            return Placed(piece)
        end = next(end for end in board.ends if end.target == move.target)
        source = next(at for at, placed in self.layout.items() if placed.piece == end.tile)
        if self.hub and source == self.grid.middle:
            source = min(self.hub, key=lambda rim: dist(rim, cell))
        return Placed(piece, source, end.number)

    def _plan(self) -> None:
        self.seat_views = [self.round.seat_view(seat) for seat in range(len(self.rows))]
        self.view = self.seat_views[0].public
        board = self.view.board
        self._planner: Planner | None = None
        if isinstance(board, DominoBoard) and self.layout and not self.round.outcome:
            forks = isinstance(self.round, Dominoes) and self.round.double_sides > 1
            self._planner = Planner(
                self.grid, self.layout, board.ends, self._homes, self.hub, diagonals=forks
            )
        self.offers: tuple[Offer, ...] = self._planner.offers if self._planner else ()
        self.draw_cell = self._find_draw_cell(board)

    def _find_draw_cell(self, board: DominoBoard | TrackBoard) -> Cell | None:
        """It is lit whether or not the seat needs it, since that would tell of the hand."""
        round_ = self.round
        no_drawing = isinstance(round_, Dominoes) and not round_.uses_boneyard and round_.laid
        if no_drawing or round_.outcome or not (self.dealt.by_hand and round_.stock):
            return None
        in_use = {self.grid.middle, *self.layout, *self.hub, *(o.cell for o in self.offers)}
        if isinstance(board, TrackBoard):
            in_use.update(site.cell for site in board.track.sites)
        return draw_cell(self.grid, self._homes[round_.seat], in_use)
