"""Reading the saves of Tactics 0.1, in which each book stored modifiers and initiative in its own way."""

import re
from functools import partial
from typing import Any

from tactics.engine.rulebook.book import Upgrade
from tactics.engine.state.tags import TAGS
from tactics.engine.systems.conditions import Afflicted
from tactics.kit.initiative import Initiative
from tactics.kit.modifiers import Modified


def from_first_release(book: str, modifier_conditions: str = "", only_stat: str = "") -> dict[str, Upgrade]:
    """For `Rulebook.upgrades`.

    If the book kept its modifiers as conditions, `modifier_conditions` is a pattern for their names. It has a group
    `name`, and a group `stat` unless there is an `only_stat`.
    """
    upgrades: dict[str, Upgrade] = {f"{book}.modifiers": _modifiers, f"{book}.initiative": _initiative}
    if modifier_conditions:
        upgrades[TAGS[Afflicted]] = partial(_conditions, re.compile(modifier_conditions, re.DOTALL), only_stat)
    return upgrades


def _modifiers(fields: Any, turn: int) -> dict[str, Any]:
    """The one field had three names, and always listed a name, a stat, an amount and perhaps a last turn."""
    [listed] = dict(fields).values() if fields else [()]
    return {TAGS[Modified]: {"modifiers": listed} if listed else None}


def _initiative(fields: Any, turn: int) -> dict[str, Any]:
    return {TAGS[Initiative]: fields and dict(zip(("roll", "place"), dict(fields).values(), strict=False))}


def _conditions(pattern: re.Pattern[str], only_stat: str, fields: Any, turn: int) -> dict[str, Any]:
    conditions, modifiers = [], []
    for condition in fields["conditions"] if fields else ():
        name, amount, _, until, _ = condition
        if found := pattern.fullmatch(name):
            last_turn = max(1, turn) + until[2] - 1 if until else 0
            modifiers.append([found["name"], only_stat or found["stat"], amount, last_turn])
        else:
            conditions.append(condition)
    return {
        TAGS[Afflicted]: {"conditions": conditions} if conditions else None,
        TAGS[Modified]: {"modifiers": modifiers} if modifiers else None,
    }
