"""Every action that a sheet gives, before anything in the battle rules one out."""

from collections.abc import Mapping
from functools import lru_cache

from tactics.engine.board.grid import STEP
from tactics.engine.commands.actions import Action, Aim, Param, Stride
from tactics.engine.forms.limits import MAX_UNITS
from tactics.engine.state.caches import by_sheet
from tactics.rules.overcharge import reading, sorcery
from tactics.rules.overcharge.holding import AFTER_EVERY_TURN, HOLD, WHEN_IT_MATTERS
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.recovery import REVIVE
from tactics.rules.overcharge.resources import SIGNATURE
from tactics.rules.overcharge.sheet import Archetype, Effect, OverchargeSheet, Signature, title
from tactics.rules.overcharge.statuses import BOUND, DAZZLED
from tactics.rules.overcharge.strikes import AMBUSH, BASIC, MULTI, STYLES, TEAM

MOVE = "move"
SCAN = "scan"
READ = "read an enemy"
RESIST = "resist"
SNEAK = "stealth"
LOOK = "awareness"
PUSH = "sorcery push"
WALL = "sorcery wall"
HEX = "sorcery condition"
SORCERY = "sorcery"
CHALLENGE = "challenge"

NORMAL = "Normal"
ONCE = "Normal, once a battle"
CHARGED = "1 Overcharge"
FREE = "Free"

HELP: dict[str, str] = {
    MOVE: "Once a round, before or after her action.",
    BASIC: "2d6 + Attack against Passive Defense, for 1d6 + Attack ÷ 2.",
    MULTI: "−2 to hit and −1 damage for each target past the first; −2 defense until her next turn.",
    TEAM: "She and an ally who is holding both attack, at +2 to hit and damage. Once a battle.",
    AMBUSH: "After winning at Stealth: +1 to hit (+2 and +1 damage with a raise), and no Guard or Clash by the target.",
    Signature.GRAND_BARRAGE: "Any number of targets at no penalty, or one at +4 damage. It cannot be clashed.",
    Signature.MASTER_STRIKE: "+3 to hit and a second damage die.",
    Signature.DISRUPTING_ASSAULT: "One more die to hit, and −2 to the target's next action.",
    Signature.WILL_OF_THE_PROTECTOR: "Make the Revive rolls for a fallen ally.",
    Effect.HEALING_LIGHT: "An ally regains 1d6 + 2 Resolve. Twice a battle.",
    Effect.ARCANE_ANALYSIS: "Read every enemy with one roll, once a battle. Each Read gives one more bonus.",
    Effect.RESILIENCE: "−1 to all damage taken. Once a battle, Physical 12 to take 2 less or ignore a condition.",
    Effect.REGENERATION: "+1 Resolve a turn. Once a battle, an enemy rolls one more damage die and drops the highest.",
    Effect.FOLLOW_UP: "After a miss, attack again at +2. Once a battle.",
    Effect.HEROS_WILL: "+2 Resolve. Once a battle, lose Resolve to add as much to a roll.",
    HOLD: "Keep the turn for later in the round: to act, to Interrupt, or for an ally's Team Attack.",
    SCAN: "Learn the Resolve of every enemy in sight, for the rest of the battle.",
    READ: "Support 13 for a lasting bonus against it, or two with a raise.",
    REVIVE: "At 0 Resolve: Physical 13 to rise, then Support 14 for how much Resolve comes back.",
    RESIST: "A Physical roll to throw off a condition.",
    SNEAK: "From cover or out of sight: Finesse against the sharpest enemy, to earn an Ambush.",
    LOOK: "Finesse 12 to spot every hidden or stealthy enemy in her line of sight.",
}

_CHALLENGES = (
    Action(SNEAK, "Stealth", CHALLENGE, cost=NORMAL, help=HELP[SNEAK]),
    Action(LOOK, "Awareness", CHALLENGE, cost=NORMAL, help=HELP[LOOK]),
)


@lru_cache(maxsize=4)
def dice_param(most: int) -> Param:
    return Param("overcharge", "Overcharge dice", range(most + 1))


class Entry:
    """One of a sheet's actions. It hashes by identity, which makes it a quick key."""

    def __init__(self, action: Action) -> None:
        self.action, self.id = action, action.id
        self.normal = is_normal(action)


def is_normal(action: Action) -> bool:
    return action.cost in (NORMAL, ONCE, CHARGED)


@by_sheet
def catalog(sheet: OverchargeSheet, house: House) -> Mapping[str, Entry]:
    cells = sheet.move(house) * STEP
    move = Action(MOVE, "Move", MOVE, Aim.DESTINATION, strides=(Stride(cells, cells * sheet.flight),), help=HELP[MOVE])
    listed = (move, *_attacks(sheet), *_support(sheet, house), *_sorcery(house), *_CHALLENGES)
    hers = (each for each in listed if each.id not in (*Signature, *Effect) or each.id in sheet.abilities)
    return {each.id: Entry(each) for each in hers}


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
        *([Action(SCAN, "Scan", SCAN, cost=FREE)] if sheet.archetype is Archetype.TACTICIAN else []),
        Action(str(analysis), title(analysis), READ, params=wishes, cost=FREE),
        Action(READ, "Read an Enemy", READ, Aim.FOE, range=house.read_range, params=wishes),
        *([Action(REVIVE, "Revive", REVIVE, params=dice)] if sheet.revives else []),
        Action(RESIST, "Resist", RESIST),
    ]
    return [action._replace(cost=action.cost or NORMAL, help=HELP[action.id]) for action in actions]


def _sorcery(house: House) -> list[Action]:
    dice, condition = dice_param(3), Param("condition", "Condition", (DAZZLED, BOUND))
    effects = (
        (PUSH, Aim.FOE, (dice,), house.push_raises, f"drive an enemy back {house.push_cells} cells, +1 a raise"),
        (HEX, Aim.FOE, (dice, condition), house.hex_raises, f"dazzle or bind an enemy for {house.hex_turns} turns"),
        (WALL, Aim.CELL, (dice,), house.wall_raises, "raise a wall three cells wide, across her line to it"),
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
