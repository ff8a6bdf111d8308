"""The GM's hand: checks, modifiers, wounds, statuses and changed sheets."""

from dataclasses import replace

from tactics.engine.commands.actions import Action, Aim, Command, Param
from tactics.engine.errors import Refused
from tactics.engine.game import Game
from tactics.engine.systems.conditions import Condition, Moment, Until
from tactics.engine.text.wording import signed
from tactics.rules.nanoha import captures, companions, damage, mana, statuses, transformations, turns
from tactics.rules.nanoha.boxes import PART_NAMES, Boxes
from tactics.rules.nanoha.checks import Terms, check, contest
from tactics.rules.nanoha.components import Gear, Initiative, Injury
from tactics.rules.nanoha.mage import build_at, mage_at
from tactics.rules.nanoha.transformations import SWITCHES
from tactics.rules.nanoha.vocabulary import Attribute

_ATTRIBUTES = tuple(map(str, Attribute))
_ATTRIBUTE = Param("attribute", "Attribute", _ATTRIBUTES)
_AMOUNT = Param("amount", "Modifier", (*range(11), *range(-10, 0)))
_PARTS = {name: letter for letter, name in PART_NAMES.items()}

_RULINGS = (
    Action("check", "Attribute check", "ruling", params=(_ATTRIBUTE, _AMOUNT), help="d10 at or under the score."),
    Action(
        "opposed check",
        "Opposed check",
        "ruling",
        Aim.UNIT,
        params=(_ATTRIBUTE, Param("against", "Against", _ATTRIBUTES), _AMOUNT),
        help="d10 + score on each side.",
    ),
    Action(
        "modifier",
        "Named modifier",
        "ruling",
        params=(Param("name", "Name"), _AMOUNT),
        help="On all its rolls; 0 ends it.",
    ),
    Action("wound", "Wound", "ruling", params=(Param("part", "Part", tuple(_PARTS)),), help="One lethal box."),
    Action("cure", "Cure a wound", "ruling", help="Its gravest."),
    Action("mitigate", "Mitigate a wound", "ruling", help="Its oldest that still hurts."),
    Action("mana", "Set mana", "ruling", params=(Param("percent", "Percent of the pool", range(100, -1, -1)),)),
)


def rulings(game: Game, unit: int) -> tuple[Action, ...]:
    return _RULINGS


def apply_ruling(game: Game, command: Command) -> None:
    unit, amount = command.unit, command.number("amount")
    name, boxes = game.name(unit), game.world.get(unit, Boxes)
    match command.action:
        case "check":
            game.log(f"{name} makes a check.", unit)
            check(game, unit, command.word("attribute").title(), _terms(game, unit, command.word("attribute"), amount))
        case "opposed check":
            other = command.targets[0]
            own = _terms(game, unit, command.word("attribute"), amount)
            margin = contest(game, unit, name, own, game.name(other), _terms(game, other, command.word("against"), 0))
            winner = game.name(unit if margin > 0 else other)
            game.log(f"{winner} wins by {abs(margin)}." if margin else "It is inconclusive.", unit, other)
        case "modifier":
            _modify(game, unit, command.word("name").strip(), amount)
        case "wound":
            damage.report(game, unit, Injury(1), 0)
            damage.suffer(game, unit, Injury(1), parts=(_PARTS[command.word("part")],))
        case "mana":
            mana.set_to(game, unit, mana.pool(game, unit) * command.number("percent") // 100)
            game.log(f"{name} has {mana.left(game, unit)} mana.", unit)
        case treatment:
            after = boxes.healed(0, treatment == "cure", treatment == "mitigate")
            if after == boxes or boxes.dead:
                raise Refused(f"{name} has no wound to {treatment}")
            damage.set_boxes(game, unit, after)
            game.log(f"{name}'s wounds are now: {' '.join(after.wounds) or 'none'}.", unit)


def _terms(game: Game, unit: int, attribute: str, amount: int) -> Terms:
    mage = mage_at(game, unit)
    score = ((Attribute(attribute).short, getattr(mage.scores, attribute)),)
    return *(mage.reflex if attribute == Attribute.REFLEX else score), ("modifier", amount), *mage.penalties()


def _modify(game: Game, unit: int, label: str, amount: int) -> None:
    if not label:
        raise Refused("a modifier needs a name")
    game.conditions.remove(unit, statuses.MODIFIER + label)
    if amount:
        game.conditions.attach(unit, Condition(statuses.MODIFIER + label, amount))
    game.log(f"{game.name(unit)}: {label}, {signed(amount)} on all rolls.", unit)


def set_health(game: Game, unit: int, health: int) -> None:
    """Damage that is added is non-lethal, except to a machine. Healing clears that before it cures wounds."""
    boxes, machine = game.world.get(unit, Boxes), build_at(game, unit).machine
    change = health - boxes.unchecked
    if change >= 0:
        boxes = boxes.healed(change, max(0, change - boxes.nonlethal))
    else:
        # No die is rolled for it, so a machine is marked where the penalty is least.
        boxes = boxes.marked(0, ("L",) * -change) if machine else boxes.marked(-change)
    damage.set_boxes(game, unit, boxes)
    if health:
        game.combat.raise_up(unit)
    elif not game.combat.is_down(unit):
        damage.put_out(game, unit, statuses.DESTROYED if machine else statuses.KNOCKED_OUT)


def set_status(game: Game, unit: int, status: str, on: bool) -> None:
    house, conditions = build_at(game, unit).house, game.conditions
    if status in SWITCHES:
        transformations.switch(game, unit, status, on=on)
    elif not on:
        conditions.remove(unit, status)
    elif status in captures.CAPTURE_OF.values():
        hold = house.capture_power + house.cage_bonus * (status == statuses.CAGED)
        conditions.acted(unit)
        conditions.attach(unit, Condition(status, hold, 0, captures.rounds_of(game, unit, house.capture_rounds), True))
    elif status in (statuses.SURPRISED, statuses.DISTRACTED):
        conditions.attach(unit, Condition(status, until=Until(Moment.TURN_END)))
    elif status in (statuses.SLOWED, statuses.PARALYZED):
        conditions.attach(unit, Condition(status, until=Until(Moment.SLOT_END, unit)))
    else:
        conditions.attach(unit, Condition(status))
    mana.set_to(game, unit, mana.left(game, unit))


def sheet_changed(game: Game, unit: int) -> None:
    build = build_at(game, unit)
    companions.bond(game, unit)
    turns.fit_jammer(game, unit)
    damage.refit(game, unit)
    mana.set_to(game, unit, mana.left(game, unit))
    if "cartridge system" not in build.perks:
        game.world.set(unit, replace(game.world.get(unit, Gear), cartridges=0))
    if build.sheet.initiative is not None:
        game.world.set(unit, Initiative(build.sheet.initiative))
