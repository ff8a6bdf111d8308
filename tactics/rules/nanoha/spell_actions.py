"""A spell or a weapon as an action: its options, and why it cannot be used."""

from functools import lru_cache

from tactics.engine.commands.actions import Action, Aim, Command, Param
from tactics.engine.game import Game
from tactics.rules.nanoha import attacks, captures, companions, statuses, support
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
    action = _technique_action(technique, _params(mage, technique), mage.cost(technique), cast_time(mage, technique))
    refusal = _technique_refusal(mage, technique, purse)
    return action._replace(refusal=refusal) if refusal else action


@lru_cache(maxsize=2048)
def _technique_action(technique: Technique, params: tuple[Param, ...], cost: int, time: int) -> Action:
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
        help=technique_summary(technique),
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
    if (
        mage.device is Device.ARMED
        and technique.melee
        and technique.type is not SpellType.BLADE
        and not technique.spell.lethal
    ):
        params.append(Param("lethal", "Lethal", ("no", "yes")))
    if not technique.capture and technique.type not in (SpellType.AREA, SpellType.BOMBARDMENT):
        params.append(Param("aim", "Aim", ("body", "eyes")))
    return tuple(params)


def _technique_refusal(mage: Mage, technique: Technique, purse: int) -> str:
    has = mage.has
    stoppers = (
        (statuses.SURPRISED, statuses.COMPRESSED, *(statuses.BOUND,) * technique.melee) if technique.attack else ()
    )
    if stopper := next((name for name in stoppers if name in has), ""):
        return stopper
    if not technique.magic:
        return ""
    if statuses.CAGED in has and (technique.attack or technique.type is SpellType.SUMMONING):
        return "no magic passes a Cage"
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
    target = command.targets[0]
    name, other = game.name(target), mage_at(game, target)
    if technique.type is SpellType.DECLINE:
        return _decline_refusal(game, command.unit, target)
    if target != command.unit and (statuses.CAGED in other.has or game.conditions.has(command.unit, statuses.CAGED)):
        return "no magic passes a Cage"
    if technique.harmless and not captures.can_capture(game, target):
        return f"{name} cannot be captured again until it has acted freely"
    if technique.type is SpellType.HEALING and (other.build.machine or other.boxes.unchecked == other.boxes.total):
        return f"{name} has nothing that magic can heal"
    return ""


def _decline_refusal(game: Game, unit: int, target: int) -> str:
    hostile = game.side(target) != game.side(unit)
    if target != unit and (
        game.conditions.has(unit, statuses.CAGED) or (hostile and game.conditions.has(target, statuses.CAGED))
    ):
        return "no magic passes a Cage"
    if hostile:
        useful = bool(support.enchantments(mage_at(game, target)))
    else:
        useful = bool(attacks.shots_after(game, target) or (target != unit and captures.capture_on(game, target)))
    return "" if useful else f"there is nothing on {game.name(target)} to dispel"
