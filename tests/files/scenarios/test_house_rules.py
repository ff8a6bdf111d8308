import pytest

from tactics.engine.errors import InputError
from tests.support import scenario, unit


def test_a_house_rule_outside_its_table_is_told_where_it_goes():
    with pytest.raises(InputError, match=r"cell_size: is a house rule, so it goes under \[house_rules\]"):
        scenario("Akashic", unit("A", "x", "A1"), unit("B", "y", "B1"), **{"Cell Size": 2})
