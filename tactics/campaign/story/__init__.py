"""A written campaign: scenarios linked by their results, run by a GM or played alone."""
