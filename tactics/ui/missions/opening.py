"""Choosing the screen that a battle is played on: a plain one, a mission's, or the tutorial's."""

from pathlib import Path

from tactics.engine.forms.scenario import Scenario
from tactics.files.saves.journal import Journal
from tactics.files.scenarios.catalog import find_scenario, list_missions
from tactics.files.scenarios.reader import load_scenario
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.missions.results import solo_side
from tactics.ui.missions.screen import MISSION, MissionScreen
from tactics.ui.tutorial.course import course_for
from tactics.ui.tutorial.screen import TutorialScreen


def new_battle(scenario: Scenario, path: Path, seed: int | None = None, level: str | None = None) -> BattleScreen:
    """`path` is the file that the scenario was read from."""
    listing = next((each for each in list_missions() if each.path.resolve() == path.resolve()), None)
    if listing is None:
        return BattleScreen.of(scenario, seed, level)
    kind = TutorialScreen if course_for(listing.name, scenario) else MissionScreen
    return kind.of(scenario, seed, level, {MISSION: listing.name})


def named_battle(name: str | Path) -> BattleScreen:
    path = find_scenario(str(name))
    return new_battle(load_scenario(path), path)


def resumed_battle(journal: Journal, level: str | None = None) -> BattleScreen:
    if MISSION not in journal.notes or solo_side(journal.battle) is None:
        return BattleScreen(journal, level)
    kind = TutorialScreen if course_for(journal.notes[MISSION], journal.battle.game.scenario) else MissionScreen
    return kind(journal, level)
