import pytest

from tactics.rules.overcharge.bonuses import Insight, insight_of
from tests.rules.overcharge.duel import Duel, girl, pair, shadow

SECRETIVE = {"motivation": "It is lonely.", "hidden_abilities": ["Resilience", "It fears bells."]}


def sheet_seen(duel, name):
    with duel.game.known_by("girls"):
        return " ".join(
            f"{fact.label} {fact.value}" for fact in duel.game.book.presentation.describe(duel.game, duel[name])
        )


@pytest.mark.parametrize(
    ("faces", "insight"), [([4, 4], Insight()), ([4, 5], Insight((2,))), ([6, 5, 1], Insight((2,), (2,)))]
)
def test_a_read_gives_one_bonus_at_thirteen_and_two_with_a_raise(faces, insight):
    duel = pair()
    duel.do("Rin", "read an enemy", "Shade", faces=faces)
    assert insight_of(duel.game, duel["Rin"]) == insight


def test_the_bonuses_are_one_to_hit_damage_and_defense():
    duel = pair()
    duel.do("Rin", "read an enemy", "Shade", faces=[6, 5, 1])
    duel.skip_to("Shade")
    duel.do("Shade", "attack", "Rin", faces=[4, 4])
    duel.round_to("Rin")
    duel.do("Rin", "attack", "Shade", faces=[3, 4, 1])
    assert (duel.health("Rin"), duel.health("Shade")) == (12, 12 - 4)


def test_a_read_teaches_her_side_one_hidden_ability_or_the_motivation():
    duel = pair(shade=SECRETIVE)
    assert not any(word in sheet_seen(duel, "Shade") for word in ("lonely", "Resilience", "bells"))
    duel.do("Rin", "read an enemy", "Shade", first="ability", second="motivation", faces=[6, 5, 1])
    assert [word in sheet_seen(duel, "Shade") for word in ("lonely", "Resilience", "bells")] == [True, True, False]


def test_a_hidden_effect_is_in_no_forecast_until_it_is_seen_at_work():
    duel = pair(shade=SECRETIVE)

    def least_damage():
        with duel.game.known_by("girls"):
            return sorted(duel.forecast("Rin", "attack", "Shade").damage.weights)[1]

    assert least_damage() == 3
    duel.do("Rin", "attack", "Shade", faces=[4, 4, 1])
    assert (duel.health("Shade"), least_damage()) == (10, 2)


def test_a_hidden_signature_is_not_among_the_actions_that_an_enemy_sees():
    duel = pair(shade={"hidden_abilities": "master strike"})
    assert "master strike" in duel.game.actions(duel["Shade"])
    with duel.game.known_by("girls"):
        assert "master strike" not in duel.game.actions(duel["Shade"])


def test_arcane_analysis_reads_every_enemy_for_free_once_and_gives_a_bonus_even_on_a_failure():
    duel = Duel(girl("Rin", "C3", effects="arcane analysis"), shadow("A", "D3"), shadow("B", "Z30"))
    duel.do("Rin", "arcane analysis", faces=[1, 1])
    assert insight_of(duel.game, duel["Rin"]) == Insight((2, 3))
    assert duel.refusal("Rin", "arcane analysis") == "used in this battle"
    duel.do("Rin", "read an enemy", "A", faces=[1, 1])
    assert insight_of(duel.game, duel["Rin"]) == Insight((2, 3), (2,))


def test_the_odds_that_the_log_keeps_do_not_give_a_hidden_effect_away():
    def logged_odds(shade):
        step = pair(shade=shade).do("Rin", "attack", "Shade", faces=[1, 1])
        return next(event.expected for event in step.events if event.expected)

    assert logged_odds(SECRETIVE) == logged_odds({}) != logged_odds({"effects": "Resilience"})
