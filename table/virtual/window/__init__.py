"""The virtual table in a desktop window."""
