"""One step, with each attack and each die beside the odds that it had."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby

from textual.content import Content

from tactics.engine.dice.rolls import Roll
from tactics.engine.history.events import Event, EventKind, Expected
from tactics.engine.history.steps import Step
from tactics.engine.text.wording import percent
from tactics.files.review import attacks_in, by_dice, odds_in_words
from tactics.ui.battle.hud.log_lines import log_line
from tactics.ui.battle.view import View
from tactics.ui.widgets.panel import hang

_MOST_DICE = 40


def step_lines(view: View, step: Step, width: int) -> list[Content]:
    """The arithmetic is left to the log."""
    lines: list[Content] = []
    results = {id(attack): damage for attack, damage in attacks_in(step)}
    for event in step.events:
        if event.text and event.kind not in (EventKind.DETAIL, EventKind.TURN):
            lines += hang(log_line(view, event), width)
            if id(event) in results and (odds := event.expected):
                lines += _against_odds(odds, results[id(event)], width)
    if dice := list(_dice(list(step.rolls[:_MOST_DICE]), width)):
        lines += [Content(), *dice]
    return lines or [Content.styled("Nothing was seen to happen.", "$muted")]


def _against_odds(odds: Expected, damage: Event | None, width: int) -> Iterator[Content]:
    yield from hang(Content.styled(f"  {odds_in_words(odds)}", "$muted"), width)
    if damage is None or odds.most <= odds.least:
        return
    rolled = by_dice(damage)
    if not odds.least <= rolled <= odds.most:
        yield Content.styled("  changed by more than dice", "$muted")
        return
    gap = rolled - odds.mean
    verdict = Content.assemble(f" rolled {rolled} ", (f"{gap:+.1f}", "$good" if gap >= 0 else "$bad"))
    cells = [("─", "$faint")] * max(min(width - verdict.cell_length - 2, 21), 3)
    for amount, mark in ((odds.mean, ("┼", "$muted")), (rolled, ("●", "bold $accent"))):
        share = min(max((amount - odds.least) / (odds.most - odds.least), 0), 1)
        cells[round(share * (len(cells) - 1))] = mark
    yield Content.assemble("  ", *cells, verdict)
    if rolled != damage.amount:
        yield Content.styled(f"  choices made it {damage.amount}", "$muted")


def _dice(rolls: list[Roll], width: int) -> Iterator[Content]:
    for (_, label, sides), pool in groupby(rolls, key=lambda roll: roll[:3]):
        faces = [roll.face for roll in pool]
        if len(faces) == 1:
            die, odds = f"d{sides}", _rarity(faces[0], sides)
        else:
            die, odds = f"{len(faces)}d{sides}", f"{sum(faces) / len(faces):.1f} a die, against {(sides + 1) / 2:g}"
        shown = (" ".join(map(str, faces)), "bold $accent")
        yield from hang(Content.assemble(f"{die} ", shown, (f" · {label} · {odds}", "$muted")), width)


def _rarity(face: int, sides: int) -> str:
    if 2 * face > sides:
        return f"{percent(Fraction(sides - face + 1, max(sides, 1)))} this high"
    return f"{percent(Fraction(face, max(sides, 1)))} this low"
