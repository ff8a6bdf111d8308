"""Resilience and Regeneration answer every way in which damage arrives."""

import pytest

from tactics.engine.commands.edits import ChangeSheet
from tests.rules.overcharge.duel import Duel, girl, shadow, under_attack

HITS, WINS, TIES, LOSES, ENDURES = [4, 4], [5, 5], [4, 4], [1, 1], [4, 4]
# Each effect, the faces that it and the damage roll take, and what is lost of a die of 5 + 2.
EFFECTS = pytest.mark.parametrize(
    ("effect", "faces", "lost"), [("resilience", [*ENDURES, 5], 5 + 2 - 2 - 1), ("regeneration", [5, 1], 1 + 2)]
)


@EFFECTS
def test_against_the_blow_that_wins_a_clash(effect, faces, lost):
    duel = under_attack(shade={"effects": effect})
    duel.do("Shade", "attack", "Rin", faces=[*HITS, *WINS, *faces], answers=["clash", effect])
    assert (duel.health("Shade"), duel.health("Rin")) == (12 - lost, 12)


@EFFECTS
def test_on_both_sides_of_a_tied_clash(effect, faces, lost):
    duel = under_attack({"effects": effect}, shade={"effects": effect})
    duel.do("Shade", "attack", "Rin", faces=[*HITS, *TIES, *faces, *faces], answers=["clash", effect, effect])
    assert duel.health("Shade") == duel.health("Rin") == 12 - lost


@EFFECTS
@pytest.mark.parametrize(("answer", "roll"), [("clash 3", LOSES), ("cover 3", WINS)])
def test_for_whoever_takes_the_hit_for_an_ally(effect, faces, lost, answer, roll):
    duel = under_attack(tomo={"effects": effect, "resolve": 30})
    duel.do("Shade", "attack", "Rin", faces=[*HITS, *roll, *faces], answers=[answer, effect])
    assert (duel.health("Tomo"), duel.health("Rin")) == (30 - lost, 12)


@EFFECTS
def test_after_a_guard_that_the_attack_beats(effect, faces, lost):
    duel = under_attack({"effects": effect, "resolve": 30})
    duel.do("Shade", "attack", "Rin", faces=[5, 5, *faces], answers=["guard", effect])
    assert duel.health("Rin") == 30 - (lost - 2)


def test_resilience_against_a_fall():
    duel = Duel(
        girl("Rin", "C3", effects=["resilience", "regeneration"], flight=True, altitude=8), shadow("Shade", "H8")
    )
    duel.submit(ChangeSheet(unit="Rin", fields={"flight": False}), faces=ENDURES, answers=["resilience"])
    assert duel.health("Rin") == 12 - (4 - 1 - 2) and duel.offered("defend") == ["take", "resilience"]


def test_resilience_against_a_collision():
    units = shadow("Shade", "A1"), girl("Rin", "B1", effects="resilience")
    duel = Duel(*units, grid="..#\n...", house_rules={"push_cells": 5})
    duel.do("Shade", "sorcery push", "Rin", faces=[4, 5, *ENDURES], answers=["resilience"])
    assert duel.health("Rin") == 12 - (5 - 1 - 2)
