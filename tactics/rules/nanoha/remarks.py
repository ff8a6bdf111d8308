"""What a preview says beside its figures."""

from collections.abc import Iterator

from tactics.authoring import Action, Command, Game, percent
from tactics.rules.nanoha import forecasts, ties
from tactics.rules.nanoha.components import Injury, extras_of
from tactics.rules.nanoha.damage import chance_to_fall
from tactics.rules.nanoha.mage import mage_at
from tactics.rules.nanoha.vocabulary import Defense, SpellType


def remarks(game: Game, action: Action, command: Command) -> Iterator[str]:
    mage = mage_at(game, command.unit)
    if (technique := mage.techniques.get(action.id)) is None:
        return
    if technique.type is SpellType.INCREASE:
        yield f"Lasts {mage.house.increase_rounds} rounds"
    if not game.combat.is_attack(action, command):
        return
    struck = list(filter(game.units.stands, game.combat.affected(action, command)))
    yield from _purges(game, command, struck)
    if technique.actions == 1 and game.timeline.has_open_slot(command.unit):
        yield from _tie(game, command.unit, struck)
    if len(struck) == 1:
        yield from _health_check(game, command, struck[0])
    if technique.spell.guided:
        yield f"Pursues if evaded or deflected, for {mage.house.pursuit_rounds} rounds"
    if extras_of(command.options).eyes:
        yield f"If it hurts, a head wound: −{mage.house.head_penalty} on magic and combat"


def _purges(game: Game, command: Command, struck: list[int]) -> Iterator[str]:
    for target in struck:
        if forecasts.duel(game, command.unit, target, command.action).readiness.chosen is Defense.PURGE:
            yield f"{game.name(target)} has purged: nothing lands until the next round"


def _tie(game: Game, unit: int, struck: list[int]) -> Iterator[str]:
    held = [target for target in struck if ties.waits(game, target, unit)]
    if acting := [game.name(target) for target in held if ties.still_to_act(game, target)]:
        yield f"A tie: {' and '.join(acting)} will still act before it lands"
    elif held:
        yield "A tie: it lands once all have acted"


def _health_check(game: Game, command: Command, target: int) -> Iterator[str]:
    """Why a blow that takes the last box may not put its target out."""
    duel = forecasts.duel(game, command.unit, target, command.action)
    most = max(duel.odds(command.action, extras_of(command.options)).forecast.damage.weights)
    fills_the_row = most and most + duel.body.held_boxes >= duel.body.unchecked
    if fills_the_row and (stays := 1 - chance_to_fall(duel.body, Injury(0, most))):
        yield f"With no box left, a Health check keeps it up ({percent(stays)})"
