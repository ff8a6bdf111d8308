"""Generating a fair fight from a seed, in any book."""
