"""The log of an attack: a line for each layer that it meets."""

from collections.abc import Iterator

from tactics.engine.dice.rolls import Roll
from tactics.rules.nanoha import layers, state
from tactics.rules.nanoha.checks import Terms, rolled, total, written
from tactics.rules.nanoha.injuries import described
from tactics.rules.nanoha.layers import Passage
from tactics.rules.nanoha.matchup import Matchup
from tactics.rules.nanoha.words import Defense

_ENDINGS = {
    Defense.EVADE: "{} evades.",
    Defense.DEFLECT: "{} deflects it.",
    Defense.BLOCK: "{} blocks it.",
    Defense.SHIELD: "{}'s Shield stops it.",
    Defense.PURGE: "{}'s Purge negates it.",
    state.BARRIER: "{}'s Barrier stops it.",
    state.CAGED: "No magic passes the Cage to {}.",
}


def ending(way: Passage, defender: str) -> str:
    return _ENDINGS[way.stopped_by].format(defender)


def layer_lines(matchup: Matchup, defense: Defense, excuse: str, way: Passage, rolls: list[Roll]) -> Iterator[str]:
    """`excuse` says why there is no active defense."""
    dice = {roll.label: roll.face for roll in rolls}
    if layers.ATTACK_DIE in dice:
        yield from _active_lines(matchup, defense, way, dice)
    elif defense is Defense.NONE and not matchup.caged:
        yield f"No active defense{f': {excuse}' if excuse else ''}."
    if way.stopped_by not in ("", state.BARRIER):
        return
    if matchup.fielded:
        yield f"Field: {matchup.element} {matchup.element_damage} falls to {matchup.payload.element}."
    if layers.BARRIER_DIE in dice:
        contest = _contest(dice[layers.BARRIER_DIE], matchup.barrier, dice[layers.SHATTER_DIE], matchup.force)
        yield f"Barrier: {contest}: {'it holds' if way.stopped_by else 'it shatters'}."
    if not way.stopped_by:
        yield from _damage_lines(matchup, way)


def _contest(face: int, terms: Terms, other_face: int, against: Terms) -> str:
    return f"{rolled(face, terms)} against {rolled(other_face, against)}"


def _active_lines(matchup: Matchup, defense: Defense, way: Passage, dice: dict[str, int]) -> Iterator[str]:
    attack, answer, guard = dice[layers.ATTACK_DIE], dice[layers.DEFENSE_DIE], matchup.guard(defense)
    margin = attack + total(matchup.to_hit) - answer - total(guard)
    verdict = f"beaten by {margin}" if margin > 0 else "enough" if margin else "a draw, so enough"
    yield f"Attack: {rolled(attack, matchup.to_hit)}"
    yield f"{defense.title()}: {rolled(answer, guard)}: {verdict}."
    if layers.DURABILITY_DIE in dice:
        fate = "the Device shatters" if way.broke else "it holds"
        yield f"Durability: d10 {dice[layers.DURABILITY_DIE]}, needs {matchup.durability} or less: {fate}."
    if layers.SHIELD_DIE in dice:
        contest = _contest(dice[layers.SHIELD_DIE], matchup.shield, dice[layers.BREACH_DIE], matchup.force)
        yield f"Shield's strength: {contest}: {'breached' if way.broke else 'it holds'}."


def _damage_lines(matchup: Matchup, way: Passage) -> Iterator[str]:
    payload = matchup.payload
    arriving, result = layers.arriving(payload, way.extra), layers.through_jacket(payload, way.extra)
    if not arriving.boxes:
        return
    terms = (*matchup.damage, ("margin", way.extra * (not payload.harmless)), (str(matchup.element), payload.element))
    kinds = f"{arriving.boxes} lethal, to a machine" if payload.machine else described(arriving)
    yield f"Damage: {written(terms).removeprefix('+')} = {kinds}."
    if matchup.defender.jacket:
        converting = f"converts {result.converted} to non-lethal, " if result.converted else ""
        yield f"Jacket: {converting}soaks {result.soaked}."
    if result.harm.eyes:
        yield "It strikes the eyes: one box is a head wound."
