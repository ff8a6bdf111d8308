"""How a book's runs go when the AI plays them.

    python -m tests.benchmarks.campaigns BOOK [--seeds 0:20] [--levels normal easy]
        [--choosers sensible "random rewards" random] [--squad NAME] [--tier NAME]

A reward's lift is how much more often its runs are won than all runs that got as far as taking it. With the sensible
chooser that is mixed up with why it was picked, so judge rewards with "random rewards".
"""

import argparse
import time
from collections import Counter, defaultdict
from statistics import fmean

from tactics.ai.levels import Level
from tactics.ai.sim.summary import interval
from tactics.campaign.auto import play_run, start_run
from tactics.campaign.choosers import Chooser
from tactics.campaign.records import Result
from tactics.campaign.run.loading import load_content
from tactics.campaign.run.state import Phase
from tactics.engine.rulebook.registry import book_named


class Watcher:
    """Notes each battle's kind and danger, and the time from the map to its deployment, previews included."""

    def __init__(self):
        self.battles, self.seconds, self._since = [], [], time.process_time()

    def __call__(self, run):
        if run.state.phase is Phase.DEPLOY:
            self.seconds.append(time.process_time() - self._since)
            stop = run.state.stop
            kind = stop.title if run.state.boss_of(stop) else str(stop.encounter.objective)
            self.battles.append((f"act {stop.act + 1} {stop.kind}", kind, run.preview(stop.id)))
        self._since = time.process_time()


def rate(results):
    least, most = interval(sum(results), len(results))
    return f"{fmean(results):4.0%} ({least:.0%} to {most:.0%}) of {len(results)}"


def table(heading, pairs, words):
    groups = defaultdict(list)
    for key, value in pairs:
        groups[key].append(value)
    print(f"  {heading}")
    for key in sorted(groups):
        print(f"    {key:<32} {words(groups[key])}")


def battle_words(battles):
    won = rate([each.result is Result.WIN for each, _ in battles])
    turns, steps = (fmean(getattr(each, key) for each, _ in battles) for key in ("turns", "steps"))
    draws, threat = sum(each.result is Result.DRAW for each, _ in battles), fmean(threat for _, threat in battles)
    return f"{won}; {turns:.1f} turns, {steps:.0f} steps, {draws} draws, threat {threat:.0f}%"


def report(runs):
    states = [state for state, _ in runs]
    seen = [
        (*noted, each) for state, watcher in runs for noted, each in zip(watcher.battles, state.battles, strict=True)
    ]
    seconds = [each for _, watcher in runs for each in watcher.seconds]
    print(f"  runs won {rate([state.won for state in states])}; {len(seen) / len(runs):.1f} battles a run")
    print(f"  battles won {battle_words([(each, preview.threat) for _, _, preview, each in seen])}")
    print(f"  deaths a run {fmean(sum(member.dead for member in state.members) for state in states):.2f}")
    print(f"  the next battle is ready in {fmean(seconds):.2f} s of CPU, at most {max(seconds):.2f}")
    ends = Counter(watcher.battles[-1][0] for state, watcher in runs if not state.won)
    print(f"  lost at: {', '.join(f'{where} ×{count}' for where, count in sorted(ends.items())) or 'nowhere'}")
    table("battles by stop", ((stop, (each, shown.threat)) for stop, _, shown, each in seen), battle_words)
    table("by objective or boss", ((kind, (each, shown.threat)) for _, kind, shown, each in seen), battle_words)
    table("by danger", ((str(shown.danger), (each, shown.threat)) for _, _, shown, each in seen), battle_words)
    table("runs by squad", ((state.squad, state.won) for state in states), rate)
    longest = max(len(state.taken) for state in states)
    usual = [fmean(state.won for state in states if len(state.taken) > pick) for pick in range(longest)]
    takings = ((name, (state.won, usual[pick])) for state in states for pick, name in enumerate(state.taken))
    table(
        "runs by reward",
        takings,
        lambda each: f"{rate([won for won, _ in each])}; lift {fmean(won - base for won, base in each):+.0%}",
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("book")
    parser.add_argument("--seeds", default="0:20", help="FROM:TO, without TO")
    parser.add_argument("--levels", nargs="+", type=Level, default=[Level.NORMAL, Level.EASY])
    parser.add_argument("--choosers", nargs="+", type=Chooser, default=[Chooser.SENSIBLE, Chooser.RANDOM])
    parser.add_argument("--squad")
    parser.add_argument("--tier")
    asked = parser.parse_args()
    content = load_content(book_named(asked.book))
    for level in asked.levels:
        for chooser in asked.choosers:
            began, runs = time.process_time(), []
            for seed in range(*map(int, asked.seeds.split(":"))):
                run, watcher = start_run(content, seed, asked.squad, asked.tier), Watcher()
                runs.append((play_run(run, level, chooser, watcher).state, watcher))
            print(f"{asked.book}, {level}, {chooser}: {(time.process_time() - began) / len(runs):.1f} s of CPU a run")
            report(runs)


if __name__ == "__main__":
    main()
