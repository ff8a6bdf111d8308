from tactics.engine.commands.edits import SetHealth
from tactics.engine.text.wording import percent
from tests.rules.nanoha.duel import Duel, spell


def test_the_health_check_explains_a_full_row_that_is_no_sure_knockout():
    duel = Duel()
    duel.submit(SetHealth(unit="Bo", to=1))
    stays = percent(1 - duel.odds(defense="none").down)
    assert duel.remarks("Ava", "spell:spell", "Bo") == [f"With no box left, a Health check keeps it up ({stays})"]


def test_what_is_paid_for_in_odds_or_mana_names_its_benefit():
    duel = Duel({"spells": [spell(guided=True)]})
    assert duel.remarks("Ava", "spell:spell", "Bo", aim="eyes") == [
        "Pursues if evaded or deflected, for 3 rounds",
        "If it hurts, a head wound: −2 on magic and combat",
    ]


def test_an_increase_is_described_with_what_the_device_adds():
    duel = Duel({"device": "boost", "spells": [spell("increase", raises="strength", amount=2)]})
    told = duel.game.actions(duel["Ava"])["spell:spell"].help
    duel.cast("Ava")
    assert "+3 strength" in told and "+3 strength" in duel.log


def test_a_purge_is_named_beside_the_odds_that_it_empties():
    duel = Duel({"actions": 2, "spells": [spell(), spell(name="Slow", actions=4)]})
    duel.cast("Bo", answers=["purge jacket"])
    assert duel.remarks("Ava", "spell:spell", "Bo") == ["Bo has purged: nothing lands until the next round"]
    assert duel.remarks("Ava", "spell:slow", "Bo") == []
