"""`tactics watch`."""

import click


@click.command("watch")
@click.argument("save", metavar="SAVE")
@click.option("--side", metavar="SIDE", help="Also show this side's own hidden units, and the stats that it knows.")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw with ASCII only.")
@click.pass_context
def watch_command(context: click.Context, save: str, side: str | None, ascii_only: bool) -> None:
    """Follow a battle live, as the players may see it."""
    from tactics.engine.names import pick
    from tactics.files.review import ONLOOKER
    from tactics.files.saves.catalog import find_save
    from tactics.ui.watch.following import Follower

    follower = Follower(find_save(save))
    game = follower.battle.game
    sides = dict.fromkeys([*game.scenario.sides, *(unit.home for unit in game.units.everyone().values())])
    viewer = ONLOOKER if side is None else pick("side", side, sides)

    from tactics.ui.app import TacticsApp
    from tactics.ui.watch.screen import watch_screen

    ascii_only = ascii_only or bool(context.find_root().params.get("ascii_only"))
    TacticsApp(lambda: watch_screen(follower, viewer), ascii=ascii_only).run_to_exit()
