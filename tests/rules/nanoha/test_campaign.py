"""The tricks of the run's enemies, set pieces and rewards."""

import pytest

from tactics.campaign.run.loading import load_content
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import SetHealth
from tactics.engine.forms.unit_spec import UnitSpec
from tactics.engine.rulebook.registry import book_named
from tests.rules.nanoha.duel import HIT, JACKET_HOLDS, MISS, Duel, beats

CONTENT = load_content(book_named("nanoha"))


def set_piece(name):
    (scenario,) = (boss.scenario for act in CONTENT.acts for boss in act.bosses if boss.name == name)
    places = {"Tansy": "L5", "Maud": "L7"}
    squad = (UnitSpec(name=who, side="squad", at=at, sheet=CONTENT.recruit(who).sheet) for who, at in places.items())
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


def against(enemy, ava=None):
    plain = {"strength": 3, "reflex": 3, "health": 3, "processing": 3, "power": 3, "system": "mid-childa"}
    return Duel(ava, {**plain, **CONTENT.enemy(enemy).sheet})


def holding(name, bo=None):
    (reward,) = (each for each in CONTENT.rewards if each.name == name)
    return Duel(reward.applied_to({"abilities": []}), bo)


def test_only_the_purser_of_the_first_act_can_purge():
    def stops_it(enemy):
        return not against(enemy).odds(defense="purge").hit

    assert set(filter(stops_it, CONTENT.acts[0].enemies)) == {"Purser"}


@pytest.mark.parametrize("jacketless", [False, True])
def test_a_needle_gun_leaves_one_wound_with_a_jacket_or_without(jacketless):
    duel = against("Wharf Rat")
    if jacketless:
        duel.status("Ava", "jacketless")
    duel.skip_to("Bo")
    duel.do("Bo", "weapon:needle_gun", "Ava", answers=["evade"], faces=[5, 5, *JACKET_HOLDS * (not jacketless), 1])
    assert (duel.boxes("Ava").wounds, duel.boxes("Ava").nonlethal) == (("A",), 0)


def test_dray_is_wide_open_for_a_round_after_both_barrels():
    duel = against("Captain Dray")
    guarded = duel.odds().hit
    duel.skip_to("Bo")
    duel.do("Bo", "ability:both_barrels", "Ava", answers=["purge jacket"])
    assert (guarded, duel.odds().hit) == (beats(-4), beats(1))
    duel.next_turn()
    assert duel.odds().hit == guarded


def test_the_seam_ripper_leaves_nothing_to_purge():
    duel = holding("Seam Ripper")
    before = duel.damage()
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS])
    duel.next_turn()
    assert duel.odds(defense="purge").hit == 1
    assert duel.damage() == before + 1 + 2


def test_the_bathing_costume_works_only_without_a_jacket():
    duel = holding("Bathing Costume")
    before = duel.damage()
    duel.status("Ava", "jacketless")
    assert duel.damage() == before + 2


def test_the_cloakroom_token_returns_a_purged_jacket():
    duel = holding("Cloakroom Token", {"spells": ["Glint Shot"]})
    duel.skip_to("Bo")
    duel.do("Bo", "spell:glint_shot", "Ava", answers=["purge jacket"])
    duel.do("Ava", "ability:cloakroom_token", "Ava")
    assert duel.mage("Ava").jacket and duel.active == "Ava"


@pytest.mark.parametrize(("dice", "falls"), [([10, 1], True), (MISS, False)])
def test_the_anchor_brings_down_a_flyer_that_is_hit(dice, falls):
    duel = holding("Ship's Anchor", {"perks": ["aerial mage"], "jacket": False, "at": "D2^1"})
    duel.cast("Bo", faces=dice)
    assert (duel.game.at(duel["Bo"]).z == 0) == falls


def test_the_season_ticket_moves_her_and_guards_her():
    duel = holding("Season Ticket", {"spells": ["Glint Shot"]})
    before = duel.forecast("Bo", "spell:glint_shot", "Ava").hit
    duel.do("Ava", "ability:season_ticket", at="F2")
    assert duel.active == "Ava" and duel.forecast("Bo", "spell:glint_shot", "Ava").hit < before
