"""The AI in the shipped scenarios: its use of the rules, and whether position matters in the first battle.

python -m tests.benchmarks.ai_scenarios [--book NAME] [-n 50] [--figure rules|position]
"""

from collections import Counter

from tactics.ai.decisions import decide
from tactics.ai.evaluation.context import DecisionContext
from tactics.ai.evaluation.options import is_legal, weigh
from tactics.ai.evaluation.prices import Prices
from tactics.ai.levels import Level
from tactics.ai.players.easy import greedy_play, proposals_in_reach
from tactics.ai.seats import Seats
from tactics.engine.battle import Battle
from tactics.engine.rulebook.registry import book_named
from tactics.files.scenarios.catalog import SUGGESTED
from tactics.files.scenarios.reader import load_scenario
from tests.benchmarks.ai_arena import books, command_line, shipped_scenarios

NORMAL = Seats(Level.NORMAL)


def at_level(level):
    return lambda battle: decide(battle.game, level, len(battle.steps)).command


def flat_footed(battle):
    """The best thing that can be done on the spot; it moves only if no attack reaches."""
    game, unit = battle.game, battle.game.timeline.active
    with game.known_by(game.side(unit)):
        context = DecisionContext(game, unit)
        options = weigh(context, Prices(), proposals_in_reach(context))
        at_hand = [each for each in options if each.works_from(game.grid, context.here)]
        at_hand = [each for each in at_hand if is_legal(game, each.idea.command)]
        if any(each.hostile for each in at_hand):
            return at_hand[0].idea.command
        return greedy_play(context, options).command


def winner(scenario, seed, first_side, used):
    """Play `first_side` against `normal`, and count in `used` the kinds of action and reaction."""
    battle = Battle(scenario, seed, narrating=False)
    game = battle.game

    def answer(question):
        chosen = NORMAL.answer(battle, question)
        used.update(("reaction", choice.kind) for choice in question.choices if choice.id == chosen)
        return chosen

    battle.answerer = answer
    battle.start()
    while unit := game.timeline.active:
        command = (first_side if game.side(unit) == scenario.sides[0] else at_level(Level.NORMAL))(battle)
        used["action", game.actions(unit)[command.action].kind] += 1
        if command.via:
            used["action", game.movement.move_action(unit).kind] += 1
        battle.submit(command)
    return game.outcome.winner


def use_of_rules(book, battles):
    used = Counter()
    for scenario in shipped_scenarios(book).values():
        for seed in range(battles):
            winner(scenario, seed, at_level(Level.NORMAL), used)
    rules = book_named(book)
    kinds = [("action", kind) for kind in rules.action_kinds] + [("reaction", kind) for kind in rules.reaction_kinds]
    unused = [f"{kind} ({what})" for what, kind in kinds if not used[what, kind]]
    print(f"{book}: {len(kinds) - len(unused)} of {len(kinds)} kinds of action and reaction used", flush=True)
    if unused:
        print(f"  never used: {', '.join(unused)}")


def position(battles):
    scenario = load_scenario(SUGGESTED)
    for name, player in (("a side that moves only to get in range", flat_footed), ("hard", at_level(Level.HARD))):
        wins = sum(winner(scenario, seed, player, Counter()) == scenario.sides[0] for seed in range(battles))
        print(f"{SUGGESTED}: {name} wins {wins / battles:.0%} of {battles} against normal", flush=True)


def main():
    parser = command_line(__doc__, 50)
    parser.add_argument("--figure", choices=["rules", "position"])
    arguments = parser.parse_args()
    if arguments.figure != "position":
        for book in books(arguments):
            use_of_rules(book, arguments.n)
    if arguments.figure != "rules":
        position(arguments.n)


if __name__ == "__main__":
    main()
