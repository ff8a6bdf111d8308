"""Saves: append-only journals of what happened in a battle. docs/save-format.md specifies them."""
