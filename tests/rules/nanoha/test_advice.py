import pytest

from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tests.rules.nanoha.duel import HIT, JACKET_HOLDS, Duel, mage, spell


def ideas(duel, action):
    game = duel.game
    return list(
        game.book.advice.ideas(game, 1, game.actions(1)[action], game.units.foes(1), [1, *game.units.friends(1)])
    )


def test_a_bind_is_worth_more_against_the_weak_and_nothing_against_the_bound():
    weak, strong, bound = (
        ideas(Duel({"spells": spell("bind")}, bo), "spell:spell")
        for bo in ({"power": 2}, {"power": 9}, {"status": "bound"})
    )
    assert weak[0].worth > strong[0].worth > 0 and not bound


def test_an_area_is_worth_more_on_a_foe_who_cannot_leave_it():
    free, bound = (ideas(Duel({"spells": spell("area")}, bo), "spell:spell")[0] for bo in ({}, {"status": "bound"}))
    assert bound.worth > free.worth and bound.actions == 2


def test_only_the_hurt_are_healed():
    duel = Duel({"spells": spell("healing")}, None, mage("Cy", "blue", "B2", 1, injury=6))
    assert [idea.command.targets for idea in ideas(duel, "spell:spell")] == [(duel["Cy"],)]


@pytest.mark.parametrize(
    ("status", "options"), [([], {}), (["surprised"], {"aim": "eyes"}), (["jacketless"], {"lethal": "yes"})]
)
def test_a_blow_is_set_to_wound_when_that_costs_nothing(status, options):
    (idea,) = ideas(Duel({"device": "armed"}, {"status": status}), "strike")
    assert dict(idea.command.options) == options


def test_full_drive_is_entered_with_mana_to_spare_and_left_when_it_runs_low():
    duel = Duel({"perks": "full drive"})
    assert ideas(duel, "full drive")[0].actions == 0
    duel.do("Ava", "full drive")
    assert not ideas(duel, "full drive")
    duel.rule("Ava", "mana", percent=10)
    assert ideas(duel, "full drive")


def test_a_ward_is_worth_half_as_much_to_one_who_has_purged_the_last():
    duel = Duel({"spells": spell("barrier", cost=0), "status": "barrier"}, {"spells": spell()})
    duel.skip_to("Bo")
    duel.do("Bo", "spell:spell", "Ava", answers=["purge barrier"])
    fresh = Duel({"spells": spell("barrier", cost=0)})
    assert ideas(duel, "spell:spell")[0].worth == ideas(fresh, "spell:spell")[0].worth / 2


def test_a_hurt_mage_would_rather_attack_a_hurt_foe_than_rest():
    hurt = {"health": 6, "nonlethal": 8, "wounds": ["A"]}
    duel = Duel({**hurt, "spells": "Glint Shot"}, {**hurt, "wounds": [], "nonlethal": 10, "reflex": 7})
    assert decide(duel.game, Level.NORMAL, step=0).command.action != "rest"


def test_hard_spends_no_shot_on_a_foe_whose_held_damage_will_fell_it():
    others = mage("Cy", "blue", "C3", 20, spells=spell(damage=5)), mage("Di", "red", "D3", 1)
    duel = Duel({"spells": spell(damage=30)}, {"initiative": 20, "injury": 6}, *others)
    duel.cast("Bo", faces=[*HIT, *JACKET_HOLDS])
    duel.skip_to("Cy")
    assert duel.game.units.stands(duel["Bo"]) and duel.game.book.advice.damage_due(duel.game, duel["Bo"]) >= 4
    assert decide(duel.game, Level.HARD, step=0).command.targets == (duel["Di"],)
