"""The actions that a unit is offered, and why some are out."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tactics.engine.board.grid import STEP
from tactics.engine.commands.actions import Action, Aim, Param, Stride
from tactics.engine.game import Game
from tactics.rules.nanoha import captures, companions, mana, state
from tactics.rules.nanoha.arts import Art
from tactics.rules.nanoha.facts import art_summary, jacket_summary
from tactics.rules.nanoha.faults import spell_shortfall
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.state import Bond, Casting
from tactics.rules.nanoha.words import Device, Element, Species, SpellType

MOVED, SWITCHED = "moved", "switched"

ACTION_KINDS = {
    "move": "Walk or fly, once before each action.",
    "strike": "Attack with a blow or a mass-based weapon.",
    "shooting": "A quick shot, which may be guided.",
    "bombardment": "A heavy beam that cannot be deflected or blocked.",
    "area": "A long cast that only a Purge or passive defenses stop.",
    "melee": "A melee, magic-enhanced or energy blade spell.",
    "capture": "Bind or cage an enemy, or let one go.",
    "decline": "Dispel a capture, a guided shot, or an enemy's wards and Increases.",
    "healing": "Clear non-lethal boxes, and mitigate or cure wounds.",
    "increase": "Raise a score for a few rounds.",
    "ward": "Raise a Barrier or a Field.",
    "summoning": "Call up a creature.",
    "rest": "Clear some non-lethal boxes.",
    "device": "Reload cartridges, or repair a Device.",
    "jacket": "Summon the Barrier Jacket, or change its form.",
    "drive": "Switch Full Drive or the Blaster System, for free.",
    "form": "Change shape or Device mode, for free.",
    "unison": "Enter or leave Unison.",
    "revive": "Bring back a Living Program.",
}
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


class Switch(NamedTuple):
    perk: str
    kind: str
    on: str
    off: str


SWITCHES = {
    state.FULL_DRIVE: Switch("full drive mode", "drive", "Full Drive", "End Full Drive"),
    state.BLASTER: Switch("blaster system", "drive", "Blaster System", "End Blaster"),
    state.ADULT: Switch("adult mode", "form", "Adult Mode", "End Adult Mode"),
    state.SHAPESHIFTED: Switch("shapeshifting", "form", "Shapeshift", "Shift back"),
    state.COMPRESSED: Switch("", "form", "Compress", "Full size"),
}


def actions(game: Game, unit: int) -> tuple[Action, ...]:
    mage = mage_at(game, unit)
    acting = game.timeline.has_open_slot(unit)
    moved, switched = acting and game.uses.count(unit, MOVED) > 0, acting and game.uses.count(unit, SWITCHED) > 0
    purse = mana.left(game, unit)
    own = _actions(mage, min(purse, _dearest(mage.likeness)), moved, switched)
    if mage.captures:
        own += tuple(
            Action(f"release:{each}", f"Release {game.name(each)}", "capture", cost="free", help="End your hold on it.")
            for each in captures.captives_of(game, unit)
        )
    if game.world.each(Bond):
        own += tuple(_bond_actions(game, unit, mage, purse))
    if unit in game.world.each(Casting):
        return tuple(action._replace(refusal="in the middle of a long cast") for action in own)
    return own


def cast_time(mage: Mage, art: Art) -> int:
    mute = art.actions > 1 and "muteness" in mage.perks and "telepathy" not in mage.perks
    return art.actions + mage.house.mute_actions * mute


@lru_cache(maxsize=2048)
def _dearest(mage: Mage) -> int:
    """More mana than this changes nothing in the menu."""
    return max(1, *map(mage.cost, mage.arts.values()))


@lru_cache(maxsize=2048)
def _actions(mage: Mage, purse: int, moved: bool, switched: bool) -> tuple[Action, ...]:
    walk, fly = mage.moves
    stuck = mage.held or ("already moved" if moved else "" if walk or fly else "too slow to move")
    reach = f"Walk {walk} cells" + (f", or fly {fly}." if fly else ".")
    strides = (Stride(walk * STEP, fly * STEP),)
    move = Action("move", "Move", "move", Aim.DESTINATION, strides=strides, help=reach, refusal=stuck)
    return move, *_deeds(mage, purse), *_switches(mage, purse, switched)


@lru_cache(maxsize=2048)
def _deeds(mage: Mage, purse: int) -> tuple[Action, ...]:
    arts = sorted(mage.arts.values(), key=lambda art: (not art.attack, art.capture))
    spells = (art_action(mage, art, purse) for art in arts if art.type is not SpellType.SHIELD)
    return *spells, *_upkeep_actions(mage, purse)


def art_action(mage: Mage, art: Art, purse: int) -> Action:
    action = _art_action(art, _params(mage, art), mage.cost(art), cast_time(mage, art))
    refusal = _art_refusal(mage, art, purse)
    return action._replace(refusal=refusal) if refusal else action


@lru_cache(maxsize=2048)
def _art_action(art: Art, params: tuple[Param, ...], cost: int, time: int) -> Action:
    aim = _AIMS.get(art.type, Aim.FOE)
    return Action(
        art.id,
        art.name,
        _KINDS.get(art.type) or str(art.type),
        aim,
        attack=art.attack,
        range=0 if aim is Aim.NOTHING else art.range,
        radius=art.spell.radius if art.type is SpellType.AREA else None,
        params=params,
        cost=", ".join([f"{cost} mana"] * art.magic + [f"{time} actions"] * (time > 1)),
        help=art_summary(art),
    )


def _params(mage: Mage, art: Art) -> tuple[Param, ...]:
    if not art.attack:
        return ()
    params = []
    if art.type and "cartridge system" in mage.perks and mage.device is not Device.NONE:
        most = min(mage.gear.cartridges, mage.house.cartridges_per_spell)
        params.append(Param("cartridges", "Cartridges", range(most + 1)))
    if "mana conversion affinity" in mage.perks and not art.spell.element:
        params.append(Param("element", "Element", ("none", str(mage.sheet.affinity or Element.FIRE))))
    if mage.device is Device.ARMED and art.melee and art.type is not SpellType.BLADE and not art.spell.lethal:
        params.append(Param("lethal", "Lethal", ("no", "yes")))
    if not art.capture and art.type not in (SpellType.AREA, SpellType.BOMBARDMENT):
        params.append(Param("aim", "Aim", ("body", "eyes")))
    return tuple(params)


def _art_refusal(mage: Mage, art: Art, purse: int) -> str:
    has = mage.has
    stoppers = (state.SURPRISED, state.COMPRESSED, *(state.BOUND,) * art.melee) if art.attack else ()
    if stopper := next((name for name in stoppers if name in has), ""):
        return stopper
    if not art.magic:
        return ""
    if state.CAGED in has and (art.attack or art.type is SpellType.SUMMONING):
        return "no magic passes a Cage"
    if art.type in (SpellType.BARRIER, SpellType.FIELD) and art.ward in has:
        return "it is already up"
    shortfall = mage.silenced or spell_shortfall(mage.build, art.spell, mage.level, mage.scores.processing)
    return shortfall or (f"needs {mage.cost(art)} mana" if purse < mage.cost(art) else "")


def _upkeep_actions(mage: Mage, purse: int) -> Iterator[Action]:
    house, perks = mage.house, mage.perks
    if not mage.build.machine:
        boxes = mage.scores.health // house.rest_divisor
        refusal = "" if boxes and mage.boxes.nonlethal else "nothing that rest would clear"
        yield Action("rest", "Rest", "rest", help=f"Clear {boxes} non-lethal.", refusal=refusal)
    if "cartridge system" in perks:
        full = "it is full" if mage.gear.cartridges >= house.cartridges else ""
        refusal = "no Device" if mage.device is Device.NONE else full
        yield Action("reload", "Reload", "device", help=f"Load {house.cartridges} cartridges.", refusal=refusal)
    if "device meister" in perks:
        yield Action("repair", "Repair", "device", Aim.FRIEND, range=1, help="Mend a shattered Device.")
    barred = "purged too lately" if state.PURGED in mage.has else mage.silenced or ("" if purse else "no mana")
    for index, jacket in enumerate(mage.build.jackets):
        name = f"Jacket: {jacket.name}" if len(mage.build.jackets) > 1 else "Summon Jacket"
        refusal = "it is already on" if jacket is mage.jacket else barred
        yield Action(f"jacket:{index}", name, "jacket", help=jacket_summary(jacket), refusal=refusal)


def _switches(mage: Mage, purse: int, switched: bool) -> Iterator[Action]:
    spent = "one change before each action" if switched else ""
    deviceless = "no Device" if mage.device is Device.NONE else ""
    small = mage.sheet.species in (Species.FAMILIAR, Species.UNISON_DEVICE)
    for name, switch in SWITCHES.items():
        if name in mage.has:
            yield Action(name, switch.off, switch.kind, cost="free", help=state.STATUSES[name], refusal=spent)
        elif switch.perk in mage.perks or (small and not switch.perk):
            unable = (deviceless or mage.silenced or ("" if purse else "no mana")) if switch.kind == "drive" else ""
            yield Action(name, switch.on, switch.kind, cost="free", help=state.STATUSES[name], refusal=spent or unable)
    for number, mode in enumerate(mage.sheet.device_modes, 1):
        refusal = "it is in that mode" if number == mage.gear.mode else spent or deviceless
        why = f"+{mage.house.perk_bonus} on {mode.favors} rolls."
        yield Action(f"mode:{number}", mode.name, "form", cost="free", help=why, refusal=refusal)


def _bond_actions(game: Game, unit: int, mage: Mage, purse: int) -> Iterator[Action]:
    if mage.master and mage.sheet.species is Species.UNISON_DEVICE:
        why = f"Merge with its master: +{mage.house.unison_bonus} PRO and POW, and its spells."
        yield Action("unison", "Unison", "unison", Aim.FRIEND, range=1, help=why, refusal=mage.held)
    if mage.partner:
        yield Action("separate", "Leave Unison", "unison", help="The Unison Device fights on its own again.")
    cost = mage.house.revive_cost
    for program in companions.dependents(game, unit, Species.LIVING_PROGRAM):
        if game.visibility.shown_to(program, game.viewer):
            lack = mage.silenced or (f"needs {cost} mana" if purse < cost else "")
            refusal = companions.beyond_revival(game, program) or lack
            name, why = f"Revive {game.name(program)}", "Bring back a fallen Living Program, whole."
            yield Action(f"revive:{program}", name, "revive", cost=f"{cost} mana", help=why, refusal=refusal)
