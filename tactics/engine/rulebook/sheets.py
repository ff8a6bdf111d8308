"""What the file readers and the GM's forms ask about a sheet, outside any battle."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from tactics.engine.forms.form import Form
from tactics.engine.forms.sheet import Sheet
from tactics.engine.rulebook.defaults import none_listed
from tactics.engine.rulebook.presentation import Fact

S = TypeVar("S", bound=Sheet)
H = TypeVar("H", bound=Form)


@dataclass(kw_only=True)
class Sheets(Generic[S, H]):
    """Each function takes `(sheet, house)`."""

    facts: Callable[[S, H], Iterable[Fact]]
    """The sheet with its derived stats and budgets."""
    flies: Callable[[S, H], bool] = lambda sheet, house: False
    faults: Callable[[S, H], Iterable[str]] = none_listed
    """The rules that refuse this build."""
    warnings: Callable[[S, H], Iterable[str]] = none_listed
    """What a GM may allow but should know, such as an overspent budget."""
