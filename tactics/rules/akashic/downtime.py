"""Between battles: tiredness, what can be bought or learnt, and how a character reads on her card."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from tactics.authoring import (
    Downtime,
    Purchase,
    PurchaseKind,
    come_round,
    counted,
    fold,
    injury_treatment,
    signed,
)
from tactics.rules.akashic import levels
from tactics.rules.akashic.charms import CHARMS
from tactics.rules.akashic.fighter import BASIC, fighter_from
from tactics.rules.akashic.house import House
from tactics.rules.akashic.levels import MAKERS, Fields, Girl
from tactics.rules.akashic.sheet import Character, SheetModifier
from tactics.rules.akashic.statuses import DAMAGE, TIRED

_TEMPERING = "Tempering"
_WORTH_OF_PERCENT = 0.025
"""To the auto player, of 1% of one member's Base Damage."""
_WORTH_OF_WEAPON_LEVEL = 0.4
_WORTH_OF_APT = 0.3
"""On top of the levels, for reaching it now."""


def _is_tiredness(modifier: SheetModifier) -> bool:
    return (fold(modifier.name), modifier.stat) == (TIRED, DAMAGE)


def _tiredness(sheet: Character) -> Decimal:
    return -sum((each.percent for each in sheet.modifiers if _is_tiredness(each)), Decimal(0))


def _tired_by(sheet: Character, percent: Decimal) -> Fields:
    others = [each.plain() for each in sheet.modifiers if not _is_tiredness(each)]
    return {"modifiers": others + [{"name": TIRED, "stat": DAMAGE, "percent": -percent}] * bool(percent)}


def _breather(girl: Girl) -> Character:
    girl = replace(girl, sheet=girl.sheet.changed(CHARMS.faded(girl)))
    fell = girl.health <= 1 < girl.max_health
    tiredness = min(_tiredness(girl.sheet) + girl.house.tired * fell, girl.house.most_tired)
    return come_round(replace(girl, sheet=girl.sheet.changed(_tired_by(girl.sheet, tiredness))))


def _rest(girl: Girl) -> Character:
    return girl.sheet.changed(_tired_by(girl.sheet, Decimal(0)))


def _purchases(girl: Girl) -> Iterator[Purchase]:
    sheet, house = girl.sheet, girl.house
    yield from _care(girl)
    if girl.bought.count(_TEMPERING) <= girl.levels_gained // house.tempering_levels:
        yield _weapon_work(sheet, house, _TEMPERING, 1)._replace(kind=PurchaseKind.UPGRADE, cost=house.tempering_price)
    yield from CHARMS.for_sale(girl, girl.house.charm_price)
    yield from _lessons(girl)


def _care(girl: Girl) -> Iterator[Purchase]:
    sheet, house, care = girl.sheet, girl.house, PurchaseKind.CARE
    yield from injury_treatment(girl, house.treatment_price)
    if (tiredness := _tiredness(sheet)) > 0:
        fields, worth = _tired_by(sheet, Decimal(0)), float(tiredness) * _WORTH_OF_PERCENT
        yield Purchase("Hot meal", "Ends her tiredness.", care, fields, house.meal_price, worth=worth)
    her_own = {fold(each.name) for each in girl.first_sheet.modifiers}
    harms = [each for each in sheet.modifiers if each.percent < 0 and not _is_tiredness(each)]
    for name in dict.fromkeys(each.name for each in harms if fold(each.name) not in her_own):
        lifted = [each for each in harms if each.name == name]
        fields = {"modifiers": [each.plain() for each in sheet.modifiers if each not in lifted]}
        worth = -float(sum(each.percent for each in lifted)) * _WORTH_OF_PERCENT
        yield Purchase(f"Surgery: {name}", "Lifts it for good.", care, fields, house.surgery_price, worth=worth)


def _weapon_work(sheet: Character, house: House, name: str, by: int) -> Purchase:
    fields = levels.weapon_raised(sheet, house, by)
    quickens = fighter_from(sheet.changed(fields), house).apt > fighter_from(sheet, house).apt
    about = f"{sheet.weapon} gains {counted(by, 'level')}{', which brings another APT' * quickens}."
    worth = by * _WORTH_OF_WEAPON_LEVEL + quickens * _WORTH_OF_APT
    return Purchase(name, about, PurchaseKind.TRAINING, fields, worth=worth)


def _lessons(girl: Girl) -> Iterator[Purchase]:
    sheet, house, lesson, by = girl.sheet, girl.house, PurchaseKind.TRAINING, girl.house.study_levels
    yield _weapon_work(sheet, house, "Weapon drill", house.lesson_levels)
    for spell in (each for each in sheet.spells if each.base_damage or each.magic_modifier):
        spells = [(levels.spell_raised(girl, each, by) if each is spell else each).plain() for each in sheet.spells]
        yield Purchase(
            f"Study {spell.name}", f"It gains {counted(by, 'level')}.", lesson, {"spells": spells}, worth=0.9
        )
    for name in levels.growing_abilities(sheet, house):
        fields = levels.abilities_raised(sheet, house, name)
        yield Purchase(f"Practice {name}", "It gains a level.", lesson, fields, worth=0.8)
    if sheet.flight_level:
        fields = levels.flight_raised(sheet, house, by, born=girl.first_sheet.flight_level > 0)
        yield Purchase("Flying lesson", f"Her Flight gains {counted(by, 'level')}.", lesson, fields, worth=0.5)
    if not girl.first_sheet.flight_level:
        fields = {"high_speed_combat": fighter_from(sheet, house).tracking + 1}
        about = f"She tracks flyers who are {house.tracking_per_level} mph faster."
        yield Purchase("High Speed Combat +1", about, lesson, fields, worth=0.5)


def _state(girl: Girl) -> Iterator[str]:
    yield f"{str(girl.sheet.growth_affinity).title()}, APT {fighter_from(girl.sheet, girl.house).apt}"
    yield from (f"{each.name} {signed(each.percent)}% {each.stat}" for each in girl.sheet.modifiers)
    yield from CHARMS.worn(girl)


def _tags(girl: Girl) -> Iterator[str]:
    attacks = fighter_from(girl.sheet, girl.house).attacks
    if BASIC in attacks:
        yield "melee" if attacks[BASIC].melee else "shooter"
    if any(attack.is_spell and not attack.is_harmless for attack in attacks.values()):
        yield "caster"
    if girl.sheet.growth_affinity in MAKERS:
        yield "maker"


DOWNTIME: Downtime[Character, House] = Downtime(
    currency="favors",
    level=lambda girl: girl.sheet.weapon_level,
    level_up=levels.level_up,
    level_sections=("Stats",),
    purchases=_purchases,
    breather=_breather,
    rest=_rest,
    state=_state,
    tags=_tags,
)
