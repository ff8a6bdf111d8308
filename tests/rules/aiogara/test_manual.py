import pytest

from tactics.engine.rulebook.registry import book_named
from tactics.rules.aiogara.gear import Armor, Weapon
from tactics.rules.aiogara.magic import Potion, Spell

BOOK = book_named("aiogara")


@pytest.mark.parametrize("form", [BOOK.sheet_type, Weapon, Armor, Spell, Potion])
def test_the_manual_lists_every_sheet_field(form):
    manual = BOOK.manual()
    assert [name for name, field in form.model_fields.items() if f"| `{field.alias or name}` |" not in manual] == []


def test_the_manual_lists_every_house_rule_with_its_default():
    manual = BOOK.manual()
    for name, field in BOOK.house_type.model_fields.items():
        assert f"| `{name}` | {str(field.default).lower()} | {field.description} |" in manual


def test_the_manual_lists_every_status_and_roster_sheet():
    manual = BOOK.manual()
    assert [name for name in (*BOOK.statuses, *BOOK.roster) if f"| `{name}` |" not in manual] == []


def test_the_roster_keeps_light_armor_to_3_and_standard_to_6():
    most = {"light": 3, "standard": 6, "heavy": 9}
    worn = [sheet["armor"] for sheet in BOOK.roster.values() if "armor" in sheet]
    assert [each for each in worn if each["rating"] > most[each["class"]]] == []
