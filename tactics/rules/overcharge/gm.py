"""The GM's hand: challenges, any Sorcery, named modifiers, setting Overcharge or Luck, and keeping survivors."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from tactics.authoring import (
    Command,
    Down,
    Game,
    GmAction,
    Param,
    Refused,
    Rulings,
    between,
    modifier_rulings,
    one_of,
    refresh,
    wounded_sheet,
)
from tactics.rules.overcharge import resources, sorcery, stealth
from tactics.rules.overcharge.catalog import dice_param
from tactics.rules.overcharge.challenges import challenge, contest, opponents
from tactics.rules.overcharge.checks import RAISE, Threshold, check_of
from tactics.rules.overcharge.damage import fell
from tactics.rules.overcharge.downtime import points_kept
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.sheet import Attribute, OverchargeSheet
from tactics.rules.overcharge.statuses import MODIFIERS

_SUBTLE = 2
_STAKE = 0.2
_MAGIC = one_of("magic", "Magic", ("none", "subtle", "blatant"))
_ATTRIBUTE = one_of("attribute", "Attribute", Attribute)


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


def aftermath(game: Game, unit: int) -> Iterator[str]:
    if game.combat.is_down(unit) and not game.health(unit).now:
        yield "comes round with 1 Resolve"
    if held := resources.points(game, unit):
        kept = points_kept(held, game.house(House))
        yield f"keeps {kept} of {held} Overcharge" if kept else "Overcharge clears"
    if game.uses.count(unit, resources.LUCK) > 0:
        yield "Luck refreshes"
    yield from MODIFIERS.left_behind(game, unit)


def survivor(game: Game, unit: int) -> OverchargeSheet:
    sheet: OverchargeSheet = wounded_sheet(game, unit)
    return sheet.changed({"overcharge": points_kept(resources.points(game, unit), game.house(House))})


def _challenge(name: str, attribute: Attribute, tn: int, game: Game, command: Command) -> None:
    """With a `tn` of 0 it is opposed."""
    unit, who, magic = command.unit, game.name(command.unit), command.word("magic")
    subtle, chosen = ("subtle magic", _SUBTLE * (magic == "subtle")), command.number("overcharge")
    if attribute.magical and magic != "none":
        raise Refused(f"a roll of {attribute} is magic already; push it with Overcharge")
    if chosen and not attribute.magical:
        raise Refused("only Attack and Support rolls take Overcharge")
    if magic == "blatant":
        game.log(f"{who} wins the {name} with blatant magic.", unit)
        margin = 1
    elif tn:
        check = check_of(game, unit, name, attribute, subtle, chosen=chosen)
        challenge(game, check, f"{who}'s {name}", Threshold(tn, "succeed", _STAKE))
        margin = check.total - tn + 1
    else:
        own, rival = opponents(game, unit, command.targets[0], name, attribute, subtle)
        own.pool = own.pool._replace(chosen=chosen)
        margin = contest(game, own, rival, "win", _STAKE)
        result = "loses" if margin <= 0 else "wins" if margin < RAISE else "wins with a raise"
        game.log(f"{name}: {who} {result}, {own.total} against {rival.total}.", unit, rival.unit)
    if command.action == "stealth":
        stealth.settle_stealth(game, unit, margin)
    elif command.action == "awareness" and margin > 0:
        stealth.spot(game, unit)


def _any_challenge(game: Game, command: Command) -> None:
    attribute = Attribute(command.word("attribute"))
    _challenge(f"{attribute} challenge", attribute, command.number("tn"), game, command)


def _any_sorcery(game: Game, command: Command) -> None:
    sorcery.cast(game, command, command.word("effect") or "as the GM describes", command.number("raises"))


def _set_overcharge(game: Game, command: Command) -> None:
    resources.set_points(game, command.unit, command.number("points"))
    game.log(f"{game.name(command.unit)} now holds {command.number('points')} Overcharge.", command.unit)


def _refresh_luck(game: Game, command: Command) -> None:
    refresh(game, command.unit, resources.LUCK)
    game.log(f"{game.name(command.unit)}'s Luck is refreshed.", command.unit)


def _off_board(game: Game, unit: int) -> str:
    return "" if unit in game.units.on_board() else "it is not on the board"


def _named_challenge(id_: str, name: str, attribute: Attribute, tn: int = 0) -> GmAction:
    help_ = f"{attribute}, {f'TN {tn}' if tn else 'opposed'}."
    return GmAction(id_, name, help_, partial(_challenge, name, attribute, tn), (_MAGIC,), not tn, _off_board)


def _with_dice(*params: Param) -> Callable[[Game, int], Sequence[Param]]:
    return lambda game, unit: (*params, dice_param(resources.room(game, unit)))


_ANY_TN = _with_dice(_ATTRIBUTE, between("tn", "TN", 2, 40, 12), _MAGIC)
_ANY_OPPOSED = _with_dice(_ATTRIBUTE, _MAGIC)
_ANY_EFFECT = _with_dice(Param("effect", "Effect"), Param("raises", "Raises needed", range(10)))
_AMOUNT, _POINTS = between("amount", "Amount", -20, 20, 1), Param("points", "Points", range(31))
_ROLLED = partial(GmAction, refusal=_off_board)

RULINGS = Rulings(
    _named_challenge("go fast", "Go Fast", Attribute.PHYSICAL),
    _named_challenge("awareness", "Awareness", Attribute.FINESSE, stealth.AWARENESS_TN),
    _named_challenge("stealth", "Stealth", Attribute.FINESSE),
    _named_challenge("read a person", "Read a Person", Attribute.SOCIAL, 12),
    _named_challenge("read a liar", "Read a Person who is lying", Attribute.SOCIAL),
    _named_challenge("read a situation", "Read a Situation", Attribute.SOCIAL, 14),
    _ROLLED("challenge", "Challenge", "Any attribute against a TN.", _any_challenge, _ANY_TN),
    _ROLLED("opposed", "Opposed challenge", "Any attribute, Sorcery's too.", _any_challenge, _ANY_OPPOSED, True),
    _ROLLED("sorcery", "Sorcery", "Support 13, and any raises, for an effect in words.", _any_sorcery, _ANY_EFFECT),
    *modifier_rulings(
        MODIFIERS,
        "To rolls, defense, damage or movement; 0 ends it.",
        _AMOUNT,
        stat_option="to",
        unnamed="GM",
    ),
    GmAction("overcharge", "Set Overcharge", "The points that she holds.", _set_overcharge, (_POINTS,)),
    GmAction("luck", "Refresh Luck", "Give back the Luck that she has spent.", _refresh_luck),
)
