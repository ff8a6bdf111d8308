"""Rules through which a hidden unit once showed."""

import pytest

from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.engine.commands.actions import Aim
from tactics.engine.commands.edits import Reveal, Ruling, SetStatus
from tactics.engine.errors import InputError
from tactics.engine.history.events import EventKind
from tactics.engine.knowledge.views import known_game
from tactics.engine.rulebook.registry import book_named, book_names
from tests.support import Table, unit


def log(table, viewer):
    return [event.text for step in table.battle.steps for event in step.events if event.shown_to(viewer)]


def looks(table, viewer):
    """All that a screen could say of each unit."""
    game = known_game(table.game, viewer)
    shown = game.book.presentation
    parts = (shown.gauges, shown.badges, shown.modifiers, shown.describe)
    return repr([list(part(game, each)) for each in game.units.everyone() for part in parts] + list(shown.marks(game)))


def choir(**singer):
    aura = {"name": "Dirge", "stat": "resilience", "flat": 7, "allies": "Foe"}
    health = {"name": "Anthem", "stat": "health", "flat": 300, "allies": "Foe"}
    return Table(
        "akashic",
        unit("Ada", "light", "A1", health=1000, base_damage=100),
        unit("Foe", "dark", "B1", health=1000),
        unit("Cantor", "dark", "T9", abilities=[aura, health], **singer),
    )


def test_a_hidden_singers_aura_works_unnamed():
    table, plain = choir(hidden=True), choir()
    for each in (table, plain):
        each.skip_to("Ada")
        each.do("Ada", next(id_ for id_, action in each.game.actions(1).items() if action.attack), "Foe")
    assert table.health("Foe") == plain.health("Foe") < 1300
    seen = "\n".join(log(table, "light")) + looks(table, "light")
    assert not any(word in seen for word in ("Dirge", "Anthem", "Cantor", "1300"))
    assert f"Health {table.health('Foe') - 300}/1000." in seen
    assert "Foe is under Dirge and Anthem: Health 1300/1300." in log(table, "dark")
    table.submit(Reveal(unit="Cantor"))
    assert "Dirge" in looks(table, "light")


def test_an_aura_does_not_name_a_hidden_ally():
    aura = {"name": "Banner", "stat": "damage", "flat": 5, "allies": "Lurker"}
    units = unit("Foe", "dark", "B1", abilities=aura), unit("Lurker", "dark", "T9", hidden=True)
    table = Table("akashic", unit("Ada", "light", "A1"), *units)
    assert "Lurker" not in looks(table, "light") and "Lurker" in looks(table, "dark")


def test_damage_among_tied_units_does_not_wait_for_a_hidden_one():
    def told(*more):
        sheet = {"sheet": next(iter(book_named("nanoha").roster)), "initiative": 9}
        units = (unit("Foe", "red", "B1", **sheet), unit("Ada", "blue", "A1", **sheet))
        table = Table("nanoha", *units, *(unit(name, "red", "T9", hidden=True, **sheet) for name in more), seed=3)
        while not any(event.amount for event in table.game.events if event.kind is EventKind.DAMAGE):
            attack = next(id_ for id_, each in table.game.actions(2).items() if each.attack and not each.refusal)
            table.do("Ada", attack, "Foe") if table.active == "Ada" else table.do(table.active, "pass")
        return [line for line in log(table, "blue") if not line.startswith("Turn")]

    assert told("Lurker") == told()


@pytest.mark.parametrize("book", book_names())
def test_no_ruling_or_status_names_a_unit_that_stays_hidden(book):
    sheet = next(iter(book_named(book).roster))
    units = [unit(*each, sheet=sheet) for each in (("Ada", "blue", "A1"), ("Imp", "imps", "T9"), ("Foe", "red", "K1"))]
    units[1]["hidden"] = True
    table = Table(book, *units)
    rulings = list(table.game.book.gm.rulings(table.game, 1))
    edits = [
        Ruling(ruling=each.id, unit=one, target=None if each.aim is Aim.NOTHING else other)
        for each in rulings
        for one, other in (("Ada", "Imp"), ("Imp", "Ada"))
    ]
    edits += [SetStatus(unit=name, status=status) for status in table.game.book.statuses for name in ("Ada", "Imp")]
    for edit in edits:
        try:
            table.submit(edit)
        except InputError:
            continue
        if table.game.visibility.is_hidden(table["Imp"]):
            seen = "\n".join(log(table, "blue")) + looks(table, "blue")
            seen += repr([each for each in table.asked if each.unit == table["Ada"]])
            assert "Imp" not in seen and "imps" not in seen, edit
        table.battle.rewind(1)


def test_a_hidden_unit_that_is_made_to_change_sides_is_revealed():
    table = Table("magitech", unit("Ada", "blue", "A1"), unit("Imp", "red", "T9", hidden=True))
    table.submit(SetStatus(unit="Imp", status="controlled"))
    assert "Imp is revealed at T9." in log(table, "red")


@pytest.mark.parametrize("master", [{"hidden": True}, {"reserve": True}])
def test_a_familiar_fights_on_while_its_master_is_unknown(master):
    roster = book_named("nanoha").roster
    familiar = next(name for name, sheet in roster.items() if sheet.get("species") == "familiar")
    mistress = next(name for name, sheet in roster.items() if "familiar" in str(sheet.get("perks", "")).lower())
    table = Table(
        "nanoha",
        unit("Ada", "blue", "A1", sheet=mistress),
        unit("Pet", "red", "C1", sheet=familiar, master="Witch"),
        unit("Witch", "red", "T9", sheet=mistress, **master),
        turn_limit=5,
    )
    assert "Witch" not in looks(table, "blue") + repr(list(known_game(table.game, "blue").world.contents()))
    assert "Witch" in looks(table, "red")
    play_out(table.battle, Seats(Level.NORMAL))
    assert table.game.outcome
