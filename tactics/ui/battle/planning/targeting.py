"""Where the cursor starts, and the cells that Tab takes it round."""

import math
from collections.abc import Generator, Iterator
from functools import partial
from itertools import chain, islice

from tactics.engine.board.areas import cells_around
from tactics.engine.board.cells import Cell, Point
from tactics.engine.board.view_cones import StoppedBy
from tactics.engine.commands.actions import Action, Aim
from tactics.engine.commands.legality import reach_refusal
from tactics.engine.knowledge.doomed import is_doomed
from tactics.engine.knowledge.holding import zones_to_take
from tactics.engine.systems.terrain import zone_cells
from tactics.ui.battle.planning.forecasts import odds_of
from tactics.ui.battle.planning.intent import Intent
from tactics.ui.battle.planning.objections import deserts, is_reckless
from tactics.ui.battle.planning.peril import peril
from tactics.ui.battle.planning.planner import Planner, is_helpful
from tactics.ui.battle.planning.previews import risks
from tactics.ui.battle.planning.ranking import best_of

_MOST_WEIGHED = 6
_MOST_WEIGHED_AHEAD = 12
_MOST_CELLS_TRIED = 30
_TOO_DEAR = 0.5
"""Of the health that a unit has left."""


def stops(planner: Planner) -> list[Cell]:
    """The targets, and for a move the nearest free cell of each objective too."""
    game, chosen = planner.game, planner.chosen
    if chosen is not None and not chosen.strides:
        return [game.at(unit).cell for unit in planner.candidates(chosen)]
    goals = [_nearest_free(planner, goal) for goal in planner.view.goals]
    foes = [game.at(foe).cell for foe in _foes(planner)]
    return list(dict.fromkeys((*goals, *foes) if chosen else (*foes, *goals)))


def _nearest_free(planner: Planner, cells: frozenset[Cell]) -> Cell:
    game, here = planner.game, planner.game.at(planner.unit)

    def remoteness(cell: Cell) -> tuple[bool, int, Cell]:
        taken = game.units.in_column(cell) not in (None, planner.unit)
        return taken, game.grid.distance(here, Point(*cell)), cell

    return min(cells, key=remoteness)


def weighing_ahead(planner: Planner) -> Generator[None, None, bool]:
    """Work out where to attack the nearest targets from, so that Tab finds it done."""
    for cell in stops(planner)[:_MOST_WEIGHED_AHEAD]:
        yield
        intent = planner.intent(cell, roughly=True)
        if intent and (command := (intent.wished or intent).command).via:
            yield from planner.places.weighing(command).steps()
    return True


def is_hostile(action: Action) -> bool:
    return action.aim is Aim.FOE or (action.attack and action.aim is not Aim.NOTHING)


def wants_ground(action: Action) -> bool:
    """It is aimed at a cell and needs nobody there, as a summons is."""
    return action.aim is Aim.CELL and not action.attack and action.radius is None


def cell_after_picking(planner: Planner, action: Action, cursor: Cell, target: int | None, pointing: bool) -> Cell:
    """Where the cursor belongs for the chosen `action`. An attack stays on `target`, even if it cannot be made.

    Help stays on a friend only if the player is `pointing` at her.
    """
    if action.strides:
        return cursor if planner.game.units.in_column(cursor) is None else best_cell(planner)
    if wants_ground(action):
        return cursor if _is_free_ground(planner, action, cursor) else legal_cell(planner) or best_cell(planner)
    if is_hostile(action) and target is not None and target in planner.candidates(action):
        return planner.game.at(target).cell
    pointed = planner.target_at(action, cursor)
    aimed = action.aim is not Aim.NOTHING and pointed is not None
    if is_helpful(action):
        aimed = aimed and pointing and pointed in _meant_for(planner, action)
    return cursor if aimed and _is_legal(planner, cursor) else legal_cell(planner) or best_cell(planner)


def _meant_for(planner: Planner, action: Action) -> list[int]:
    game, units = planner.game, planner.candidates(action)
    return [each for each in units if game.side(each) == game.side(planner.unit)] if is_helpful(action) else units


def legal_cell(planner: Planner) -> Cell | None:
    """The best of the targets and objectives at which a command can be given, less enemies that are beaten."""
    best, beaten = best_cell(planner), {planner.game.at(unit).cell for unit in _beaten(planner)}
    aims, ground = (cell for cell in (best, *stops(planner)) if cell not in beaten), _ground_in_range(planner, best)
    cells = chain(ground, aims) if planner.chosen and wants_ground(planner.chosen) else chain(aims, ground)
    return next((cell for cell in cells if _is_legal(planner, cell)), None)


def _ground_in_range(planner: Planner, toward: Cell) -> Iterator[Cell]:
    """For an action that is aimed at a cell and needs no enemy there, such as a summons."""
    game, action = planner.game, planner.chosen
    if action is not None and action.aim is Aim.CELL and not action.attack:
        cells = cells_around(game.grid, game.at(planner.unit), action.range, StoppedBy.NOTHING)
        nearest = sorted(cells, key=lambda cell: (math.dist(cell, toward), cell))
        yield from islice((cell for cell in nearest if _is_free_ground(planner, action, cell)), _MOST_CELLS_TRIED)


def _is_free_ground(planner: Planner, action: Action, cell: Cell) -> bool:
    """Nobody is there, and the action reaches it with no move."""
    game = planner.game
    if planner.view.unit_at(cell) is not None or (surface := game.grid.surface(cell)) is None:
        return False
    return not reach_refusal(game, action, game.at(planner.unit), Point(*cell, surface))


