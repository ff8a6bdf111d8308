"""Putting a command together, and showing what it would do."""
