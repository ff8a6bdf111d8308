"""A tactical battle simulator for the terminal."""
