import random

import pytest

from tactics.conformance.random_play import advance
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.knowledge import previews
from tests.rules.overcharge.duel import Duel, girl, pair, shadow
from tests.support import scenario


def seen_by_girls(battle):
    """Everything that the girls' screen or AI can get from the battle as it stands."""
    game, book, seen = battle.game, battle.game.book, []
    step = battle.pending or battle.steps[-1]
    seen += [event for event in step.events if event.shown_to("girls")]
    if battle.question and game.side(battle.question.unit) == "girls":
        seen.append(battle.question)
    with game.known_by("girls"):
        for foe in game.units.of_side("shadows"):
            seen += [game.health(foe), list(book.advice.assets(game, foe)), game.actions(foe)]
            seen += [
                list(show(game, foe))
                for show in (
                    book.presentation.gauges,
                    book.presentation.badges,
                    book.presentation.describe,
                    book.presentation.aftermath,
                )
            ]
            for unit in game.units.of_side("girls"):
                seen.append(forecast := previews.forecast(game, Command(unit, "attack", (foe,)), foe))
                assert forecast.down is None
    return seen


@pytest.mark.parametrize("seed", range(3))
def test_the_girls_see_the_same_battle_whatever_the_enemys_resolve(seed):
    def battle(resolve, injury):
        girls = girl("Rin", "C3", sheet="ember-lance", resolve=60), girl("Suzu", "C4", sheet="bell-warden", resolve=60)
        fields = {"resolve": resolve, "injury": injury, "range": 6, "effects": ["regeneration", "healing light"]}
        shadows = shadow("Shade", "D3", **fields), shadow("Imp", "D4", **fields)
        made = Battle(scenario("overcharge", *girls, *shadows, grid="......\n" * 6), seed)
        made.answerer = lambda question: None
        made.start()
        return made, random.Random(seed)

    twins = battle(200, 60), battle(977, 300)
    for _ in range(60):
        assert seen_by_girls(twins[0][0]) == seen_by_girls(twins[1][0])
        for each, chance in twins:
            advance(each, chance)
    assert twins[0][0].game.combat.tally(3).taken + twins[0][0].game.combat.tally(4).taken


def test_the_worth_of_an_option_does_not_tell_that_a_hit_would_finish_the_enemy():
    def prompt(resolve):
        duel = pair({"luck": 2, "effects": "follow up"}, {"resolve": resolve})
        duel.do("Rin", "attack", "Shade", faces=[3, 3])
        return duel.question("boost")

    assert prompt(1) == prompt(50)


def test_a_free_scan_shows_the_resolve_of_those_in_sight_from_then_on():
    units = girl("Rin", "A1", archetype="tactician"), shadow("Shade", "B1", resolve=5), shadow("Imp", "E1")
    duel = Duel(*units, grid="...#.")
    duel.do("Rin", "scan")
    with duel.game.known_by("girls") as game:
        assert [next(iter(game.book.presentation.gauges(game, duel[name]))).known for name in ("Shade", "Imp")] == [
            True,
            False,
        ]
        assert duel.forecast("Rin", "attack", "Shade").down > 0
    assert duel.refusal("Rin", "scan") == "no unscanned enemy in sight"
    step = duel.do("Rin", "attack", "Shade", faces=[4, 4, 1])
    assert "Shade has 2/5 Resolve." in [event.text for event in step.events if event.shown_to("girls")]


def test_only_a_tactician_scans():
    duel = pair({"archetype": "striker"})
    assert "scan" not in duel.game.actions(duel["Rin"])
