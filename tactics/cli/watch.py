"""`tactics watch`."""

import click

from tactics.cli.screens import ascii_option, draw
from tactics.engine.knowledge.secrets import ONLOOKER
from tactics.engine.text.names import pick
from tactics.files.saves.catalog import find_save
from tactics.session.follower import Follower


@click.command("watch")
@click.argument("save", metavar="SAVE")
@click.option("--side", metavar="SIDE", help="Show what this side knows. By default, the players' side.")
@click.option("--onlooker", is_flag=True, help="Show only what every side knows.")
@ascii_option
def watch_command(save: str, side: str | None, onlooker: bool, ascii_only: bool) -> None:
    """Follow a battle live, as the players may see it."""
    if onlooker and side is not None:
        raise click.UsageError("give --side or --onlooker, not both")
    follower = Follower(find_save(save))
    game = follower.session.battle.game
    sides = game.units.sides() or game.scenario.sides
    viewer = ONLOOKER if onlooker else None if side is None else pick("side", side, sides)

    from tactics.ui.watch.screen import watch_screen

    draw(lambda: watch_screen(follower, viewer), ascii_only)
