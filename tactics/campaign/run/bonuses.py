"""A battle's optional goal."""

from tactics.campaign.run.content import SQUAD
from tactics.campaign.run.state import Bonus, BonusKind
from tactics.engine.game import Game

CACHE = "Cache"
"""The name of its trigger, and its label on the map."""


def bonus_words(bonus: Bonus) -> str:
    return {
        BonusKind.SWIFT: f"Win by the end of turn {bonus.turn}",
        BonusKind.UNBROKEN: "Win with all of yours standing",
        BonusKind.BOUNTY: f"Put down {bonus.unit}",
        BonusKind.CACHE: "Reach the cache",
    }[bonus.kind]


def is_met(bonus: Bonus, game: Game) -> bool:
    """Whether a win now would earn it."""
    match bonus.kind:
        case BonusKind.SWIFT:
            return game.timeline.turn <= bonus.turn
        case BonusKind.UNBROKEN:
            own = (unit.name for unit in game.scenario.units if unit.side == SQUAD)
            return not any(game.combat.is_down(unit) for name in own for unit in game.units.named(name))
        case BonusKind.BOUNTY:
            return any(map(game.combat.is_down, game.units.named(bonus.unit)))
        case BonusKind.CACHE:
            return any(game.scenario.triggers[index].name == CACHE for index in game.triggers.fired())
