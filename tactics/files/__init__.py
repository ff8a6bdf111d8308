"""Scenarios, maps, saves and exports on disk."""
