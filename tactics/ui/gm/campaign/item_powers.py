"""The GM's powers to hand things out: items, and the book's training and purchases."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from pydantic import Field, create_model
from textual.content import Content

from tactics.campaign.members import Member, Reward
from tactics.campaign.offers import Ware
from tactics.campaign.run.loading import load_content
from tactics.engine.errors import InputError, Refused
from tactics.engine.forms.form import Form, Name, Text
from tactics.files.drafts.write_back import in_brief
from tactics.ui.campaign.reward_dialog import RewardDialog
from tactics.ui.campaign.telling import change_line
from tactics.ui.gm.campaign.desk import Desk
from tactics.ui.gm.form.dialog import FormDialog
from tactics.ui.gm.form.state import FormState
from tactics.ui.gm.form.suggestions import Suggestions
from tactics.ui.widgets.dialogs import ask, choose
from tactics.ui.widgets.finder import Find, Finder


def hand_out(desk: Desk) -> None:
    """The award that the campaign waits on."""
    story = desk.story
    ask(desk.screen, RewardDialog("Who takes it?", story.offers()), lambda names: desk.attempt(story.take, *names))


def give(desk: Desk, member: Member) -> None:
    story = desk.story
    own = list(story.plan.items)
    items = [*own, *load_content(story.rules.book).rewards]

    def preview(place: int) -> Iterator[Content]:
        if place:
            yield from _what_it_does(desk, member, items[place - 1])
        else:
            yield Content("Write an item in the form: any abilities, or only words.")

    def picked(place: int | str) -> None:
        if place:
            desk.attempt(story.powers.give, items[int(place) - 1], member.name)
        else:
            _write(desk, member)

    entries = [Find(item.name, "yours" if item in own else "rare" * item.rare) for item in items]
    ask(desk.screen, Finder(f"An item for {member.name}", [Find("Write a new one"), *entries], preview=preview), picked)


def _what_it_does(desk: Desk, member: Member, item: Reward) -> Iterator[Content]:
    rules = desk.story.rules
    yield from [Content(item.about), Content()] * bool(item.about)
    try:
        changes = rules.differences(member, rules.rewarded(member, item))
    except InputError as error:
        yield Content.styled(f"✕ {member.name} cannot take it: {error}", "$bad")
    else:
        yield from map(change_line, changes)


def _write(desk: Desk, member: Member) -> None:
    book = desk.story.rules.book
    fields: dict[str, Any] = {
        "name": (Name, Field("Keepsake", description="What her card calls it.")),
        "about": (Text, Field("", description="What it is, in your words.")),
    }
    if abilities := book.sheet_type.model_fields.get("abilities"):
        fields["abilities"] = (abilities.annotation, abilities)

    def item_in(form: Form) -> Reward:
        return Reward.read({"name": dict(form)["name"]} | in_brief(form))

    dialog = FormDialog(
        f"An item for {member.name}",
        FormState(create_model("Item", __base__=Form, **fields), {}),
        Suggestions(book, sheet=book.sheet_type.read(member.sheet)),
        lambda form: desk.story.powers.give(item_in(form), member.name),
        about=lambda form: _what_it_does(desk, member, item_in(form)),
        done="Give",
    )
    ask(desk.screen, dialog, lambda _: desk.done())


def train(desk: Desk, member: Member) -> None:
    """What has a price is paid from the purse, unless she waives it."""
    story = desk.story
    wares = [each for each in story.powers.grants() if each.member == member.name]
    if not wares:
        raise Refused(f"the book has nothing to teach or sell {member.name} just now")

    def price(ware: Ware) -> str:
        costs = (story.rules.money(ware.purchase.cost) * bool(ware.purchase.cost), ware.purchase.own_cost)
        return " and ".join(filter(None, costs)) or ware.purchase.kind

    def preview(place: int) -> list[Content]:
        return [Content(wares[place].purchase.about), Content(), *map(change_line, wares[place].changes)]

    def picked(place: int | str) -> None:
        purchase = wares[int(place)].purchase
        grant = partial(desk.attempt, story.powers.grant, member.name, purchase.name)
        if any(each.cost and (each.member, each.purchase) == (member.name, purchase) for each in story.wares()):
            buy = partial(desk.attempt, story.buy, member.name, purchase.name)
            choices = {f"Pay {story.rules.money(purchase.cost)}": buy, "Give it for nothing": grant}
            choose(desk.screen, purchase.name, f"The purse holds {story.rules.money(story.state.purse)}.", choices)
        else:
            grant()

    entries = [Find(each.purchase.name, price(each)) for each in wares]
    ask(desk.screen, Finder(f"Training and purchases for {member.name}", entries, preview=preview), picked)
