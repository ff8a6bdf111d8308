"""An ability in words, made from its data."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from itertools import groupby

from tactics.engine.dice.expression_odds import expression_odds
from tactics.engine.dice.expressions import parse_expression
from tactics.engine.forms.limits import MAX_NUMBER
from tactics.engine.game import Game
from tactics.engine.text.names import pick
from tactics.engine.text.wording import counted, signed
from tactics.kit.abilities import costs, requirements
from tactics.kit.abilities import effects as fx
from tactics.kit.abilities.held import Held
from tactics.kit.abilities.language import Target, Timing
from tactics.kit.abilities.lingering import LingeringEffect
from tactics.kit.abilities.rules import AbilityRules
from tactics.kit.abilities.use import Use, number_names, scaled

EVENTS = {
    Timing.BATTLE_START: "as the battle starts",
    Timing.TURN_START: "as each turn starts",
    Timing.TURN_END: "as each turn ends",
    Timing.TARGETED: "before being attacked",
    Timing.ATTACKED: "after being attacked",
    Timing.HURT: "when hurt",
    Timing.HITS: "on a hit",
    Timing.FELLS: "on putting a unit down",
    Timing.FALLS: "on falling",
    Timing.ALLY_HURT: "when an ally is hurt",
    Timing.ALLY_FALLS: "when an ally falls",
}
_DAMAGE_ALONE = re.compile(r"(?<![a-z] )\bdamage\b")
_NAMED_AMOUNT = re.compile(r"(?!the damage)[a-z]{2}")
_TARGETS = {
    Target.ALLY: ("an ally", "allies"),
    Target.ENEMY: ("an enemy", "enemies"),
    Target.ANYONE: ("a unit", "units"),
}


def summary(held: Held, game: Game | None = None, unit: int = 0) -> str:
    """In a battle, amounts are worked out for `unit` as far as they can be, and an action's cost is shown elsewhere."""
    use = Use(game, held, unit) if game else None
    groups = groupby(held.effects, key=partial(_recipient, held))
    does = "; ".join(whom + ", ".join(effect_words(held, each, use) for each in alike) for whom, alike in groups)
    in_words = partial(requirements.requirement_words, label_words=held.rules.label_words)
    needs = " and ".join(in_words(each) for each in held.needs if each.word != "always")
    setting = ", ".join(
        filter(None, ("may be used" * held.asks, EVENTS.get(held.timing), _reach(held), needs and f"if {needs}"))
    )
    setting = setting.replace("may be used, ", "may be used ")
    price = "" if game else ", ".join(costs.in_words(held))
    if held.attack and held.is_action:
        return price
    text = ": ".join(filter(None, (setting, does or held.ability.about.rstrip("."))))
    text += f" ({price})" * bool(price) + " (only while granted)" * (held.ability.dormant and not game)
    note = held.ability.about if held.effects else "The GM applies it." * (held.timing is not Timing.ALWAYS)
    return f"{text[:1].upper()}{text[1:]}. {note}".strip()


def _reach(held: Held) -> str:
    ability, within = held.ability, f" within {held.ability.range}" if held.ability.range else ""
    if ability.radius is not None:
        aimed = held.is_action and held.target is not Target.SELF
        centre = f"a {'cell' if held.target is Target.CELL else 'unit'}{within}" if aimed else "the user"
        return f"within {ability.radius} of {'the target' if held.timing is Timing.HITS else centre}"
    if not held.is_action or held.target is Target.SELF:
        return within.strip()
    if held.target is Target.CELL:
        return f"a cell{within}"
    one, several = _TARGETS[held.target]
    return (f"up to {ability.targets} {several}" if ability.targets > 1 else one) + within


def _recipient(held: Held, effect: fx.AnyEffect) -> str:
    """Named only where it is not plain who gets the effect."""
    helps, whom = held.intent(effect), effect.on
    if whom is None and held.ability.radius is not None and helps:
        whom = fx.Recipient.ALLIES if helps > 0 else fx.Recipient.ENEMIES
    elif whom is None and helps > 0 and held.is_action and held.target is Target.ENEMY:
        whom = fx.Recipient.SELF
    if whom in (None, fx.Recipient.TARGET) or isinstance(effect, fx.Teleport | fx.Summoning):
        return ""
    return f"for {'the user' if whom is fx.Recipient.SELF else whom}, "


def effect_words(held: Held, effect: fx.AnyEffect, use: Use | None = None, target: int = 0) -> str:
    words = _does(held, effect, partial(_amount, held, use, target))
    if isinstance(effect, fx.Timed) and effect.turns is not None:
        words += f" for {_span(held, effect, effect.turns)}"
    return words if effect.chance == 100 else f"{words} ({effect.chance}% chance)"


def _span(held: Held, effect: fx.Timed, turns: int) -> str:
    status = held.rules.statuses.named(effect.name) if isinstance(effect, fx.Inflict) else None
    if status and status.name in held.rules.in_own_turns:
        return counted(max(turns, 1), "turn")
    return {0: "this turn", 1: "this turn and the next"}.get(turns, f"this turn and {turns} more")


