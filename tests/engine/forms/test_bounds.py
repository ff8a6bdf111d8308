"""Every bound that any form declares, found in the form itself and tried at and past its value."""

import importlib
import pkgutil
from decimal import Decimal
from typing import Annotated, get_args, get_origin

import pytest
from pydantic import Field, ValidationError
from pydantic.fields import FieldInfo

import tactics
from tactics.engine.battle import Battle
from tactics.engine.errors import InputError
from tactics.engine.forms.form import Count, Form, Name, Number
from tactics.engine.forms.scenario import Scenario
from tactics.engine.knowledge import previews
from tactics.files.scenarios.reader import read_scenario

# The tightest of several, the error that it raises, and how far from it the last good and first bad values are.
BOUNDS = {
    "ge": (max, "greater_than_equal", 0, -1),
    "gt": (max, "greater_than", 1, 0),
    "le": (min, "less_than_equal", 0, 1),
    "lt": (min, "less_than", -1, 0),
    "min_length": (max, "too_short", 0, -1),
    "max_length": (min, "too_long", 0, 1),
}


class Narrowed(Form):
    """Each way in which a book might narrow a type that has bounds already."""

    by_default: Count = Field(5, ge=2, le=9)
    by_annotation: Annotated[Count, Field(ge=2, le=9)] = 5
    twice: Annotated[Number, Field(ge=0)] = Field(Decimal(1), ge=1, lt=3)
    optional: Count | None = Field(None, le=9)
    text: Name = Field("a", max_length=3)


def forms(base=Form):
    return {each for form in base.__subclasses__() for each in (form, *forms(form))}


def every_form():
    for module in pkgutil.walk_packages(tactics.__path__, "tactics."):
        if not module.name.startswith("tactics.conformance."):
            importlib.import_module(module.name)
    return sorted(forms(), key=lambda form: (form.__module__, form.__name__))


def leaves(annotation, marks, wrap=lambda value: value):
    """Each number or text in a field: its type, what is declared of it, and how to write the field round it."""
    origin, parts = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        inner = [each for part in parts[1:] for each in (part.metadata if isinstance(part, FieldInfo) else [part])]
        yield from leaves(parts[0], [*marks, *inner], wrap)
    elif origin in (tuple, list):
        yield from leaves(parts[0], [], lambda value: wrap([value]))
    elif origin is dict:
        yield from leaves(parts[0], [], lambda value: wrap({value: 1}))
        yield from leaves(parts[1], [], lambda value: wrap({"a": value}))
    elif origin:
        yield from (leaf for part in parts for leaf in leaves(part, marks, wrap))
    elif annotation in (int, Decimal, str):
        yield annotation, marks, wrap


def trials(form):
    """The fields to give, the error in question, and whether they must raise it."""
    for name, field in form.model_fields.items():
        for kind, marks, wrap in leaves(field.annotation, field.metadata):
            for places in filter(None, (getattr(mark, "decimal_places", None) for mark in marks)):
                for digits in (places, places + 1):
                    yield {field.alias or name: wrap("0." + "1" * digits)}, "decimal_max_places", digits > places
            for bound, (tightest, error, at, past) in BOUNDS.items():
                if values := [getattr(mark, bound) for mark in marks if getattr(mark, bound, None) is not None]:
                    for offset in (at, past):
                        value = tightest(values) + offset * (Decimal("1e-9") if kind is Decimal else 1)
                        yield {field.alias or name: wrap("a" * value if kind is str else value)}, error, offset == past


def raises(form, fields, error):
    try:
        form.model_validate(fields)
    except ValidationError as faults:
        return any(fault["type"].endswith(error) and fault["loc"][0] in fields for fault in faults.errors())
    return False


def test_every_bound_of_every_form_holds():
    tried = [(form, *trial) for form in every_form() for trial in trials(form)]
    wrong = [(form, fields) for form, fields, error, past in tried if raises(form, fields, error) != past]
    assert not wrong and len(tried) > 1000


def duel(rules, hero=(), **setting):
    units = [{"name": "Hero", "side": "a", "at": "A1", **dict(hero)}, {"name": "Foe", "side": "b", "at": "D1"}]
    return read_scenario({"rules": rules, "grid": "....", "units": units, **setting})


@pytest.mark.parametrize("ceiling", [100, 999, 9999, 100_000])
def test_a_number_that_means_no_limit_is_lowered_to_the_engines(ceiling):
    scenario = duel("toy", ceiling=ceiling, turn_limit=10**12)
    assert (scenario.ceiling, scenario.turn_limit) == (99, 10_000)


@pytest.mark.parametrize(("rules", "house"), [("akashic", {"take_off_speed": 150}), ("aiogara", {"round_up_from": 2})])
def test_a_house_rule_that_plays_well_past_its_usual_range_is_kept(rules, house):
    assert duel(rules).house_rules | house == {
        key: int(value) if key in house else value for key, value in duel(rules, house_rules=house).house_rules.items()
    }


def test_what_froze_or_crashed_is_refused_in_a_scenario_and_harmless_in_a_save():
    with pytest.raises(InputError, match="ceiling: 1000000000 is over the limit"):
        duel("aiogara", ceiling=10**9)
    with pytest.raises(InputError, match="athletics: should be at least 0, not -3"):
        duel("aiogara", {"athletics": -3})
    stored = duel("aiogara").plain() | {"ceiling": 10**9}
    stored["units"][0]["sheet"]["athletics"] = "-3"
    battle = Battle(Scenario.model_validate(stored), 1)
    battle.start()
    game = battle.game
    assert game.grid.ceiling == 99
    moves = [action for action in game.actions(1).values() if action.strides]
    assert moves and all(set(previews.reach(game, 1, move)) <= {(0, 0)} for move in moves)
