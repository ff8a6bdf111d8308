from tactics.engine.commands.edits import SetHealth
from tests.rules.akashic.duel import damage, dark, light, place, refusal, table

BOLT = "spell:bolt"


def caster(apt=2, abilities=(), **spell):
    return light(apt=apt, abilities=abilities, spells={"name": "Bolt", "base_damage": 80, **spell})


def test_a_spell_uses_its_own_stats_and_percentages_are_of_them():
    assert damage(table(caster(apt=3), dark()), action=BOLT) == 80 + 16 - 50


def test_one_spell_a_turn_unless_an_ability_allows_more():
    for abilities, refused in (((), "Bolt: only 1 spell a turn"), ("twincast", "")):
        battle = table(caster(abilities=abilities), dark())
        battle.do("Ada", BOLT, "Foe")
        assert refusal(battle, "Ada", BOLT, "Foe") == refused


def test_a_spell_can_cost_several_actions_and_run_out():
    battle = table(caster(apt=3, cost=2, uses=1), dark())
    battle.do("Ada", BOLT, "Foe")
    assert battle.order().count("Ada") == 1
    battle.next_turn()
    assert "no uses left" in refusal(battle, "Ada", BOLT, "Foe")


def test_a_stun_costs_the_next_action_and_cannot_be_renewed_until_the_target_acts():
    battle = table(caster(abilities="twincast", stun=True), dark(apt=2))
    battle.do("Ada", BOLT, "Foe")
    assert battle.order() == ["Ada", "Foe"]
    battle.do("Ada", BOLT, "Foe")
    assert battle.active == "Foe"


def test_side_effects_need_damage_unless_the_spell_has_none():
    for base_damage, stunned in ((10, False), (0, True)):
        battle = table(caster(base_damage=base_damage, stun=True), dark())
        battle.do("Ada", BOLT, "Foe")
        assert ("Foe is stunned" in battle.log) is stunned


def test_burning_deals_its_damage_at_the_start_of_its_listed_turns():
    battle, healths = table(caster(burn=7, burn_turns=3), dark(apt=2)), []
    battle.do("Ada", BOLT, "Foe")
    for _ in range(4):
        battle.next_turn()
        healths.append(battle.health("Foe"))
    assert healths == [963, 956, 949, 949]


def test_knockback_into_a_wall_hurts_for_each_cell_left():
    battle = table(caster(knockback=3) | {"at": "A1"}, dark(at="B1", apt=2), grid="...#")
    battle.do("Ada", BOLT, "Foe")
    assert (place(battle, "Foe").x, battle.health("Foe")) == (2, 1000 - 30 - 40)


def test_an_area_spell_hits_allies_too():
    battle = table(caster(radius=1), light("Pal", "G4", apt=2), dark(at="G3", apt=2))
    battle.do("Ada", BOLT, at="G3")
    assert [battle.health(name) for name in ("Ada", "Pal", "Foe")] == [1000, 970, 970]


def marked():
    battle = table(caster(radius=1, delayed=True), light("Pal", "A1"), dark(at="G3", apt=2), dark("Slow", "G4", apt=2))
    battle.do("Ada", BOLT, at="G3")
    return battle


def test_a_delayed_spell_marks_its_cells_and_lands_on_whoever_stays():
    battle = marked()
    [mark] = battle.game.book.presentation.marks(battle.game)
    assert (len(mark.cells), mark.altitudes, mark.danger) == (9, (0, 1), 0.03)
    battle.do("Foe", "move", at="J3")
    assert battle.health("Slow") == 1000
    battle.skip_to("Ada")
    assert (battle.health("Foe"), battle.health("Slow")) == (1000, 970)
    assert not list(battle.game.book.presentation.marks(battle.game))


def test_a_marked_spell_fades_when_its_caster_falls():
    battle = marked()
    battle.submit(SetHealth(unit="Ada", to=0))
    battle.next_turn()
    assert "fades" in battle.log
    assert battle.health("Slow") == 1000


def test_the_enemy_reads_of_a_burst_from_hiding():
    battle = table(caster(radius=1) | {"hidden": True}, dark(at="H3"), spot_distance=1)
    events = battle.do("Ada", BOLT, at="H3").events
    assert [event.audience for event in events if "bursts at H3" in event.text] == [None]
