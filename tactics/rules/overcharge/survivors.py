"""What a unit carries out of a battle: the summary's words, and the sheet that holds the same."""

from collections.abc import Iterator

from tactics.engine.game import Game
from tactics.engine.rulebook.gm import wounded_sheet
from tactics.rules.overcharge import resources
from tactics.rules.overcharge.sheet import OverchargeSheet
from tactics.rules.overcharge.statuses import MODIFIERS


def aftermath(game: Game, unit: int) -> Iterator[str]:
    if game.combat.is_down(unit) and not game.health(unit).now:
        yield "comes round with 1 Resolve"
    if held := resources.points(game, unit):
        yield f"holds {held} Overcharge"
    if game.uses.count(unit, resources.LUCK) > 0:
        yield "Luck refreshes"
    yield from MODIFIERS.left_behind(game, unit)


def survivor(game: Game, unit: int) -> OverchargeSheet:
    sheet: OverchargeSheet = wounded_sheet(game, unit)
    return sheet.changed({"overcharge": resources.points(game, unit)})
