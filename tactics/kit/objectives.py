"""What a rule may need to know of the scenario's objectives."""

from tactics.engine.forms.scenario import Goal
from tactics.engine.game import Game
from tactics.engine.state.components import Identity
from tactics.engine.text.names import fold


def is_vital(game: Game, unit: int) -> bool:
    """Whether an objective is to defeat or to protect the unit, so that its fall can end the battle."""
    named = [fold(each.unit or "") for each in game.scenario.objectives if each.type in (Goal.PROTECT, Goal.DEFEAT)]
    if not named:
        return False
    identity = game.world.get(unit, Identity)
    return any(name and fold(name) in named for name in (identity.name, identity.group, identity.home))
