"""What a sheet comes to once species, Device and perks are applied, and what it costs."""

from collections import Counter
from functools import cached_property
from typing import NamedTuple

from tactics.authoring import by_sheet
from tactics.rules.nanoha import techniques
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.perks import AERIAL_MAGE, DEVICE_PERKS, FLIGHT_GRADES, LEVITATION, PERKS
from tactics.rules.nanoha.sheet import Jacket, NanohaSheet
from tactics.rules.nanoha.vocabulary import SPECIES_BONUSES, SYSTEM_DEVICES, Attribute, Device, Species

HIGHEST_SCORE = 10
_SPECIES_BONUS = 2
_SCORE_COSTS = (-4, -4, -2, 0, 1, 2, 3, 5, 7, 9, 12)
_INNATE = {Species.FAMILIAR: (LEVITATION, "shapeshifting"), Species.UNISON_DEVICE: (LEVITATION,)}


class Attributes(NamedTuple):
    strength: int
    reflex: int
    health: int
    processing: int
    power: int


class JacketForm(NamedTuple):
    """One form of a Barrier Jacket."""

    name: str
    speed: int
    lethal: int
    nonlethal: int
    upkeep: int


class Build:
    def __init__(self, sheet: NanohaSheet, house: House) -> None:
        self.sheet = sheet
        self.house = house
        self.machine = sheet.species is Species.MACHINE
        self.level = max(0, sheet.level - sheet.levels_lost)

    @cached_property
    def named_devices(self) -> list[Device]:
        """Those in `device`, in the perks and in `second_device`, in that order."""
        sheet, by_perk = self.sheet, {perk: device for device, perk in DEVICE_PERKS.items()}
        named = (sheet.device, *(by_perk.get(perk) for perk in sheet.perks))
        return list(dict.fromkeys(filter(None, named)))

    @cached_property
    def devices(self) -> tuple[Device, ...]:
        """The first, and then any spare."""
        sheet, named = self.sheet, self.named_devices
        cheapest = SYSTEM_DEVICES[sheet.system][0]
        first = named[0] if named else Device.NONE if self.machine else cheapest
        if sheet.second_device or "second device" in sheet.perks:
            return first, sheet.second_device or (*named[1:], cheapest)[0]
        return (first,)

    @cached_property
    def perks(self) -> Counter[str]:
        """Those listed, and those that the rest of the sheet implies."""
        sheet = self.sheet
        implied = Counter(DEVICE_PERKS[device] for device in self.devices if not self.machine)
        implied.update(_INNATE.get(sheet.species, ()))
        implied[AERIAL_MAGE] = int(sheet.flight)
        implied["second device"] = len(self.devices) - 1
        implied["extra barrier jacket mode"] = len(sheet.jacket_forms)
        implied["extra device mode"] = len(sheet.device_modes)
        implied["mana conversion affinity"] = int(sheet.affinity is not None)
        perks = Counter(sheet.perks) | implied
        for grade in reversed(FLIGHT_GRADES):
            if grade in perks and PERKS[grade].replaces:
                perks[PERKS[grade].replaces] = 1
        return perks

    @cached_property
    def flight(self) -> str:
        """Its grade of flight, or nothing."""
        return next((grade for grade in reversed(FLIGHT_GRADES) if grade in self.perks), "")

    @cached_property
    def scores(self) -> Attributes:
        return self.scores_without(())

    def scores_without(self, lifted: tuple[str, ...]) -> Attributes:
        """The scores with some Handicaps lifted: species, then penalties, then caps."""
        sheet = self.sheet
        scores = {attribute: int(getattr(sheet, attribute)) for attribute in Attribute}
        if choices := SPECIES_BONUSES.get(sheet.species):
            scores[sheet.species_bonus or choices[0]] += _SPECIES_BONUS
        scores[Attribute.HEALTH] -= (sheet.species is Species.ARTIFICIAL_MAGE) + sheet.health_lost
        if "limiter" not in lifted:
            scores[Attribute.POWER] -= self.house.limiter_power * self.perks["limiter"]
        perks = [PERKS[name] for name in self.perks if name not in lifted]
        for attribute, penalty in (each for perk in perks for each in perk.penalties):
            scores[attribute] -= penalty
        for attribute, cap in (perk.cap for perk in perks if perk.cap):
            scores[attribute] = min(scores[attribute], cap)
        final = Attributes(*(max(1, min(score, HIGHEST_SCORE)) for score in scores.values()))
        return final._replace(power=0) if "no linker core" in self.perks or not sheet.power else final

    def limited(self, level: int, lifted: tuple[str, ...]) -> int:
        """A level, less what its Limiters take."""
        limiters = 0 if "limiter" in lifted else self.perks["limiter"]
        return max(0, level - limiters * self.house.limiter_levels)

    def boxes(self, health: int) -> int:
        return (self.sheet.boxes or self.house.boxes_per_health * health) + self.sheet.extra_boxes

    @cached_property
    def jackets(self) -> tuple[JacketForm, ...]:
        """Its Jacket's forms. A machine is no mage, so it has only one that its sheet spells out."""
        sheet = self.sheet
        if sheet.jacket is None or not self.scores.power or (self.machine and sheet.jacket == Jacket()):
            return ()
        return tuple(map(self.armor, (sheet.jacket, *sheet.jacket_forms)))

    def armor(self, jacket: Jacket) -> JacketForm:
        nonlethal = jacket.non_lethal
        if nonlethal is None:
            nonlethal = max(self.house.jacket_nonlethal, jacket.lethal or 0)
        lethal = min(self.house.jacket_lethal, nonlethal) if jacket.lethal is None else jacket.lethal
        return JacketForm(jacket.name, jacket.speed, lethal, nonlethal, jacket.upkeep)

    @cached_property
    def spells(self) -> tuple[techniques.Technique, ...]:
        return tuple(techniques.from_spell(spell, self.house) for spell in self.sheet.spells)

    @cached_property
    def weapons(self) -> tuple[techniques.Technique, ...]:
        return (*map(techniques.from_weapon, self.sheet.weapons), techniques.strike(self.house))

    @property
    def budget(self) -> int:
        return self.house.base_points + self.sheet.level + self.sheet.extra_points

    @property
    def points_spent(self) -> int:
        sheet = self.sheet
        unbought = {Attribute.PROCESSING, Attribute.POWER} if sheet.species is Species.FAMILIAR else set()
        if "no linker core" in self.perks or not sheet.power:
            unbought.add(Attribute.POWER)
        scores = (min(getattr(sheet, attribute), HIGHEST_SCORE) for attribute in Attribute if attribute not in unbought)
        bought = self.perks - Counter(_INNATE.get(sheet.species, ()))
        return sum(_SCORE_COSTS[score] for score in scores) + sum(PERKS[name].cost for name in bought.elements())


@by_sheet
def build_of(sheet: NanohaSheet, house: House) -> Build:
    return Build(sheet, house)
