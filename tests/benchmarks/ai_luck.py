"""How much of a result on the gauntlet is the dice, and how great a head start a rate of wins stands for.

python -m tests.benchmarks.ai_luck [--book NAME] [-n 40] [--first 0]
"""

from collections import defaultdict

from tactics.ai.levels import Level
from tactics.engine.battle import as_written
from tactics.engine.rulebook.registry import book_named
from tactics.training.gauntlet import HELD_OUT, trial
from tactics.training.matches import AtLevel, Score, fought, result
from tests.benchmarks.ai_arena import books, command_line

WOUNDS = (15, 30)
OTHER_DICE = 1_000_000


def result_of(side, scenario, seed):
    return result(fought(scenario, seed, dict.fromkeys(scenario.sides, AtLevel(Level.NORMAL))), side)


def with_enemies_wounded(side, scenario, percent):
    game = as_written(scenario)

    def wounded(spec):
        (unit,) = game.units.named(spec.name)
        injury = round(game.health(unit).most * percent / 100)
        return spec.model_copy(update={"sheet": {**spec.sheet, "injury": injury}})

    units = [spec if spec.side == side else wounded(spec) for spec in scenario.units]
    return scenario.model_copy(update={"units": tuple(units)})


def measures(book, number):
    """Each is the mean of two battles, or compares two. `normal` plays both sides."""
    scenario = trial(book_named(book), number)
    first, again = (result_of(scenario.sides[0], scenario, seed) for seed in (number, number + OTHER_DICE))
    yield "other dice change the result", float(first != again)
    for percent in WOUNDS:
        wins = [result_of(side, with_enemies_wounded(side, scenario, percent), number) for side in scenario.sides]
        yield f"wins against enemies {percent}% wounded", sum(wins) / 2


def main():
    parser = command_line(__doc__, 40)
    parser.add_argument("--first", type=int, default=HELD_OUT[0])
    arguments = parser.parse_args()
    pooled = defaultdict(list)
    for book in books(arguments):
        own = defaultdict(list)
        for number in range(arguments.first, arguments.first + arguments.n // 2):
            for name, share in measures(book, number):
                own[name].append(share)
                pooled[name].append(share)
        print(f"{book}:", "; ".join(f"{name} {Score.of(shares)}" for name, shares in own.items()), flush=True)
    print("all:", "; ".join(f"{name} {Score.of(shares)}" for name, shares in pooled.items()))


if __name__ == "__main__":
    main()
