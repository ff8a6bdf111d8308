"""What Nanoha gives the ability language: its actions, mana and cartridges, numbers, and damage by boxes."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from tactics.authoring import (
    MAX_NUMBER,
    AbilityRules,
    ActionEconomy,
    Down,
    EventKind,
    Game,
    Odds,
    Resource,
    Strike,
    Timing,
    Use,
    fold,
    raise_shield,
    shield_of,
)
from tactics.rules.nanoha import advice, attacks, captures, damage, forecasts, gm, mana, statuses, ties
from tactics.rules.nanoha.build import build_of
from tactics.rules.nanoha.components import LongCast
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.mage import build_at, fresh, mage_at
from tactics.rules.nanoha.perks import PERKS
from tactics.rules.nanoha.several_hits import in_a_row
from tactics.rules.nanoha.sheet import NanohaSheet
from tactics.rules.nanoha.spell_actions import technique_refusal
from tactics.rules.nanoha.turns import OWED
from tactics.rules.nanoha.vocabulary import Species

_MANA = "mana"
_SCORES = ("strength", "reflex", "processing", "power")


def _pay(game: Game, unit: int, actions: int) -> None:
    if actions:
        game.timeline.finish(unit)
    if actions > 1:
        _owe(game, unit, actions - 1)


def _owe(game: Game, unit: int, actions: int) -> None:
    game.uses.spend(unit, OWED, amount=actions)


def _cannot_owe(game: Game, unit: int, actions: int) -> str:
    return "its next action is spent" if game.uses.count(unit, OWED) else ""


def _load(game: Game, unit: int, amount: int) -> None:
    mage = mage_at(game, unit)
    most = mage.house.cartridges * ("cartridge system" in mage.perks)
    game.world.set(unit, replace(mage.gear, cartridges=max(0, min(mage.gear.cartridges + amount, most))))


def _score(name: str, game: Game, unit: int) -> int:
    score: int = getattr(mage_at(game, unit).scores, name)
    return score


def _is_magic(use: Use) -> bool:
    return _MANA in map(fold, use.held.ability.spend)


def _barred(use: Use) -> str:
    """What would forbid a spell forbids an ability that spends mana, and what would forbid an attack forbids that."""
    game, held, mage = use.game, use.held, mage_at(use.game, use.user)
    if held.actions and use.user in game.world.each(LongCast):
        return "in the middle of a long cast"
    if held.asks and statuses.PARALYZED in mage.has:
        return statuses.PARALYZED
    if held.is_attack and (held.is_action or held.asks) and mage.cannot_attack:
        return mage.cannot_attack
    for weapon in filter(None, (use.weapon(effect) for effect in held.effects if isinstance(effect, Strike))):
        technique = mage.techniques[weapon.id]
        if technique.actions > 1:
            return f"{technique.name} is a long cast"
        if held.timing is not Timing.HITS and (why := technique_refusal(mage, technique, MAX_NUMBER)):
            return why
    return mage.silenced if _is_magic(use) else ""


def _attack_names(sheet: NanohaSheet, house: House) -> list[str]:
    techniques = fresh(build_of(sheet, house)).techniques.values()
    return [each.name for each in techniques if each.attack and each.actions == 1]


def _harm(game: Game, unit: int, amount: int, source: int, cause: str) -> None:
    """Only what a unit does can wait for a tie."""
    harm = damage.past_shield(game, unit, damage.plain_injury(game, unit, amount))
    (ties.deal if source else damage.hurt)(game, unit, harm, source, cause)


def _fall_chance(game: Game, unit: int, amounts: Odds[int]) -> Fraction:
    body, chances = damage.body_at(game, unit), amounts.chances().items()
    falls = (
        chance * damage.chance_to_fall(body, damage.plain_injury(game, unit, amount)) for amount, chance in chances
    )
    return sum(falls, Fraction(0))


def _heal(game: Game, unit: int, amount: int, source: int, over: bool) -> None:
    """There are no boxes past the last, so what is left over adds to the unit's shield."""
    health = game.health(unit)
    healed = min(amount, health.most - health.now)
    text = f"{game.name(unit)} heals {healed}: {health.now + healed} of {health.most} boxes."
    game.log(text, source, unit, kind=EventKind.HEAL, amount=healed)
    if healed or (amount and game.combat.is_down(unit)):
        gm.set_health(game, unit, health.now + healed)
    if over and amount > healed:
        raise_shield(game, unit, min(shield_of(game, unit) + amount - healed, MAX_NUMBER), source)


def _can_revive(game: Game, unit: int) -> bool:
    down = game.world.find(unit, Down)
    return down is not None and down.state == statuses.KNOCKED_OUT


def _takes_status(game: Game, unit: int, name: str, source: int, amount: int | None) -> bool:
    return name not in captures.CAPTURE_OF.values() or captures.can_capture(game, unit)


def _label_words(name: str) -> str:
    if name in (*Species,):
        return f"is {'an' if name[0] in 'aeio' else 'a'} {name}"
    return f"has the perk {name}" * (name in PERKS and name not in statuses.STATUSES)


ABILITIES = AbilityRules(
    statuses=statuses.STATUSES,
    modifiers=statuses.MODIFIERS,
    actions=ActionEconomy(lambda game, unit, actions: "", _pay),
    reactions=ActionEconomy(_cannot_owe, _owe),
    resources={
        _MANA: Resource(
            mana.left,
            lambda game, unit, amount: mana.spend(game, unit, -amount),
            worth=0.005,
            price=lambda game, unit, amount: mage_at(game, unit).price(amount),
        ),
        "cartridges": Resource(
            lambda game, unit: mage_at(game, unit).gear.cartridges, _load, worth=0.035, singular="cartridge"
        ),
    },
    numbers={name: partial(_score, name) for name in _SCORES}
    | {
        "hea": partial(_score, "health"),
        "mage level": lambda game, unit: mage_at(game, unit).level,
    },
    label_words=_label_words,
    labels=lambda game, unit: (build_at(game, unit).sheet.species, *build_at(game, unit).perks),
    holds_back=ties.hold_back,
    barred=_barred,
    reaches=lambda use, unit: not (_is_magic(use) and captures.cage_between(use.game, use.user, unit)),
    attack_names=_attack_names,
    strike=attacks.strike_in_passing,
    strike_forecast=forecasts.forecast,
    traits=lambda game, unit, action: mage_at(game, unit).techniques[action.id].traits,
    harm=_harm,
    fall_chance=_fall_chance,
    in_a_row=in_a_row,
    heal=_heal,
    can_revive=_can_revive,
    takes_status=_takes_status,
    status_worth=advice.status_worth,
)
