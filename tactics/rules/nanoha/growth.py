"""Growing between battles: levels, and the scores, Merits, Jackets and spells that CP and credits buy."""

from collections.abc import Iterator
from typing import Any

from tactics.authoring import Purchase, PurchaseKind
from tactics.rules.nanoha import techniques
from tactics.rules.nanoha.build import HIGHEST_SCORE, Build, build_of
from tactics.rules.nanoha.perks import AERIAL_MAGE, FLIGHT_GRADES, PERKS
from tactics.rules.nanoha.recovery import Member
from tactics.rules.nanoha.sheet import Jacket, NanohaSheet, Spell, spell_library
from tactics.rules.nanoha.validation import spell_shortfall
from tactics.rules.nanoha.vocabulary import FAVORED_SPELLS, OFF_THE_SCALE, Attribute, Device
from tactics.rules.nanoha.wording import jacket_summary, technique_summary

CREATION_ONLY = ("inherent skill", "mana conversion affinity", "unison capacity")
# These need the GM to write something: a skill, a companion or a mode. Jacket forms are sold one by one.
_WRITTEN_BY_THE_GM = ("rare skill", "familiar", "extra device mode", "extra barrier jacket mode")
_MERITS = [
    perk
    for name, perk in PERKS.items()
    if perk.cost > 0 and perk.effect and name not in (*CREATION_ONLY, *_WRITTEN_BY_THE_GM) and ":" not in name
]
_JACKETS = (
    Jacket(name="Sprinter", speed=2, lethal=0, non_lethal=0),
    Jacket(name="Bulwark", speed=-1, lethal=2, non_lethal=2),
    Jacket(name="Radiant", speed=1, lethal=1, non_lethal=2, upkeep=5),
)
_SCORE_USES = {
    Attribute.STRENGTH: "Melee rolls, and physical damage.",
    Attribute.REFLEX: "Aim, most defenses, initiative and speed.",
    Attribute.HEALTH: "Health boxes, and staying conscious.",
    Attribute.PROCESSING: "Harder spells, and more wards at once.",
    Attribute.POWER: "Magical damage, mana, and contests of POW.",
}
# To the auto player, which saves its CP rather than buy what is not here.
_SCORE_WORTHS = {Attribute.REFLEX: 0.5, Attribute.HEALTH: 0.35, Attribute.POWER: 0.3}
_MERIT_WORTHS = {"cartridge system": 0.55, AERIAL_MAGE: 0.3}
_FOR_HER_STYLE, _STRONGER_SPELL, _OTHER_SPELL, _POINT_WORTH = 0.45, 0.55, 0.1, 0.3


def level_up(member: Member) -> NanohaSheet:
    sheet = member.sheet
    hardens = sheet.level < OFF_THE_SCALE and (member.levels_gained + 1) % member.house.levels_per_box == 0
    return sheet.changed({"level": sheet.level + 1, "extra_boxes": sheet.extra_boxes + hardens})


def points_left(build: Build) -> int:
    """A lost level takes its CP with it. Nothing is sold back, so the next level only makes that good."""
    return max(0, build.budget - build.sheet.levels_lost - build.points_spent)


def improvements(member: Member) -> Iterator[Purchase]:
    build = build_of(member.sheet, member.house)
    if points := member.house.lesson_points:
        fields = {"extra_points": member.sheet.extra_points + points}
        yield Purchase("Drill", f"{points} CP to spend.", PurchaseKind.TRAINING, fields, worth=_POINT_WORTH * points)
    for purchase in (*_scores(build), *_merits(build), *_jackets(build)) if points_left(build) else ():
        points = _with(build, dict(purchase.fields)).points_spent - build.points_spent
        if 0 < points <= points_left(build):
            yield purchase._replace(own_cost=f"{points} CP")
    yield from _spells(build)


def fights_close(build: Build) -> bool:
    """Judged by her first attack, which is also the one that abilities use."""
    return next(each for each in (*build.spells, *build.weapons) if each.attack and not each.harmless).melee


