"""Overcharge: pushed dice, reactions, held turns and teamwork."""
