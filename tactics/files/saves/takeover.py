"""Branching off from a saved battle, to play on as one of its sides."""

from tactics.engine.battle import Battle
from tactics.engine.commands.edits import HandOver
from tactics.engine.commands.questions import take_default
from tactics.engine.errors import InputError
from tactics.engine.forms.unit_spec import Controller
from tactics.engine.state.components import PLAYER, Control
from tactics.files.saves.journal import Journal
from tactics.files.saves.notes import CAMPAIGN, LINKS, STRICT
from tactics.files.saves.reading import SavedBattle


def take_over(saved: SavedBattle, position: int, side: str) -> Journal:
    """A new save of the first `position` steps, in which a person plays `side` and the AI plays the others."""
    if STRICT in saved.notes and saved.battle().game.outcome is None:
        raise InputError("this would show the dice to come in a strict campaign; finish the battle first")
    battle = saved.battle(position)
    game = battle.game
    if game.outcome is not None:
        raise InputError("the battle is over here; go back to take over")
    battle.answerer = take_default
    for unit, identity in game.units.everyone().items():
        if (game.world.get(unit, Control).by == PLAYER) != (identity.home == side):
            to = Controller.PLAYER if identity.home == side else Controller.AI
            battle.submit(HandOver(unit=identity.name, to=to))
    # None of these steps is the new player's own, so undo stops here and cannot take the side away again.
    steps = [step._replace(by_person=False) for step in battle.steps]
    left_behind = (CAMPAIGN, STRICT, LINKS) if CAMPAIGN in saved.notes else ()
    notes = {key: text for key, text in saved.notes.items() if key not in left_behind}
    return Journal.create(Battle.restored(saved.scenario, saved.seed, steps), notes=notes)
