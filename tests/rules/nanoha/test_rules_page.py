import re

import pytest
import tomli

from tactics.engine.battle import as_written
from tactics.engine.forms.sheet import Sheet
from tactics.engine.rulebook.registry import book_named
from tactics.files.scenarios.reader import load_scenario
from tactics.files.scenarios.warnings import scenario_warnings
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.perks import PERKS
from tactics.rules.nanoha.sheet import NanohaSheet, Spell, spell_library
from tactics.shipped import MAPS
from tests.support import scenario, unit

BOOK = book_named("nanoha")
PAGE = BOOK.manual()


def test_the_page_lists_every_field_perk_status_spell_and_sheet():
    forms = NanohaSheet.model_fields | {f"spell {name}": field for name, field in Spell.model_fields.items()}
    fields = [field.alias or name.split()[-1] for name, field in forms.items() if name not in Sheet.model_fields]
    assert [name for name in (*fields, *PERKS, *BOOK.statuses, *BOOK.roster) if f"`{name}`" not in PAGE] == []
    assert [name for name in spell_library() if f"| {name} |" not in PAGE] == []


def test_the_page_gives_every_house_rule_with_its_default():
    assert [name for name, value in House().plain().items() if f"| `{name}` | {value} |" not in PAGE] == []


def test_the_page_s_example_is_legal():
    (example,) = tomli.loads(re.search(r"```toml\n(.*?)```", PAGE, re.S)[1])["units"]
    assert scenario("nanoha", example, unit("Foe", "other", "A1")).units[0].name == "Mirel"


@pytest.mark.parametrize("path", sorted((MAPS / "nanoha").glob("*.toml")), ids=lambda path: path.stem)
def test_a_mission_loads_with_no_warning(path):
    assert scenario_warnings(as_written(load_scenario(path.stem))) == []