def _amount(held: Held, use: Use | None, target: int, text: str) -> str:
    """Its least and most, if all that it names is known, and otherwise as it is written."""
    formula = parse_expression(scaled(text, held), (*number_names(held.rules), *held.numbers))
    unknown = {name for name in formula.names if name == "damage" or (name.startswith("target ") and not target)}
    known = None
    if use and not unknown:
        known = use.reckoning(text, target or use.user)
    elif formula.names and formula.names <= held.numbers.keys():
        known = expression_odds(formula.bound(held.numbers.__getitem__))
    if known is None or not known.exact:
        return _DAMAGE_ALONE.sub("the damage", str(formula))
    amounts = {max(0, min(extreme(known.odds.weights), MAX_NUMBER)) for extreme in (min, max)}
    return str(min(amounts)) if len(amounts) == 1 else f"{min(amounts)}–{max(amounts)}"


def _does(held: Held, effect: fx.AnyEffect, amount: Callable[[str], str]) -> str:
    match effect:
        case fx.Damage() | fx.Strike():
            times = f" {effect.times} times" if effect.times > 2 else " twice" * (effect.times - 1)
            drain = f", and drains {effect.drain}% of it" * bool(effect.drain)
            if isinstance(effect, fx.Damage):
                dealt = amount(effect.amount)
                dealt = f"damage equal to {dealt}," if _NAMED_AMOUNT.match(dealt) else dealt
                return f"deals {dealt} past defenses{times}{drain}"
            return f"attacks{times}{f' with {effect.using}' if effect.using else ''}{drain}"
        case fx.Heal():
            return f"heals {amount(effect.amount)}{', even past full health' * effect.over}"
        case fx.Revive():
            return f"revives with {amount(effect.amount)}"
        case fx.Shield():
            return f"a shield of {amount(effect.amount)}"
        case fx.Cleanse():
            return f"ends {', '.join(effect.names) or 'harmful conditions'}"
        case fx.Dispel():
            return "ends shields and boons"
    return _leaves(held, effect, amount) if isinstance(effect, fx.Timed) else _moves_or_gives(held, effect, amount)


def _leaves(held: Held, effect: fx.Timed, amount: Callable[[str], str]) -> str:
    match effect:
        case fx.Modify():
            return stat_words(held.rules, effect.stat, effect.amount * held.scale)
        case fx.Inflict():
            parts = [stat_words(held.rules, stat, change * held.scale) for stat, change in effect.modifies.items()]
            heals, hurts = (amount(each) if each else "" for each in (effect.heals, effect.hurts))
            parts += _each_turn(heals, hurts, effect.roots, effect.disables)
            strength, what = f" {amount(effect.amount)}" if effect.amount else "", ", ".join(parts)
            return f"{'the stance ' * effect.stance}{effect.name}{strength}{what and f' ({what})'}"
        case fx.Grant():
            return f"grants {effect.ability}"
        case fx.Immunity():
            return f"immune to {' and '.join(effect.names) or 'harmful conditions'}"
        case fx.Grapple():
            return f"grapples ({f'{effect.escape}% to break free' if effect.escape else 'no escape'})"
        case fx.Ground():
            return "seals flight"
        case fx.Summon():
            return f"summons {f'{effect.count} × ' * (effect.count > 1)}{effect.name}"
        case fx.Clone():
            return f"makes {counted(effect.count, 'clone')} with {effect.health}% of the user's health"
    return "turns invisible"


def _moves_or_gives(held: Held, effect: fx.AnyEffect, amount: Callable[[str], str]) -> str:
    match effect:
        case fx.Push() | fx.Pull():
            verb = "pushes" if isinstance(effect, fx.Push) else "pulls"
            return f"{verb} {counted(effect.cells * held.scale, 'cell') if effect.cells else 'close'}"
        case fx.Teleport():
            return "teleports there" if held.target is Target.CELL else "teleports beside the target"
        case fx.Gain():
            lost = effect.amount.lstrip("-− ")
            return f"{'gains' if lost == effect.amount else 'loses'} {amount(lost)} {effect.resource}"
    assert isinstance(effect, fx.Rule)
    return f"for the GM: {effect.text.rstrip('.')}"


def stat_words(rules: AbilityRules, stat: str, amount: Decimal | int) -> str:
    declared = rules.modifiers.stats[pick("stat", stat, rules.modifiers.stats)]
    name = declared.singular if declared.singular and abs(amount) == 1 else declared.name
    return f"{signed(amount)}{declared.words or f' {name}'}"


def _each_turn(heals: object, hurts: object, roots: bool, disables: bool) -> list[str]:
    words = {
        f"heals {heals} a turn": heals,
        f"loses {hurts} a turn": hurts,
        "cannot move": roots,
        "cannot act": disables,
    }
    return [text for text, applies in words.items() if applies]


def lingering_words(effect: LingeringEffect, rules: AbilityRules) -> Iterator[str]:
    yield from (stat_words(rules, stat, amount) for stat, amount in effect.modifies)
    yield from _each_turn(effect.heals, effect.hurts, effect.roots, effect.disables)
    if effect.grants:
        yield f"grants {effect.grants}"
