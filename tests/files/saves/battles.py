"""Battles to save, and saves to spoil."""

import random

from tactics.conformance.random_play import advance
from tactics.engine.battle import Battle
from tactics.files.saves.frames import PREAMBLE, FrameReader, FrameWriter
from tactics.files.saves.journal import Journal
from tactics.files.saves.packing import pack, unpack
from tactics.files.scenarios.reader import load_scenario
from tests.support import TOY_SKIRMISH


def skirmish(seed=1):
    return Battle(load_scenario(str(TOY_SKIRMISH)), seed)


def play(battle, moves=10_000, seed=1):
    """Random commands and answers, until the battle ends or `moves` have been made."""
    chance = random.Random(seed)
    if not battle.steps and not battle.question:
        battle.start()
    for _ in range(moves):
        if battle.game.outcome and not battle.question:
            break
        advance(battle, chance)
    return battle


def record(path, battle=None, moves=10_000):
    with Journal.create(battle or skirmish(), path) as journal:
        return play(journal.battle, moves)


def position(battle):
    return list(battle.game.world.contents()), battle.steps, battle.pending


def boundaries(content):
    """The offset at which each record ends."""
    frames = FrameReader()
    return [*(frames.offset for _ in frames.records(content[len(PREAMBLE) :])), len(content)][1:]


def records_of(content):
    return [unpack(record) for record in FrameReader().records(content[len(PREAMBLE) :])]


def sealed(records):
    """A file with valid checksums round any records."""
    frames = FrameWriter()
    return PREAMBLE + b"".join(frames.frame(pack(record)) for record in records)
