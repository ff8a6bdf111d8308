"""What the GM can call for: the text's challenges, any Sorcery, named modifiers, and setting Overcharge or Luck."""

from tactics.engine.commands.actions import Action, Aim, Command, Param
from tactics.engine.errors import Refused
from tactics.engine.game import Game
from tactics.engine.state.components import Down
from tactics.engine.text.names import fold
from tactics.rules.overcharge import resources, sorcery, stealth
from tactics.rules.overcharge.bonuses import Applies, Modifiers, Term, spelled
from tactics.rules.overcharge.catalog import dice_param
from tactics.rules.overcharge.challenges import attempt, contest, opponents, verdict
from tactics.rules.overcharge.checks import RAISE, Threshold, check_of
from tactics.rules.overcharge.damage import fell
from tactics.rules.overcharge.sheet import Attribute

_SUBTLE = 2
_STAKE = 0.2
_MAGIC = Param("magic", "Magic", ("none", "subtle", "blatant"))
_ATTRIBUTE = Param("attribute", "Attribute", tuple(map(str, Attribute)))

# Each challenge's attribute and TN; one with no TN is opposed.
_CHALLENGES: dict[str, tuple[str, Attribute, int | None]] = {
    "go fast": ("Go Fast", Attribute.PHYSICAL, None),
    "awareness": ("Awareness", Attribute.FINESSE, stealth.AWARENESS_TN),
    "stealth": ("Stealth", Attribute.FINESSE, None),
    "read a person": ("Read a Person", Attribute.SOCIAL, 12),
    "read a liar": ("Read a Person who is lying", Attribute.SOCIAL, None),
    "read a situation": ("Read a Situation", Attribute.SOCIAL, 14),
}


def _ruling(id_: str, name: str, help_: str, *params: Param, aimed: bool = False) -> Action:
    return Action(id_, name, "ruling", Aim.UNIT if aimed else Aim.NOTHING, params=params, help=help_)


def _from(default: int, least: int, most: int) -> tuple[int, ...]:
    return (*range(default, most + 1), *range(least, default))


def rulings(game: Game, unit: int) -> list[Action]:
    if unit not in game.units.on_board():
        return []
    dice, effect = dice_param(resources.room(game, unit)), Param("effect", "Effect")
    tn, raises = Param("tn", "TN", _from(12, 2, 40)), Param("raises", "Raises needed", range(10))
    modifier = (Param("name", "Name"), Param("amount", "Amount", _from(1, -20, 20)))
    applies = Param("to", "Applies to", tuple(map(str, Applies)))
    return [
        *(
            _ruling(id_, name, f"{attribute}, {f'TN {goal}' if goal else 'opposed'}.", _MAGIC, aimed=goal is None)
            for id_, (name, attribute, goal) in _CHALLENGES.items()
        ),
        _ruling("challenge", "Challenge", "Any attribute against a TN.", _ATTRIBUTE, tn, _MAGIC, dice),
        _ruling("opposed", "Opposed challenge", "Any attribute, Sorcery's too.", _ATTRIBUTE, _MAGIC, dice, aimed=True),
        _ruling("sorcery", "Sorcery", "Support 13, and any raises, for an effect in words.", effect, raises, dice),
        _ruling("modifier", "Named modifier", "It lasts until it is set to 0.", *modifier, applies),
        _ruling("overcharge", "Set Overcharge", "The points that she holds.", Param("points", "Points", range(31))),
        _ruling("luck", "Refresh Luck", "Give back the Luck that she has spent."),
    ]


def apply_ruling(game: Game, command: Command) -> None:
    unit, name = command.unit, game.name(command.unit)
    match command.action:
        case "sorcery":
            sorcery.cast(game, command, command.word("effect") or "as the GM describes", command.number("raises"))
        case "modifier":
            _modify(game, command)
        case "overcharge":
            resources.set_points(game, unit, command.number("points"))
            game.log(f"{name} now holds {command.number('points')} Overcharge.", unit)
        case "luck":
            game.uses.spend(unit, resources.LUCK, amount=-game.uses.count(unit, resources.LUCK))
            game.log(f"{name}'s Luck is refreshed.", unit)
        case "challenge" | "opposed":
            attribute = Attribute(command.word("attribute"))
            _challenge(game, command, f"{attribute} challenge", attribute, command.number("tn") or None)
        case named:
            _challenge(game, command, *_CHALLENGES[named])


def _challenge(game: Game, command: Command, name: str, attribute: Attribute, tn: int | None) -> None:
    unit, who = command.unit, game.name(command.unit)
    subtle: Term = (_SUBTLE * (command.word("magic") == "subtle"), "subtle magic")
    chosen = command.number("overcharge")
    if attribute.magical and command.word("magic") != "none":
        raise Refused(f"a roll of {attribute} is magic already; push it with Overcharge")
    if chosen and not attribute.magical:
        raise Refused("only Attack and Support rolls take Overcharge")
    if command.word("magic") == "blatant":
        game.log(f"{who} wins the {name} with blatant magic.", unit)
        margin = 1
    elif tn is not None:
        check = check_of(game, unit, name, attribute, subtle, chosen=chosen)
        attempt(game, check, [Threshold(tn, "succeed", _STAKE)])
        game.log(f"{who}'s {name} {verdict(check, tn)}.", unit)
        margin = check.total - tn + 1
    else:
        margin = _oppose(game, command, name, attribute, subtle)
    if command.action == "stealth":
        stealth.settle_stealth(game, unit, margin)
    elif command.action == "awareness" and margin > 0:
        stealth.spot(game, unit)


def _oppose(game: Game, command: Command, name: str, attribute: Attribute, subtle: Term) -> int:
    unit, other = command.unit, command.targets[0]
    if other == unit or other not in game.units.on_board():
        raise Refused(f"{name} needs another unit on the board to oppose it")
    own, rival = opponents(game, unit, other, name, attribute, subtle)
    own.pool = own.pool._replace(chosen=command.number("overcharge"))
    margin = contest(game, own, rival, "win", _STAKE)
    result = "loses" if margin <= 0 else "wins" if margin < RAISE else "wins with a raise"
    game.log(f"{name}: {game.name(unit)} {result}, {own.total} against {rival.total}.", unit, other)
    return margin


def _modify(game: Game, command: Command) -> None:
    unit, label, amount = command.unit, command.word("name") or "GM", command.number("amount")
    applies, earlier = Applies(command.word("to")), game.world.find(unit, Modifiers) or Modifiers()
    kept = tuple(entry for entry in earlier.entries if (fold(entry[0]), entry[1]) != (fold(label), applies))
    game.world.set(unit, Modifiers((*kept, (label, applies, amount)) if amount else kept))
    told = spelled([(amount, f"to {applies}")]) or [f"no longer changes {applies}"]
    game.log(f"{game.name(unit)}: {label}, {told[0]}.", unit)


def set_health(game: Game, unit: int, resolve: int) -> None:
    game.combat.set_health(unit, resolve)
    if resolve:
        game.combat.raise_up(unit)
    else:
        fell(game, unit)


def sheet_changed(game: Game, unit: int) -> None:
    """Gaining or losing an archetype changes whether a fallen unit may Revive."""
    if game.world.find(unit, Down) and unit in game.units.on_board():
        fell(game, unit)
