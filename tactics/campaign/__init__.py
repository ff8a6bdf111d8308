"""A party that lasts from battle to battle, with no screen: generated runs in `run`, written campaigns in `story`."""
