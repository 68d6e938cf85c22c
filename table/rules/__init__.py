"""The seven games: pieces, moves, what is legal, who wins and who may know what."""
