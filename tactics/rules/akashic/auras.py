"""Abilities that one unit gives to named allies while it stands."""

from collections.abc import Iterator

from tactics.engine.errors import InputError
from tactics.engine.game import Game
from tactics.engine.knowledge.secrets import UNSEEN
from tactics.engine.state.tags import UnitId, component
from tactics.engine.text.names import fold, unknown
from tactics.rules.akashic.abilities import Ability, Stat
from tactics.rules.akashic.blow import MOST_DAMAGE
from tactics.rules.akashic.fighter import Fighter, fighter
from tactics.rules.akashic.library import Effect, adjusted


@component("akashic.singer")
class Singer:
    """The unit has an aura."""


@component("akashic.inspired")
class Inspired:
    gifts: tuple[tuple[UnitId, int], ...]
    """Each is an owner, and a place among that owner's auras."""


def received(game: Game, unit: int) -> tuple[Effect, ...]:
    inspired = game.world.each(Inspired).get(unit)
    return tuple(fighter(game, owner).auras[place] for owner, place in inspired.gifts) if inspired else ()


def own_health(own: Fighter, gifts: tuple[Effect, ...] = ()) -> int:
    return max(1, min(MOST_DAMAGE, adjusted(own.sheet.health, Stat.HEALTH, (*own.effects, *gifts))))


def max_health(game: Game, unit: int) -> int:
    return own_health(fighter(game, unit), received(game, unit))


def enlist(game: Game, unit: int) -> None:
    if fighter(game, unit).auras:
        game.world.set(unit, Singer())
    else:
        game.world.remove(unit, Singer)


def check_names(game: Game) -> None:
    everyone = game.units.everyone()
    for owner in game.world.each(Singer):
        side = (identity for identity in everyone.values() if identity.home == everyone[owner].home)
        known = [name for identity in side for name in (identity.name, identity.group, identity.home) if name]
        for aura in fighter(game, owner).auras:
            for name in aura.allies:
                if isinstance(name, str) and fold(name) not in map(fold, known):
                    place = f'unit "{game.name(owner)}": ability "{aura.name}"'
                    raise InputError(f"{place}: {unknown('ally', name, known)}")


def known_fields(game: Game, unit: int) -> dict[str, object]:
    """An aura names only the allies that the viewer knows of."""

    def known(ability: Ability) -> Ability:
        allies = tuple(name for name in ability.allies if game.units.named(name))
        return ability if allies == ability.allies else ability.model_copy(update={"allies": allies or (UNSEEN,)})

    return {"abilities": tuple(map(known, fighter(game, unit).sheet.abilities))}


def sheet_changed(game: Game, unit: int) -> None:
    enlist(game, unit)
    settle(game)
    for each in game.world.each(Inspired):
        game.combat.refit(each)


def settle(game: Game) -> None:
    singers, inspired = game.world.each(Singer), game.world.each(Inspired)
    if not singers and not inspired:
        return
    gifts: dict[int, list[tuple[int, int]]] = {unit: [] for unit in inspired}
    for owner in filter(game.units.stands, singers):
        for place, aura in enumerate(fighter(game, owner).auras):
            for ally in _named_by(game, owner, aura):
                gifts.setdefault(ally, []).append((owner, place))
    for unit, given in sorted(gifts.items()):
        if unit not in inspired or inspired[unit].gifts != tuple(given):
            _inspire(game, unit, tuple(given))


def _named_by(game: Game, owner: int, aura: Effect) -> Iterator[int]:
    everyone = game.units.everyone()
    side = [unit for unit, identity in everyone.items() if identity.home == everyone[owner].home]
    if isinstance(place := aura.allies[0], int):
        yield from [unit for unit in side if unit != owner][place : place + 1]
        return
    wanted = {fold(str(name)) for name in aura.allies}
    for unit in side:
        identity = everyone[unit]
        if not wanted.isdisjoint(map(fold, (identity.name, identity.group, identity.home))):
            yield unit


def _inspire(game: Game, unit: int, gifts: tuple[tuple[int, int], ...]) -> None:
    if gifts:
        game.world.set(unit, Inspired(gifts))
    else:
        game.world.remove(unit, Inspired)
    was = game.health(unit)
    game.combat.refit(unit)
    if game.narrating and game.units.stands(unit):
        names = " and ".join(dict.fromkeys(effect.name for effect in received(game, unit)))
        health = game.health(unit)
        change = f"is under {names}" if gifts else "loses its aura"
        game.log(f"{game.name(unit)} {change}{f': Health {health.now}/{health.most}' if health != was else ''}.", unit)
