"""The table's state machine: events come in, and what to log and show comes out."""
