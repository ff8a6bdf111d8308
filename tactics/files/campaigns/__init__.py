"""Campaigns on disk: their saves, and where those and the campaign files are."""
