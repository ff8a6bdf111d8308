from decimal import Decimal

import pytest

from tactics.engine.commands.actions import Command, Param
from tactics.engine.commands.edits import Ruling, SetStatus
from tactics.engine.errors import Refused
from tactics.engine.systems.conditions import Moment
from tactics.kit.modifier_rulings import modifier_rulings
from tactics.kit.modifiers import Modifiers, Stat
from tactics.kit.rulings import GmAction, Rulings
from tactics.kit.statuses import Status, Statuses
from tests.support import Table, unit
from tests.toy.book import TOY

STATUSES = Statuses(
    Status("dazed", "Aims worse.", Moment.TURN_END, modifies={"aim": -2}),
    Status("shielded", "Has more armor.", modifies={"armor": lambda game, condition: condition.amount}),
)
MODIFIERS = Modifiers(STATUSES, Stat("aim"), Stat("armor", "% armor"))


def stare(game, command: Command):
    game.log(f"{game.name(command.unit)} stares at {game.name(command.targets[0])}.")


RULINGS = Rulings(
    *modifier_rulings(MODIFIERS, "", Param("amount", "Amount")), GmAction("stare", "Stare", "", stare, opposed=True)
)


@pytest.fixture
def table(monkeypatch):
    table = Table("toy", unit("Ash", "blue", "A1"), unit("Bob", "red", "F1"))
    monkeypatch.setattr(TOY, "statuses", STATUSES)
    monkeypatch.setattr(TOY.gm, "set_status", STATUSES.set)
    monkeypatch.setattr(TOY.gm, "rulings", RULINGS.offered)
    monkeypatch.setattr(TOY.gm, "apply_ruling", RULINGS.apply)
    monkeypatch.setattr(TOY.hooks, "turn_ended", MODIFIERS.expire)
    return table


def rule(table, ruling="modifier", target=None, **options):
    table.submit(Ruling(ruling=ruling, unit="Ash", target=target, options=options))


def amounts(table, stat):
    return MODIFIERS.amounts(table.game, table["Ash"], stat)


def test_statuses_count_before_named_modifiers_and_each_ends_in_its_time(table):
    rule(table, name="smoke", amount=-1, turns=2)
    table.submit(SetStatus(unit="Ash", status="dazed"))
    STATUSES.put_on(table.game, table["Ash"], "shielded", 3)
    assert (amounts(table, "aim"), amounts(table, "armor")) == ((("dazed", -2), ("smoke", -1)), (("shielded", 3),))
    table.next_turn()
    assert amounts(table, "aim") == (("smoke", -1),)
    table.next_turn()
    assert amounts(table, "aim") == () and "Ash: smoke ends." in table.log


def test_a_name_holds_one_modifier_for_each_stat_however_it_is_spelled(table):
    rule(table, name="High ground", amount=1)
    rule(table, name="high  ground", stat="armor", amount="−2.5 %")
    rule(table, name="HIGH GROUND", amount=4)
    assert list(MODIFIERS.in_words(table.game, table["Ash"])) == ["high ground −2.5% armor", "HIGH GROUND +4 aim"]
    assert amounts(table, "armor") == (("high ground", Decimal("-2.5")),)


def test_a_name_is_only_a_name(table):
    rule(table, name="{unit} dazed: armor", amount=1)
    assert (amounts(table, "armor"), table.game.conditions.on(table["Ash"])) == ((), ())
    assert "Ash: {unit} dazed: armor +1 aim." in table.log


@pytest.mark.parametrize(
    ("ruling", "options"), [("modifier", {"name": "Smoke", "amount": 0}), ("lift modifier", {"which": "smoke (aim)"})]
)
def test_a_modifier_is_lifted_once(table, ruling, options):
    rule(table, name="smoke", amount=-1)
    rule(table, ruling, **options)
    assert amounts(table, "aim") == ()
    with pytest.raises(Refused, match=r"has no .*modifier"):
        rule(table, ruling, **options)


@pytest.mark.parametrize(("options", "cause"), [({"amount": 1}, "name"), ({"name": "x", "amount": "lots"}, "amount")])
def test_a_bad_modifier_is_refused_by_its_cause(table, options, cause):
    with pytest.raises(Refused, match=cause):
        rule(table, **options)


def test_an_opposed_ruling_needs_another_unit(table):
    rule(table, "stare", "Bob")
    assert "Ash stares at Bob." in table.log
    with pytest.raises(Refused, match="needs another unit"):
        rule(table, "stare", "Ash")
