"""Spells, weapons and the plain Strike in one shape, with every default filled in."""

from dataclasses import dataclass
from functools import cached_property

from tactics.engine.text.names import fold
from tactics.rules.nanoha.house import House
from tactics.rules.nanoha.sheet import Spell, Weapon
from tactics.rules.nanoha.statuses import BARRIER, FIELDS
from tactics.rules.nanoha.vocabulary import CAPTURES, CLOSE_SPELLS, DAMAGING_SPELLS, SpellType

_LONG = (SpellType.AREA, SpellType.CAGE, SpellType.SUMMONING)
_DEFAULT_RANGE = 10


@dataclass(frozen=True, eq=False)
class Technique:
    id: str
    name: str
    spell: Spell
    """As written. For a weapon, the spell that it most resembles."""
    type: SpellType | None
    """None for a weapon or a Strike."""
    damage: int
    range: int
    actions: int = 1
    magic: bool = False
    melee: bool = False
    physical: bool = False
    attack: bool = True
    capture: bool = False

    @cached_property
    def harmless(self) -> bool:
        return (self.capture and not self.damage) or self.type is SpellType.DECLINE

    @property
    def ward(self) -> str:
        """The condition that a Barrier or Field spell raises."""
        return BARRIER if self.type is SpellType.BARRIER else FIELDS[self.spell.element]


def from_spell(spell: Spell, house: House) -> Technique:
    kind = spell.type
    touches = kind in CLOSE_SPELLS or kind is SpellType.HEALING
    reach = spell.range if spell.range is not None else 1 if touches else _DEFAULT_RANGE
    least_actions = house.long_cast_actions if kind in _LONG else 1
    return Technique(
        f"spell:{fold(spell.name)}",
        spell.name,
        spell,
        kind,
        spell.damage if spell.damage is not None else int(kind in DAMAGING_SPELLS),
        reach,
        max(spell.actions or 1, least_actions),
        magic=not spell.inherent,
        melee=kind in CLOSE_SPELLS and (kind is not SpellType.ENHANCED or reach <= 1),
        physical=kind in CLOSE_SPELLS,
        attack=kind in DAMAGING_SPELLS or kind in CAPTURES,
        capture=kind in CAPTURES,
    )


def from_weapon(weapon: Weapon) -> Technique:
    spell = Spell(name=weapon.name, cost=0, lethal=weapon.lethal, element=weapon.element)
    key = f"weapon:{fold(weapon.name)}"
    return Technique(key, weapon.name, spell, None, weapon.damage, weapon.range, melee=weapon.range == 1, physical=True)


def strike(house: House) -> Technique:
    spell = Spell(name="Strike", cost=0)
    return Technique("strike", spell.name, spell, None, house.strike_damage, 1, melee=True, physical=True)
