"""The places worth moving to for a command's action, best first. Call these inside `Game.known_by`."""

from __future__ import annotations

import math
from collections.abc import Callable, Generator
from functools import cache, partial
from typing import NamedTuple

from tactics.engine.board.cells import Point
from tactics.engine.board.sight import direction
from tactics.engine.commands.actions import Action, Aim, Command
from tactics.engine.commands.execution import refusal
from tactics.engine.commands.legality import action_of, reach_refusal
from tactics.engine.game import Game
from tactics.engine.knowledge.dangers import dangers_at, dangers_of_move, harms
from tactics.engine.knowledge.expected_harm import ExpectedHarm, Grade
from tactics.engine.knowledge.firing_positions import firing_positions
from tactics.engine.knowledge.forecasts import command_odds, targets_of
from tactics.engine.knowledge.holding import zone_left
from tactics.engine.knowledge.knockback import bystanders_hurt
from tactics.engine.knowledge.stand_ins import is_stand_in, known_marks
from tactics.engine.knowledge.threat_map import ThreatMap
from tactics.engine.stepwise import finished
from tactics.engine.systems.movement import Plan

_MOST_WEIGHED = 24
# An area is aimed anew at every cell that the cursor crosses.
_MOST_WEIGHED_FOR_AN_AREA = 8
_MOST_TARGETS_WEIGHED = 4
# Odds that differ by less than this share of the best, and harm by less than this share of health, count as equal.
_SAME = 0.05


class AttackCell(NamedTuple):
    point: Point
    plan: Plan | None
    """None for where the unit stands."""
    price: int
    """The slots that the move takes up or, where moves take none, how many steps dearer it is than the cheapest."""
    damage: float
    """Expected, and no more than its targets have left. What allies would lose counts against it."""
    knockouts: float
    hurts_ally: bool
    """A push could drive someone into one."""
    dangers: tuple[str, ...]
    """The marks that would harm the unit there or on the way."""
    harm: float
    """What it can expect in return."""
    fatal: bool
    """That is likely to put it down."""

    @property
    def via(self) -> Point | None:
        return self.point if self.plan else None


def from_best_cell(game: Game, command: Command) -> Command:
    """The command with the move that it needs first. It is left as it is if it needs none, or if none will do."""
    if command.via or not needs_a_move(game, command):
        return command
    return next((command.with_via(each.via) for each in attack_cells(game, command)), command)


def needs_a_move(game: Game, command: Command) -> bool:
    action = action_of(game, command)
    if action.strides or action.aim is Aim.NOTHING:
        return False
    return bool(reach_refusal(game, action, game.at(command.unit), game.combat.centre(command)))


def attack_cells(game: Game, command: Command) -> list[AttackCell]:
    """The unit's own place comes first, if it serves."""
    return list(finished(weighing_cells(game, command, partial(ThreatMap, game, command.unit))))


def weighing_cells(
    game: Game, command: Command, threats: Callable[[int], ThreatMap]
) -> Generator[None, None, list[AttackCell]]:
    """`attack_cells`, yielding before each. `threats` gives those after a move of so many slots."""
    action, unit = action_of(game, command), command.unit
    if action.strides or action.aim is Aim.NOTHING:
        return []
    # Its own, so that the answer does not depend on what was asked before.
    harm = cache(lambda slots: ExpectedHarm(game, unit, threats(slots)))
    vias = [*[None] * (not needs_a_move(game, command)), *_shortlist(game, unit, action, game.combat.centre(command))]
    cells = []
    for via in vias:
        yield
        cells.append(_weigh(game, action, command.with_via(via), harm))
    return _ranked(game, unit, list(filter(None, cells)))


def _ranked(game: Game, unit: int, cells: list[AttackCell]) -> list[AttackCell]:
    """By the odds for each action spent, then danger, harm in return and cost.

    Whatever its odds, a place with a drawback comes after every place without it that costs no more and does any good.
    """
    health = max(game.health(unit).now, 1)
    useful = [each for each in cells if each.damage > 0] or cells
    drawbacks: list[tuple[Callable[[AttackCell], bool], list[AttackCell]]] = [
        (lambda cell: bool(cell.dangers), cells),
        (lambda cell: cell.fatal, useful),
        (lambda cell: bool(zone_left(game, unit, cell.point)), useful),
        (lambda cell: cell.hurts_ally, useful),
    ]
    avoidable_from = [
        (has, min((each.price for each in among if not has(each)), default=math.inf)) for has, among in drawbacks
    ]

    def odds(cell: AttackCell) -> float:
        return cell.damage * (1 + cell.knockouts) / (1 + cell.price)

    def needless(cell: AttackCell) -> list[bool]:
        return [has(cell) and cell.price >= price for has, price in avoidable_from]

    moves = [each for each in cells if each.plan]
    fewest = min(map(needless, moves), default=None)
    best = max((odds(each) for each in moves if needless(each) == fewest), default=0)
    least_harm = min((each.harm for each in cells), default=0)

    def rank(cell: AttackCell) -> tuple[object, ...]:
        return (
            cell.plan is not None,
            needless(cell),
            int((best - odds(cell)) / (abs(best) or 1) / _SAME),
            len(cell.dangers),
            int((cell.harm - least_harm) / health / _SAME),
            cell.price,
            cell.plan.route.cost if cell.plan else 0,
            -odds(cell),
            math.dist(cell.point, game.at(unit)),
            cell.point,
        )

    return sorted(cells, key=rank)


