"""Gathering the numbers of one attack on one target, each with its name."""

from functools import cached_property, lru_cache
from typing import NamedTuple

from tactics.engine.game import Game
from tactics.rules.nanoha import state
from tactics.rules.nanoha.arts import Art
from tactics.rules.nanoha.checks import Terms, best, total
from tactics.rules.nanoha.layers import Clash, Payload
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.perks import AERIAL_ACE
from tactics.rules.nanoha.state import Extras
from tactics.rules.nanoha.words import MAGICAL_BEINGS, Defense, Device, Element, Species, SpellType


class Attack(NamedTuple):
    """An attack as it is launched, before it is paid for."""

    unit: int
    mage: Mage
    art: Art
    extras: Extras
    unseen: bool = False


def attack_by(game: Game, unit: int, art_id: str, extras: Extras) -> Attack:
    mage = mage_at(game, unit)
    return Attack(unit, mage, mage.arts[art_id], extras, game.visibility.is_hidden(unit))


class Matchup:
    def __init__(self, attack: Attack, defender: Mage, flanked: bool, cover: bool, aloft: bool) -> None:
        _, self.attacker, self.art, self.extras, self.unseen = attack
        self.defender, self.house = defender, defender.house
        self.flanked, self.cover, self.aloft = flanked, cover, aloft
        self.power = self.attacker.scores.power + self.house.cartridge_power * self.extras.cartridges
        self.cage_bonus = ("Cage", self.house.cage_bonus * (self.art.type is SpellType.CAGE))

    @cached_property
    def to_hit(self) -> Terms:
        mage, art, house = self.attacker, self.art, self.house
        awkward = "left-handed" in mage.perks and not {"left-handed", "ambidextrous"} & self.defender.perks.keys()
        return (
            *((("STR", mage.scores.strength),) if art.melee else mage.reflex),
            *mage.favor(art.type),
            ("Sharpshooter", house.perk_bonus * (not art.melee and "sharpshooter" in mage.perks)),
            ("Left-Handed", house.perk_bonus * (art.melee and awkward)),
            self.cage_bonus,
            ("flanking", house.flanking * self.flanked),
            ("eyes", -house.eyes_penalty * self.extras.eyes),
            *mage.penalties(combat=True, magic=art.magic, casting=art.magic),
        )

    @cached_property
    def force(self) -> Terms:
        return ("POW", self.power), *self.attacker.penalties(magic=self.art.magic)

    @cached_property
    def shield(self) -> Terms:
        return ("POW", self.defender.scores.power), *self.defender.penalties(magic=True)

    @cached_property
    def barrier(self) -> Terms:
        return *self.shield, *self.defender.favor(SpellType.BARRIER)

    def guard(self, defense: Defense) -> Terms:
        mage, house = self.defender, self.house
        score, shielding = mage.reflex, defense is Defense.SHIELD
        if defense is Defense.EVADE:
            ace = house.ace_evade * (self.aloft and mage.build.flight == AERIAL_ACE)
            score = (*score, ("Aerial Ace", ace), ("slowed", -house.slow_penalty * (state.SLOWED in mage.has)))
        elif shielding or defense is Defense.BLOCK:
            other = ("PRO", mage.scores.processing) if shielding else ("STR", mage.scores.strength)
            score = (other,) if other[1] > total(score) else score
        penalties = mage.penalties(combat=True, magic=shielding, casting=shielding)
        return *score, *mage.favor(defense), ("cover", house.cover * self.cover), *penalties

    @cached_property
    def durability(self) -> int | None:
        """Of the Device that would Block; None for bare hands."""
        house = self.house
        special = {
            Device.NONE: None,
            Device.ARMED: house.armed_durability,
            Device.EQUIPMENT: house.equipment_durability,
        }
        return special.get(self.defender.device, house.durability)

    @property
    def caged(self) -> bool:
        """A Cage stands between the two."""
        return self.art.magic and (state.CAGED in self.defender.has or state.CAGED in self.attacker.has)

    def clash(self, defense: Defense) -> Clash:
        rolls = defense not in (Defense.NONE, Defense.PURGE)
        return Clash(
            defense,
            total(self.to_hit) - total(self.guard(defense)) if rolls else 0,
            self.house.margin_step,
            total(self.shield) - total(self.force) if defense is Defense.SHIELD else 0,
            self.durability if defense is Defense.BLOCK else None,
            total(self.barrier) - total(self.force) if state.BARRIER in self.defender.has else None,
            self.caged,
        )

    @cached_property
    def damage(self) -> Terms:
        art, house = self.art, self.house
        if art.harmless:
            return ()
        strength, power = ("STR", self.attacker.scores.strength), ("POW", self.power)
        name, score = best(strength, power) if art.type is SpellType.BLADE else strength if art.physical else power
        return (
            ("base", art.damage),
            (name, score // house.damage_divisor),
            ("cartridges", house.cartridge_damage * self.extras.cartridges),
            ("disruptor", house.disruptor_damage * (art.spell.disruptor and self.defender.build.machine)),
        )

    @cached_property
    def element(self) -> Element | None:
        if self.extras.element:
            return self.attacker.sheet.affinity or Element.FIRE
        return self.art.spell.element

    @cached_property
    def element_damage(self) -> int:
        element, house, species = self.element, self.house, self.defender.sheet.species
        if element is None:
            return 0
        favored = (element is Element.FIRE and species is not Species.MACHINE) or (
            element is Element.ELECTRICITY and species in (Species.MACHINE, Species.CYBORG)
        )
        base = house.darkness_damage if element is Element.DARKNESS else house.element_damage
        return base + house.favored_damage * favored

    @cached_property
    def fielded(self) -> bool:
        """A Field of the attack's element is up."""
        has = self.defender.has
        return self.element is not None and (state.FIELD in has or state.FIELDS[self.element] in has)

    @cached_property
    def payload(self) -> Payload:
        spell, defender, jacket = self.art.spell, self.defender, self.defender.jacket
        species = defender.sheet.species
        exposed = (spell.disruptor and species is Species.CYBORG) or (spell.anti_magic and species in MAGICAL_BEINGS)
        return Payload(
            total(self.damage),
            spell.lethal or self.extras.lethal or exposed,
            max(0, self.element_damage - self.house.field_removes * self.fielded),
            not (jacket or defender.wards),
            jacket.lethal if jacket else 0,
            jacket.nonlethal if jacket else 0,
            self.art.harmless,
            self.extras.eyes,
            defender.build.machine,
        )


_matchup = lru_cache(maxsize=4096)(Matchup)


def matchup_of(game: Game, attack: Attack, target: int) -> Matchup:
    combat = game.combat
    cover = not attack.art.melee and combat.in_cover(target, attack.unit)
    return _matchup(attack, mage_at(game, target), combat.flanked(target), cover, game.flight.aloft(target))
