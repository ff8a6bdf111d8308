import pytest

from tactics.engine.commands.edits import SetHealth, SetStatus
from tactics.engine.errors import Refused
from tactics.files.scenarios.reader import read_scenario
from tests.rules.magitech.duel import THRALL, conditions, duel, hits
from tests.support import unit


def enthralled(bo=None, faces=(6, 6)):
    table = duel(None, {"skepticism": 2, **(bo or {})}, unit("Cy", "red", "F3"), unit("Di", "blue", "H8"))
    table.do("Ada", "use thrall", "Bo", faces=faces)
    return table


def side(table):
    return table.game.side(table["Bo"])


def test_skepticism_resists_control():
    assert side(enthralled(faces=(6, 1))) == "red"


def test_a_controlled_unit_is_unhurt_and_serves_for_one_turn():
    table = enthralled()
    assert (side(table), table.health("Bo")) == ("blue", 15)
    table.skip_to("Bo")
    assert table.game.units.controller(table["Bo"]) == "player"
    table.do("Bo", "use gun", "Cy", faces=hits(1))
    table.do("Bo", "use gun", "Cy", faces=hits(1))
    assert (side(table), table.health("Cy")) == ("red", 5)


def test_a_freed_mind_is_immune_until_it_has_acted():
    table = enthralled()
    table.next_turn()
    with pytest.raises(Refused, match="until it has acted"):
        table.do("Ada", "use thrall", "Bo")
    table.next_turn()
    table.do("Ada", "use thrall", "Bo", faces=[6, 6])
    assert side(table) == "blue"


@pytest.mark.parametrize("fallen", ["Ada", "Bo"])
def test_control_breaks_when_either_of_the_two_falls(fallen):
    table = enthralled()
    table.submit(SetHealth(unit=fallen, to=0))
    assert side(table) == "red"


def test_a_controlled_unit_cannot_be_walked_off_the_map():
    table = enthralled({"at": "C1"})
    table.skip_to("Bo")
    with pytest.raises(Refused, match="cannot be made to flee"):
        table.do("Bo", "flee")


def test_the_gm_can_give_and_lift_control():
    table = duel(bo={"status": ["controlled"]})
    assert side(table) == "blue"
    table.submit(SetStatus(unit="Bo", status="controlled", on=False))
    assert side(table) == "red"


def test_a_burst_of_control_passes_over_the_caster_and_its_friends():
    table = duel({"attacks": [{**THRALL, "radius": 1}]}, None, unit("Di", "blue", "D4"))
    table.do("Ada", "use thrall", at="D3", faces=[6, 6])
    assert [conditions(table, name) for name in ("Ada", "Bo", "Di")] == [[], ["controlled"], []]


def test_control_that_comes_in_a_unit_s_own_turn_lasts_through_its_next():
    table = duel(None, None, unit("Di", "blue", "H8"))
    table.submit(SetStatus(unit="Ada", status="controlled"))
    table.next_turn()
    assert (table.active, table.game.side(table["Ada"])) == ("Ada", "red")
    table.do("Ada", "pass")
    assert table.game.side(table["Ada"]) == "blue"


def test_a_draft_with_one_side_cannot_have_a_controlled_unit():
    fields = {"rules": "magitech", "units": [unit("Ada", "blue", "A1", status="controlled")]}
    with pytest.raises(Refused, match="Ada cannot be controlled until there is another side"):
        read_scenario(fields, unfinished=True)
