"""All that the GM can do between fights. The keys, the bars, the help page and Ctrl+P follow from these lines."""

from collections.abc import Callable
from functools import partial

from tactics.campaign.members import Member
from tactics.campaign.records import Fought
from tactics.campaign.story.plan import Choice, Encounter, Ending
from tactics.campaign.story.state import StoryPhase
from tactics.engine.errors import Refused
from tactics.ui.gm.campaign import battles, item_powers, party_powers, story_powers
from tactics.ui.gm.campaign.desk import Desk
from tactics.ui.gm.campaign.players import CampaignPlayersDialog
from tactics.ui.widgets.commands import Shortcut


def _on_member(heading: str, power: Callable[[Desk, Member], object]) -> Callable[[Desk], object]:
    def use(desk: Desk) -> None:
        desk.story.powers.require_no_battle()
        desk.with_member(heading, partial(desk.guarded, power, desk))

    return use


def _post(desk: Desk) -> None:
    if desk.story.state.fight:
        raise Refused("a battle is under way: & at its table gives the post")
    story_powers.post(desk)


def _players(desk: Desk) -> None:
    desk.screen.app.push_screen(CampaignPlayersDialog(desk))


def _edit(desk: Desk) -> None:
    if desk.member is None and desk.encounter:
        story_powers.edit(desk, desk.encounter)
    else:
        _on_member("Edit", party_powers.edit)(desk)


def _at(phase: StoryPhase) -> Callable[[Desk], bool]:
    return lambda desk: desk.story.state.phase is phase


def what_enter_does(desk: Desk) -> tuple[str, Callable[[Desk], object]]:
    match subject := desk.subject:
        case Member():
            return "edit", _edit
        case Encounter() if subject.name == desk.story.state.at:
            return "run", battles.run
        case Encounter() | Ending():
            return "go there", story_powers.go_to
        case Choice():
            return "choose", lambda desk: desk.attempt(desk.story.choose, subject.label)
        case Fought():
            return "replay", battles.replay
    steps = {
        StoryPhase.AWARD: ("hand out", item_powers.hand_out),
        StoryPhase.OVER: ("the story", story_powers.story_so_far),
    }
    return steps.get(desk.story.state.phase, ("run", battles.run))


PARTY_POWERS: list[Shortcut[[Desk]]] = [
    Shortcut("r", "rest", "Rest the highlighted member, or else the party", party_powers.rest),
    Shortcut("l", "level", "Award a level to the highlighted member, or else the party", party_powers.level_up),
    Shortcut(
        "i", "item", "Give an item: your file's, the book's, or a new one", _on_member("An item for", item_powers.give)
    ),
    Shortcut("t", "train", "The book's training and purchases", _on_member("Train or equip", item_powers.train)),
    Shortcut("$", "pay", "Add pay to the purse, or take from it", party_powers.pay),
    Shortcut("m", "mark", "Mark a member absent or dead, or bring her back", _on_member("Mark", party_powers.mark)),
    Shortcut("a", "add", "Add a member from the roster", party_powers.add),
    Shortcut("", "", "Add members from pasted sheets", party_powers.paste),
]

STORY_POWERS: list[Shortcut[[Desk]]] = [
    # The bar shows as many as fit, from the first.
    Shortcut("f", "result", "Call the battle's result, over or not", battles.call_result, when=_at(StoryPhase.BATTLE)),
    Shortcut(
        "x",
        "pass up",
        "Pass up the item on offer",
        lambda desk: desk.attempt(desk.story.skip),
        when=_at(StoryPhase.AWARD),
    ),
    Shortcut("e", "edit", "Edit the highlighted member or encounter, or else the next encounter", _edit),
    Shortcut("@", "players", "A link for each distant player", _players),
    Shortcut("&", "post", "A post of the party and the story, to the clipboard", _post),
    Shortcut("g", "go to", "Go to any encounter or ending", story_powers.go_to),
    Shortcut("R", "reload", "Read the campaign's file again", story_powers.reload),
    Shortcut("s", "story", "The story so far", story_powers.story_so_far),
    Shortcut("v", "replay", "Replay an earlier battle", battles.replay),
    Shortcut("p", "run", "Run the next encounter, or go on with its battle", battles.run),
    Shortcut("u", "undo", "Undo the last change", story_powers.undo),
]
