"""A table that referees real dominoes and Domino Tracks."""
