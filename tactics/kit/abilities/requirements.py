"""An ability's conditions, such as `wounded`, `not target aloft` and `has marked`."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from tactics.engine.game import Game
from tactics.engine.state.components import Health
from tactics.engine.state.tags import component
from tactics.engine.text.names import fold
from tactics.engine.text.wording import is_a_state
from tactics.kit.abilities.rules import AbilityRules, AttackTraits, health_seen, rules_of

NO_ATTACK = AttackTraits()
_ANOTHER = "another"
_NEGATED = {"is": "is not", "has": "lacks"}
_BELOW = re.compile(r"below_([1-9]\d?)%(?:_health)?")
_GRAMMAR = re.compile(r"(?P<not>not_)?(?P<other>(?:enemy|target)_)?(?:is_)?(?P<not_again>not_)?(?P<has>has_)?(.*)")


@component("from hiding")
class FromHiding:
    """The unit was hidden as its command began, and counts as unseen until all that follows from it is over."""


class Requirement(NamedTuple):
    word: str
    of_other: bool = False
    negated: bool = False
    any_name: bool = False
    """The word is a condition's name, which need not be one of the book's."""


def is_from_hiding(game: Game, unit: int) -> bool:
    return game.visibility.is_hidden(unit) or game.world.find(unit, FromHiding) is not None


_OF_HEALTH: dict[str, Callable[[Health], bool]] = {
    "wounded": lambda health: 2 * health.now <= health.most,
    "unhurt": lambda health: health.now >= health.most,
}
_OF_A_UNIT: dict[str, Callable[[Game, int], bool]] = {
    "always": lambda game, unit: True,
    "aloft": lambda game, unit: game.flight.aloft(unit),
    "grounded": lambda game, unit: not game.flight.aloft(unit),
    "flanked": lambda game, unit: game.units.stands(unit) and game.combat.flanked(unit),
    "unseen": lambda game, unit: is_from_hiding(game, unit) or game.visibility.is_unseen(unit),
}
_OF_AN_ATTACK: dict[str, Callable[[AttackTraits], bool]] = {
    "melee": lambda attack: attack.melee,
    "ranged": lambda attack: not attack.melee,
    "spell": lambda attack: attack.spell,
    "weapon": lambda attack: not attack.spell,
}


@lru_cache(maxsize=1024)
def requirement(text: str) -> Requirement:
    found = _GRAMMAR.fullmatch(fold(text))
    assert found
    return Requirement(
        found[5], bool(found["other"]), bool(found["not"]) != bool(found["not_again"]), bool(found["has"])
    )


def known_words(rules: AbilityRules) -> Iterator[str]:
    yield from (*_OF_HEALTH, *_OF_A_UNIT, _ANOTHER, *_OF_AN_ATTACK, *rules.circumstances, *rules.statuses)


def health_limit(needed: Requirement) -> int:
    """The percent in `below 25%`; 0 for any other condition."""
    found = None if needed.any_name else _BELOW.fullmatch(needed.word)
    return int(found[1]) if found else 0


def is_of_an_attack(needed: Requirement) -> bool:
    return needed.word in _OF_AN_ATTACK and not needed.any_name


def fits_attack(needed: Requirement, attack: AttackTraits) -> bool:
    """False for one that asks about anything else."""
    return is_of_an_attack(needed) and bool(attack.id) and _OF_AN_ATTACK[needed.word](attack) != needed.negated


def holds(game: Game, needed: Requirement, unit: int, other: int = 0, attack: AttackTraits = NO_ATTACK) -> bool:
    """One that asks about an attack or another unit fails where there is none."""
    word, subject = needed.word, other if needed.of_other else unit
    if is_of_an_attack(needed):
        return fits_attack(needed, attack)
    if not subject:
        return False
    if word == _ANOTHER and not needed.any_name:
        return (subject != unit) != needed.negated
    if word in _OF_HEALTH and not needed.any_name:
        return _OF_HEALTH[word](health_seen(game, unit, subject)) != needed.negated
    test = None if needed.any_name else _OF_A_UNIT.get(word) or rules_of(game).circumstances.get(word.replace("_", " "))
    if test:
        return test(game, subject) != needed.negated
    if limit := health_limit(needed):
        health = health_seen(game, unit, subject)
        return (100 * health.now < limit * health.most) != needed.negated
    names = (*(each.name for each in game.conditions.on(subject)), *rules_of(game).labels(game, subject))
    return (word in map(fold, names)) != needed.negated


def all_hold(
    game: Game, needs: Iterable[Requirement], unit: int, other: int = 0, attack: AttackTraits = NO_ATTACK
) -> bool:
    return all(holds(game, needed, unit, other, attack) for needed in needs)


def requirement_words(needed: Requirement, label_words: Callable[[str], str] = lambda name: "") -> str:
    """It follows "if". `label_words` is the book's."""
    word = needed.word.replace("_", " ")
    if needed.any_name and not is_a_state(word):
        verb, _, rest = (label_words(word) or f"has {word}").partition(" ")
    else:
        verb, rest = "is", f"{'with a ' * (word in ('spell', 'weapon'))}{word}"
    if needed.negated:
        verb = _NEGATED.get(verb) or f"does not {verb.removesuffix('s')}"
    subject = "the attack" if is_of_an_attack(needed) else "the target" if needed.of_other else "the user"
    return f"{subject} {verb} {rest}"
