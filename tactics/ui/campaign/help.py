"""The pages behind `?` on a campaign's screens."""

from collections.abc import Iterable, Iterator

from textual.content import Content

from tactics.engine.rulebook.book import AnyBook
from tactics.ui.battle.dialogs.help import rules_page
from tactics.ui.widgets.commands import BoundShortcut
from tactics.ui.widgets.pages import Pages, TextPage, heading, labelled, shortcuts_page

_GUIDE = {
    "A campaign": (
        ("Wounds", "They carry over from battle to battle, less what a breather, a rest or the shop mends."),
        ("Rewards", "Each goes to one member for good. ★ marks one that completes a combination."),
        ("Saving", "Every choice and every step of a battle is saved. Leave whenever you like."),
        ("Strict, relaxed", "In strict play a roll that you have seen stands. Relaxed play can rewind it."),
    ),
    "A run's map": (
        ("[battle]", "Brackets: you can go there now. What is struck out can no longer be reached."),
        ("battle", "A win pays, brings levels, and offers one of three rewards."),
        ("elite", "Harder, with a stronger leader. Its rewards are rare ones."),
        ("boss", "The end of an act. There is no retreat, and a loss ends the run."),
        ("camp", "Time for one of resting, training and recruiting."),
        ("event", "A short scene, with a choice."),
        ("low … deadly", "The enemy weighed against your squad as it is now, wounds included."),
        ("Retreats", "R leaves a battle, at a price. With none left, a battle that is not won ends the run."),
    ),
}


def campaign_help(
    keys: Iterable[BoundShortcut], mouse: Iterable[tuple[str, str]], book: AnyBook | None = None
) -> Pages:
    labels = ("Labels", "every key label on screen can be clicked")
    pages = {"Keys": lambda: shortcuts_page(keys, [*mouse, labels]), "Campaigns": lambda: TextPage(_guide())}
    return Pages("Help", {**pages, **({"Rules": lambda: rules_page(book)} if book else {})})


def _guide() -> Iterator[Content]:
    for section, entries in _GUIDE.items():
        yield from heading(section)
        yield from (labelled(term, text, "bold") for term, text in entries)
