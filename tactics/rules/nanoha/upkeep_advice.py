"""Advice to the AI on everything that is no spell or weapon."""

from collections.abc import Iterator, Sequence

from tactics.engine.commands.actions import Action, Command, Idea
from tactics.engine.game import Game
from tactics.rules.nanoha import defenses, mana, state
from tactics.rules.nanoha.build import Armor
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.state import Bond
from tactics.rules.nanoha.words import CLOSE_SPELLS, Defense

_CLOSE_MODES = (*CLOSE_SPELLS, Defense.DEFLECT, Defense.BLOCK)
# One hit undoes several rests, so resting is for when there is nothing to attack.
_REST = 0.12


def ideas(
    game: Game, unit: int, mage: Mage, action: Action, foes: Sequence[int], friends: Sequence[int]
) -> Iterator[Idea]:
    if action.kind in ("drive", "form"):
        if _wants_change(game, unit, mage, action.id, foes):
            yield Idea(Command(unit, action.id), 0.08, 0, action.help)
        return
    for targets, worth, why in _uses(game, unit, mage, action.id, friends):
        if worth > 0:
            yield Idea(Command(unit, action.id, targets), worth, why=why)


def _uses(
    game: Game, unit: int, mage: Mage, deed: str, friends: Sequence[int]
) -> Iterator[tuple[tuple[int, ...], float, str]]:
    match deed.split(":"):
        case ["rest"]:
            cleared = min(mage.boxes.nonlethal, mage.scores.health // mage.house.rest_divisor)
            yield (), _REST * cleared / mage.boxes.total, "clears non-lethal boxes"
        case ["reload"]:
            yield (), 0.02 if mage.gear.cartridges else 0.16, "refills the magazine"
        case ["repair"]:
            yield from (
                ((each,), 0.15, "mends its Device") for each in friends if game.conditions.has(each, state.SHATTERED)
            )
        case ["jacket", index]:
            gain = _jacket_worth(mage.build.jackets[int(index)]) - _jacket_worth(mage.jacket)
            yield (), gain * faith_in_layers(game, unit), "protects"
        case ["unison"]:
            master = game.world.get(unit, Bond).master
            if game.units.stands(master) and not mage_at(game, master).held:
                yield (master,), 0.5, "strengthens its master"
        case ["revive", _]:
            yield (), 0.9, "brings it back"


def faith_in_layers(game: Game, unit: int) -> float:
    """Raising a ward or Jacket only to purge it wins nothing, so each Purge halves the next one's worth."""
    return 0.5 ** game.uses.count(unit, defenses.PURGES)


def _jacket_worth(jacket: Armor | None) -> float:
    if jacket is None:
        return 0.0
    return 0.03 + 0.07 * jacket.nonlethal + 0.02 * jacket.lethal + 0.02 * jacket.speed - 0.01 * jacket.upkeep


def _wants_change(game: Game, unit: int, mage: Mage, change: str, foes: Sequence[int]) -> bool:
    """Each form is entered and left on conditions that cannot both hold, so that the AI never dithers."""
    on, gap = change in mage.has, game.grid.cells_apart(game.at(unit), game.at(foes[0])) if foes else 999
    reach = max(mage.moves) + max(art.range for art in mage.arts.values() if art.attack)
    purse = mana.left(game, unit) / max(1, mana.pool(game, unit))
    match change:
        case state.FULL_DRIVE:
            return purse < 0.15 if on else purse > 0.35 and gap <= reach
        case state.BLASTER:
            return not on and gap <= reach and mage.boxes.total - 2 > mage.boxes.unchecked > 3
        case state.ADULT:
            return not on
        case state.SHAPESHIFTED:
            casts_poorly = mage.jammed or purse < 0.15
            return (not casts_poorly and purse > 0.3) if on else casts_poorly
        case state.COMPRESSED:
            return (gap <= reach or purse > 0.5) if on else gap > reach + 4 and purse < 0.3
    modes = mage.sheet.device_modes
    suited = [
        number for number, mode in enumerate(modes, 1) if (mode.favors in _CLOSE_MODES) == (gap <= mage.moves[0] + 1)
    ]
    return change == f"mode:{(*suited, mage.gear.mode or 1)[0]}"
