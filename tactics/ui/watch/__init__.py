"""The players' screen, which follows a save as it is written."""
