"""How a side stands with the scenario's objectives."""

from collections.abc import Iterable, Iterator

from tactics.engine.board.cells import Point
from tactics.engine.board.grid import STEP
from tactics.engine.forms.scenario import Goal, Objective
from tactics.engine.game import Game
from tactics.engine.systems.terrain import zone_cells


def subjects(game: Game, objective: Objective) -> list[int]:
    """The standing units that it names, or else those of its side."""
    standing = game.units.standing()
    return [unit for unit in game.units.named(objective.unit or game.objectives.side_of(objective)) if unit in standing]


def key_units(game: Game) -> dict[int, float]:
    """Those whose fall ends the battle, each with its part in that."""
    found: dict[int, float] = {}
    for objective in game.scenario.objectives:
        if objective.type in (Goal.DEFEAT, Goal.PROTECT):
            units = subjects(game, objective)
            found |= {unit: 1 / len(units) if objective.type is Goal.DEFEAT else 1.0 for unit in units}
    return found


def objective_features(game: Game, side: str) -> Iterator[tuple[str, float]]:
    for index, objective in enumerate(game.scenario.objectives):
        sign = 1 if game.objectives.side_of(objective) == side else -1
        for name, amount in _for_its_side(game, index, objective):
            yield name, sign * amount


def _for_its_side(game: Game, index: int, objective: Objective) -> Iterator[tuple[str, float]]:
    turns, owner = objective.turns or 1, game.objectives.side_of(objective)
    match objective.type:
        case Goal.SURVIVE:
            yield "must survive", 1
            yield "turns survived", (game.timeline.turn - 1) / turns
        case Goal.REACH:
            runners = subjects(game, objective)
            near = _nearness(game, runners, objective)
            yield "near the exit", near
            yield (
                "runner's health",
                max((game.health(each).now / game.health(each).most for each in runners), default=0),
            )
        case Goal.HOLD:
            held = game.objectives.turns_held(index)
            alone = {game.side(unit) for unit in game.objectives.occupants(objective)} == {owner}
            yield "turns held", held / turns
            yield "holding", alone
            yield "holding at the last", alone / max(1, turns - held)
            yield "near the zone", _nearness(game, game.units.of_side(owner), objective)


def _nearness(game: Game, units: Iterable[int], objective: Objective) -> float:
    """1 in the zone, a half at one turn's moves from it, and so on."""
    cells, nearest = sorted(zone_cells(objective.zone or "")), 0.0
    for unit in units:
        at, (actions, stride) = game.at(unit), game.book.presentation.pace(game, unit)
        x, y = min(cells, key=lambda cell: (cell[0] - at.x) ** 2 + (cell[1] - at.y) ** 2)
        nearest = max(nearest, 1 / (1 + game.grid.distance(at, Point(x, y)) / (STEP * max(1, actions * stride))))
    return nearest
