"""Legal positions in which a battle must still go on, and what ends when a unit leaves it."""

import random

import pytest

from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle
from tactics.engine.commands import edits
from tactics.engine.rulebook.registry import book_named
from tactics.engine.state.components import Down
from tests.rules.magitech.duel import THRALL
from tests.support import Table, scenario, unit

BOOKS = ["aiogara", "akashic", "magitech", "nanoha", "overcharge"]


def crowded(*extra, **fields):
    """Three cells. Bea has fallen, and Cy stands over her."""
    units = unit("Ash", "blue", "A1", speed=3), unit("Bea", "blue", "B1"), unit("Rook", "red", "C1")
    table = Table("toy", *units, unit("Cy", "red", "B1", reserve=True), *extra, grid="...", **fields)
    table.submit(edits.SetHealth(unit="Bea", to=0))
    table.submit(edits.Spawn(unit="Cy"))
    return table


def test_a_unit_raised_where_there_is_no_room_gets_up_once_there_is():
    table = crowded()
    table.submit(edits.SetHealth(unit="Bea", to=4))
    assert table.game.combat.is_down(table["Bea"]) and "Bea waits for room to stand." in table.log
    table.submit(edits.Remove(unit="Rook"))
    assert table.game.units.in_column((2, 0)) == table["Bea"]


def test_one_that_is_put_down_again_while_it_waits_stays_down():
    table = crowded()
    for edit in edits.SetHealth(unit="Bea", to=4), edits.SetHealth(unit="Bea", to=0), edits.Remove(unit="Rook"):
        table.submit(edit)
    assert table.game.combat.is_down(table["Bea"])


def test_a_reserve_with_no_room_arrives_once_there_is():
    table = crowded(unit("Boss", "red", "C1", reserve=True))
    table.submit(edits.Spawn(unit="Boss"))
    assert not table.game.units.stands(table["Boss"])
    table.submit(edits.SetHealth(unit="Cy", to=0))
    assert table.game.units.in_column((1, 0)) == table["Boss"]


@pytest.mark.parametrize("way", ["flee", "remove", "fall", "lost"])
def test_a_hold_on_a_mind_breaks_however_its_caster_goes(way):
    caster = unit("Ada", "blue", "A1", attacks=[THRALL], agility=20)
    others = unit("Di", "blue", "B1"), unit("Bo", "red", "C1", skepticism=1), unit("Cy", "red", "D1")
    table = Table("magitech", caster, *others, grid="....")
    table.do("Ada", "use thrall", "Bo", faces=(6, 6))
    assert table.game.side(table["Bo"]) == "blue"
    if way == "flee":
        table.do("Ada", "flee")
    else:
        ways = {"remove": edits.Remove(unit="Ada"), "fall": edits.SetHealth(unit="Ada", to=0)}
        table.submit(ways.get(way) or edits.ChangeTerrain(at="A1", to="_"))
    assert table.game.world.find(table["Ada"], Down)
    assert (table.game.side(table["Bo"]), table.game.conditions.on(table["Bo"])) == ("red", ())


def test_a_unison_ends_when_its_device_is_removed():
    perks = ["device: unison", "unison capacity"]
    master = unit("Ash", "blue", "A1", perks=perks, system="ancient belka", initiative=1)
    device = unit("Pip", "blue", "B1", species="unison device", initiative=20)
    table = Table("nanoha", master, device, unit("Rook", "red", "H1", initiative=2))
    table.do("Pip", "unison", "Ash")
    assert table.game.conditions.has(table["Ash"], "unison")
    table.submit(edits.Remove(unit="Pip"))
    assert not table.game.conditions.has(table["Ash"], "unison")


def cramped(book_name, seed):
    """Six units on a strip of ground that triggers keep changing under them."""
    book, chance = book_named(book_name), random.Random(seed)
    names, cells = list("UVWXYZ"), [f"{column}1" for column in "ABCDEFG"]
    units = [
        unit(name, "ab"[index % 2], cell, sheet=chance.choice(list(book.roster)))
        for index, (name, cell) in enumerate(zip(names, cells, strict=False))
    ]
    units[4]["reserve"], units[5]["hidden"] = True, True

    def edit():
        name, cell = chance.choice(names), chance.choice(cells)
        return chance.choice(
            [
                {"do": "terrain", "at": f"{cell}:{chance.choice(cells)}", "to": chance.choice("_#2.T")},
                {"do": "terrain", "at": cell, "to": "_"},
                {"do": "health", "unit": name, "to": chance.randint(0, 1)},
                {"do": "health", "unit": chance.choice("ab"), "to": 3},
                {"do": "spawn", "unit": "Y"},
                {"do": "add", "spec": unit("New", "b", cell, sheet={})},
                {"do": "move", "unit": name, "at": cell},
                {"do": "status", "unit": name, "status": chance.choice(list(book.statuses))},
                {"do": "sheet", "unit": name, "fields": {"actions": 2}},
                {"do": chance.choice(["remove", "hide", "reveal", "delay"]), "unit": name},
                {"do": "ambush", "side": chance.choice("ab")},
            ]
        )

    def when():
        name = chance.choice(names)
        return chance.choice(
            [{"turn": chance.randint(1, 3)}, {"acts": name}, {"falls": name}, {"unit": name, "below": 90}]
        )

    triggers = [{"when": when(), "then": [edit(), edit()]} for _ in range(5)]
    return scenario(book_name, *units, grid="." * len(cells), triggers=triggers, turn_limit=6)


@pytest.mark.parametrize("book", BOOKS)
def test_a_cramped_battle_full_of_triggers_plays_to_its_end(book):
    for seed in range(9):
        battle = Battle(cramped(book, seed), seed)
        play_out(battle, Seats([Level.RANDOM, Level.EASY, Level.NORMAL][seed % 3]))
        assert battle.game.outcome
