"""Each level against the one below it, in mirrored 4 v 4 battles. Sides are swapped half-way, and a draw counts half.

python -m tests.benchmarks.ai_strength [--book NAME] [-n 200] [--level hard]
"""

import time

from tactics.ai.levels import Level
from tactics.ai.seats import Seats
from tactics.ai.sim.batch import play_one
from tactics.skirmish.spec import SIDES
from tests.benchmarks.ai_arena import books, command_line, mirrored_skirmish

BELOW = {Level.EASY: Level.RANDOM, Level.NORMAL: Level.EASY, Level.HARD: Level.NORMAL}


def match(book, level, rival, battles, first_seed=0):
    """Wins and draws for `level`. Each map and squad is played from both sides."""
    wins = draws = 0
    for index in range(battles):
        side, seed = SIDES[2 * index // battles], first_seed + index % ((battles + 1) // 2)
        winner = play_one(mirrored_skirmish(book, seed), Seats(rival, {side: level}), seed).winner
        wins += winner == side
        draws += winner is None
    return wins, draws


def main():
    parser = command_line(__doc__, 200)
    parser.add_argument("--level", action="append", type=Level, choices=list(BELOW))
    parser.add_argument("--seed", type=int, default=0, help="of the first battle")
    arguments = parser.parse_args()
    for book in books(arguments):
        for level in arguments.level or BELOW:
            began = time.process_time()
            wins, draws = match(book, level, BELOW[level], arguments.n, arguments.seed)
            print(
                f"{book}: {level} beats {BELOW[level]} {(wins + draws / 2) / arguments.n:.1%}"
                f" ({wins} won and {draws} drawn of {arguments.n}, {time.process_time() - began:.0f} s)",
                flush=True,
            )


if __name__ == "__main__":
    main()
