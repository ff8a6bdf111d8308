"""What the AI is told: what a unit is worth, and which uses of an action are worth weighing."""

from collections.abc import Iterable, Iterator, Sequence

from tactics.authoring import Action, Command, Game, Idea
from tactics.rules.nanoha import mana, spell_advice, statuses, ties
from tactics.rules.nanoha.build import JacketForm
from tactics.rules.nanoha.components import Bond, LongCast
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.transformations import boxes_after
from tactics.rules.nanoha.vocabulary import CLOSE_SPELLS, Defense

_CLOSE_MODES = (*CLOSE_SPELLS, Defense.DEFLECT, Defense.BLOCK)
# One hit undoes several rests, so resting is for when there is nothing to attack.
_REST = 0.12
_STATUS = 0.12
_STATUSES = {
    statuses.BOUND: 0.22,
    statuses.CAGED: 0.3,
    statuses.PARALYZED: 0.35,
    statuses.SLOWED: 0.06,
    statuses.BARRIER: 0.2,
}


def ideas(game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]) -> Iterable[Idea]:
    mage = mage_at(game, unit)
    if action.id in mage.techniques:
        return spell_advice.ideas(game, unit, mage, action, foes, friends)
    if action.kind in ("drive", "form"):
        wanted = _wants_change(game, unit, mage, action.id, foes)
        return [Idea(Command(unit, action.id), 0.08, 0, action.help)] if wanted else []
    uses = _uses(game, unit, mage, action.id, friends)
    return [Idea(Command(unit, action.id, targets), worth, why=why) for targets, worth, why in uses if worth > 0]


def _uses(
    game: Game, unit: int, mage: Mage, action_id: str, friends: Sequence[int]
) -> Iterator[tuple[tuple[int, ...], float, str]]:
    match action_id.split(":"):
        case ["rest"]:
            cleared = min(mage.boxes.nonlethal, mage.scores.health // mage.house.rest_divisor)
            yield (), _REST * cleared / mage.boxes.total, "clears non-lethal boxes"
        case ["reload"]:
            yield (), 0.02 if mage.gear.cartridges else 0.16, "refills the magazine"
        case ["repair"]:
            broken = (each for each in friends if game.conditions.has(each, statuses.SHATTERED))
            yield from (((each,), 0.15, "mends its Device") for each in broken)
        case ["jacket", index]:
            gain = _jacket_worth(mage.build.jackets[int(index)]) - _jacket_worth(mage.jacket)
            yield (), gain * spell_advice.faith_in_layers(game, unit), "protects"
        case ["unison"]:
            master = game.world.get(unit, Bond).master
            if game.units.stands(master) and not mage_at(game, master).held:
                yield (master,), 0.5, "strengthens its master"
        case ["revive", _]:
            yield (), 0.9, "brings it back"


def _jacket_worth(jacket: JacketForm | None) -> float:
    if jacket is None:
        return 0.0
    return 0.03 + 0.07 * jacket.nonlethal + 0.02 * jacket.lethal + 0.02 * jacket.speed - 0.01 * jacket.upkeep


def _wants_change(game: Game, unit: int, mage: Mage, change: str, foes: Sequence[int]) -> bool:
    """Each form is entered and left on conditions that cannot both hold, so that the AI never dithers."""
    on, gap = change in mage.has, game.grid.cells_apart(game.at(unit), game.at(foes[0])) if foes else 999
    reach = max(mage.moves) + max(technique.range for technique in mage.techniques.values() if technique.attack)
    purse = mana.left(game, unit) / max(1, mana.pool(game, unit))
    match change:
        case statuses.FULL_DRIVE:
            return purse < 0.15 if on else purse > 0.35 and gap <= reach
        case statuses.BLASTER:
            hurt = mage.boxes.unchecked < mage.boxes.total - 2
            return not on and gap <= reach and hurt and boxes_after(mage, change).unchecked > 1
        case statuses.ADULT:
            return not on
        case statuses.SHAPESHIFTED:
            casts_poorly = mage.jammed or purse < 0.15
            return (not casts_poorly and purse > 0.3) if on else casts_poorly
        case statuses.COMPRESSED:
            return (gap <= reach or purse > 0.5) if on else gap > reach + 4 and purse < 0.3
    modes, close = enumerate(mage.sheet.device_modes, 1), gap <= mage.moves[0] + 1
    suited = [number for number, mode in modes if (mode.favors in _CLOSE_MODES) == close]
    return change == f"mode:{(*suited, mage.gear.mode or 1)[0]}"


def status_worth(game: Game, unit: int, status: str, turns: int | None, amount: int) -> float:
    mage = mage_at(game, unit)
    if status == statuses.NO_JACKET:
        return _STATUS * bool(mage.build.jackets and mana.left(game, unit))
    if status == statuses.SEALED:
        return 2 * _STATUS * bool(mage.pool)
    # A foe that is nearly out is better finished than held.
    vigor = mage.boxes.unchecked / mage.boxes.total if statuses.STATUSES.declared[status].lock else 1
    return _STATUSES.get(status, _STATUS) * vigor


def assets(game: Game, unit: int) -> Iterator[tuple[str, float]]:
    mage = mage_at(game, unit)
    yield "wounds", len(mage.boxes.wounds)
    yield "worn out", mage.boxes.worn_out
    yield "in unison", mage.partner is not None
    yield "long cast", unit in game.world.each(LongCast)
    yield "held", bool(mage.held or ties.capture_due(game, unit))
