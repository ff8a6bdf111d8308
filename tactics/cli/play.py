"""`tactics play`, and the menu."""

import click

from tactics.ai.levels import Level
from tactics.cli.options import SEED
from tactics.engine.errors import InputError


@click.command("play")
@click.argument("what", metavar="SCENARIO|SAVE")
@click.option("--seed", type=SEED, metavar="N", help="The same seed gives the same dice. By default, a new one.")
@click.option("--ai", type=click.Choice([*map(str, Level)], case_sensitive=False), help="How well the enemy plays.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII only.")
@click.pass_context
def play_command(context: click.Context, what: str, seed: int | None, ai: str | None, ascii_only: bool) -> None:
    """Play a scenario, or resume a save."""
    from tactics.engine.scenario import Scenario
    from tactics.files.saves.catalog import save_or_none
    from tactics.files.saves.journal import Journal
    from tactics.files.scenarios.catalog import find_scenario
    from tactics.files.scenarios.reader import load_scenario

    source: Journal | Scenario
    if save := save_or_none(what):
        if seed is not None:
            raise InputError(f"{save}: a save keeps its own dice, so it takes no --seed")
        source = Journal.resume(save)
    else:
        source = load_scenario(what)

    from tactics.ui.app import TacticsApp
    from tactics.ui.battle.screen import BattleScreen
    from tactics.ui.missions.opening import new_battle, resumed_battle

    def screen() -> BattleScreen:
        if isinstance(source, Journal):
            return resumed_battle(source, ai)
        return new_battle(source, find_scenario(what), seed, ai)

    TacticsApp(screen, ascii=ascii_only or bool(context.find_root().params.get("ascii_only"))).run_to_exit()


def open_menu(ascii: bool) -> None:
    from tactics.ui.app import TacticsApp
    from tactics.ui.menu.main import MainMenu

    TacticsApp(MainMenu, ascii=ascii).run_to_exit()
