"""Where a unit might go."""
