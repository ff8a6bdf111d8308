from tactics.engine.forms.sheet import Sheet
from tactics.engine.rulebook.registry import book_named
from tactics.rules.overcharge.sheet import Effect, Signature


def test_the_manual_lists_every_field_status_sheet_and_ability():
    book = book_named("overcharge")
    fields = book.sheet_type.model_fields.keys() - Sheet.model_fields.keys()
    names = (*fields, *book.statuses, *book.roster, *Signature, *Effect)
    assert [name for name in names if f"| `{name}` |" not in book.manual()] == []


def test_the_manual_gives_every_house_rule_with_its_default():
    book = book_named("overcharge")
    rows = (f"| `{name}` | {str(field.default).lower()} |" for name, field in book.house_type.model_fields.items())
    assert [row for row in rows if row not in book.manual()] == []
