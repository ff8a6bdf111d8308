"""How hard each mission is: the wins of the player's side against `normal`, for an AI level or for Enter alone.

python -m tests.benchmarks.missions [--book NAME] [--mission NAME] [--player NAME] [-n 40] [--seed 1000]
"""

from statistics import median
from typing import NamedTuple

from tactics import shipped
from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out, submit_or_pass
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import PASS, Command
from tactics.engine.knowledge.views import known_game
from tactics.engine.state.components import PLAYER
from tactics.engine.state.garbage_collection import collecting_in_batches
from tactics.files.scenarios.catalog import list_missions
from tactics.files.scenarios.reader import load_scenario
from tactics.ui.battle.modes.prompt import Prompt
from tactics.ui.battle.planning import targeting
from tactics.ui.battle.planning.planner import Planner
from tactics.ui.battle.view import View
from tests.benchmarks.ai_arena import books, command_line, rate

ENTER = "enter"
PLAYERS = (ENTER, "easy", "normal", "hard")
# Missions are tuned on seeds below 500.
FIRST_SEED = 1000


class Result(NamedTuple):
    winner: str | None
    turns: int


def on_enter(battle, unit):
    """The command that Enter gives where the cursor opens or, failing that, first offers."""
    side = battle.game.side(unit)
    past = (step.cause for step in reversed(battle.steps) if isinstance(step.cause, Command))
    planner = Planner(View(known_game(battle.game, side), side), unit, (each for each in past if each.unit == unit))
    intent = planner.intent(targeting.best_cell(planner))
    if intent and not intent.refusal:
        return intent.command
    standing = planner.game.units.stands(unit)
    for action in filter(None, (*planner.attacks, planner.move) if standing else planner.actions.values()):
        planner.choose(action)
        if not action.refusal and (cell := targeting.legal_cell(planner)):
            return planner.intent(cell).command
    return Command(unit, PASS.id)


@collecting_in_batches()
def play_by_enter(battle, seats):
    game, for_the_ai = battle.game, seats.answerer(battle)
    second_steps = battle.game.book.previews.second_steps
    battle.answerer = lambda question: for_the_ai(question) or Prompt(question, second_steps).choice.id
    battle.start()
    while (unit := game.timeline.active) is not None:
        if game.units.controller(unit) == PLAYER:
            submit_or_pass(battle, on_enter(battle, unit))
        else:
            submit_or_pass(battle, decide(game, seats.level(game, unit), len(battle.steps)).command)


def play(scenario, seed, player):
    battle = Battle(scenario, seed, narrating=False)
    if player == ENTER:
        play_by_enter(battle, Seats(Level.NORMAL))
    else:
        play_out(battle, Seats(Level.NORMAL, {scenario.sides[0]: Level(player)}))
    return Result(battle.game.outcome.winner, battle.game.timeline.turn)


def report(results, side):
    wins = [each.winner == side for each in results]
    draws = sum(each.winner is None for each in results)
    losses = [each.turns for each in results if each.winner not in (side, None)]
    earliest = f", earliest loss in turn {min(losses)}" if losses else ""
    turns = median(each.turns for each in results)
    return f"won {sum(wins)} of {len(wins)}, {rate(wins)}, {draws} drawn, median {turns:g} turns{earliest}"


def main():
    missions = [each for each in list_missions() if each.mission and each.path.is_relative_to(shipped.MAPS)]
    names = [each.name for each in missions]
    parser = command_line(__doc__, 40)
    parser.add_argument("--mission", action="append", choices=names, metavar="NAME", help="may be repeated")
    parser.add_argument("--player", action="append", choices=PLAYERS, help="may be repeated; by default, normal")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help=f"the first seed ({FIRST_SEED})")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.n)
    for each in missions:
        if each.rules in books(arguments) and each.name in (arguments.mission or names):
            scenario = load_scenario(str(each.path))
            for player in arguments.player or ["normal"]:
                told = report([play(scenario, seed, player) for seed in seeds], scenario.sides[0])
                print(f"{each.rules:11}{each.mission} {each.name:24}{player:7}{told}", flush=True)


if __name__ == "__main__":
    main()