def _with(build: Build, fields: dict[str, Any]) -> Build:
    return Build(build.sheet.changed(fields), build.house)


def _scores(build: Build) -> Iterator[Purchase]:
    """The tenth point needs the GM's leave, so it is a lesson. None is sold that a cap would swallow."""
    worths = _SCORE_WORTHS | {Attribute.STRENGTH: _FOR_HER_STYLE * fights_close(build)}
    for attribute in Attribute:
        bought = getattr(build.sheet, attribute) + 1
        fields = {str(attribute): bought}
        if 1 < bought <= HIGHEST_SCORE and _with(build, fields).scores != build.scores:
            kind = PurchaseKind.TRAINING if bought == HIGHEST_SCORE else PurchaseKind.UPGRADE
            yield Purchase(
                f"{attribute.short} +1", _SCORE_USES[attribute], kind, fields, worth=worths.get(attribute, 0)
            )


def _merits(build: Build) -> Iterator[Purchase]:
    sheet, worths = build.sheet, _MERIT_WORTHS | {"sharpshooter": _FOR_HER_STYLE * (not fights_close(build))}
    for perk in _MERITS:
        if perk.name not in build.perks and perk.cost <= points_left(build):
            kept = (name for name in sheet.perks if not (perk.name in FLIGHT_GRADES and name in FLIGHT_GRADES))
            name, fields = perk.name.title().replace("Amf", "AMF"), {"perks": (*kept, perk.name)}
            yield Purchase(name, perk.effect, PurchaseKind.UPGRADE, fields, worth=worths.get(perk.name, 0))
    if not build.machine:
        held = tuple(name for name in sheet.perks if name != f"device: {build.devices[0]}")
        for device in (Device.BOOST, Device.ARMED, Device.INTELLIGENT):
            about = f"In place of her Device. {PERKS[f'device: {device}'].effect}"
            swap = {"device": device, "perks": held}
            yield Purchase(f"{device.title()} Device", about, PurchaseKind.UPGRADE, swap, worth=0)


def _jackets(build: Build) -> Iterator[Purchase]:
    for jacket in _JACKETS if build.jackets else ():
        if all(jacket.name != own.name for own in build.jackets):
            form = build.armor(jacket)
            price = build.house.jacket_price * (max(0, form.speed) + form.lethal + form.nonlethal)
            fields = {"jacket_forms": [each.plain() for each in (*build.sheet.jacket_forms, jacket)]}
            about = f"An extra Jacket form: {jacket_summary(form)}."
            yield Purchase(f"{jacket.name} Jacket", about, PurchaseKind.UPGRADE, fields, price, worth=0)


def _spells(build: Build) -> Iterator[Purchase]:
    """She can buy those of her own school. Any other takes a teacher."""
    sheet, house = build.sheet, build.house
    if not build.scores.power or len(sheet.spells) >= build.scores.processing + house.spare_spells:
        return
    school, known = (*FAVORED_SPELLS[sheet.system], sheet.specialization), {each.id for each in build.spells}
    strongest = max(each.damage for each in (*build.spells, *build.weapons) if each.actions == 1)
    for name, written in spell_library().items():
        spell = Spell.read({"name": name, **written})
        technique = techniques.from_spell(spell, house)
        is_barred = spell.inherent or (spell.summons and "summoning magic" not in build.perks)
        if technique.id in known or is_barred or spell_shortfall(build, spell, build.level, build.scores.processing):
            continue
        kind = PurchaseKind.UPGRADE if spell.type in school else PurchaseKind.TRAINING
        price = (house.spell_price + house.spell_level_price * spell.min_level) * (kind is PurchaseKind.UPGRADE)
        is_stronger = technique.damage > strongest and technique.actions == 1 and not spell.wounds
        worth = _STRONGER_SPELL if is_stronger and technique.melee == fights_close(build) else _OTHER_SPELL
        fields = {"spells": [each.plain() for each in (*sheet.spells, spell)]}
        about = f"A spell: {technique_summary(technique)}; {spell.cost} mana."
        yield Purchase(name, about, kind, fields, price, worth=worth)
