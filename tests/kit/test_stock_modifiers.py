"""A stock modifier is one `Status` in its book's list. Everything else follows from that line."""

import pytest

from tactics.engine.commands.edits import SetStatus
from tactics.engine.systems.conditions import Moment
from tactics.kit.statuses import Status
from tactics.rules.aiogara import statuses as aiogara
from tactics.rules.akashic import statuses as akashic
from tactics.rules.magitech import statuses as magitech
from tests.support import Table, unit

BOOKS = [
    ("aiogara", aiogara.STATUSES, {"accuracy": -20}, "−20 blinded"),
    ("akashic", akashic.STATUSES, {"damage": -50}, "−15 blinded"),
    ("magitech", magitech.STATUSES, {"successes": -1}, "−1 blinded"),
]


@pytest.mark.parametrize(("rules", "statuses", "modifies", "term"), BOOKS)
def test_one_line_reaches_scenarios_the_gm_the_forecast_and_the_log(monkeypatch, rules, statuses, modifies, term):
    monkeypatch.setitem(statuses, "blinded", "")
    monkeypatch.setitem(statuses.declared, "blinded", None)
    for stat in modifies:
        monkeypatch.setitem(statuses.modifying, stat, list(statuses.modifying.get(stat, ())))

    statuses.add(Status("blinded", "It attacks worse in this turn.", Moment.TURN_END, modifies=modifies))

    table = Table(rules, unit("A", "blue", "C3", status="blinded"), unit("B", "red", "D3"))
    table.skip_to("A")
    attack = next(action.id for action in table.game.actions(table["A"]).values() if action.attack)
    blind = table.forecast("A", attack, "B")
    assert term in " ".join(blind.lines)
    table.submit(SetStatus(unit="A", status="blinded", on=False))
    assert table.forecast("A", attack, "B").damage.mean > blind.damage.mean
    table.submit(SetStatus(unit="A", status="blinded"))
    table.do("A", attack, "B")
    table.next_turn()
    assert term in table.log and "A: blinded ends." in table.log
