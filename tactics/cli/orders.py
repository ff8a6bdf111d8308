"""`tactics orders`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from tactics.ai.levels import DEFAULT_LEVEL, Level
from tactics.ai.seats import Seats
from tactics.cli.campaign_saves import battle_meant
from tactics.cli.options import force_option, require_writable, side_option
from tactics.cli.output import json_option, print_json, print_log, tell
from tactics.cli.screens import fresh_seed_option
from tactics.engine.battle import Battle
from tactics.engine.errors import InputError, located
from tactics.engine.knowledge.views import known_game
from tactics.engine.text.names import pick
from tactics.files.saves.catalog import save_or_none
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.scenarios.reader import load_scenario
from tactics.files.status import battle_result
from tactics.files.text import read_stream, read_text
from tactics.orders.clerk import Clerk
from tactics.orders.ledger import Ledger
from tactics.orders.reading.reader import Reader, Reading, Verdict
from tactics.session.session import Session, fresh_seed


@click.command("orders")
@click.argument("what", metavar="SCENARIO|SAVE")
@click.argument("source", metavar="FILE")
@fresh_seed_option
@click.option("--save", type=Path, metavar="FILE", help="Save here. By default a save goes on in its own file.")
@click.option("--ai", type=click.Choice([*map(str, Level)], case_sensitive=False), help="How well the enemy plays.")
@click.option("--check", is_flag=True, help="Only say how each line is read.")
@side_option
@force_option
@json_option
def orders_command(
    what: str,
    source: str,
    seed: int | None,
    save: Path | None,
    ai: str | None,
    check: bool,
    side: str | None,
    force: bool,
    as_json: bool,
) -> None:
    """Play orders written as text until someone is needed, and print the log.

    FILE holds the players' posts, with lines such as "Iris: attack Hound"; - is standard input.
    The SAVE of a GM's campaign stands for the battle that is under way.
    """
    place = "standard input" if source == "-" else source
    paste = read_stream(sys.stdin.buffer, place, "orders") if source == "-" else read_text(Path(source), "orders")
    resumed = save_or_none(battle_meant(what))
    battle, notes = _opened(what, resumed, seed, ai)
    side = None if side is None else pick("side", side, battle.game.units.sides())
    ledger = Ledger.of(notes)
    reading = Reader(battle, ledger).read(paste)
    with located(place):
        reading.require_no_fault()
    if check:
        _print_reading(reading, as_json)
        return
    journal = _journal(battle, notes, resumed, save, force)
    for line in reading.told(Verdict.SKIPPED):
        tell(f"Skipped: {place}: {line}")
    if reading.entries and reading.digest == ledger.last_paste:
        tell("Warning: these orders are the same as the last ones, and are played as new.")
    with closing(Session.resumed(journal, ai)) as session:
        viewer, clerk = session.join(side), Clerk(session)
        if not as_json:
            print_log(() if resumed else viewer.take_news().steps[0].events)
            viewer.on_news = lambda: print_log(viewer.take_events())
        clerk.take(reading)
        clerk.play()
    if journal.failure:
        raise InputError(journal.failure)
    _print_stop(session, clerk, side, as_json)


def _opened(what: str, save: Path | None, seed: int | None, ai: str | None) -> tuple[Battle, dict[str, str]]:
    """The battle in memory, and its save's notes. No file is touched before the orders are known to be good."""
    if save is not None and seed is not None:
        raise InputError(f"{save}: a save keeps its own dice, so it takes no --seed")
    saved = read_save(save) if save else None
    battle = saved.battle() if saved else Battle(load_scenario(what), fresh_seed() if seed is None else seed)
    if not battle.record:
        Session(battle, seats=Seats(Level(ai or DEFAULT_LEVEL))).battle.start()
    return battle, saved.notes if saved else {}


def _journal(battle: Battle, notes: dict[str, str], resumed: Path | None, save: Path | None, force: bool) -> Journal:
    if resumed and (save is None or save.resolve() == resumed.resolve()):
        journal = Journal.resume(resumed)
    else:
        if save:
            require_writable(save, force)
        journal = Journal.create(battle, save, overwrite=force, notes=notes)
    journal.on_notice = tell
    if journal.notice:
        tell(journal.notice)
    return journal


def _print_reading(reading: Reading, as_json: bool) -> None:
    lines = [each for each in reading.lines if each.verdict is not Verdict.TALK]
    if as_json:
        rows = [{"line": each.line.number, "order": bool(each.entries), "read_as": each.meaning} for each in lines]
        print_json({"lines": rows})
    else:
        click.echo("".join(f"line {each.line.number}: {each.meaning}\n" for each in lines), nl=False)


def _print_stop(session: Session, clerk: Clerk, side: str | None, as_json: bool) -> None:
    battle, path = session.battle, session.journal.path
    known = battle.game if side is None else known_game(battle.game, side, battle.question)
    news = session.viewers[0].take_news()
    question = news.steps[-1].question
    unit = question.unit if question else known.timeline.active
    notices = [each.text for each in clerk.notices if side in (None, each.side)]
    own = [each for each in clerk.ledger.waiting(clerk.now) if side in (None, battle.game.side(each.unit))]
    unplayed = [f"{battle.game.name(each.unit)}: {each.text}" for each in own]
    if as_json:
        asked = question and {"text": question.text, "choices": [each.label for each in question.choices]}
        stop = {"waiting": known.name(unit) if unit else None, "question": asked, "not_played": notices}
        print_json(
            battle_result(known, len(news.steps) - bool(question)) | stop | {"unplayed": unplayed, "save": str(path)}
        )
        return
    lines = [*notices, *(f"Kept for later: {each}" for each in unplayed)]
    if unit and question:
        choices = ", ".join(each.label for each in question.choices)
        lines.append(f"Waiting for {known.name(unit)}, who has no answer. {question.text} {choices}".strip())
    elif unit:
        lines.append(f"Waiting for {known.name(unit)}, who has no order.")
    click.echo("\n".join(lines), nl=bool(lines))
    tell(f"Saved in {path}")
