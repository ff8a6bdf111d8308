"""The `easy` level: the best idea within reach, or else a move toward the nearest enemy."""

from tactics.engine import previews
from tactics.engine.actions import PASS, Command
from tactics.engine.board.cells import Point
from tactics.engine.board.routes import walk_field
from tactics.engine.execution import refusal
from tactics.engine.game import Game
from tactics.engine.legality import reach_refusal


def greedy_command(game: Game, unit: int) -> Command:
    if not game.units.stands(unit):
        foes = []
    else:
        foes = sorted(game.units.foes(unit), key=lambda foe: game.grid.distance(game.at(unit), game.at(foe)))[:4]
    here, ranked = game.at(unit), []
    for action in list(game.actions(unit).values()):
        if action.refusal or action.strides or action.kind in ("pass", "flee"):
            continue
        for idea in game.book.ideas(game, unit, action, foes, [unit, *game.units.friends(unit)[:3]]):
            command, value = idea.command, idea.worth
            for target in game.combat.affected(action, command) if action.attack else ():
                share = float(previews.forecast(game, command, target).damage.mean) / game.health(target).most
                value += share if game.side(target) != game.side(unit) else -share
            if value > 0:
                ranked.append((value / max(idea.actions, 0.1), action, command))
    for _, action, command in sorted(ranked, key=lambda entry: -entry[0]):
        goal = game.combat.centre(action, command)
        if goal != here and reach_refusal(game, action, here, goal):
            command = command._replace(via=previews.vantage(game, unit, action, goal))
        if not refusal(game, command):
            return command
    move = game.movement.move_action(unit)
    if move and foes:
        goal = game.at(foes[0])
        field = walk_field(game.grid, frozenset([goal.cell]))
        z = goal.z if move.strides[0].fly else here.z
        cells = previews.reach(game, unit, move._replace(strides=move.strides[:1]), z)
        if cells:
            command = Command(unit, move.id, at=Point(*min(cells, key=lambda cell: field.get(cell, 1 << 60)), z))
            if not refusal(game, command):
                return command
    return Command(unit, PASS.id)
