"""Abilities that one unit gives to named allies while it stands."""

from collections.abc import Collection, Iterator

from tactics.authoring import ABSENT, ONLOOKER, UNSEEN, Game, Health, InputError, UnitId, component, fold, unknown
from tactics.rules.akashic.abilities import AbilityStat, AkashicAbility
from tactics.rules.akashic.damage_roll import MOST_DAMAGE
from tactics.rules.akashic.fighter import Fighter, fighter
from tactics.rules.akashic.library import AbilityEffect, adjusted


@component("akashic.singer")
class HasAura:
    """The unit has an aura."""


@component("akashic.inspired")
class UnderAuras:
    gifts: tuple[tuple[UnitId, int], ...]
    """Each is an owner, and a place among that owner's auras."""


def _gifts(game: Game, unit: int) -> tuple[tuple[int, int], ...]:
    under = game.world.find(unit, UnderAuras)
    return under.gifts if under else ()


def received(game: Game, unit: int) -> tuple[AbilityEffect, ...]:
    under = game.world.find(unit, UnderAuras)
    return tuple(fighter(game, owner).auras[place] for owner, place in under.gifts) if under else ()


def hidden_owners(game: Game, unit: int) -> list[int]:
    """The hidden units whose auras it has."""
    return [owner for owner, _ in _gifts(game, unit) if game.visibility.is_hidden(owner)]


def health_in_view(game: Game, unit: int) -> Health:
    """Its Health as everyone may read it, which is without the auras of hidden units."""
    if not hidden_owners(game, unit) or game.visibility.is_hidden(unit):
        return game.health(unit)
    with game.known_by(ONLOOKER, fog=False):
        return game.health(unit)


def audience(game: Game, effects: Collection[AbilityEffect], *units: int) -> tuple[str, ...] | None:
    """Who may read of `effects`, if some are auras that hidden units give to `units`."""
    owners = (owner for unit in units for owner in hidden_owners(game, unit))
    taking_part = [owner for owner in owners if any(aura in effects for aura in fighter(game, owner).auras)]
    return game.visibility.audience(None, *taking_part)


def own_health(own: Fighter, gifts: tuple[AbilityEffect, ...] = ()) -> int:
    return max(1, min(MOST_DAMAGE, adjusted(own.sheet.health, AbilityStat.HEALTH, (*own.effects, *gifts))))


def max_health(game: Game, unit: int) -> int:
    return own_health(fighter(game, unit), received(game, unit))


def enlist(game: Game, unit: int) -> None:
    if fighter(game, unit).auras:
        game.world.set(unit, HasAura())
    else:
        game.world.remove(unit, HasAura)


def check_names(game: Game) -> None:
    everyone = game.units.everyone()
    for owner in game.world.each(HasAura):
        side = (identity for identity in everyone.values() if identity.home == everyone[owner].home)
        known = [name for identity in side for name in (identity.name, identity.group, identity.home) if name]
        for aura in fighter(game, owner).auras:
            for name in aura.allies:
                if isinstance(name, str) and fold(name) not in map(fold, (*known, ABSENT)):
                    place = f'unit "{game.name(owner)}": ability "{aura.name}"'
                    raise InputError(f"{place}: {unknown('ally', name, known)}")


def known_fields(game: Game, unit: int) -> dict[str, object]:
    """An aura names only the allies that the viewer knows of."""

    def known(ability: AkashicAbility) -> AkashicAbility:
        allies = tuple(name for name in ability.allies if game.units.named(name))
        return ability if allies == ability.allies else ability.model_copy(update={"allies": allies or (UNSEEN,)})

    return {"abilities": tuple(map(known, fighter(game, unit).sheet.abilities))}


def stand_in(game: Game, unit: int) -> dict[str, object]:
    """A concealed unit's auras are seen at work on its allies."""
    auras = [aura.plain() for aura in fighter(game, unit).sheet.abilities if aura.allies]
    return {"abilities": auras, "flight": int(unit in game.units.on_board() and game.flight.aloft(unit))}


def sheet_changed(game: Game, unit: int) -> None:
    enlist(game, unit)
    settle(game)
    for each in game.world.each(UnderAuras):
        game.combat.refit(each)


def settle(game: Game) -> None:
    owners, under = game.world.each(HasAura), game.world.each(UnderAuras)
    if not owners and not under:
        return
    gifts: dict[int, list[tuple[int, int]]] = {unit: [] for unit in under}
    for owner in filter(game.units.stands, owners):
        for place, aura in enumerate(fighter(game, owner).auras):
            for ally in _named_by(game, owner, aura):
                gifts.setdefault(ally, []).append((owner, place))
    for unit, given in sorted(gifts.items()):
        if _gifts(game, unit) != tuple(given):
            _put_under(game, unit, tuple(given))


def _named_by(game: Game, owner: int, aura: AbilityEffect) -> Iterator[int]:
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


def _put_under(game: Game, unit: int, gifts: tuple[tuple[int, int], ...]) -> None:
    """The auras of hidden units come in a line of their own, for those who know of them."""
    earlier, seen = _gifts(game, unit), health_in_view(game, unit)
    if gifts:
        game.world.set(unit, UnderAuras(gifts))
    else:
        game.world.remove(unit, UnderAuras)
    was = game.health(unit)
    game.combat.refit(unit)
    if not game.units.stands(unit):
        return
    unseen = [owner for owner, _ in (*earlier, *gifts) if game.visibility.is_hidden(owner)]
    shown_earlier, shown = ([gift for gift in each if gift[0] not in unseen] for each in (earlier, gifts))
    if shown != shown_earlier:
        game.log(_news(game, unit, shown, seen, health_in_view(game, unit)), unit)
    if unseen:
        news = _news(game, unit, gifts, was, game.health(unit))
        game.log(news, unit, audience=game.visibility.audience(None, *unseen))


def _news(game: Game, unit: int, gifts: Collection[tuple[int, int]], was: Health, health: Health) -> str:
    names = " and ".join(dict.fromkeys(fighter(game, owner).auras[place].name for owner, place in gifts))
    change = f"is under {names}" if gifts else "loses its aura"
    return f"{game.name(unit)} {change}{f': Health {health.now}/{health.most}' if health != was else ''}."
