"""A spell or a weapon as an action: its options, and why it cannot be used."""

from functools import lru_cache

from tactics.authoring import Action, Aim, Command, Game, Param
from tactics.rules.nanoha import attacks, captures, companions, statuses
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.techniques import Technique
from tactics.rules.nanoha.validation import spell_shortfall
from tactics.rules.nanoha.vocabulary import Device, Element, SpellType
from tactics.rules.nanoha.wording import technique_summary

_KINDS = {
    None: "strike",
    SpellType.ENHANCED: "melee",
    SpellType.BLADE: "melee",
    SpellType.BIND: "capture",
    SpellType.CAGE: "capture",
    SpellType.BARRIER: "ward",
    SpellType.FIELD: "ward",
}
_AIMS: dict[SpellType | None, Aim] = {
    SpellType.AREA: Aim.CELL,
    SpellType.DECLINE: Aim.UNIT,
    SpellType.HEALING: Aim.FRIEND,
    SpellType.INCREASE: Aim.FRIEND,
    SpellType.BARRIER: Aim.NOTHING,
    SpellType.FIELD: Aim.NOTHING,
    SpellType.SUMMONING: Aim.NOTHING,
}


def cast_time(mage: Mage, technique: Technique) -> int:
    mute = technique.actions > 1 and "muteness" in mage.perks and "telepathy" not in mage.perks
    return technique.actions + mage.house.mute_actions * mute


def technique_action(mage: Mage, technique: Technique, purse: int) -> Action:
    cost, time = mage.cost(technique), cast_time(mage, technique)
    action = _technique_action(technique, _params(mage, technique), cost, time, mage.boost)
    refusal = technique_refusal(mage, technique, purse)
    return action._replace(refusal=refusal) if refusal else action


@lru_cache(maxsize=2048)
def _technique_action(technique: Technique, params: tuple[Param, ...], cost: int, time: int, boost: int) -> Action:
    aim = _AIMS.get(technique.type, Aim.FOE)
    return Action(
        technique.id,
        technique.name,
        _KINDS.get(technique.type) or str(technique.type),
        aim,
        attack=technique.attack,
        range=0 if aim is Aim.NOTHING else technique.range,
        radius=technique.spell.radius if technique.type is SpellType.AREA else None,
        params=params,
        cost=", ".join([f"{cost} mana"] * technique.magic + [f"{time} actions"] * (time > 1)),
        help=technique_summary(technique, boost),
        attacks_foes=technique.type is SpellType.DECLINE,
        scarce=time > 1,
    )


def _params(mage: Mage, technique: Technique) -> tuple[Param, ...]:
    if not technique.attack:
        return ()
    params = []
    if technique.type and "cartridge system" in mage.perks and mage.device is not Device.NONE:
        most = min(mage.gear.cartridges, mage.house.cartridges_per_spell)
        params.append(Param("cartridges", "Cartridges", range(most + 1)))
    if "mana conversion affinity" in mage.perks and not technique.spell.element:
        params.append(Param("element", "Element", ("none", str(mage.sheet.affinity or Element.FIRE))))
    has_an_edge = mage.device is Device.ARMED and technique.melee and technique.type is not SpellType.BLADE
    if has_an_edge and not technique.spell.lethal:
        params.append(Param("lethal", "Lethal", ("no", "yes")))
    if not technique.capture and technique.type not in (SpellType.AREA, SpellType.BOMBARDMENT):
        params.append(Param("aim", "Aim", ("body", "eyes")))
    return tuple(params)


def technique_refusal(mage: Mage, technique: Technique, purse: int) -> str:
    has, hostile = mage.has, technique.attack or technique.type is SpellType.DECLINE
    if hostile and mage.cannot_attack:
        return mage.cannot_attack
    if technique.melee and statuses.BOUND in has:
        return statuses.BOUND
    if not technique.magic:
        return ""
    if statuses.CAGED in has and (hostile or technique.type is SpellType.SUMMONING):
        return captures.CAGE_BLOCKS
    if technique.type in (SpellType.BARRIER, SpellType.FIELD) and technique.ward in has:
        return "it is already up"
    shortfall = mage.silenced or spell_shortfall(mage.build, technique.spell, mage.level, mage.scores.processing)
    return shortfall or (f"needs {mage.cost(technique)} mana" if purse < mage.cost(technique) else "")


def target_refusal(game: Game, technique: Technique, command: Command) -> str:
    """Why this spell cannot be cast at its target."""
    if technique.type is SpellType.SUMMONING and technique.id in companions.summoned_by(game, command.unit):
        return "what it summons is already here"
    if not command.targets or not technique.magic:
        return ""
    unit, target = command.unit, command.targets[0]
    name, other, declines = game.name(target), mage_at(game, target), technique.type is SpellType.DECLINE
    # A friend's Decline is aimed at the Cage itself.
    if declines and game.side(target) == game.side(unit):
        useful = attacks.shots_after(game, target) or (target != unit and captures.capture_on(game, target))
        return "" if useful else f"there is nothing on {name} to dispel"
    if captures.cage_between(game, unit, target):
        return captures.CAGE_BLOCKS
    if declines:
        return "" if other.enchantments else f"there is nothing on {name} to dispel"
    if technique.harmless and not captures.can_capture(game, target):
        return f"{name} cannot be captured again until it has acted freely"
    if technique.type is SpellType.HEALING and (other.build.machine or other.boxes.unchecked == other.boxes.total):
        return f"{name} has nothing that magic can heal"
    return ""
