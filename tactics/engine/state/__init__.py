"""Where a battle's state is stored, and what is remembered about it."""
