"""Attacks and abilities in a few words."""

from collections.abc import Iterator
from dataclasses import replace

from tactics.authoring import Odds, counted, number, requirement, requirement_words, signed
from tactics.rules.akashic import library
from tactics.rules.akashic.abilities import AbilityStat, AkashicAbility, StringStage
from tactics.rules.akashic.fighter import Attack, Fighter
from tactics.rules.akashic.house import House
from tactics.rules.akashic.library import AbilityEffect
from tactics.rules.akashic.statuses import label_words

_WITHOUT_AMOUNTS = {
    AbilityStat.NULLIFY: "nullifies a hit",
    AbilityStat.CHARGE: "can be charged with more actions, as by Magic Surge",
    AbilityStat.UNDODGEABLE: "cannot be dodged",
    AbilityStat.UNANSWERABLE: "cannot be dodged, negated or met with a surge",
    AbilityStat.SUPREMACY: "allows no reaction, and no defense that has a condition or uses",
}


def attack_summary(attack: Attack, house: House) -> str:
    stats = attack.stats
    parts = [
        f"{stats.base_damage} + d{stats.magic_modifier}" if stats.magic_modifier else str(stats.base_damage),
        "melee" if attack.melee else f"range {stats.range}",
        stats.radius and f"radius {stats.radius}",
        attack.hits > 1 and f"{attack.hits} hits",
        attack.targets > 1 and f"up to {attack.targets} targets",
        stats.delayed and "lands an action later",
        *_side_effect_words(attack, house),
        stats.cost > 1 and counted(stats.cost, "action"),
        stats.uses and f"{counted(stats.uses, 'use')} a battle",
        *(library.book_name(ability) or ability.name for ability in stats.abilities),
    ]
    return ", ".join(part for part in parts if isinstance(part, str))


def _side_effect_words(attack: Attack, house: House) -> Iterator[str]:
    stats = attack.stats
    if stats.stun:
        yield "stuns"
    if stats.burn:
        yield f"burns {stats.burn} for {counted(stats.burn_turns or house.burn_turns, 'turn')}"
    if stats.knockback:
        yield f"knockback {stats.knockback}"


def ability_summary(ability: AkashicAbility, own: Fighter, *, on_attack: bool) -> str:
    powers = {
        library.SKILLED: f"negate an attack for {counted(own.negation_costs.get(library.SKILLED, 0), 'action')}",
        library.DODGE: f"dodge an attack for {counted(own.negation_costs.get(library.DODGE, 0), 'action')}",
        library.SURGE: f"+{own.sheet.magic_modifier} to an attack or a defense for each action given up",
        library.INTERCEPT: f"meet an attack with {own.intercept}, for {counted(own.house.intercept_cost, 'action')}",
        library.FLIGHT: f"{number(own.top_speed)} mph",
        library.BOOSTED: f"{number(own.top_speed)} mph from take-off",
        library.TRACKING: f"tracks {own.tracking * own.house.tracking_per_level} mph",
    }
    needless = {requirement("weapon")} if on_attack else set()
    effects = (replace(effect, needs=effect.needs - needless) for effect in library.effects([ability]))
    parts = [" ".join(_effect_words(effect)) for effect in effects]
    return "; ".join(filter(None, (powers.get(library.book_name(ability) or ""), *parts, ability.about * bool(parts))))


def _effect_words(effect: AbilityEffect) -> Iterator[str]:
    if effect.is_super:
        yield "Super:"
    amounts = [
        signed(effect.flat) if effect.flat else "",
        f"{signed(effect.percent)}%{f' of {effect.of} as' if effect.of else ''}" if effect.percent else "",
        f"×{number(effect.multiplier, 4)}" if effect.multiplier != 1 else "",
    ]
    amount = " ".join(filter(None, amounts))
    if effect.stat in _WITHOUT_AMOUNTS:
        yield _WITHOUT_AMOUNTS[effect.stat]
    elif effect.stat is AbilityStat.COLLATERAL:
        yield f"{amount} damage to walls"
    elif effect.stat is AbilityStat.CLASH:
        yield f"{amount} damage when intercepting or intercepted"
    elif effect.stat is AbilityStat.GUARANTEE:
        yield f"at least {amount.removeprefix('+')} damage gets through"
    else:
        yield f"{amount} {'base ' * (effect.stage is StringStage.BASE)}{effect.stat}"
        if effect.stage is StringStage.FINAL:
            yield "at Final"
    if effect.allies:
        yield "for " + ", ".join(each if isinstance(each, str) else f"ally {each + 1}" for each in effect.allies)
    if effect.needs:
        yield f"if {' and '.join(requirement_words(each, label_words) for each in sorted(effect.needs))}"
    if effect.uses:
        yield f"{'once' if effect.uses == 1 else f'{effect.uses} times'} a {effect.per}"


def span(damage: Odds[int]) -> str:
    least, most = min(damage.weights), max(damage.weights)
    return str(least) if least == most else f"{least}–{most}"
