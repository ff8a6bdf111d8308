"""Record a frozen save, and what it must show for good: `python -m tests.files.frozen.record SCENARIO [SEED]`.

It writes v<format>/<book>.tactics and .json beside this file, and never replaces a pair that is there.
"""

import json
import sys
from pathlib import Path

from tactics.ai.seats import Seats, play_out
from tactics.engine.battle import Battle
from tactics.engine.board.cells import Point, point_name
from tactics.engine.rulebook.registry import add_book
from tactics.engine.state.components import Down
from tactics.files.saves.frames import VERSION
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.scenarios.reader import load_scenario

FROZEN = Path(__file__).parent


def shown(saved):
    """What a replay shows from its record alone: the log, and every unit at the start, the middle and the end."""
    playback, positions = saved.playback(), {}
    for position in (1, len(saved.steps) // 2, len(saved.steps)):
        playback.seek(position)
        positions[f"after step {position}"] = [_unit(playback.game, unit) for unit in playback.game.units.everyone()]
    outcome = playback.game.outcome
    return {
        "title": saved.scenario.title,
        "result": outcome and [outcome.winner, outcome.reason],
        "turns": playback.game.timeline.turn,
        **positions,
        "log": [event.text for step in saved.steps for event in step.events],
    }


def _unit(game, unit):
    point, down, health = game.world.find(unit, Point), game.world.find(unit, Down), game.health(unit)
    words = [game.name(unit), point and point_name(point), f"{health.now}/{health.most}", down and down.state]
    return ", ".join(filter(None, words))


def main(scenario, seed="1"):
    add_book("toy", "tests.toy.book:TOY")
    battle = Battle(load_scenario(scenario), int(seed))
    path = FROZEN / f"v{VERSION}" / f"{battle.game.book.name}.tactics"
    with Journal.create(battle, path):
        play_out(battle, Seats())
    text = json.dumps(shown(read_save(path)), indent=1, ensure_ascii=False)
    path.with_suffix(".json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
