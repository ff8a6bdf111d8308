"""One computer player for each level."""
