"""How little `easy` thinks, and that it is still enough."""

from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.prices import Prices
from tactics.ai.levels import Level
from tactics.ai.players.first_thoughts import FirstThoughts
from tests.ai.duels import choice
from tests.support import Table, unit

YARD = "\n".join(["." * 20] * 11)
RIFLE = {"name": "Rifle", "dice": 9, "damage": 6, "range": 12}
CARBINE = RIFLE | {"name": "Carbine"}
KNIFE = {"name": "Knife", "dice": 9, "damage": 6, "range": 1}
BOMB = RIFLE | {"name": "Bomb", "radius": 1}


def facing(attacks, *others, at="B5"):
    """Ash is to act."""
    table = Table("magitech", unit("Ash", "blue", at, attacks=attacks), *others, grid=YARD)
    while table.active != "Ash":
        table.do(table.active, "pass")
    return table


def foes(*places):
    return [unit(f"Grunt {place}", "red", place) for place in places]


def attack_chosen(table):
    return table.game.actions(table["Ash"])[choice(table, Level.EASY).action].name


def test_one_good_attack_on_the_nearest_enemy_ends_the_search():
    table = facing([RIFLE, CARBINE], *foes("H5", "F5", "G7"))
    options = FirstThoughts(DecisionContext(table.game, table["Ash"]), Prices()).options
    assert {(option.action.attack, option.idea.command.targets) for option in options} == {(True, (table["Grunt F5"],))}
    assert len({option.action.id for option in options}) == 1


def test_it_uses_each_of_its_good_attacks():
    assert {attack_chosen(facing([RIFLE, CARBINE], *foes("F5"), at=at)) for at in ("B5", "B6")} == {"Rifle", "Carbine"}


def test_a_shooter_does_not_charge_with_its_knife():
    assert {attack_chosen(facing([RIFLE, KNIFE], *foes("E5"), at=at)) for at in ("B5", "B6")} == {"Rifle"}


def test_a_brawler_does_not_shoot_at_arms_length():
    assert {attack_chosen(facing([KNIFE, RIFLE], *foes("C5"), at=at)) for at in ("B5", "B6")} == {"Knife"}


def test_it_turns_to_another_enemy_if_the_nearest_stands_among_friends():
    friends = [unit(f"Friend {place}", "blue", place) for place in ("F4", "F6")]
    table = facing([BOMB], *friends, *foes("F5", "H9"))
    command = choice(table, Level.EASY)
    assert table.game.combat.centre(command) == table.game.at(table["Grunt H9"])
