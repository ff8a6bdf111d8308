"""A player taking commands back."""

from functools import partial

from tactics.engine.commands.actions import END_TURN, PASS, Command
from tactics.engine.history.events import EventKind
from tactics.engine.history.steps import Step
from tactics.engine.knowledge.record import known_step, was_seen
from tactics.session.session import Session
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.widgets.dialogs import Pick, ask, choose

_MOST_REWINDS = 40


def undo(hud: Hud, session: Session) -> None:
    battle = session.battle
    if (steps := battle.undo_point) is None:
        hud.say("There is nothing to undo.")
    elif battle.is_free(steps, lambda step: known_step(step, hud.view.game).events):
        session.rewind(steps)
    else:
        text = "Dice have been rolled, or something hidden seen, since then. The same dice will come again."
        rewind = f"Rewind: {gist(hud, battle.record[steps])}"
        choose(hud, "Rewind?", text, {rewind: partial(session.rewind, steps), "Play on": lambda: None})


def pick_rewind(hud: Hud, session: Session) -> None:
    view, steps = hud.view, enumerate(session.battle.record)
    seen = [(place, step) for place, step in steps if step.by_person and was_seen(step, view.game, view.viewer)]
    own = seen[::-1][:_MOST_REWINDS]
    if not own:
        hud.say("There is nothing to rewind.")
        return
    entries = [f"Turn {step.turn}: {gist(hud, step)}" for _, step in own]
    picker = Pick("Rewind", entries, "Go back to just before a command. The same dice will come again.")
    ask(hud, picker, lambda picked: session.rewind(own[picked][0]))


def gist(hud: Hud, step: Step, lines: int = 1) -> str:
    """The first lines of a step that the viewer saw."""
    view, cause = hud.view, step.cause
    known = view.game.units.everyone()
    if isinstance(cause, Command) and cause.action in (PASS.id, END_TURN.id) and cause.unit in known:
        return f"{view.game.name(cause.unit)} waits."
    seen = (each for each in known_step(step, view.game).events if each.text)
    told = [each.text for each in seen if each.kind not in (EventKind.TURN, EventKind.DETAIL)]
    return " ".join(told[:lines]) or ("a command" if isinstance(cause, Command) else "an edit that changed nothing")
