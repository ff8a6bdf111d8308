"""A battle with the GM's hand in it."""
