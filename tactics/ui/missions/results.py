"""Which wins count, and how they are told."""

from collections.abc import Mapping

from textual.content import Content

from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.engine.state.components import PLAYER, Control, Identity
from tactics.engine.text.wording import counted
from tactics.files.records import LEVELS, Win


def solo_side(battle: Battle) -> str | None:
    """The one side that a person has played from the start, with no GM's edit and no command left to the AI."""
    game = battle.game
    own = {unit for unit, control in game.world.each(Control).items() if control.by == PLAYER}
    sides = {game.units.everyone()[unit].home for unit in own}
    # Mind control, or a trigger, can lend a unit to the AI.
    changes = (change for step in battle.steps for change in step.changes)
    kept = own - {each.entity for each in changes if each.kind in (Control, Identity) and each.old is not None}
    for step in battle.steps[1:]:
        if not isinstance(step.cause, Command) or (step.cause.unit in kept and not step.by_person):
            return None
    return sides.pop() if len(sides) == 1 else None


def win_of(battle: Battle, rewound: bool = False) -> Win | None:
    game, side = battle.game, solo_side(battle)
    if side is None or game.outcome is None or game.outcome.winner != side:
        return None
    own = (unit for unit, each in game.units.everyone().items() if each.home == side)
    return Win(game.timeline.turn, sum(map(game.combat.is_down, own)), rewound)


def win_words(win: Win) -> str:
    losses = counted(win.losses, "loss", "es") if win.losses else "no losses"
    return f"{counted(win.turns, 'turn')}, {losses}{', dice rewound' * win.rewound}"


def stars(level: str) -> Content:
    """None for beating the random AI, and one more for each level above it."""
    earned = LEVELS.index(level)
    return Content.styled(("★" * earned).ljust(len(LEVELS) - 1, "·"), "$accent")


def next_star(level: str) -> Content:
    """What earns one more, if there is one."""
    if not (harder := LEVELS[LEVELS.index(level) + 1 :]):
        return Content()
    return Content.assemble(
        "\n", stars(harder[0]), (f" is for a win on {harder[0]}; the settings have the AI's level.", "$muted")
    )


def hardest_first(wins: Mapping[str, Win]) -> list[tuple[str, Win]]:
    return [(level, wins[level]) for level in reversed(LEVELS) if level in wins]
