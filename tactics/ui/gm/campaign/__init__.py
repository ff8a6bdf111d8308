"""The GM's campaign screen: her party and encounters, and what she does between fights."""
