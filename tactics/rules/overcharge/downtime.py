"""Between battles: Overcharge that fades, levels, training, charms, and new signatures and effects."""

from collections.abc import Iterator

from tactics.authoring import Downtime, Purchase, PurchaseKind, Veteran, come_round, injury_treatment, stat_training
from tactics.rules.overcharge.charms import CHARMS
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.sheet import Archetype, Effect, OverchargeSheet, Signature, title
from tactics.rules.overcharge.wording import HELP

Girl = Veteran[OverchargeSheet, House]

_LEARN = "Learn "
_ABOUT = {**HELP, Effect.HEALING_LIGHT: "Twice a battle, for a Normal and 1 Overcharge: an ally regains 1d6 + 2."}
_LESSON_WORTHS = {"attack": 1.0, "passive_defense": 0.9, "physical": 0.5, "support": 0.4, "finesse": 0.1, "social": 0.0}
_EFFECT_WORTHS = {
    Effect.RESILIENCE: 1.2,
    Effect.REGENERATION: 1.1,
    Effect.HEROS_WILL: 0.8,
    Effect.HEALING_LIGHT: 0.7,
    Effect.FOLLOW_UP: 0.7,
    Effect.ARCANE_ANALYSIS: 0.7,
}
_FIRST_SIGNATURE_WORTH, _FURTHER_SIGNATURE_WORTH = 0.7, 0.2
"""All of her signatures share their uses, so a further one only widens her choice."""
_POINT_WORTH = 0.1


def points_kept(held: int, house: House) -> int:
    """The Overcharge that outlasts a battle. Points past the limit never do."""
    return min(held, house.overcharge_limit) * house.overcharge_kept // 100


def _breather(girl: Girl) -> OverchargeSheet:
    return come_round(girl).changed(CHARMS.faded(girl))


def _rest(girl: Girl) -> OverchargeSheet:
    return girl.sheet.changed({"overcharge": 0})


def _level(girl: Girl) -> int:
    return min(1 + girl.levels_gained, girl.house.top_level)


def _level_up(girl: Girl) -> OverchargeSheet:
    sheet, house, level = girl.sheet, girl.house, _level(girl) + 1
    if level > house.top_level:
        return sheet
    magic, body = (int(level % every == 0) for every in (house.levels_per_magic, house.levels_per_body))
    gains = {"attack": magic, "support": magic, "physical": body, "passive_defense": body}
    gains["resolve"] = house.resolve_per_level
    return sheet.changed({field: getattr(sheet, field) + gain for field, gain in gains.items()})


def _talents_due(girl: Girl) -> int:
    """The signatures and effects that her level still has room for."""
    return _level(girl) // girl.house.levels_per_talent - sum(name.startswith(_LEARN) for name in girl.bought)


def _purchases(girl: Girl) -> Iterator[Purchase]:
    yield from injury_treatment(girl, girl.house.treatment_price)
    if held := girl.sheet.overcharge:
        cost, worth = held * girl.house.grounding_price, held * _POINT_WORTH
        yield Purchase("Grounding", "Clears her Overcharge.", PurchaseKind.CARE, {"overcharge": 0}, cost, worth=worth)
    for field, worth in _LESSON_WORTHS.items():
        lessons = stat_training(girl, field, worth=worth)
        yield from (each for each in lessons if girl.bought.count(each.name) < girl.house.lesson_limit)
    if _talents_due(girl) > 0:
        yield from _new_talents(girl.sheet, girl.house)
    yield from CHARMS.for_sale(girl, girl.house.charm_price)


def _new_talents(sheet: OverchargeSheet, house: House) -> Iterator[Purchase]:
    def learning(talent: str, field: str, cost: int, worth: float) -> Purchase:
        fields = {field: [*map(str, getattr(sheet, field)), str(talent)]}
        return Purchase(_LEARN + title(talent), _ABOUT[talent], PurchaseKind.UPGRADE, fields, cost, worth=worth)

    signature_worth = _FURTHER_SIGNATURE_WORTH if _has_a_signature(sheet) else _FIRST_SIGNATURE_WORTH
    for signature in Signature:
        if signature not in sheet.talents:
            yield learning(signature, "signatures", house.signature_price, signature_worth)
    for effect in Effect:
        if effect not in sheet.talents:
            yield learning(effect, "effects", house.effect_price, _EFFECT_WORTHS[effect])


def _has_a_signature(sheet: OverchargeSheet) -> bool:
    return not sheet.talents.isdisjoint(Signature)


def _state(girl: Girl) -> Iterator[str]:
    if held := girl.sheet.overcharge:
        lost = held // girl.house.points_per_defense
        yield f"{held} Overcharge" + (f" (−{lost} defense)" if lost else "")
    yield from CHARMS.worn(girl)
    if _talents_due(girl) > 0 and any(_new_talents(girl.sheet, girl.house)):
        yield "can learn a signature or effect"


def _tags(girl: Girl) -> Iterator[str]:
    if girl.sheet.archetype is not Archetype.NONE:
        yield str(girl.sheet.archetype)
    yield "melee" if girl.sheet.traits.melee else "ranged"


DOWNTIME: Downtime[OverchargeSheet, House] = Downtime(
    currency="stardust",
    level=_level,
    level_up=_level_up,
    purchases=_purchases,
    breather=_breather,
    rest=_rest,
    state=_state,
    tags=_tags,
)
