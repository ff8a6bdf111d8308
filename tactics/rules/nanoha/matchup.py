"""Gathering the numbers of one attack on one target, each with its name."""

from functools import lru_cache
from typing import NamedTuple

from tactics.engine.game import Game
from tactics.rules.nanoha import state
from tactics.rules.nanoha.arts import Art
from tactics.rules.nanoha.checks import Terms, best, total
from tactics.rules.nanoha.layers import Clash, Payload
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.outlooks import Blow, blow_of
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


class _Offense(NamedTuple):
    """The attacker's half of a matchup, which most targets share."""

    power: int
    cage_bonus: tuple[str, int]
    to_hit: Terms
    force: Terms
    damage: Terms
    element: Element | None


def attack_by(game: Game, unit: int, art_id: str, extras: Extras) -> Attack:
    mage = mage_at(game, unit)
    return Attack(unit, mage, mage.arts[art_id], extras, game.visibility.is_hidden(unit))


class Footing(NamedTuple):
    """A target, and how it is placed against one attacker."""

    defender: Mage
    flanked: bool
    aloft: bool
    cover: bool


class Matchup:
    """Shared by all attacks that go alike, so it knows each of the two only by `Mage.likeness`."""

    def __init__(self, attacker: Mage, art: Art, extras: Extras, unseen: bool, footing: Footing) -> None:
        defender, flanked, self.aloft, cover = footing
        self.art, self.extras, self.unseen = art, extras, unseen
        self.defender, self.house = defender, defender.house
        self.cover = cover and not art.melee
        has, used_to_left_hands = defender.has, "left-handed" in defender.perks or "ambidextrous" in defender.perks
        offense = _offense(attacker, art, extras, flanked, used_to_left_hands, defender.build.machine)
        self.power, self.cage_bonus, self.to_hit, self.force, self.damage, self.element = offense
        self.caged = art.magic and (state.CAGED in has or state.CAGED in attacker.has)
        """A Cage stands between the two."""
        self.fielded = self.element is not None and (state.FIELD in has or state.FIELDS[self.element] in has)
        """A Field of the attack's element is up."""
        self.payload = self._payload()
        self._blows: dict[Defense, Blow] = {}

    @property
    def shield(self) -> Terms:
        return ("POW", self.defender.scores.power), *self.defender.penalties(magic=True)

    @property
    def barrier(self) -> Terms:
        return *self.shield, *self.defender.favor(SpellType.BARRIER)

    def guard(self, defense: Defense) -> Terms:
        return _guard(self.defender, defense, self.aloft, self.cover)

    @property
    def durability(self) -> int | None:
        """Of the Device that would Block; None for bare hands."""
        house = self.house
        special = {
            Device.NONE: None,
            Device.ARMED: house.armed_durability,
            Device.EQUIPMENT: house.equipment_durability,
        }
        return special.get(self.defender.device, house.durability)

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

    def blow(self, defense: Defense) -> Blow:
        if defense not in self._blows:
            self._blows[defense] = blow_of(self.clash(defense), self.payload)
        return self._blows[defense]

    @property
    def element_damage(self) -> int:
        element, house, species = self.element, self.house, self.defender.sheet.species
        if element is None:
            return 0
        favored = (element is Element.FIRE and species is not Species.MACHINE) or (
            element is Element.ELECTRICITY and species in (Species.MACHINE, Species.CYBORG)
        )
        base = house.darkness_damage if element is Element.DARKNESS else house.element_damage
        return base + house.favored_damage * favored

    def _payload(self) -> Payload:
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


@lru_cache(maxsize=4096)
def _offense(mage: Mage, art: Art, extras: Extras, flanked: bool, used_to_left_hands: bool, machine: bool) -> _Offense:
    house = mage.house
    power = mage.scores.power + house.cartridge_power * extras.cartridges
    cage_bonus = ("Cage", house.cage_bonus * (art.type is SpellType.CAGE))
    to_hit = (
        *((("STR", mage.scores.strength),) if art.melee else mage.reflex),
        *mage.favor(art.type),
        ("Sharpshooter", house.perk_bonus * (not art.melee and "sharpshooter" in mage.perks)),
        ("Left-Handed", house.perk_bonus * (art.melee and "left-handed" in mage.perks and not used_to_left_hands)),
        cage_bonus,
        ("flanking", house.flanking * flanked),
        ("eyes", -house.eyes_penalty * extras.eyes),
        *mage.penalties(combat=True, magic=art.magic, casting=art.magic),
    )
    force = ("POW", power), *mage.penalties(magic=art.magic)
    element = (mage.sheet.affinity or Element.FIRE) if extras.element else art.spell.element
    return _Offense(power, cage_bonus, to_hit, force, _damage(mage, art, extras, power, machine), element)


def _damage(mage: Mage, art: Art, extras: Extras, power: int, machine: bool) -> Terms:
    house = mage.house
    if art.harmless:
        return ()
    body, magic = ("STR", mage.scores.strength), ("POW", power)
    name, score = best(body, magic) if art.type is SpellType.BLADE else body if art.physical else magic
    return (
        ("base", art.damage),
        (name, score // house.damage_divisor),
        ("cartridges", house.cartridge_damage * extras.cartridges),
        ("disruptor", house.disruptor_damage * (art.spell.disruptor and machine)),
    )


@lru_cache(maxsize=4096)
def _guard(mage: Mage, defense: Defense, aloft: bool, cover: bool) -> Terms:
    house, score, shielding = mage.house, mage.reflex, defense is Defense.SHIELD
    if defense is Defense.EVADE:
        ace = house.ace_evade * (aloft and mage.build.flight == AERIAL_ACE)
        score = (*score, ("Aerial Ace", ace), ("slowed", -house.slow_penalty * (state.SLOWED in mage.has)))
    elif shielding or defense is Defense.BLOCK:
        other = ("PRO", mage.scores.processing) if shielding else ("STR", mage.scores.strength)
        score = (other,) if other[1] > total(score) else score
    penalties = mage.penalties(combat=True, magic=shielding, casting=shielding)
    return *score, *mage.favor(defense), ("cover", house.cover * cover), *penalties


matchup_for = lru_cache(maxsize=8192)(Matchup)


def matchup_of(game: Game, attack: Attack, target: int) -> Matchup:
    unit, mage, art, extras, unseen = attack
    return matchup_for(mage.likeness, art, extras, unseen, footing(game, target, unit))


def footing(game: Game, target: int, attacker: int) -> Footing:
    defender, combat = mage_at(game, target).likeness, game.combat
    return Footing(defender, combat.flanked(target), game.flight.aloft(target), combat.in_cover(target, attacker))
