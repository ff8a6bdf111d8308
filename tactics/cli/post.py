"""`tactics post`."""

from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

import click

from tactics.cli.campaign_saves import battle_meant, campaign_save, gms_campaign
from tactics.cli.options import force_option, require_writable, side_option
from tactics.cli.output import json_option, print_json, tell
from tactics.engine.battle import Battle
from tactics.engine.errors import InputError
from tactics.engine.text.names import pick
from tactics.files.campaigns.saves import is_campaign_save
from tactics.files.saves.catalog import find_save, is_save, is_shipped
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.text import write_text
from tactics.orders.forms import EXTENSIONS, PostForm, as_one_file, messages
from tactics.orders.ledger import Ledger, last_form
from tactics.orders.post import Post, usual_side


@click.command("post")
@click.argument("name", metavar="SAVE")
@click.option(
    "--form", type=click.Choice([*map(str, PostForm)], case_sensitive=False), help="By default, as last time."
)
@click.option("-o", "--output", type=Path, metavar="FILE", help="Write it to this file.")
@click.option("--back", type=click.IntRange(0), default=0, metavar="N", help="Also tell what the last N posts told.")
@click.option("--draft", is_flag=True, help="Do not count it as posted, or change the save.")
@side_option
@force_option
@json_option
def post_command(
    name: str,
    form: str | None,
    output: Path | None,
    back: int,
    draft: bool,
    side: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Print the GM's next post: what has happened since the last, who is next, and her options.

    For a campaign's SAVE it is of the battle that is under way or, between battles, of the party.
    """
    if output is not None:
        if is_save(output) or is_campaign_save(output):
            raise InputError(f"{output}: this is a save, which a post never replaces")
        require_writable(output, force)
    by_name = (each for each, extension in EXTENSIONS.items() if output and output.suffix.lower() == extension)
    asked = PostForm(form) if form else next(by_name, None)
    if (save := campaign_save(name)) and not (campaign := gms_campaign(save)).state.fight:
        from tactics.campaign.story.bulletin import bulletin_of

        chosen = asked or last_form(campaign.post_form)
        _put_out(messages(bulletin_of(campaign).blocks(), chosen), {"form": chosen}, output, force, as_json)
        return
    path = find_save(battle_meant(name))
    with ExitStack() as stack:
        journal = None if draft or is_shipped(path) else stack.enter_context(Journal.resume(path))
        battle, notes = (
            (journal.battle, journal.notes) if journal else ((saved := read_save(path)).battle(), saved.notes)
        )
        if not battle.record:
            raise InputError(f"{path}: the battle in this save has not started")
        ledger = Ledger.of(notes)
        ledger.form = asked or ledger.form
        post = Post(battle, ledger, _side(battle, side))
        facts = {"side": post.side, "form": ledger.form, "options": list(map(post.line, post.options))}
        _put_out(messages(post.blocks(back), ledger.form), facts, output, force, as_json)
        if journal:
            post.mark_as_posted()
            ledger.save_in(journal)
            if journal.notice:
                tell(journal.notice)
    if journal and journal.failure:
        raise InputError(journal.failure)


def _put_out(parts: list[str], facts: Mapping[str, object], output: Path | None, force: bool, as_json: bool) -> None:
    if output:
        write_text(output, as_one_file(parts), overwrite=force)
        tell(f"Wrote {output}")
    if as_json:
        print_json({"side": None, "form": None, "messages": parts, "options": [], **facts})
    elif not output:
        click.echo(as_one_file(parts), nl=False)


def _side(battle: Battle, side: str | None) -> str:
    sides = battle.game.units.sides()
    if (chosen := usual_side(battle) if side is None else pick("side", side, sides)) is None:
        raise InputError(f"the sides know different things, so give --side with one of {', '.join(sides)}")
    return chosen
