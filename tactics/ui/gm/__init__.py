"""The GM's table: preparing an encounter, and running it."""
