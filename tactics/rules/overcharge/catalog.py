"""Every action of the book's that a sheet gives, before anything in the battle rules one out."""

from collections.abc import Mapping
from functools import lru_cache

from tactics.authoring import MAX_UNITS, STEP, Action, Aim, Param, Stride, by_sheet
from tactics.rules.overcharge import reading, recovery, secrets, sorcery, stealth
from tactics.rules.overcharge.holding import AFTER_EVERY_TURN, HOLD, WHEN_IT_MATTERS
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.movement import MOVE
from tactics.rules.overcharge.recovery import REVIVE
from tactics.rules.overcharge.resources import MOST_CHOSEN, SIGNATURE
from tactics.rules.overcharge.sheet import Archetype, Effect, OverchargeSheet, Signature, title
from tactics.rules.overcharge.statuses import BOUND, DAZZLED
from tactics.rules.overcharge.strikes import AMBUSH, BASIC, MULTI, STYLES, TEAM
from tactics.rules.overcharge.wording import HELP

NORMAL = "Normal"
ONCE = "Normal, once a battle"
CHARGED = "1 Overcharge"
FREE = "Free"


@lru_cache(maxsize=4)
def dice_param(most: int) -> Param:
    return Param("overcharge", "Overcharge dice", range(most + 1))


_DICE = dice_param(MOST_CHOSEN)


class ListedAction:
    """One of a sheet's actions. It hashes by identity, which makes it a quick key."""

    def __init__(self, action: Action) -> None:
        self.action, self.id = action, action.id
        self.normal = is_normal(action)


def is_normal(action: Action) -> bool:
    return action.cost.startswith(NORMAL) or action.cost == CHARGED


@lru_cache(maxsize=64)
def move_of(cells: int, flight: bool) -> ListedAction:
    strides = (Stride(cells * STEP, cells * STEP * flight),)
    return ListedAction(Action(MOVE, "Move", MOVE, Aim.DESTINATION, strides=strides, help=HELP[MOVE]))


@by_sheet
def catalog(sheet: OverchargeSheet, house: House) -> Mapping[str, ListedAction]:
    """All but her move. An action that names no cost or help below is a Normal, with its line of `HELP`."""
    listed = []
    challenges = Action(stealth.SNEAK, "Stealth", "challenge"), Action(stealth.LOOK, "Awareness", "challenge")
    for each in (*_attacks(sheet), *_support(sheet, house), *_sorcery(house), *challenges):
        if each.id not in (*Signature, *Effect) or each.id in sheet.talents:
            listed.append(each._replace(cost=each.cost or NORMAL, help=each.help or HELP[each.id]))
    return {each.id: ListedAction(each) for each in listed}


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
            params=(_DICE,),
            cost=CHARGED if each in signatures else ONCE if each == TEAM else NORMAL,
            fleeting=each in (TEAM, AMBUSH),
            scarce=each in (*signatures, TEAM, AMBUSH),
        )
        for each in (BASIC, *signatures, MULTI, TEAM, AMBUSH)
    ]


def _support(sheet: OverchargeSheet, house: House) -> list[Action]:
    dice, near = (_DICE,), sheet.help_range(house)
    second = (reading.DEFENSE, *(each for each in reading.BONUSES if each != reading.DEFENSE))
    wishes = (*dice, Param("first", "First bonus", reading.BONUSES), Param("second", "Second bonus", second))
    will, analysis = Signature.WILL_OF_THE_PROTECTOR, Effect.ARCANE_ANALYSIS
    ask = (Param("ask", "Ask me", (WHEN_IT_MATTERS, AFTER_EVERY_TURN)),)
    return [
        Action(str(will), title(will), SIGNATURE, Aim.FRIEND, range=near, fallen=True, params=dice, cost=CHARGED),
        Action(HOLD, "Hold", HOLD, params=ask, cost=FREE),
        *([Action(secrets.SCAN, "Scan", secrets.SCAN, cost=FREE)] if sheet.archetype is Archetype.TACTICIAN else []),
        Action(str(analysis), title(analysis), reading.READ, params=wishes, cost=FREE),
        Action(reading.READ, "Read an Enemy", reading.READ, Aim.FOE, range=house.read_range, params=wishes),
        *([Action(REVIVE, "Revive", REVIVE, params=dice)] if sheet.revives else []),
        Action(recovery.RESIST, "Resist", recovery.RESIST),
    ]


def _sorcery(house: House) -> list[Action]:
    def effect(id_: str, aim: Aim, raises: int, does: str, *params: Param) -> Action:
        name, help_ = f"Sorcery: {id_.split()[1]}", f"Support {sorcery.tn_for(raises)} to {does}."
        return Action(id_, name, "sorcery", aim, range=house.sorcery_range, params=(_DICE, *params), help=help_)

    which = Param("condition", "Condition", (DAZZLED, BOUND))
    return [
        effect(sorcery.PUSH, Aim.FOE, house.push_raises, f"drive an enemy back {house.push_cells} cells, +1 a raise"),
        effect(sorcery.HEX, Aim.FOE, house.hex_raises, f"dazzle or bind an enemy for {house.hex_turns} turns", which),
        effect(sorcery.WALL, Aim.CELL, house.wall_raises, "raise a wall three cells wide, across her line to it"),
    ]
