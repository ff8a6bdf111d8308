"""What a unit carries out of a battle: the summary's words, and the sheet that holds the same."""

from collections.abc import Iterator

from tactics.engine.game import Game
from tactics.engine.rulebook.gm import wounded_sheet
from tactics.rules.overcharge import resources
from tactics.rules.overcharge.resources import points
from tactics.rules.overcharge.sheet import OverchargeSheet


def aftermath(game: Game, unit: int) -> Iterator[str]:
    if held := resources.points(game, unit):
        yield f"holds {held} Overcharge"
    if game.uses.count(unit, resources.LUCK) > 0:
        yield "Luck refreshes"


def survivor(game: Game, unit: int) -> OverchargeSheet:
    sheet: OverchargeSheet = wounded_sheet(game, unit)
    return sheet.changed({"overcharge": points(game, unit)})
