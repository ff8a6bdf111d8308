"""How even generated skirmishes are with `normal` on both sides, and how long they take to generate.

    python -m tests.benchmarks.skirmish [BOOK]... [--seeds 6] [--battles 24] [--size 4]

The battles are on dice that the generator's trials never saw. A draw counts as half a win.
"""

import argparse
import statistics
import time

import tomli

from tactics.ai.seats import Seats
from tactics.ai.sim.batch import play_one
from tactics.engine.rulebook.registry import book_names
from tactics.files.scenarios.reader import read_scenario
from tactics.skirmish.generator import skirmish
from tactics.skirmish.spec import SIDES, USUAL_SIZE, SkirmishSpec

UNSEEN_SEEDS = 1000


def measure(order, battles):
    """The west's share of wins, and the CPU seconds that generating took."""
    began = time.process_time()
    text = skirmish(order)
    seconds = time.process_time() - began
    scenario = read_scenario(tomli.loads(text))
    winners = [play_one(scenario, Seats(), UNSEEN_SEEDS + number).winner for number in range(battles)]
    return (winners.count(SIDES[0]) + winners.count(None) / 2) / battles, seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", nargs="*", default=book_names())
    for name, default in (("seeds", 6), ("battles", 24), ("size", USUAL_SIZE)):
        parser.add_argument(f"--{name}", type=int, default=default)
    asked = parser.parse_args()
    for book in asked.books:
        results = [measure(SkirmishSpec(book, seed, asked.size), asked.battles) for seed in range(1, asked.seeds + 1)]
        shares, seconds = zip(*results, strict=True)
        even = sum(0.25 <= share <= 0.75 for share in shares)
        print(
            f"{book:<11} {even}/{len(shares)} within 25–75%: {' '.join(f'{share:.0%}' for share in shares)};"
            f" median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s",
            flush=True,
        )


if __name__ == "__main__":
    main()
