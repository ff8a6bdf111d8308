"""Units that depend on another: familiars, Unison Devices, Living Programs and the summoned."""

from collections.abc import Iterator

from tactics.authoring import Action, Aim, Condition, Down, Game, Refused
from tactics.rules.nanoha import captures, damage, mana, statuses
from tactics.rules.nanoha.boxes import Boxes
from tactics.rules.nanoha.components import Bond, Summoned
from tactics.rules.nanoha.mage import Mage, build_at
from tactics.rules.nanoha.vocabulary import MAGICAL_BEINGS, OVER_S, Species

_PERK_FOR = {Species.FAMILIAR: "familiar", Species.UNISON_DEVICE: "device: unison"}
REVIVED = "revived"
_GONE = (statuses.DEAD, statuses.DESTROYED)


def bond(game: Game, unit: int) -> None:
    """Tie a companion to the master that it names or, with none named, to the first ally with room for it."""
    sheet = build_at(game, unit).sheet
    game.world.remove(unit, Bond)
    if sheet.species not in MAGICAL_BEINGS:
        return
    if sheet.master is None:
        allies = (other for other in game.units.everyone() if game.side(other) == game.side(unit))
        master = next((other for other in allies if not _unfit(game, other, sheet.species)), None)
    else:
        try:
            master = game.units.named(sheet.master)[0]
        except Refused as refused:
            raise Refused(f'unit "{game.name(unit)}": master: {refused}') from None
        if why := _unfit(game, master, sheet.species, named=True):
            raise Refused(f'unit "{game.name(unit)}": master: {game.name(master)} {why}')
    if master is not None:
        game.world.set(unit, Bond(master))


def _unfit(game: Game, master: int, species: Species, *, named: bool = False) -> str:
    build = build_at(game, master)
    if build.sheet.species in (species, Species.FAMILIAR, Species.UNISON_DEVICE):
        return f"is a {build.sheet.species} too"
    if species is Species.LIVING_PROGRAM:
        fit = build.sheet.level >= OVER_S or (named and build.machine)
        return "" if fit else f"is no mana source, which is an artifact (a machine) or a mage of level {OVER_S}"
    perk = _PERK_FOR[species]
    return "" if len(dependents(game, master, species)) < build.perks[perk] else f"needs the perk {perk.title()} for it"


def dependents(game: Game, master: int, species: Species) -> list[int]:
    bonds = game.world.each(Bond).items()
    return [unit for unit, each in bonds if each.master == master and build_at(game, unit).sheet.species is species]


def summoned_by(game: Game, summoner: int) -> dict[str, int]:
    """The units that stand, by the spell that brought each."""
    summons = game.world.each(Summoned).items()
    return {each.spell: unit for unit, each in summons if each.summoner == summoner and game.units.stands(unit)}


def dismiss(game: Game, unit: int, how: str) -> None:
    game.combat.put_down(unit, how)
    game.units.take_off_board(unit)


def merge(game: Game, device: int, master: int) -> None:
    game.units.take_off_board(device)
    game.conditions.attach(master, Condition(statuses.UNISON, source=device))
    gains = f"+{build_at(game, master).house.unison_bonus} PRO and POW, and its spells"
    game.log(f"{game.name(device)} enters Unison with {game.name(master)}: {gains}.", master)


def unison_ended(game: Game, master: int, device: int) -> None:
    if not device or device in game.units.on_board() or game.combat.is_down(device):
        return
    if master in game.units.on_board():
        game.units.bring_on(device, game.at(master))
        game.log(f"{game.name(device)} leaves Unison with {game.name(master)}.", device)
    else:
        game.units.take_off_board(device, "gone")


def beyond_revival(game: Game, source: int, program: int) -> str:
    """Why a Living Program cannot be revived now; empty if it can."""
    if game.uses.count(program, REVIVED) >= build_at(game, program).house.revivals:
        return "already revived"
    if program not in game.units.on_board():
        return "not on the board"
    if not game.combat.is_down(program):
        return "has not fallen"
    return captures.CAGE_BLOCKS if captures.cage_between(game, source, program) else ""


def revive(game: Game, source: int, program: int) -> None:
    game.uses.spend(program, REVIVED)
    boxes = game.world.get(program, Boxes)
    text = f"{game.name(source)} revives {game.name(program)}, whole."
    game.combat.heal(program, boxes.total - boxes.unchecked, text, source)
    damage.set_boxes(game, program, Boxes(boxes.total))
    game.combat.raise_up(program)
    game.conditions.remove(program, statuses.NO_JACKET)
    mana.spend(game, source, build_at(game, source).house.revive_cost)


def settle(game: Game) -> None:
    """What a master's fall does to those who depend on her. Unison ends with either's."""
    down = game.world.each(Down)
    for unit, each in game.world.each(Bond).items() if down else ():
        if each.master not in down and unit not in down:
            continue
        if build_at(game, unit).sheet.species is Species.UNISON_DEVICE:
            if (unison := game.conditions.find(each.master, statuses.UNISON)) and unison.source == unit:
                game.conditions.remove(each.master, statuses.UNISON)
        elif each.master in down and down[each.master].state in _GONE and unit in game.units.on_board():
            dismiss(game, unit, statuses.DISSIPATED)
    for unit, summons in game.world.each(Summoned).items() if down else ():
        if summons.summoner in down and game.units.stands(unit):
            dismiss(game, unit, "dismissed")


def bond_actions(game: Game, unit: int, mage: Mage, purse: int) -> Iterator[Action]:
    if mage.master and mage.sheet.species is Species.UNISON_DEVICE:
        why = f"Merge with its master: +{mage.house.unison_bonus} PRO and POW, and its spells."
        yield Action("unison", "Unison", "unison", Aim.FRIEND, range=1, help=why, refusal=mage.held)
    if mage.partner:
        why, refusal = "The Unison Device fights on its own again.", captures.CAGE_BLOCKS * (statuses.CAGED in mage.has)
        yield Action("separate", "Leave Unison", "unison", help=why, refusal=refusal)
    cost = mage.house.revive_cost
    for program in dependents(game, unit, Species.LIVING_PROGRAM):
        lack = mage.silenced or (f"needs {cost} mana" if purse < cost else "")
        refusal = beyond_revival(game, unit, program) or lack
        name, why = f"Revive {game.name(program)}", "Bring back a fallen Living Program, whole."
        yield Action(f"revive:{program}", name, "revive", cost=f"{cost} mana", help=why, refusal=refusal)
