"""Between battles: what comes back by itself, and how a character is."""

from collections.abc import Iterator

from tactics.authoring import Downtime, Purchase, Veteran, come_round, counted
from tactics.rules.aiogara import growth, market
from tactics.rules.aiogara.gear import ArmorClass, WeaponType
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.sheet import Character


def _breather(veteran: Veteran[Character, House]) -> Character:
    sheet, house = come_round(veteran), veteran.house
    regained = (-(-most * house.breather_charges // 100) for most in sheet.crystals)
    sheet = sheet.changed({"drawn": sheet.drawn_to(map(sum, zip(sheet.charges_left, regained, strict=True)))})
    if sheet.worn and not sheet.worn.is_crippled(house):
        return sheet.changed({"armor": {"wear": max(0, sheet.worn.wear - house.breather_wear)}})
    return sheet


def _rest(veteran: Veteran[Character, House]) -> Character:
    return veteran.sheet.changed({"drawn": (), **(market.REPAIRED if veteran.sheet.worn else {})})


def _purchases(veteran: Veteran[Character, House]) -> Iterator[Purchase]:
    yield from market.wares(veteran)
    yield from growth.lessons(veteran)


def _state(veteran: Veteran[Character, House]) -> Iterator[str]:
    sheet, house = veteran.sheet, veteran.house
    if sheet.worn and sheet.worn.is_crippled(house):
        yield "armor crippled"
    elif sheet.worn and sheet.worn.wear:
        yield f"armor {sheet.worn.lasts(house) - sheet.worn.wear}/{sheet.worn.lasts(house)}"
    if sheet.crystals:
        yield f"charges {sum(sheet.charges_left)}/{sum(sheet.crystals)}"
    if sheet.potions:
        yield counted(len(sheet.potions), "potion")


def _tags(veteran: Veteran[Character, House]) -> Iterator[str]:
    sheet = veteran.sheet
    armed = growth.is_fighter(sheet, veteran.house)
    earned = {
        "fighter": armed,
        "melee": armed and sheet.weapon and sheet.weapon.traits.melee,
        "archer": sheet.weapon and sheet.weapon.type is WeaponType.BOW,
        "caster": sheet.crystals and sheet.combat_spells,
        "armored": sheet.worn,
        "plated": sheet.worn and sheet.worn.weight is not ArmorClass.LIGHT,
        "mounted": sheet.mounted,
    }
    return (tag for tag, holds in earned.items() if holds)


DOWNTIME: Downtime[Character, House] = Downtime(
    currency="marks",
    level_up=growth.level_up,
    purchases=_purchases,
    breather=_breather,
    rest=_rest,
    state=_state,
    tags=_tags,
)
