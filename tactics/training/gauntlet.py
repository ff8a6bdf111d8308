"""An endless series of generated battles, by number: squads, GM-written abilities, ground, objectives and fog."""

from typing import Any

from tactics.conformance.sample_abilities import sample_abilities
from tactics.engine.board.cells import cell_name
from tactics.engine.dice.chance import Chance
from tactics.engine.forms.scenario import Goal, Scenario
from tactics.engine.rulebook.book import AnyBook
from tactics.files.scenarios.reader import read_scenario
from tactics.skirmish import zones
from tactics.skirmish.battlefield import Battlefield, battlefield
from tactics.skirmish.chance import chance_for
from tactics.skirmish.interior import interior
from tactics.skirmish.spec import SIDES, recruits

HELD_OUT = range(1_000)
"""The battles behind the published figures. Nothing is fitted or tuned on them."""
FOR_JUDGING = range(1_000, 100_000)
"""Those that decide whether a change is kept."""
FOR_FITTING = range(100_000, 1_000_000)

# These come round in cycles of different lengths, so that any twenty battles in a row hold some of each.
_GOALS = (
    Goal.ROUT, Goal.HOLD, Goal.DEFEAT, Goal.ROUT, Goal.SURVIVE,
    Goal.ROUT, Goal.HOLD, Goal.PROTECT, Goal.ROUT, Goal.REACH,
)  # fmt: skip
_INDOORS = (False, False, True)
_FOG = (False, True, False, False, False, True, False)
_SIZES = (3, 4)
_TURNS_TO_HOLD, _TURNS_TO_SURVIVE = 3, 8
_CEILING_INDOORS = 2
_TURN_LIMIT = 30


def trial(book: AnyBook, number: int) -> Scenario:
    chance = chance_for(number, "gauntlet")
    goal, indoors = _GOALS[number % len(_GOALS)], _INDOORS[number % len(_INDOORS)]
    size = chance.choice(_SIZES)
    field = (interior if indoors else battlefield)(size, chance)
    west, east = _squads(book, size, chance)
    if goal is Goal.SURVIVE:
        west.pop()
    units = [
        {"name": f"{side} {place}", "side": side, "at": cell_name(cell), "asleep": False, **member}
        for side, squad, cells in zip(SIDES, (west, east), (field.west, field.east), strict=True)
        for place, (member, cell) in enumerate(zip(squad, cells, strict=False), 1)
    ]
    tables = {
        "title": f"Trial {number}",
        "rules": book.name,
        "grid": "\n".join(field.rows),
        "fog": _FOG[number % len(_FOG)],
        "turn_limit": _TURN_LIMIT,
        "objectives": _objectives(goal, field),
        "units": units,
    }
    return read_scenario(tables | ({"ceiling": _CEILING_INDOORS} if indoors else {}))


def _squads(book: AnyBook, size: int, chance: Chance) -> tuple[list[dict[str, Any]], list[dict[str, Any]]]:
    """Mirror images, or else alike but for one. Between squads that differ more, play would seldom decide."""
    *squad, other = (_member(book, name, chance) for name in chance.deal(recruits(book), size + 1))
    return squad, [*squad[:-1], chance.choice((squad[-1], other))]


def _member(book: AnyBook, name: str, chance: Chance) -> dict[str, Any]:
    """One in two has an ability that a GM might write."""
    samples = sample_abilities(book)
    if not samples or chance.between(0, 1):
        return {"sheet": name}
    dormant = [each for each in samples if each.get("dormant")]
    ability = chance.choice([each for each in samples if each not in dormant])
    granted = [
        each for each in dormant if any(each["name"] == effect.get("ability") for effect in ability.get("effects", ()))
    ]
    return {"sheet": name, "abilities": [*book.roster[name].get("abilities", ()), ability, *granted]}


def _objectives(goal: Goal, field: Battlefield) -> list[dict[str, Any]]:
    west, east = SIDES
    match goal:
        case Goal.HOLD:
            return [
                {"type": goal, "side": side, "zone": zones.middle(field), "turns": _TURNS_TO_HOLD} for side in SIDES
            ]
        case Goal.DEFEAT:
            return [{"type": goal, "side": west, "unit": f"{east} 2"}]
        case Goal.PROTECT:
            return [{"type": goal, "side": side, "unit": f"{side} 1"} for side in SIDES]
        case Goal.SURVIVE:
            return [{"type": goal, "side": west, "turns": _TURNS_TO_SURVIVE}]
        case Goal.REACH:
            return [{"type": goal, "side": west, "unit": f"{west} 1", "zone": zones.east_exit(field)}]
    return []
