"""The mana pool, which a familiar shares with its master."""

from tactics.authoring import Game, cached
from tactics.rules.nanoha import statuses
from tactics.rules.nanoha.components import Bond, Mana
from tactics.rules.nanoha.mage import mage_at
from tactics.rules.nanoha.sheet import NanohaSheet
from tactics.rules.nanoha.vocabulary import Species


def owner(game: Game, unit: int) -> int:
    """Whose pool the unit draws on."""
    bond = game.world.find(unit, Bond)
    return bond.master if bond and game.world.get(unit, NanohaSheet).species is Species.FAMILIAR else unit


@cached
def left(game: Game, unit: int) -> int:
    return game.world.get(owner(game, unit), Mana).now


def pool(game: Game, unit: int) -> int:
    return mage_at(game, owner(game, unit)).pool


def spend(game: Game, unit: int, amount: int) -> None:
    if amount:
        set_to(game, unit, left(game, unit) - amount)


def set_to(game: Game, unit: int, amount: int) -> None:
    """An empty pool drops every Jacket that it feeds."""
    holder = owner(game, unit)
    amount = max(0, min(amount, mage_at(game, holder).pool))
    if amount != game.world.get(holder, Mana).now:
        game.world.set(holder, Mana(amount))
    for each in () if amount else (holder, *game.world.each(Bond)):
        if owner(game, each) == holder and mage_at(game, each).jacket:
            statuses.put_on(game, each, statuses.NO_JACKET)
            game.log(f"{game.name(each)} is out of mana, and the Jacket fades.", each)