def _shortlist(game: Game, unit: int, action: Action, goal: Point) -> list[Point]:
    """The nearest place of each kind: by side of the goal, altitude, multiple of the best range and danger."""
    positions, marks = firing_positions(game, unit), known_marks(game)
    if (nearest := positions.nearest_for(action, goal)) is None:
        return []
    side = game.side(unit)
    is_empty = action.radius is not None and not game.combat.caught(goal, action.radius)
    if is_empty and not any(harms(mark, side) for mark in marks):
        # The cursor is only passing, and there is nothing to choose by.
        return [nearest]

    def kind(point: Point) -> tuple[bool, int, int, tuple[int, int]]:
        band = action.best_range and (game.grid.cells_apart(point, goal) - 1) // action.best_range
        shunned = bool(dangers_at(marks, side, point)) or bool(zone_left(game, unit, point))
        return shunned, band, point.z, direction(goal, point)

    vantage = game.book.advice.vantage(game) if action.range > 1 else None
    altitudes = {nearest.z, game.at(unit).z, 0, goal.z - 1, goal.z, goal.z + (vantage.above if vantage else 1)}
    places = positions.one_of_each(kind, goal, action.range, action.needs_sight, altitudes)
    # The nearest at each altitude come before the second nearest at any.
    levels: dict[object, list[Point]] = {}
    turns = {}
    for point in places:
        level = levels.setdefault(kind(point)[:3], [])
        turns[point] = kind(point)[0], len(level)
        level.append(point)
    most = _MOST_WEIGHED if action.radius is None else _MOST_WEIGHED_FOR_AN_AREA
    return list(dict.fromkeys((nearest, *sorted(places, key=turns.__getitem__))))[:most]


def _weigh(game: Game, action: Action, command: Command, harm: Callable[[int], ExpectedHarm]) -> AttackCell | None:
    unit, move = command.unit, game.movement.move_action(command.unit)
    point = command.via or game.at(unit)
    plan = game.movement.plan(unit, move, point) if move and command.via else None
    if refusal(game, command):
        return None
    slots = game.ongoing.slots(unit, plan) if plan else 0
    price = plan.tier if plan and not plan.stride.slots else slots
    marks = dangers_of_move(game, command, plan) if plan else dangers_at(known_marks(game), game.side(unit), point)
    answer = harm(max(1, slots))
    threats, labels = answer.threats(point), tuple(each.label for each in marks)
    in_return, fatal = sum(each.harm for each in threats), answer.grade(threats) is Grade.DEADLY
    return AttackCell(point, plan, price, *_gain(game, action, command), labels, in_return, fatal)


def _gain(game: Game, action: Action, command: Command) -> tuple[float, float, bool]:
    if not game.combat.is_attack(action, command):
        return 0, 0, False
    known = [each for each in targets_of(game, command) if not is_stand_in(game, each)]
    targets = sorted(known, key=lambda each: each != command.unit)[:_MOST_TARGETS_WEIGHED]
    damage = knockouts = 0.0
    with game.supposing():
        game.narrating = False
        forecasts = command_odds(game, command, targets, responses=False) if targets else []
    for target, (odds, _) in zip(targets, forecasts, strict=True):
        health, sign = game.health(target), -1 if game.side(target) == game.side(command.unit) else 1
        lost = odds.damage.map(partial(min, max(health.now, 1))) if health.known else odds.damage
        damage += sign * float(lost.mean)
        knockouts += float(odds.down or 0) * (sign > 0)
    hits = {target: max(odds.damage.weights) for target, (odds, _) in zip(targets, forecasts, strict=True) if odds.hit}
    return damage, knockouts, game.side(command.unit) in map(game.side, bystanders_hurt(game, action, command, hits))
