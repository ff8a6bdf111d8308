"""A skirmish's random choices."""

import itertools
import zlib

from tactics.engine.dice.chance import Chance


def chance_for(seed: int, topic: str = "") -> Chance:
    """Each topic has choices of its own, so that changing the squad leaves the map as it was."""
    return Chance(seed, itertools.count(zlib.crc32(topic.encode())))
