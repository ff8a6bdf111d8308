"""Where the cursor starts, and the cells that Tab takes it round."""

from tactics.engine.actions import Aim
from tactics.engine.board.cells import Cell, Point
from tactics.ui.battle.forecasts import odds_of
from tactics.ui.battle.planner import Planner

_MOST_WEIGHED = 6


def stops(planner: Planner) -> list[Cell]:
    """The targets, and for a move the nearest free cell of each objective too."""
    game, chosen, here = planner.game, planner.chosen, planner.game.at(planner.unit)
    if chosen is not None and not chosen.strides:
        return [game.at(unit).cell for unit in planner.candidates(chosen)]

    def remoteness(cell: Cell) -> tuple[bool, int, Cell]:
        taken = game.units.in_column(cell) not in (None, planner.unit)
        return taken, game.grid.distance(here, Point(*cell)), cell

    goals = [min(goal, key=remoteness) for goal in planner.view.goals]
    foes = [game.at(foe).cell for foe in _foes(planner)]
    return list(dict.fromkeys((*goals, *foes) if chosen else (*foes, *goals)))


def best_cell(planner: Planner) -> Cell:
    """The last target if it can still be attacked, or else the most promising; with nothing to do, the unit."""
    game, chosen = planner.game, planner.chosen
    if chosen is not None and (chosen.strides or chosen.aim is Aim.NOTHING):
        return game.at(planner.unit).cell
    units = _foes(planner) if chosen is None else planner.candidates(chosen)
    best = game.at(max(units[:_MOST_WEIGHED], key=lambda unit: _promise(planner, unit), default=planner.unit)).cell
    if chosen is None and ((intent := planner.intent(best)) is None or intent.refusal):
        return game.at(planner.unit).cell
    return best


def _foes(planner: Planner) -> list[int]:
    game, here = planner.game, planner.game.at(planner.unit)
    return sorted(game.units.foes(planner.unit), key=lambda foe: game.grid.distance(here, game.at(foe)))


def _promise(planner: Planner, unit: int) -> tuple[float, ...]:
    game = planner.game
    if (intent := planner.intent(game.at(unit).cell)) is None:
        return (-1,)
    health, aimed = game.health(unit), intent.wished or intent
    odds = odds_of(game, aimed.command, unit) if aimed.action.attack else None
    share = float(odds.damage.mean) / max(health.now, 1) if odds else 1 - health.now / health.most
    if intent.refusal or intent.wished:
        return 0, share / max(game.grid.cells_apart(game.at(planner.unit), game.at(unit)), 1)
    again = planner.last is not None and unit in planner.last.targets
    return 1, again, intent.plan is None, float(odds.down or 0) if odds else 0, share
