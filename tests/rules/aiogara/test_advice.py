from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tests.rules.aiogara.duel import EMBER, armor, duel, weapon
from tests.support import unit


def advised(table, action):
    """The targets of each idea that A has for an action."""
    game, unit = table.game, table["A"]
    ideas = game.book.advice.ideas(game, unit, game.actions(unit)[action], game.units.foes(unit), [unit])
    return [[game.name(target) for target in idea.command.targets] for idea in ideas if idea.worth > 0]


def test_the_ai_draws_the_weapon_that_wins_the_matchup():
    table = duel({"weapon": weapon("blade"), "spare_weapons": weapon("blunt")}, {"weapon": "lance", "health": 13})
    assert decide(table.game, Level.NORMAL, 0).command.action == "attack 2"


def test_the_ai_casts_at_heavy_armor():
    mage = {"weapon": weapon("blade"), "crystals": [2], "spells": [EMBER]}
    table = duel(mage, {"armor": armor("heavy", 9), "health": 9})
    assert decide(table.game, Level.NORMAL, 0).command.action == "cast ember"


def test_a_potion_is_advised_only_when_little_of_it_is_wasted():
    ready = {"potions": {"prepared": True}}
    assert advised(duel(ready | {"injury": 2}), "drink 1") == []
    assert advised(duel(ready | {"injury": 10}), "drink 1") == [[]]


def test_a_ward_is_advised_only_against_a_caster_who_can_pay():
    priest = {"crystals": [1], "spells": ["ward"]}
    assert advised(duel(priest, {"crystals": [2], "spells": [EMBER]}), "cast ward") == [["A"]]
    assert advised(duel(priest, {"crystals": [1], "spells": [EMBER]}), "cast ward") == []


def test_haste_and_slow_are_advised_while_there_is_ground_to_cover():
    mage = {"crystals": [1], "spells": ["haste", "slow"]}
    near, far = duel(mage), duel(mage, {"at": "J3"})
    assert (advised(near, "cast haste"), advised(near, "cast slow")) == ([], [])
    assert (advised(far, "cast haste"), advised(far, "cast slow")) == ([["A"]], [["B"]])


def test_after_attacking_a_unit_is_advised_out_of_a_losing_matchup():
    table = duel({"weapon": weapon("blade"), "spare_weapons": weapon("blunt")}, {"weapon": weapon("lance")})
    assert advised(table, "equip for attack 2") == []
    table.do("A", "attack", "B")
    assert advised(table, "equip for attack 2") == [[]]


def test_normal_does_not_step_into_a_free_attack_that_would_kill_it():
    watcher = {"at": "F3", "athletics": 0, "weapon": weapon("blade", 30), "trigger_distance": 1}
    table = duel({"weapon": weapon("blade", 12), "health": 20}, watcher, unit("C", "party", "G3", health=20))
    command = decide(table.game, Level.NORMAL, 0).command
    assert command.action != "attack" and command.via is None


def test_an_attack_with_a_spare_weapon_names_the_change_of_guard():
    table = duel({"weapon": weapon("blade"), "spare_weapons": weapon("blunt")})
    game, actions = table.game, table.game.actions(table["A"])
    held, spare = (next(game.book.advice.ideas(game, 1, actions[each], [2], [1])) for each in ("attack", "attack 2"))
    assert not held.guard and actions[spare.guard].kind == "equip"
