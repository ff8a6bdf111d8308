"""Fitting the AI's weights to self-play, and the gauntlet of battles on which it is fitted and judged."""
