"""How runs go when the AI plays them.

    python -m tests.benchmarks.campaigns BOOK... [--seeds 0:20] [--players normal easy "normal, random rewards"]
        [--squad NAME] [--tier NAME] [--log FILE] [--brief]

A player is a level, and a chooser if that is not the sensible one. With --log, each run is added to the file as it
ends, and those already there are not played again. The file does not know when the content has changed.

A reward's lift is how much more often its runs are won than all runs that got as far as taking it. With the sensible
chooser that is mixed up with why it was picked, so judge rewards with "random rewards".
"""

import argparse
import json
import time
from collections import Counter, defaultdict
from itertools import product
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from tactics.ai.levels import Level
from tactics.ai.sim.summary import interval
from tactics.campaign.auto import play_run, start_run
from tactics.campaign.choosers import Chooser
from tactics.campaign.records import Result
from tactics.campaign.run.loading import load_content
from tactics.campaign.run.state import Phase
from tactics.engine.rulebook.registry import book_named

CHOOSERS = "normal", "normal, random rewards"


class Watcher:
    """Notes how things stand around each battle, and the time from the map to its deployment, previews included."""

    def __init__(self):
        self.battles, self.offers, self._since = [], [], time.process_time()

    def __call__(self, run):
        seconds, state = time.process_time() - self._since, run.state
        if self.battles and "health after" not in self.battles[-1]:
            fought = state.battles[-1]
            ending = {"result": fought.result, "turns": fought.turns, "steps": fought.steps}
            self.battles[-1] |= ending | {"health after": health_of(state)}
        if state.phase is Phase.REWARD:
            self.offers.append(state.offered)
        if state.phase is Phase.DEPLOY:
            stop, shown = state.stop, run.preview(state.stop.id)
            kind = stop.title if state.boss_of(stop) else stop.encounter.objective
            where = {"stop": f"act {stop.act + 1} {stop.kind}", "kind": kind, "seconds": seconds}
            self.battles.append(where | {"danger": shown.danger, "threat": shown.threat, "health": health_of(state)})
        self._since = time.process_time()


def health_of(state):
    """The dead count as having none."""
    return fmean(state.rules.vitals(member).share for member in state.members)


def played(content, seed, player, squad, tier):
    level, _, chooser = player.partition(", ")
    began, watcher = time.process_time(), Watcher()
    run = play_run(start_run(content, seed, squad, tier), Level(level), Chooser(chooser or Chooser.SENSIBLE), watcher)
    watcher(run)
    return {
        "won": run.state.won,
        "squad": run.state.squad,
        "taken": run.state.taken,
        "offers": watcher.offers,
        "recruits": run.state.extra_members + sum(member.dead for member in run.state.members),
        "deaths": sum(member.dead for member in run.state.members),
        "seconds": time.process_time() - began,
        "battles": watcher.battles,
    }


def rate(results):
    least, most = interval(sum(results), len(results))
    return f"{fmean(results):4.0%} ({least:.0%} to {most:.0%}), {sum(results)} of {len(results)}"


def mean(records, key):
    return fmean(each[key] for each in records)


def table(heading, pairs, words):
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    print(f"  {heading}")
    for key in sorted(groups):
        print(f"    {key:<32} {words(groups[key])}")


def battle_words(battles):
    won = rate([each["result"] == Result.WIN for each in battles])
    draws = sum(each["result"] == Result.DRAW for each in battles)
    length = f"{mean(battles, 'turns'):.1f} turns, {mean(battles, 'steps'):.0f} steps, {draws} draws"
    health = f"health {mean(battles, 'health'):.0%} to {mean(battles, 'health after'):.0%}"
    return f"{won}; {length}, threat {mean(battles, 'threat'):.0f}%, {health}"


