"""Each level against the one below it, on the part of the gauntlet that nothing is tuned on.

python -m tests.benchmarks.ai_strength [--book NAME] [-n 200] [--level hard]
"""

import time
from collections import defaultdict

from tactics.ai.levels import Level
from tactics.engine.forms.scenario import Goal
from tactics.engine.rulebook.registry import book_named
from tactics.training.gauntlet import HELD_OUT, trial
from tactics.training.matches import AtLevel, Score, play_pair
from tests.benchmarks.ai_arena import books, command_line

BELOW = {Level.EASY: Level.RANDOM, Level.NORMAL: Level.EASY, Level.HARD: Level.NORMAL}


def kinds_of(scenario):
    yield "all"
    yield str(scenario.objectives[0].type if scenario.objectives else Goal.ROUT)
    yield "in fog" if scenario.fog else "in the clear"


def main():
    parser = command_line(__doc__, 200)
    parser.add_argument("--level", action="append", type=Level, choices=list(BELOW))
    parser.add_argument("--first", type=int, default=HELD_OUT[0], help="to tune, start at 1000 or later")
    arguments = parser.parse_args()
    numbers = range(arguments.first, arguments.first + arguments.n // 2)
    for level in arguments.level or BELOW:
        by_kind = defaultdict(list)
        for book in books(arguments):
            began = time.process_time()
            shares = [play_pair(book, AtLevel(level), AtLevel(BELOW[level]), number) for number in numbers]
            print(
                f"{book}: {level} beats {BELOW[level]} {Score.of(shares)}; {shares.count(1)} pairs won twice,"
                f" {shares.count(0)} lost twice ({time.process_time() - began:.0f} s)",
                flush=True,
            )
            for number, share in zip(numbers, shares, strict=True):
                for kind in kinds_of(trial(book_named(book), number)):
                    by_kind[kind].append(share)
        print("; ".join(f"{kind} {Score.of(shares)}" for kind, shares in by_kind.items()), flush=True)


if __name__ == "__main__":
    main()
