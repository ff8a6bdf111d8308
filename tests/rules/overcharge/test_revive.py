import pytest

from tactics.engine.commands.edits import SetHealth
from tests.rules.overcharge.duel import Duel, girl, pair, shadow


def fallen(**rin):
    duel = pair({"archetype": "striker", "luck": 0, "resolve": 20} | rin)
    duel.submit(SetHealth(unit="Rin", to=0))
    return duel


@pytest.mark.parametrize(
    ("faces", "resolve", "points"),
    [([4, 5, 4, 5], 2, 2), ([4, 5, 5, 5], 5, 1), ([6, 6, 4, 4], 5, 1), ([6, 6, 5, 6, 2], 8, 2)],
    ids=["failure", "success", "success by the raise's bonus", "a raise"],
)
def test_the_support_roll_decides_what_comes_back(faces, resolve, points):
    duel = fallen()
    duel.do("Rin", "revive", faces=[*faces, 2])
    assert (duel.health("Rin"), duel.points("Rin"), duel.game.units.stands(duel["Rin"])) == (resolve, points, True)


def test_at_zero_she_can_only_revive():
    duel = fallen()
    assert [each.id for each in duel.game.actions(duel["Rin"]).values() if not each.refusal] == [
        "revive",
        "pass",
        "end",
    ]


def test_each_earlier_attempt_is_minus_one():
    duel = Duel(girl("Rin", "C3", archetype="striker", luck=0), girl("Tomo", "A9"), shadow("Shade", "D3"))
    duel.submit(SetHealth(unit="Rin", to=0))
    duel.do("Rin", "revive", faces=[4, 4])
    duel.round_to("Rin")
    duel.do("Rin", "revive", faces=[4, 5])
    assert "−1 earlier attempts = 12" in duel.log and duel.health("Rin") == 0


def test_a_side_is_beaten_only_when_the_round_ends_with_all_at_zero():
    duel = fallen()
    duel.do("Rin", "revive", faces=[1, 1])
    assert duel.game.outcome is None
    duel.do("Shade", "pass")
    assert duel.game.outcome.winner == "shadows"


def test_a_unit_with_no_archetype_stays_down():
    assert fallen(archetype="none").game.outcome.winner == "shadows"
