"""The GM's powers over the course of play: stopping the AI, and going back."""

from tactics.engine.commands.edits import UseTableDice
from tactics.engine.game import DiceState
from tactics.engine.state.world import BATTLE
from tactics.ui.battle.dialogs.rewinding import gist, peoples_steps
from tactics.ui.battle.modes.waiting import Waiting
from tactics.ui.gm.run.gm import Gm
from tactics.ui.widgets.finder import Find, find


def pause(gm: Gm) -> None:
    hud = gm.hud
    gm.session.ai.pause(not gm.session.ai.paused)
    hud.skipping = False
    if isinstance(hud.mode, Waiting):
        hud.enter(hud.mode)
    else:
        hud.redraw()


def single_step(gm: Gm) -> None:
    hud, unit = gm.hud, gm.session.decider
    gm.session.ai.single_step()
    hud.skipping = False
    hud.redraw()
    if unit is not None and gm.session.is_persons(unit):
        hud.say(f"{gm.game.name(unit)} is yours to play; {hud.keys['control'].key} hands it to the AI.")


def has_table_dice(gm: Gm) -> bool:
    return (gm.game.world.find(BATTLE, DiceState) or DiceState()).typed


def table_dice(gm: Gm) -> None:
    gm.edit(UseTableDice(on=not has_table_dice(gm)))


def undo(gm: Gm) -> None:
    hud = gm.hud
    if places := peoples_steps(hud.steps):
        hud.notify(f"Undone: {gist(gm.game, hud.steps[places[0]], 2)}", timeout=3)
        gm.session.rewind(places[0])
    else:
        hud.say(f"There is nothing of yours to undo; {hud.keys['rewind'].key} rewinds to any step.")


def rewind(gm: Gm) -> None:
    steps = list(enumerate(gm.hud.steps))[:0:-1]
    entries = [Find(f"{place}. turn {step.turn}", gist(gm.game, step, 2)) for place, step in steps]
    if steps:
        find(gm.hud, "Rewind to just before", entries, lambda picked: gm.session.rewind(steps[picked][0]))
    else:
        gm.hud.say("There is nothing to rewind.")
