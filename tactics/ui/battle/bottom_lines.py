"""The two lines at the foot of the screen while a person decides: what Enter will do, and the keys that apply."""

from textual.content import Content

from tactics.engine.board.cells import point_name
from tactics.engine.commands.actions import Action, Aim
from tactics.ui.battle.planning.planner import Intent, Planner
from tactics.ui.battle.planning.previews import intent_title, warnings
from tactics.ui.widgets.panel import clickable, key_hint

_ASKED_FOR = {Aim.FOE: "Point at an enemy.", Aim.FRIEND: "Point at an ally.", Aim.UNIT: "Point at a unit."}


def on_enter(what: Content) -> Content:
    return clickable(Content.assemble((" Enter ", "bold reverse $accent"), " ", what), "confirm")


def asked_for(action: Action) -> str:
    return _ASKED_FOR.get(action.aim, "Point at where to go.")


def plan_status(planner: Planner, intent: Intent | None) -> Content:
    if intent is None and planner.chosen:
        return Content.styled(asked_for(planner.chosen), "$muted")
    if intent is None:
        hint = "Point at a cell to move, or at an enemy to attack." if planner.move else "Pick an action, or pass."
        return Content.styled(hint, "$muted")
    if intent.refusal:
        return Content.styled(intent.refusal, "$warning")
    return Content("  ").join([on_enter(_deed(planner, intent)), *warnings(planner, intent)[:1]])


def _deed(planner: Planner, intent: Intent) -> Content:
    command, title = intent.command, intent_title(planner, intent)
    if intent.wished and command.at:
        return Content(f"Close in: {intent.action.name} → {point_name(command.at)}")
    if planner.chosen is None and intent.action.attack:
        return Content.assemble("Aim ", title)
    return Content.assemble(f"Move to {point_name(command.via)}, then " if command.via else "", title)


def prompt_keys() -> list[Content]:
    return [
        key_hint("↑↓", "choose"),
        key_hint("1–9", "answer"),
        key_hint("g", "hint", "hint"),
        key_hint("s", "standing orders", "settings"),
        key_hint("u", "undo", "undo"),
    ]


def plan_keys(planner: Planner, intent: Intent | None) -> list[Content]:
    """The most needed first."""
    game = planner.game
    hints = [key_hint("Esc", "back", "back")] if planner.chosen else []
    if game.flight.can_fly(planner.unit) and planner.moving:
        hints += [_altitude(planner.altitude), key_hint("f", "land" if planner.flying else "fly", "fly")]
    elif intent and intent.action.aim is Aim.CELL and intent.command.at:
        hints.append(_altitude(intent.command.at.z))
    hints += [key_hint("Space", "pass", "pass"), key_hint("e", "end turn", "end_turn"), key_hint("u", "undo", "undo")]
    hints += [key_hint("Tab", "target", "cycle(1)"), key_hint("g", "hint", "hint")]
    hints += [key_hint(".", "repeat", "repeat")] if planner.last else []
    return [*hints, key_hint("t", "threats", "threats")]


def _altitude(altitude: int) -> Content:
    lower, higher = (
        clickable(Content.styled(key, "bold $accent"), f"climb({by})") for key, by in (("< ", -1), (" >", 1))
    )
    return Content.assemble(lower, f"altitude {altitude}", higher)
