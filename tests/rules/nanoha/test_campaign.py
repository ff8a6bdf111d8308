"""The tricks of the run's set pieces."""

import pytest

from tactics.campaign.run.loading import load_content
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import SetHealth
from tactics.engine.forms.unit_spec import UnitSpec
from tactics.engine.rulebook.registry import book_named


def set_piece(name):
    content = load_content(book_named("nanoha"))
    (scenario,) = (boss.scenario for act in content.acts for boss in act.bosses if boss.name == name)
    places = {"Tansy": "L5", "Maud": "L7"}
    squad = (UnitSpec(name=who, side="squad", at=at, sheet=content.recruit(who).sheet) for who, at in places.items())
    battle = Battle(scenario.model_copy(update={"units": (*squad, *scenario.units)}), seed=1)
    battle.start()
    return battle


def standing(battle):
    return {battle.game.name(unit): at for unit, at in battle.game.units.standing().items()}


@pytest.mark.parametrize(
    ("name", "unit", "health", "arrivals"),
    [
        ("Lot Nineteen", "Madam Ferrule", 12, {"Keen Bidder", "Late Bidder"}),
        ("The Recall Line", "Pylon", 0, {"Night Shift 1", "Night Shift 2"}),
    ],
)
def test_a_second_phase_brings_more_enemies(name, unit, health, arrivals):
    battle = set_piece(name)
    before = standing(battle)
    battle.submit(SetHealth(unit=unit, to=health))
    assert standing(battle).keys() - before.keys() == arrivals


def test_the_queen_s_limiter_breaks_at_half_health():
    battle = set_piece("The Rightful Owner")
    battle.submit(SetHealth(unit="Queen Merrow", to=20))
    assert battle.game.conditions.has(battle.game.units.named("Queen Merrow")[0], "limiter released")


def test_the_bell_takes_the_squad_s_jackets():
    battle = set_piece("Item 4471")
    while battle.game.timeline.turn < 4:
        battle.submit(Command(battle.game.timeline.active, "pass"))
    assert [battle.game.conditions.has(unit, "jacketless") for unit in (1, 2)] == [True, True]
