"""Getting better between battles: what passes by itself, what a rest restores, and what must be paid for."""

from collections.abc import Iterator
from typing import Any

from tactics.authoring import Purchase, PurchaseKind, Veteran, counted
from tactics.rules.nanoha.boxes import LEG, PART_NAMES, Boxes
from tactics.rules.nanoha.build import build_of
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.mage import fresh
from tactics.rules.nanoha.sheet import NanohaSheet
from tactics.rules.nanoha.vocabulary import Species

Member = Veteran[NanohaSheet, House]

# A wound costs rolls as well as a box, so it is worth several boxes to be rid of.
_CURE_WORTH, _PAIN_WORTH, _REPAIR_WORTH = 0.35, 0.08, 0.5


def boxes_of(member: Member) -> Boxes:
    """With `injury` turned into the boxes that it stands for."""
    boxes = fresh(build_of(member.sheet, member.house)).boxes
    return _harmed(member, boxes, max(0, member.sheet.injury - (boxes.total - boxes.unchecked)))


def mend(member: Member, amount: int) -> NanohaSheet:
    """Non-lethal boxes clear before wounds do."""
    boxes = boxes_of(member)
    amount = max(amount, 1 - boxes.unchecked)
    boxes = boxes.healed(amount, max(0, amount - boxes.nonlethal)) if amount >= 0 else _harmed(member, boxes, -amount)
    return member.sheet.changed(_fields(member, boxes))


def breather(member: Member) -> NanohaSheet:
    sheet, boxes = member.sheet, boxes_of(member)
    mends_her_own = "device meister" in build_of(sheet, member.house).perks
    return sheet.changed(
        _fields(member, boxes.healed(boxes.nonlethal, mitigated=member.house.dressed_wounds))
        | {
            "cartridges_spent": 0,
            "devices_shattered": 0 if mends_her_own else sheet.devices_shattered,
            "master": sheet.master or member.first_sheet.master,
        }
    )


def rest(member: Member) -> NanohaSheet:
    return member.sheet.changed(_fields(member, _eased(member)) | {"cartridges_spent": 0, "devices_shattered": 0})


def care(member: Member) -> Iterator[Purchase]:
    sheet, house, boxes, kind = member.sheet, member.house, boxes_of(member), PurchaseKind.CARE
    if boxes.wounds:
        name = "Maintenance" if sheet.species in (Species.CYBORG, Species.MACHINE) else "Treatment"
        fields = _fields(member, boxes.healed(0, cured=1))
        yield Purchase(name, "Cures her gravest wound.", kind, fields, house.treatment_price, worth=_CURE_WORTH)
    if sheet.species is not Species.MACHINE and (boxes.painful or boxes.nonlethal):
        about, fields = "Mitigates every wound, and clears non-lethal damage.", _fields(member, _eased(member))
        worth = _PAIN_WORTH * boxes.painful + boxes.nonlethal / boxes.total
        yield Purchase("First aid", about, kind, fields, house.first_aid_price, worth=worth)
    if sheet.devices_shattered:
        fields = {"devices_shattered": sheet.devices_shattered - 1}
        yield Purchase("Repair", "Mends a shattered Device.", kind, fields, house.repair_price, worth=_REPAIR_WORTH)


def ailments(member: Member) -> Iterator[str]:
    sheet, boxes = member.sheet, boxes_of(member)
    if boxes.wounds:
        yield f"wounded ({', '.join(PART_NAMES[wound[0]] for wound in boxes.wounds)})"
    if boxes.painful:
        yield f"{counted(boxes.painful, 'wound')} unmitigated"
    if sheet.levels_lost:
        yield f"{counted(sheet.levels_lost, 'level')} lost to crippling"
    if sheet.health_lost:
        yield f"{sheet.health_lost} HEA lost to the Blaster System"
    if sheet.devices_shattered:
        yield "Device shattered" if sheet.devices_shattered == 1 else "both Devices shattered"


def _harmed(member: Member, boxes: Boxes, amount: int) -> Boxes:
    return boxes.marked(0, (LEG,) * amount) if member.sheet.species is Species.MACHINE else boxes.marked(amount)


def _eased(member: Member) -> Boxes:
    boxes = boxes_of(member)
    return boxes.healed(boxes.nonlethal, mitigated=boxes.painful)


def _fields(member: Member, boxes: Boxes) -> dict[str, Any]:
    """One whom wounds kept in Adult Mode leaves it as soon as a child's boxes can bear them."""
    build = build_of(member.sheet, member.house)
    as_a_child = boxes.resized(build.boxes(build.scores.health))
    stays = member.first_sheet.adult_mode or as_a_child.crippled or not as_a_child.unchecked
    adult = member.sheet.adult_mode and stays
    return {"wounds": boxes.wounds, "nonlethal": boxes.nonlethal, "injury": 0, "adult_mode": adult}
