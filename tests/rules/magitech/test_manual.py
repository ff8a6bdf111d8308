import pytest

from tactics.engine.forms.sheet import Sheet
from tactics.engine.rulebook.registry import book_named
from tactics.rules.magitech.house import House
from tactics.rules.magitech.powers import Aid, Attack
from tactics.rules.magitech.sheet import Armor, Character, Resistances, warnings
from tactics.rules.magitech.vocabulary import Perk

BOOK = book_named("magitech")


def test_the_manual_names_every_field_status_perk_and_roster_sheet():
    fields = {name for form in (Character, Attack, Aid, Armor, Resistances) for name in form.model_fields}
    names = {*fields - set(Sheet.model_fields), *BOOK.statuses, *Perk, *BOOK.roster}
    assert [name for name in sorted(names) if f"`{name}`" not in BOOK.manual()] == []


def test_the_manual_gives_every_house_rule_with_its_default():
    for name, field in House.model_fields.items():
        assert f"| `{name}` | {field.default} | {field.description} |" in BOOK.manual()


@pytest.mark.parametrize("name", BOOK.roster)
def test_roster_sheets_keep_to_their_defense_points(name):
    assert list(warnings(Character.read(BOOK.roster[name]), House())) == []