def report(title, runs):
    battles = [each for run in runs for each in run["battles"]]
    ends = Counter(run["battles"][-1]["stop"] for run in runs if not run["won"])
    slowest = max(each["seconds"] for each in battles)
    print(f"{title}: {mean(runs, 'seconds'):.1f} s of CPU a run")
    print(f"  runs won {rate([run['won'] for run in runs])}; {len(battles) / len(runs):.1f} battles a run")
    print(f"  battles won {battle_words(battles)}")
    print(f"  deaths a run {mean(runs, 'deaths'):.2f}, recruits {mean(runs, 'recruits'):.2f}")
    print(f"  the next battle is ready in {mean(battles, 'seconds'):.2f} s of CPU, at most {slowest:.2f}")
    print(f"  lost at: {', '.join(f'{where} ×{count}' for where, count in sorted(ends.items())) or 'nowhere'}")


def report_details(runs):
    for heading, key in (("battles by stop", "stop"), ("by objective or boss", "kind"), ("by danger", "danger")):
        table(heading, ((each[key], each) for run in runs for each in run["battles"]), battle_words)
    table("runs by squad", ((run["squad"], run["won"]) for run in runs), rate)
    report_picks(runs)
    longest = max(len(run["taken"]) for run in runs)
    usual = [fmean(run["won"] for run in runs if len(run["taken"]) > pick) for pick in range(longest)]
    table(
        "runs by reward",
        ((name, (run["won"], usual[pick])) for run in runs for pick, name in enumerate(run["taken"])),
        lambda each: f"{rate([won for won, _ in each])}; lift {fmean(won - base for won, base in each):+.0%}",
    )


def report_picks(runs):
    offered = Counter(name for run in runs for offer in run["offers"] for name in offer)
    taken = Counter(name for run in runs for name in run["taken"])
    most = (f"{name} in {count} runs, of {offered[name]} offers" for name, count in taken.most_common(3))
    print(f"  {len(taken)} rewards taken, of {len(offered)} offered; most often {'; '.join(most)}")


def report_choosing(title, sensible, random):
    """On the same seeds, so the interval is that of the differences."""
    gaps = [one["won"] - other["won"] for one, other in zip(sensible, random, strict=True)]
    error = 1.96 * stdev(gaps) / sqrt(len(gaps)) if len(gaps) > 1 else 1
    only = f"{gaps.count(1)} won only by choosing, {gaps.count(-1)} only at random"
    print(f"{title}: choosing rewards adds {100 * fmean(gaps):+.0f} ± {100 * error:.0f} wins in 100; {only}")


def runs_for(asked):
    """Seed by seed, so that a log which is cut short has as many runs of each book."""
    contents = {book: load_content(book_named(book)) for book in asked.books}
    logged = map(json.loads, asked.log.read_text().splitlines() if asked.log and asked.log.exists() else ())
    known = {tuple(run["key"]): run for run in logged}
    for seed, player, book in product(range(*map(int, asked.seeds.split(":"))), asked.players, asked.books):
        if (key := (book, player, seed, asked.squad, asked.tier)) not in known:
            known[key] = {"key": key} | played(contents[book], seed, player, asked.squad, asked.tier)
            if asked.log:
                with asked.log.open("a") as log:
                    print(json.dumps(known[key]), file=log)
        yield book, player, known[key]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("books", nargs="+")
    parser.add_argument("--seeds", default="0:20", help="FROM:TO, without TO")
    parser.add_argument("--players", nargs="+", default=[*CHOOSERS, "easy"])
    parser.add_argument("--squad")
    parser.add_argument("--tier")
    parser.add_argument("--log", type=Path)
    parser.add_argument("--brief", action="store_true", help="leave out the tables")
    asked = parser.parse_args()
    groups = defaultdict(list)
    for book, player, run in runs_for(asked):
        groups[book, player].append(run)
    for book, player in product(asked.books, asked.players):
        report(f"{book}, {player}", groups[book, player])
        if not asked.brief:
            report_details(groups[book, player])
    for player in asked.players if len(asked.books) > 1 else ():
        report(f"all books, {player}", [run for book in asked.books for run in groups[book, player]])
    if set(CHOOSERS) <= set(asked.players):
        for title, books in {**{book: [book] for book in asked.books}, "all books": asked.books}.items():
            report_choosing(title, *([run for book in books for run in groups[book, each]] for each in CHOOSERS))


if __name__ == "__main__":
    main()
