"""A player taking commands back."""

from collections.abc import Sequence
from functools import partial

from tactics.engine.commands.actions import END_TURN, PASS, Command
from tactics.engine.game import Game
from tactics.engine.history.events import EventKind
from tactics.engine.history.steps import Step
from tactics.session.controls import LocalControls
from tactics.session.viewer import showed_something
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.widgets.dialogs import Pick, ask, choose

_MOST_REWINDS = 40


def peoples_steps(steps: Sequence[Step]) -> list[int]:
    """The places of people's commands and edits, newest first."""
    return [place for place in reversed(range(len(steps))) if steps[place].by_person]


def undo(hud: Hud, controls: LocalControls) -> None:
    if not (places := peoples_steps(hud.steps)):
        hud.say("There is nothing to undo.")
    elif refusal := controls.rewind_refusal(places[0]):
        hud.say(f"No undo: {refusal}.")
    elif any(map(showed_something, hud.steps[places[0] :])):
        text = "Dice have been rolled, or something hidden seen, since then. The same dice will come again."
        rewind = f"Rewind: {gist(hud.view.game, hud.steps[places[0]])}"
        choose(hud, "Rewind?", text, {rewind: partial(controls.rewind, places[0]), "Play on": lambda: None})
    else:
        controls.rewind(places[0])


def pick_rewind(hud: Hud, controls: LocalControls) -> None:
    if not (places := peoples_steps(hud.steps)[:_MOST_REWINDS]):
        hud.say("There is nothing to rewind.")
        return
    if refusal := controls.rewind_refusal(places[0]):
        hud.say(f"No rewind: {refusal}.")
        return
    places = [place for place in places if not controls.rewind_refusal(place)]
    entries = [f"Turn {hud.steps[place].turn}: {gist(hud.view.game, hud.steps[place])}" for place in places]
    picker = Pick("Rewind", entries, "Go back to just before a command. The same dice will come again.")
    ask(hud, picker, lambda picked: controls.rewind(places[picked]))


def gist(game: Game, step: Step, lines: int = 1) -> str:
    """The first lines of a step."""
    cause = step.cause
    if isinstance(cause, Command) and cause.action in (PASS.id, END_TURN.id) and cause.unit in game.units.everyone():
        return f"{game.name(cause.unit)} waits."
    told = [each.text for each in step.events if each.text and each.kind not in (EventKind.TURN, EventKind.DETAIL)]
    is_edit = cause is not None and not isinstance(cause, Command)
    return " ".join(told[:lines]) or ("an edit that changed nothing" if is_edit else "a command")
