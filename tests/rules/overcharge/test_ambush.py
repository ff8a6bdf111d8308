import pytest

from tactics.engine.commands.edits import Ambush
from tests.rules.overcharge.duel import Duel, girl, pair, shadow, under_attack

WOODS = "T....\n.....\n....."


def lurking(**rin):
    return Duel(girl("Rin", "A1", range=5, **rin), shadow("Shade", "E1"), grid=WOODS)


def test_stealth_needs_cover():
    assert pair().refusal("Rin", "stealth") == "in plain view of Shade"
    assert pair().refusal("Rin", "ambush") == "needs a won Stealth challenge"


@pytest.mark.parametrize(("faces", "status"), [([3, 3], None), ([3, 4], "stealth"), ([4, 5], "stealth raise")])
def test_stealth_is_opposed_finesse(faces, status):
    duel = lurking()
    duel.do("Rin", "stealth", faces=[3, 3, *faces])
    assert [each.name for each in duel.game.conditions.on(duel["Rin"])] == [status] * bool(status)


@pytest.mark.parametrize(("status", "faces", "damage"), [("stealth", [3, 4, 1], 3), ("stealth raise", [3, 3, 1], 4)])
def test_an_ambush_out_of_turn_is_a_special_that_its_target_cannot_answer(status, faces, damage):
    duel = Duel(shadow("Shade", "E1"), girl("Rin", "A1", range=5, status=status), grid=WOODS)
    duel.do("Shade", "pass", faces=faces, answers=["ambush 2 1"])
    assert duel.health("Shade") == 12 - damage
    assert "defend" not in duel.topics()
    assert duel.refusal("Rin", "attack") and not duel.has("Rin", status)


def test_the_targets_ally_may_still_step_in():
    duel = under_attack(shade={"status": "stealth"})
    duel.do("Shade", "ambush", "Rin", faces=[3, 4, 1])
    assert duel.offered("defend") == ["take", "cover 3", "clash 3"]


def test_a_hidden_unit_may_ambush_and_is_then_seen():
    duel = lurking(hidden=True)
    duel.do("Rin", "ambush", "Shade", faces=[3, 4, 1])
    assert (duel.health("Shade"), duel.game.visibility.hidden()) == (9, [])


@pytest.mark.parametrize(("faces", "spotted"), [([3, 4], False), ([4, 4], True)])
def test_awareness_at_twelve_finds_who_lurks(faces, spotted):
    duel = lurking(hidden=True)
    duel.skip_to("Shade")
    duel.do("Shade", "awareness", faces=faces)
    assert duel.game.visibility.is_hidden(duel["Rin"]) != spotted


def test_awareness_and_stealth_decide_an_ambush_on_a_side():
    duel = under_attack()
    duel.submit(Ambush(side="girls"), faces=[3, 4, 4, 4, 5, 6])
    assert (duel.has("Rin", "surprised"), duel.has("Tomo", "surprised")) == (True, False)
    assert duel.has("Shade", "stealth raise")
    duel.do("Shade", "attack", "Rin", faces=[4, 4, 1])
    assert "guard" not in duel.offered("defend")
    duel.skip_to("Rin")
    assert not duel.has("Rin", "surprised")


@pytest.mark.parametrize("answer", ["cover 3", "clash 3"])
@pytest.mark.parametrize(("attack", "assists"), [("attack", True), ("ambush", False)])
def test_the_target_cannot_assist_whoever_steps_in(answer, attack, assists):
    duel = under_attack(shade={"status": "stealth"})
    duel.do("Shade", attack, "Rin", faces=[4, 4, 3, 4, 1], answers=[answer])
    assert ("boost" in duel.topics()) == assists


def test_nor_the_resilience_of_whoever_covered_her():
    duel = under_attack(tomo={"effects": "resilience"}, shade={"status": "stealth"})
    duel.do("Shade", "ambush", "Rin", faces=[4, 4, 5, 5, 3, 4, 1], answers=["cover 3", "resilience"])
    assert "boost" not in duel.topics() and duel.health("Tomo") == 12 - (1 + 2 - 1)


@pytest.mark.parametrize(("attack", "assists"), [("attack", True), ("ambush", False)])
def test_nor_an_interrupt_of_the_ambush(attack, assists):
    duel = Duel(girl("Tomo", "C4"), shadow("Shade", "D3", status="stealth"), girl("Rin", "C3"))
    duel.do("Tomo", "hold")
    duel.do("Shade", attack, "Rin", faces=[3, 3, 3, 3, 1, 1], answers=["interrupt 1"])
    assert ("boost" in duel.topics()) == assists
