"""What flight is worth: each mission with flyers, played as written and with one side kept on the ground.

python -m tests.benchmarks.flight [--book NAME] [--scenario NAME] [--side NAME] [-n 60] [--ai normal] [--seed 60000]
"""

from collections import Counter

from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tactics.ai.seats import Seats, submit_or_pass
from tactics.engine.battle import Battle, as_written
from tactics.engine.state.components import Grounded
from tests.benchmarks.ai_arena import books, command_line, rate, shipped_scenarios

# No rule, map or weight was tuned on these.
FIRST_SEED = 60_000


def ground(game, side):
    """Set the side's flyers down unhurt, and keep them there."""
    for unit in game.flight.flyers():
        if game.side(unit) == side:
            game.world.set(unit, Grounded())
            if game.flight.aloft(unit) and (place := game.movement.free_ground_near(unit, game.at(unit))):
                game.movement.place(unit, place)
    game.world.commit()


def play(scenario, seed, side, level, grounded_from=None, slots=None):
    """Whether the side wins against `normal`. `slots` counts its flyers' slots by whether they end off the ground."""
    battle, seats = Battle(scenario, seed, narrating=False), Seats()
    battle.answerer = lambda question: seats.answer(battle, question)
    battle.start()
    game = battle.game
    while unit := game.timeline.active:
        if grounded_from and game.timeline.turn >= grounded_from:
            ground(game, side)
        ours = game.side(unit) == side
        submit_or_pass(battle, decide(game, level if ours else Level.NORMAL, len(battle.steps)).command)
        if slots is not None and ours and game.units.stands(unit) and game.flight.can_fly(unit):
            slots[game.at(unit).z > 0] += 1
    return game.outcome.winner == side


def measure(scenario, side, seeds, level):
    slots = Counter()
    free = [play(scenario, seed, side, level, slots=slots) for seed in seeds]
    never, landed = ([play(scenario, seed, side, level, turn) for seed in seeds] for turn in (1, 2))
    return (
        f"wins {rate(free)} with its flyers off the ground {slots[True] / max(1, slots.total()):.0%} of the time;"
        f" {rate(landed)} if it lands after turn 1; {rate(never)} if it never flies"
    )


def sides_with_flyers(scenario):
    game = as_written(scenario)
    return sorted({game.side(unit) for unit in game.flight.flyers()})


def main():
    parser = command_line(__doc__, 60)
    parser.add_argument("--scenario", action="append", help="may be repeated; by default, all that have a flyer")
    parser.add_argument("--side", help="by default, each that has a flyer")
    parser.add_argument("--ai", type=Level, default=Level.NORMAL, help="that side's level; its enemy is normal")
    parser.add_argument("--seed", type=int, default=FIRST_SEED, help=f"the first seed ({FIRST_SEED})")
    arguments = parser.parse_args()
    seeds = range(arguments.seed, arguments.seed + arguments.n)
    for book in books(arguments):
        for name, scenario in shipped_scenarios(book).items():
            for side in sides_with_flyers(scenario) if name in (arguments.scenario or [name]) else ():
                if arguments.side in (None, side):
                    print(f"{name}, {side}: {measure(scenario, side, seeds, arguments.ai)}", flush=True)


if __name__ == "__main__":
    main()
