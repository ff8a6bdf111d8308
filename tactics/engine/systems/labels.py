"""Each unit's unique name and glyph. Hidden units yield theirs, so that neither gives one away."""

from __future__ import annotations

import re
import string
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from tactics.engine.forms.unit_spec import UnitSpec
from tactics.engine.state.components import Hidden, Identity
from tactics.engine.text.names import fold, without_the

if TYPE_CHECKING:
    from tactics.engine.game import Game

_SPARE_GLYPHS = string.ascii_uppercase + string.ascii_lowercase + "@&$%?"


def claim_name(game: Game, spec: UnitSpec) -> str:
    """A newcomer's name, numbered if it is taken. If a hidden unit has it, that one is numbered instead."""
    # A scenario refers to its own units by name, so only those added in play can be renamed.
    added = [unit for unit in game.world.each(Hidden) if unit > len(game.scenario.units)]
    yielding = [] if spec.hidden or spec.reserve else added
    name = _free_name(game, spec.name, but=yielding)
    for unit in yielding:
        if fold((identity := game.world.get(unit, Identity)).name) == fold(name):
            game.world.set(unit, replace(identity, name=_free_name(game, spec.name)))
    return name


def assign_glyph(game: Game, unit: int) -> None:
    """For a unit that joins the battle or comes into view."""
    hidden = game.world.each(Hidden)
    if unit not in hidden:
        _take_glyph(game, unit, _glyphs_in_view(game, but=unit))
    if hidden:
        assign_hidden_glyphs(game)


def assign_hidden_glyphs(game: Game) -> None:
    taken = _glyphs_in_view(game)
    for unit in game.world.each(Hidden):
        taken.add(_take_glyph(game, unit, taken))


def free_glyph(name: str, taken: Collection[str]) -> str:
    preferred = _preferred_glyphs(name)
    return next((glyph for glyph in (*preferred, *_SPARE_GLYPHS) if glyph not in taken), (*preferred, "@")[0])


def _free_name(game: Game, name: str, but: Collection[int] = ()) -> str:
    taken = {fold(identity.name) for unit, identity in game.units.everyone().items() if unit not in but}
    names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 3)))
    return next(each for each in names if fold(each) not in taken)


def _glyphs_in_view(game: Game, but: int = 0) -> set[str]:
    hidden = game.world.each(Hidden)
    return {each.glyph for unit, each in game.units.everyone().items() if unit != but and unit not in hidden}


def _take_glyph(game: Game, unit: int, taken: set[str]) -> str:
    identity = game.world.get(unit, Identity)
    glyph = free_glyph(identity.name, taken)
    if glyph != identity.glyph:
        game.world.set(unit, replace(identity, glyph=glyph))
    return glyph


@lru_cache(maxsize=256)
def _preferred_glyphs(name: str) -> tuple[str, ...]:
    """A copy's number, then the name's initial, then its other letters."""
    letters = [letter for letter in without_the(name) if letter in string.ascii_letters]
    return *re.findall(r" ([1-9])$", name), *map(str.upper, letters[:1]), *map(str.lower, letters)
