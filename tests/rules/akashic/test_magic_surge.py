from tests.rules.akashic.duel import damage, dark, light, refusal, table


def surger(abilities=(), **fields):
    return light(apt=3, magic_modifier=40, abilities=["magic surge", *abilities], **fields)


def test_each_action_given_up_adds_the_full_magic_modifier():
    battle = table(surger(), dark(apt=3))
    assert "from 0 to 2" in refusal(battle, "Ada", "attack", "Foe", surge=3)
    battle.do("Ada", "attack", "Foe", surge=2, faces=[1])
    assert (battle.health("Foe"), battle.order().count("Ada")) == (1000 - 131, 0)


def test_a_surge_is_added_before_crush():
    battle = table(surger(["crush"], two_handed=True), dark(apt=3))
    battle.do("Ada", "attack", "Foe", surge=1, faces=[10])
    assert battle.health("Foe") == 1000 - (150 * 3 - 50)


def test_a_surged_spell_adds_the_sheets_modifier_not_its_own():
    battle = table(surger(spells={"name": "Bolt", "base_damage": 60}), dark(apt=3))
    assert damage(battle, action="spell:bolt", surge=1) == 50


def test_a_defensive_surge_joins_total_reduction_which_juggernaut_quarters():
    battle = table(light(apt=3, abilities="juggernaut"), dark(apt=3, magic_modifier=35, abilities="magic surge"))
    battle.do("Ada", "attack", "Foe", answers=["surge 2"])
    assert (battle.health("Foe"), battle.order().count("Foe")) == (1000 - 70, 1)
