"""Dice rolled at the table, typed in a pool at a time."""

import re

from tactics.ai.seats import Seats
from tactics.engine.battle import Battle
from tactics.engine.commands.questions import Question
from tactics.engine.dice.rolls import seeded_face
from tactics.engine.errors import InputError
from tactics.engine.forms.limits import MAX_POOL
from tactics.engine.history.events import EventKind
from tactics.ui.widgets.dialogs import Ask


def twin_of(battle: Battle, *, paused: bool = True) -> Battle:
    """A copy to try things on, with or without the step that is under way."""
    game = battle.game
    return Battle.restored(game.scenario, game.seed, battle.steps, battle.pending if paused else None)


def roll_dialog(battle: Battle, seats: Seats, question: Question) -> Ask[list[str]]:
    """Closes with faces that the battle will take, one question after another."""
    count = _pool_size(battle, question)

    def read(typed: str) -> list[str]:
        faces = re.findall(r"[^\s,;+]+", typed)
        return _possible(battle, seats, question, faces) if faces else _rolled(battle, question, count)

    asked = f"{count} dice: type their faces, with spaces between." if count > 1 else "Type what it shows."
    happened = battle.pending.events if battle.pending else ()
    cause = next((f"{each.text}\n" for each in reversed(happened) if each.kind is EventKind.ATTACK), "")
    title = "Table dice" if battle.steps else "Table dice: who goes first"
    return Ask(title, f"{cause}{question.text}\n{asked}\nEnter alone has the game roll.", read)


def _pool_size(battle: Battle, question: Question) -> int:
    """How many dice in a row are sure to be asked for in these same words."""
    return min(_run_length(battle, question, face) for face in {1, -(-question.sides // 2), question.sides})


def _run_length(battle: Battle, question: Question, face: int) -> int:
    twin, count = twin_of(battle), 1

    def same_again(asked: Question) -> str | None:
        nonlocal count
        if asked != question or count == MAX_POOL:
            return None
        count += 1
        return str(face)

    twin.answerer = same_again
    twin.answer(str(face))
    return count


def _possible(battle: Battle, seats: Seats, first: Question, faces: list[str]) -> list[str]:
    twin = twin_of(battle)
    twin.answerer = seats.answerer(twin)
    for taken, face in enumerate(faces):
        asked = twin.question
        if asked is None or not asked.sides or asked.unit != first.unit:
            raise InputError(
                f"that is {len(faces)} faces, and only {taken} {'is' if taken == 1 else 'are'} rolled here"
            )
        twin.answer(face)
    return [str(int(face)) for face in faces]


def _rolled(battle: Battle, question: Question, count: int) -> list[str]:
    """The dice counter stands still in a paused step, so the faces already given move it on here."""
    assert battle.pending
    start = sum(len(step.rolls) for step in battle.steps) + len(battle.pending.answers)
    return [str(seeded_face(battle.game.seed, start + place, question.sides)) for place in range(count)]
