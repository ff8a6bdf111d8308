"""The GM's powers over the party: rest, levels, pay, sheets, and who is in it."""

from functools import partial

from tactics.campaign.members import Member
from tactics.engine.errors import InputError
from tactics.engine.forms.form import Form, Integer, Name
from tactics.engine.text.names import title_of
from tactics.files.drafts.write_back import in_brief
from tactics.files.posted_sheets import require_reader
from tactics.files.rosters import full_roster, personal_roster
from tactics.ui.gm.campaign.desk import Desk
from tactics.ui.gm.form.suggestions import Suggestions
from tactics.ui.gm.form.wording import printable
from tactics.ui.gm.pasting import Party, PasteDialog
from tactics.ui.gm.roster import keep_in_roster
from tactics.ui.gm.sheets import SheetFinder, roster_facts, sheet_dialog
from tactics.ui.widgets.dialogs import Ask, ask, choose
from tactics.ui.widgets.finder import Find


class _Pay(Form):
    amount: Integer


class _Newcomer(Form):
    name: Name


def _names(desk: Desk) -> list[str]:
    return [desk.member.name] if desk.member else []


def rest(desk: Desk) -> None:
    desk.attempt(desk.story.powers.rest, _names(desk))


def level_up(desk: Desk) -> None:
    desk.attempt(desk.story.powers.level_up, _names(desk))


def pay(desk: Desk) -> None:
    def read(typed: str) -> int:
        if not (amount := _Pay.read({"amount": typed}).amount):
            raise InputError("give a number other than 0")
        return amount

    text = f"The purse holds {desk.story.rules.money(desk.story.state.purse)}. Add so much, or take it with a minus:"
    ask(desk.screen, Ask("Pay", text, read), partial(desk.attempt, desk.story.powers.pay))


def edit(desk: Desk, member: Member) -> None:
    rules = desk.story.rules
    names = [each.name for each in desk.story.state.members]

    def keep(sheet: Form) -> None:
        if sheet.plain() != member.sheet:
            desk.story.powers.rewrite(member.name, sheet.plain())
            desk.done()

    fields = in_brief(rules.book.sheet_type.read(member.sheet))
    desk.screen.app.push_screen(sheet_dialog(member.name, fields, Suggestions(rules.book, names), rules.house, keep))


def mark(desk: Desk, member: Member) -> None:
    labels = {
        "absent": "Back with the party" if member.absent else "Absent",
        "dead": "Alive after all" if member.dead else "Dead",
        "everywhere": f"Comes {'only to encounters that name her' if member.everywhere else 'to every encounter'}",
    }

    def flip(key: str) -> None:
        desk.attempt(partial(desk.story.powers.mark, member.name, **{key: not getattr(member, key)}))

    choose(desk.screen, member.name, "", {label: partial(flip, key) for key, label in labels.items()})


def add(desk: Desk) -> None:
    rules = desk.story.rules
    roster, personal = full_roster(rules.book), personal_roster(rules.book)
    sheets = list(roster)

    def name_her(place: int | str) -> None:
        base = {"sheet": sheets[int(place)]} if int(place) < len(sheets) else {}

        def join(typed: str) -> bool:
            desk.story.powers.add({"name": _Newcomer.read({"name": typed}).name, **base})
            return True

        name = Ask("Add a member", "Her name:", join, printable(title_of(base.get("sheet", ""))))
        ask(desk.screen, name, lambda _: desk.done())

    entries = [*(Find(printable(title_of(name)), "yours" * (name in personal)) for name in sheets), Find("Blank sheet")]
    fields = [*roster.values(), {}]
    finder = SheetFinder("Add a member", entries, preview=lambda at: roster_facts(rules.book, fields[at], rules.house))
    finder.take_post = partial(paste, desk)
    ask(desk.screen, finder, name_her)


def paste(desk: Desk, post: str = "") -> None:
    """With no `post`, the dialog waits for one."""
    rules = desk.story.rules

    def keep(party: Party) -> None:
        if party.side:
            desk.attempt(desk.story.powers.add, *({"name": name} | each.plain() for name, each in party.sheets.items()))
        else:
            with desk.screen.app.reporting_errors():
                keep_in_roster(desk.screen.app, rules.book, party.sheets)

    try:
        require_reader(rules.book)
    except InputError as error:
        desk.say(str(error))
    else:
        ask(desk.screen, PasteDialog(rules.book, rules.house, None, "party", post), keep)
