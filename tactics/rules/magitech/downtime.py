"""Between battles: levels, defense points, lessons, armor and charms. The dead stay dead, by `gm.survivor`."""

from collections.abc import Iterator, Sequence
from typing import Any

from tactics.authoring import (
    MAX_POOL,
    Downtime,
    Purchase,
    PurchaseKind,
    Veteran,
    counted,
    injury_treatment,
    stat_training,
)
from tactics.rules.magitech.house import House
from tactics.rules.magitech.powers import Aid, AidEffect, Attack, AttackOrAid
from tactics.rules.magitech.sheet import Character
from tactics.rules.magitech.vocabulary import LIMITS, Aspect, Attribute, Defense

Member = Veteran[Character, House]

_HEAVY_ARMOR = 3

_ATTRIBUTE_GAINS = {
    Attribute.FORTITUDE: "More hit points, and room for more Brace.",
    Attribute.AGILITY: "Faster, surer shots, and room for more Dodge.",
    Attribute.WILL: "Surer spells, and room for more Skepticism.",
}

# On the scale of Purchase.worth.
_DEFENSE_WORTH = {Defense.DODGE: 0.9, Defense.SKEPTICISM: 0.7, Defense.BRACE: 0.6}
_ATTRIBUTE_WORTH, _MAIN_ATTRIBUTE_WORTH = 0.4, 1.0
_MASTERY_WORTH, _SKILL_WORTH = 1.6, 0.7
_SIDEARM_SHARE = 0.3
_ARMOR_WORTH, _MAGIC_RESISTANCE_WORTH, _CHARM_WORTH = 1.0, 0.5, 0.15


def level(member: Member) -> int:
    return min(1 + member.levels_gained, member.house.top_level)


def level_up(member: Member) -> Character:
    sheet, house, gained = member.sheet, member.house, member.levels_gained + 1
    if gained >= house.top_level:
        return sheet
    health = "health" if sheet.health else "archetype_bonus"
    fields: dict[str, Any] = {health: getattr(sheet, health) + house.health_per_level}
    if gained % house.levels_per_die == 0:
        fields["attacks"] = [each.plain() | _one_more_die(member, each) for each in sheet.attacks]
        fields["aid"] = [each.plain() | _one_more_die(member, each) for each in sheet.aid]
    if gained % house.levels_per_defense == 0:
        fields["earned_defense"] = sheet.earned_defense + 1
    return sheet.changed(fields)


def _is_rolled(power: AttackOrAid) -> bool:
    return not (isinstance(power, Aid) and power.effect is AidEffect.WARD) and power.dice != 0


def _one_more_die(member: Member, power: AttackOrAid) -> dict[str, int]:
    if not _is_rolled(power) or member.sheet.pool(power, member.house).dice >= MAX_POOL:
        return {}
    return {"skill": power.skill + 1} if power.dice is None else {"dice": power.dice + 1}


def purchases(member: Member) -> Iterator[Purchase]:
    yield from injury_treatment(member, member.house.treatment_price)
    yield from _defenses(member)
    yield from _armor(member)
    yield from _resistances(member)
    yield from _attributes(member)
    yield from _lessons(member, "attacks", member.sheet.attacks)
    yield from _lessons(member, "aid", member.sheet.aid)


def _points_left(member: Member) -> int:
    return max(0, member.sheet.points_allowed(member.house) - member.sheet.points_spent)


def _defenses(member: Member) -> Iterator[Purchase]:
    if not _points_left(member):
        return
    for defense, score in member.sheet.defenses.items():
        if score < getattr(member.sheet, LIMITS[defense]):
            yield Purchase(
                f"{defense.title()} +1",
                Character.model_fields[defense].description or "",
                PurchaseKind.UPGRADE,
                {defense.value: score + 1},
                own_cost="1 defense point",
                worth=_DEFENSE_WORTH[defense],
            )


def _armor(member: Member) -> Iterator[Purchase]:
    house, worn = member.house, member.sheet.armor.equipment + 1
    if worn <= house.top_equipment:
        about, fields = "Stops 1 more of each kinetic or energy hit.", {"armor": {"equipment": worn}}
        yield Purchase("Armor +1", about, PurchaseKind.UPGRADE, fields, house.armor_price * worn, worth=_ARMOR_WORTH)


def _resistances(member: Member) -> Iterator[Purchase]:
    house, has = member.house, member.sheet.resistances
    if has.magic < house.top_magic_resistance:
        yield Purchase(
            "Magic resistance +1",
            "Counts against every spell, where it is better than armor.",
            PurchaseKind.UPGRADE,
            {"resistances": {"magic": has.magic + 1}},
            house.magic_resistance_price * (has.magic + 1),
            worth=_MAGIC_RESISTANCE_WORTH,
        )
    charms = {f"{aspect.title()} charm": aspect for aspect in Aspect}
    if sum(name in charms for name in member.bought) >= house.charms:
        return
    for name, aspect in charms.items():
        if max(getattr(has, aspect), has.magic) < house.charm_resistance:
            about = f"Resistance {house.charm_resistance} against {aspect} spells."
            fields = {"resistances": {aspect.value: house.charm_resistance}}
            yield Purchase(name, about, PurchaseKind.UPGRADE, fields, house.charm_price, worth=_CHARM_WORTH)


def _attributes(member: Member) -> Iterator[Purchase]:
    main = {Attribute.FORTITUDE, *(attack.rolled_with for attack in member.sheet.attacks[:1] if attack.dice is None)}
    for attribute in Attribute:
        worth = _MAIN_ATTRIBUTE_WORTH if attribute in main else _ATTRIBUTE_WORTH
        for lesson in stat_training(member, attribute.value, most=member.house.top_attribute, worth=worth):
            yield lesson._replace(about=_ATTRIBUTE_GAINS[attribute])


def _lessons(member: Member, field: str, powers: Sequence[AttackOrAid]) -> Iterator[Purchase]:
    """A mastery, and after it skill."""
    house = member.house
    for power in filter(_is_rolled, powers):
        drill = f"{power.name} drill"
        if not power.mastery:
            name, about, worth = f"{power.name} mastery", f"A {house.mastery_face} is a success too.", _MASTERY_WORTH
            change: dict[str, Any] = {"mastery": True}
        elif member.bought.count(drill) < house.drills and (change := _one_more_die(member, power)):
            name, about, worth = drill, "One more die.", _SKILL_WORTH
        else:
            continue
        is_main = isinstance(power, Attack) and power is powers[0]
        fields = {field: [each.plain() | (change if each is power else {}) for each in powers]}
        yield Purchase(name, about, PurchaseKind.TRAINING, fields, worth=worth * (1 if is_main else _SIDEARM_SHARE))


def state(member: Member) -> Iterator[str]:
    if any(_defenses(member)):
        yield f"{counted(_points_left(member), 'defense point')} to spend"


def tags(member: Member) -> Iterator[str]:
    sheet = member.sheet
    for basic in sheet.attacks[:1]:
        yield "melee" if basic.range == 1 else "ranged"
        if basic.magical:
            yield "caster"
    if any(attack.radius for attack in sheet.attacks):
        yield "bursts"
    if any(aid.effect is AidEffect.HEAL for aid in sheet.aid):
        yield "healer"
    if sheet.armor.total >= _HEAVY_ARMOR:
        yield "armored"


DOWNTIME: Downtime[Character, House] = Downtime(
    currency="scrip", level=level, level_up=level_up, purchases=purchases, state=state, tags=tags
)
