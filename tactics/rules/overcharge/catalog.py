"""Every action that a sheet gives, before anything in the battle rules one out."""

from collections.abc import Mapping
from functools import lru_cache

from tactics.engine.board.grid import STEP
from tactics.engine.commands.actions import Action, Aim, Param, Stride
from tactics.engine.forms.limits import MAX_UNITS
from tactics.engine.state.caches import by_sheet
from tactics.rules.overcharge import movement, reading, recovery, secrets, sorcery, stealth
from tactics.rules.overcharge.holding import AFTER_EVERY_TURN, HOLD, WHEN_IT_MATTERS
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.recovery import REVIVE
from tactics.rules.overcharge.resources import SIGNATURE
from tactics.rules.overcharge.sheet import Archetype, Effect, OverchargeSheet, Signature, title
from tactics.rules.overcharge.statuses import BOUND, DAZZLED
from tactics.rules.overcharge.strikes import AMBUSH, BASIC, MULTI, STYLES, TEAM
from tactics.rules.overcharge.wording import HELP

SORCERY = "sorcery"
CHALLENGE = "challenge"

NORMAL = "Normal"
ONCE = "Normal, once a battle"
CHARGED = "1 Overcharge"
FREE = "Free"


_CHALLENGES = (
    Action(stealth.SNEAK, "Stealth", CHALLENGE, cost=NORMAL, help=HELP[stealth.SNEAK]),
    Action(stealth.LOOK, "Awareness", CHALLENGE, cost=NORMAL, help=HELP[stealth.LOOK]),
)


@lru_cache(maxsize=4)
def dice_param(most: int) -> Param:
    return Param("overcharge", "Overcharge dice", range(most + 1))


class ListedAction:
    """One of a sheet's actions. It hashes by identity, which makes it a quick key."""

    def __init__(self, action: Action) -> None:
        self.action, self.id = action, action.id
        self.normal = is_normal(action)


def is_normal(action: Action) -> bool:
    return action.cost in (NORMAL, ONCE, CHARGED)


@by_sheet
def catalog(sheet: OverchargeSheet, house: House) -> Mapping[str, ListedAction]:
    cells = sheet.move(house) * STEP
    move = Action(
        movement.MOVE,
        "Move",
        movement.MOVE,
        Aim.DESTINATION,
        strides=(Stride(cells, cells * sheet.flight),),
        help=HELP[movement.MOVE],
    )
    listed = (move, *_attacks(sheet), *_support(sheet, house), *_sorcery(house), *_CHALLENGES)
    hers = (each for each in listed if each.id not in (*Signature, *Effect) or each.id in sheet.abilities)
    return {each.id: ListedAction(each) for each in hers}


def _attacks(sheet: OverchargeSheet) -> list[Action]:
    signatures = (Signature.GRAND_BARRAGE, Signature.MASTER_STRIKE, Signature.DISRUPTING_ASSAULT)
    return [
        Action(
            str(each),
            STYLES[each].name,
            SIGNATURE if each in signatures else each,
            Aim.FOE,
            attack=True,
            range=sheet.range,
            targets=MAX_UNITS if each in (MULTI, Signature.GRAND_BARRAGE) else 1,
            params=(dice_param(3),),
            cost=CHARGED if each in signatures else ONCE if each == TEAM else NORMAL,
            help=HELP[each],
        )
        for each in (BASIC, *signatures, MULTI, TEAM, AMBUSH)
    ]


def _support(sheet: OverchargeSheet, house: House) -> list[Action]:
    dice, near, paid = (dice_param(3),), max(house.help_range, sheet.range), CHARGED
    second = (reading.DEFENSE, *(each for each in reading.BONUSES if each != reading.DEFENSE))
    wishes = (*dice, Param("first", "First bonus", reading.BONUSES), Param("second", "Second bonus", second))
    will, light, analysis = Signature.WILL_OF_THE_PROTECTOR, Effect.HEALING_LIGHT, Effect.ARCANE_ANALYSIS
    ask = (Param("ask", "Ask me", (WHEN_IT_MATTERS, AFTER_EVERY_TURN)),)
    actions = [
        Action(str(will), title(will), SIGNATURE, Aim.FRIEND, range=near, fallen=True, params=dice, cost=paid),
        Action(str(light), title(light), str(light), Aim.FRIEND, range=near, cost=paid),
        Action(HOLD, "Hold", HOLD, params=ask, cost=FREE),
        *([Action(secrets.SCAN, "Scan", secrets.SCAN, cost=FREE)] if sheet.archetype is Archetype.TACTICIAN else []),
        Action(str(analysis), title(analysis), reading.READ, params=wishes, cost=FREE),
        Action(reading.READ, "Read an Enemy", reading.READ, Aim.FOE, range=house.read_range, params=wishes),
        *([Action(REVIVE, "Revive", REVIVE, params=dice)] if sheet.revives else []),
        Action(recovery.RESIST, "Resist", recovery.RESIST),
    ]
    return [action._replace(cost=action.cost or NORMAL, help=HELP[action.id]) for action in actions]


def _sorcery(house: House) -> list[Action]:
    dice, condition = dice_param(3), Param("condition", "Condition", (DAZZLED, BOUND))
    effects = (
        (
            sorcery.PUSH,
            Aim.FOE,
            (dice,),
            house.push_raises,
            f"drive an enemy back {house.push_cells} cells, +1 a raise",
        ),
        (
            sorcery.HEX,
            Aim.FOE,
            (dice, condition),
            house.hex_raises,
            f"dazzle or bind an enemy for {house.hex_turns} turns",
        ),
        (sorcery.WALL, Aim.CELL, (dice,), house.wall_raises, "raise a wall three cells wide, across her line to it"),
    )
    return [
        Action(
            id_,
            f"Sorcery: {id_.split()[1]}",
            SORCERY,
            aim,
            range=house.sorcery_range,
            params=params,
            cost=NORMAL,
            help=f"Support {sorcery.tn_for(raises)} to {does}.",
        )
        for id_, aim, params, raises, does in effects
    ]