def _beaten(planner: Planner) -> set[int]:
    """The enemies that are down, or will be, and are not worth a blow or a step."""
    game, chosen = planner.game, planner.chosen
    if chosen is not None and not (chosen.strides or is_hostile(chosen)):
        return set()
    enemies = (unit for unit in game.units.on_board() if game.side(unit) != game.side(planner.unit))
    # One that stands over a body is a target all the same.
    return {
        unit
        for unit in enemies
        if is_doomed(game, unit) or (not game.units.stands(unit) and not game.units.in_column(game.at(unit).cell))
    }


def _is_legal(planner: Planner, cell: Cell) -> bool:
    intent = planner.intent(cell)
    return intent is not None and not intent.refusal


def best_cell(planner: Planner) -> Cell:
    """The last target if it can still be attacked, or else the most promising; with nothing to do, the unit."""
    game, chosen = planner.game, planner.chosen
    if chosen is not None and chosen.strides:
        return _way_out(planner, chosen)
    if chosen is not None and chosen.aim is Aim.NOTHING:
        return game.at(planner.unit).cell
    beaten, here = _beaten(planner), game.at(planner.unit).cell
    units = [each for each in (_meant_for(planner, chosen) if chosen else _foes(planner)) if each not in beaten]
    best = game.at(best_of(units[:_MOST_WEIGHED], partial(_merits_as_target, planner)) or planner.unit).cell
    if chosen:
        return best
    intent = planner.intent(best)
    if not _strikes_at_once(planner, intent) and (zone := _zone_to_take(planner)):
        return zone
    return best if intent and _is_worth_offering(planner, intent) and _is_prudent(planner, intent) else here


def _strikes_at_once(planner: Planner, intent: Intent | None) -> bool:
    if intent is None or intent.refusal or not intent.action.attack or _cannot_land(planner, intent):
        return False
    return not (intent.plan and planner.game.ongoing.slots(planner.unit, intent.plan))


def _zone_to_take(planner: Planner) -> Cell | None:
    """For a unit on foot: a cell of a zone that its side must hold and does not, if it can safely set out."""
    if planner.move is None or planner.flying:
        return None
    for objective in zones_to_take(planner.game, planner.unit):
        intent = planner.intent(cell := _nearest_free(planner, zone_cells(objective.zone or "")))
        if intent and intent.action.strides and not (intent.refusal or risks(planner, intent)):
            return cell if _is_prudent(planner, intent) and not _costs_dear(planner, intent) else None
    return None


def _costs_dear(planner: Planner, intent: Intent) -> bool:
    """The unit should expect to lose much more health there than where it stands."""
    more = peril(planner, intent).damage - peril(planner, None).damage
    return more >= _TOO_DEAR * planner.game.health(planner.unit).now


def _is_prudent(planner: Planner, intent: Intent) -> bool:
    return not (is_reckless(planner, intent) or deserts(planner, intent))


def _is_worth_offering(planner: Planner, intent: Intent) -> bool:
    """An attack is. A mere move is only if it leads to one, and at no risk beyond the enemy's reach."""
    if intent.refusal or _cannot_land(planner, intent):
        return False
    return intent.wished is None or (intent.wished.action.attack and not risks(planner, intent))


def _cannot_land(planner: Planner, intent: Intent) -> bool:
    """It is an attack that no roll could land, as after a Purge."""
    if not intent.action.attack or len(intent.command.targets) != 1:
        return False
    odds = odds_of(planner.game, intent.command, intent.command.targets[0])
    return odds is not None and not (odds.hit or odds.wears_down)


def _way_out(planner: Planner, move: Action) -> Cell:
    """The unit's own cell or, if that is in danger, the nearest that is not: on an objective, if that costs no more."""
    view, here = planner.view, planner.game.at(planner.unit)
    if not view.dangers(planner.unit, here):
        return here.cell
    reach = planner.reach(move)

    def price(cell: Cell) -> tuple[int, bool, float, Cell]:
        return reach.tiers[cell], not any(cell in goal for goal in view.goals), math.dist(cell, here.cell), cell

    safe = (cell for cell in reach.tiers if not view.dangers(planner.unit, reach.point(cell)))
    return min(safe, key=price, default=here.cell)


def _foes(planner: Planner) -> list[int]:
    game, here = planner.game, planner.game.at(planner.unit)
    return sorted(game.units.foes(planner.unit), key=lambda foe: game.grid.distance(here, game.at(foe)))


def _merits_as_target(planner: Planner, unit: int) -> Iterator[float]:
    game = planner.game
    if (intent := planner.intent(game.at(unit).cell, roughly=True)) is None:
        yield -1
    elif intent.refusal or intent.wished or _cannot_land(planner, intent):
        yield 0
        yield _is_worth_offering(planner, intent)
        _, share = _promise(planner, intent, unit)
        yield from (share > 0, -game.grid.cells_apart(game.at(planner.unit), game.at(unit)), share)
    else:
        yield 1
        yield not (intent.plan and risks(planner, intent))
        yield _is_prudent(planner, intent)
        yield _share_lost(planner, unit) if is_helpful(intent.action) else unit in planner.quarry
        yield intent.plan is None
        yield -game.ongoing.slots(planner.unit, intent.plan) if intent.plan else 0
        yield from _promise(planner, intent, unit)


def _promise(planner: Planner, intent: Intent, unit: int) -> tuple[float, float]:
    """The chance of a knockout, and the share of its health that the unit would lose or, with no odds, has lost."""
    health, aimed = planner.game.health(unit), intent.wished or intent
    if odds := odds_of(planner.game, aimed.command, unit) if aimed.action.attack else None:
        return float(odds.down or 0), float(odds.damage.mean) / max(health.now, 1)
    return 0, _share_lost(planner, unit)


def _share_lost(planner: Planner, unit: int) -> float:
    health = planner.game.health(unit)
    return 1 - health.now / health.most
