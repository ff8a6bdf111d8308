"""The battle engine, which plays any rulebook and names none."""
