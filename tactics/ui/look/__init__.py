"""Colors, themes and the plain-ASCII look."""
