from tactics.engine.commands import edits
from tactics.engine.forms.unit_spec import UnitSpec
from tactics.engine.state.components import Health
from tests.support import Table, unit
from tests.toy.book import TOY


def duel():
    return Table("toy", unit("Ash", "red", "A1"), unit("Rook", "blue", "H1"))


def test_a_unit_starts_at_full_health_unless_its_book_sets_another(monkeypatch):
    assert duel().game.health(1) == Health(10, 10)
    monkeypatch.setattr(TOY.hooks, "enlist", lambda game, unit: game.world.set(unit, Health(4, 10)))
    assert duel().game.health(1) == Health(4, 10)


def test_a_side_that_joins_comes_after_the_scenarios_own():
    table = duel()
    table.submit(edits.Add(spec=UnitSpec(name="Wolf", side="beasts", at="D4")))
    assert table.game.units.sides() == ["red", "blue", "beasts"]
