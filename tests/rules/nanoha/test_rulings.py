import pytest

from tactics.engine.commands.edits import Ruling
from tests.rules.nanoha.duel import Duel, beats


@pytest.mark.parametrize(
    ("amount", "face", "verdict"), [(0, 5, "passes"), (0, 6, "fails"), (-10, 1, "passes"), (10, 10, "fails")]
)
def test_an_unopposed_check_passes_at_or_under_the_score_and_always_on_one_and_never_on_ten(amount, face, verdict):
    duel = Duel()
    duel.rule("Ava", "check", attribute="reflex", amount=amount, faces=[face])
    assert f": {verdict}." in duel.log


@pytest.mark.parametrize(("faces", "result"), [([9, 2], "Ava wins by 4."), ([5, 2], "It is inconclusive.")])
def test_an_opposed_check_gives_its_extent(faces, result):
    duel = Duel()
    duel.rule("Ava", "opposed check", "Bo", attribute="strength", against="power", faces=faces)
    assert result in duel.log


def test_a_named_modifier_bears_on_every_roll_until_it_is_ended():
    duel = Duel()
    duel.submit(Ruling(ruling="modifier", unit="Ava", options={"name": "smoke", "amount": -2}))
    assert duel.odds().hit == beats(-2) and "−2 smoke" in " ".join(duel.odds().lines)
    duel.submit(Ruling(ruling="modifier", unit="Ava", options={"name": "smoke"}))
    assert duel.odds().hit == beats(0)


def test_the_gm_can_wound_mitigate_and_cure():
    duel = Duel()
    for ruling, options, wounds in (("wound", {"part": "head"}, ("H",)), ("mitigate", {}, ("Hm",)), ("cure", {}, ())):
        duel.rule("Bo", ruling, **options)
        assert duel.boxes("Bo").wounds == wounds and duel.health("Bo") == 10 - len(wounds)
