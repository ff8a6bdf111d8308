"""Purchases that several books offer between battles."""

from collections.abc import Iterator
from typing import Any

from tactics.engine.rulebook.downtime import Purchase, PurchaseKind, Veteran
from tactics.engine.text.names import title_of


def stat_training(
    veteran: Veteran[Any, Any], field: str, *, by: int = 1, most: int | None = None, cost: int = 0, worth: float = 1.0
) -> Iterator[Purchase]:
    """Raising one whole number on her sheet, unless that would take it past `most`. The field's help describes it."""
    raised = getattr(veteran.sheet, field) + by
    if most is None or raised <= most:
        about = type(veteran.sheet).model_fields[field].description or ""
        yield Purchase(f"{title_of(field)} +{by}", about, PurchaseKind.TRAINING, {field: raised}, cost, worth=worth)
