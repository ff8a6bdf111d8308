"""What the GM can do to a unit: rulings, statuses, health, and keeping it for a later battle."""

from tactics.authoring import Command, Game, GmAction, Param, Rulings, between, modifier_rulings, one_of, wounded_sheet
from tactics.rules.aiogara import support
from tactics.rules.aiogara.inventory import Inventory, PotionState, set_crippled
from tactics.rules.aiogara.magic import Enchantment
from tactics.rules.aiogara.sheet import Character
from tactics.rules.aiogara.statuses import CRIPPLED, MODIFIERS, SPEED, STATUSES


def _roll(game: Game, command: Command) -> None:
    die, reason = command.word("die"), command.word("reason")
    face = game.roll_die(command.unit, int(die.removeprefix("d")), "plain roll")
    game.log(f"{game.name(command.unit)} rolls {die}{reason and f' for {reason}'}: {face}.", command.unit)


RULINGS = Rulings(
    *modifier_rulings(
        MODIFIERS,
        "Change the unit's accuracy, damage, speed or movement.",
        between("amount", "Points, or percent of damage or movement; 0 lifts it", -100, 100, default=0),
        unnamed="GM's ruling",
    ),
    GmAction(
        "roll",
        "Plain roll",
        "Roll one of the book's dice in the open.",
        _roll,
        (one_of("die", "Die", ("d100", "d10", "d2")), Param("reason", "What it is for")),
    ),
)


def set_status(game: Game, unit: int, status: str, on: bool) -> None:
    if status == CRIPPLED:
        set_crippled(game, unit, on, game.world.get(unit, Inventory).wear if on else 0)
    elif on and status in support.EFFECT_OF:
        support.enchant(game, support.EFFECT_OF[status], Enchantment(), unit)
    else:
        STATUSES.set(game, unit, status, on)
        if STATUSES.changes(status, SPEED):
            game.timeline.reschedule(unit)


def survivor(game: Game, unit: int) -> Character:
    """The sheet with the unit's wounds and gear as the battle has left them."""
    sheet: Character = wounded_sheet(game, unit)
    inventory = game.world.get(unit, Inventory)
    potions = [
        potion.plain() | {"prepared": flask is PotionState.PREPARED}
        for potion, flask in zip(sheet.potions, inventory.flasks, strict=True)
        if flask is not PotionState.EMPTY
    ]
    armor = {"armor": {"wear": inventory.wear, "crippled": game.conditions.has(unit, CRIPPLED)}} if sheet.worn else {}
    return sheet.changed({"drawn": sheet.drawn_to(inventory.crystals), "potions": potions, **armor})
