"""Deciding in another process."""
