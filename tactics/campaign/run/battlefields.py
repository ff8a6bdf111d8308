"""The scenario of a stop, with the enemy in place and the squad not yet."""

from contextlib import suppress
from typing import Any, NamedTuple

from tactics.campaign.members import Member
from tactics.campaign.run.bonuses import CACHE
from tactics.campaign.run.content import ENEMY, GROUNDS, INDOORS, SQUAD, Boss, entry_named
from tactics.campaign.run.ground import centre, connected_ground, spot_near, standing_room
from tactics.campaign.run.state import BonusKind, Encounter, Foe, RunState, Stop
from tactics.engine.board.cells import Cell, cell_name, parse_point, parse_zone
from tactics.engine.board.grid import Grid
from tactics.engine.board.terrain import OPEN, WALL
from tactics.engine.errors import InputError
from tactics.engine.forms.scenario import Goal, Scenario
from tactics.engine.forms.unit_spec import UnitSpec
from tactics.skirmish import zones
from tactics.skirmish.battlefield import battlefield
from tactics.skirmish.interior import interior
from tactics.skirmish.spec import USUAL_SIZE

Table = dict[str, Any]

_ZONE_COLUMNS, _ZONE_HALF_HEIGHT = 5, 4
_ENEMY_INSET = 5
_CEILING_INDOORS = 2


class Field(NamedTuple):
    scenario: Scenario
    zone: list[Cell]
    """Where the squad may start."""


def field_for(state: RunState, stop: Stop, encounter: Encounter) -> Field:
    boss = state.boss_of(stop)
    if boss and boss.scenario:
        return _set_piece(state, stop, encounter, boss, boss.scenario)
    return _Generator(state, stop, encounter).field()


def enemy_levels(state: RunState, stop: Stop, *, leads: bool = False) -> int:
    numbers = state.numbers
    for_recruits = numbers.levels_for_recruit * max(0, state.extra_members)
    return state.act_of(stop).enemy_levels + numbers.enemy_levels + numbers.leader_levels * leads + for_recruits


def foe_as_member(state: RunState, stop: Stop, foe: Foe) -> Member:
    member = state.content.enemy(foe.enemy).as_member().but(name=foe.name)
    if foe.trait:
        member = state.rules.changed(member, entry_named("trait", foe.trait, state.content.traits))
    return _hardened(state, stop, member, leads=foe.leads)


def _hardened(state: RunState, stop: Stop, member: Member, *, leads: bool = False) -> Member:
    """By its act and the run's tier."""
    member = state.rules.levelled(member, enemy_levels(state, stop, leads=leads))
    for change in (*state.act_of(stop).boost, *state.content.tiers[state.tier].boost):
        with suppress(InputError):
            member = state.rules.changed(member, change)
    return member


def _unit(state: RunState, stop: Stop, foe: Foe, cell: Cell, **orders: str) -> UnitSpec:
    sheet = foe_as_member(state, stop, foe).sheet | orders
    return UnitSpec(name=foe.name, side=ENEMY, at=cell_name(cell), sheet=sheet, asleep=False, reserve=bool(foe.arrives))


def _set_piece(state: RunState, stop: Stop, encounter: Encounter, boss: Boss, scenario: Scenario) -> Field:
    def hardened(unit: UnitSpec) -> UnitSpec:
        member = Member(name=unit.name, sheet=unit.sheet, first_sheet=unit.sheet)
        return unit if unit.side == SQUAD else unit.model_copy(update={"sheet": _hardened(state, stop, member).sheet})

    grid, units = Grid(scenario.rows), list(map(hardened, scenario.units))
    taken = [parse_point(unit.at).cell for unit in units if not unit.reserve]
    zone = [cell for cell in standing_room(grid, parse_zone(boss.deploy or "")) if cell not in taken]
    room = [cell for cell in standing_room(grid, parse_zone(boss.escort_at or boss.deploy or "")) if cell not in zone]
    side = next(unit.side for unit in units if unit.side != SQUAD)
    for foe in encounter.foes:
        if cell := room and spot_near(centre(room), room, taken):
            taken.append(cell)
            units.append(_unit(state, stop, foe, cell).model_copy(update={"side": side}))
    return Field(scenario.model_copy(update={"units": tuple(units)}), zone)


class _Generator:
    """The squad starts in the west."""

    def __init__(self, state: RunState, stop: Stop, encounter: Encounter) -> None:
        self._state, self._stop, self._encounter = state, stop, encounter
        self._chance, ground = state.chance(f"ground {stop.id}"), encounter.place.ground
        if ground == INDOORS:
            self._map = interior(USUAL_SIZE, self._chance)
        else:
            self._map = battlefield(USUAL_SIZE, self._chance, [GROUNDS[ground]])
        # The way out is walled up at first, or a fast unit would be through it before any fight.
        self._exit = zones.east_exit(self._map) if encounter.objective is Goal.REACH else ""
        self._grid = Grid(self._map.rows).changed(dict.fromkeys(parse_zone(self._exit) if self._exit else (), WALL))
        self._room = connected_ground(self._grid, self._map.west[0])
        self._zone = [
            (x, y) for x, y in self._room if x < _ZONE_COLUMNS and abs(y - self._grid.height // 2) <= _ZONE_HALF_HEIGHT
        ]
        self._taken: list[Cell] = []

    def field(self) -> Field:
        state, encounter, numbers = self._state, self._encounter, self._state.numbers
        indoors = encounter.place.ground == INDOORS
        units = [self._placed(foe, place) for place, foe in enumerate(encounter.foes)]
        features = [*self._head_start(), *self._waves(), *self._gate(), *self._cache()]
        tables = {
            "rules": state.content.rules,
            "house_rules": state.content.house_rules,
            "rows": self._grid.rows,
            "ceiling": min(numbers.ceiling, _CEILING_INDOORS) if indoors else numbers.ceiling,
            "fog": encounter.fog,
            "sight": numbers.sight if encounter.fog else None,
            "turn_limit": numbers.turn_limit,
            "objectives": self._objectives(),
            "triggers": [trigger for trigger, _ in features],
            "pins": [pin for _, pin in features if pin],
            "units": units,
        }
        return Field(Scenario.read(tables), self._zone)

    def _spot(self, anchor: Cell) -> Cell:
        cell = spot_near(anchor, [each for each in self._room if each not in self._zone], self._taken)
        assert cell is not None, "a generated map is mostly open ground"
        self._taken.append(cell)
        return cell

    def _placed(self, foe: Foe, place: int) -> UnitSpec:
        width, height, goal = self._grid.width, self._grid.height, self._encounter.objective
        edge, orders = (height - 1) * (place % 2), {}
        if foe.arrives:
            anchor = width // (2 if goal is Goal.DEFEAT else 3), edge
        elif goal is Goal.PROTECT:
            anchor = 2 * width // 3, edge
        elif goal is Goal.REACH and not place:
            anchor, orders = (width - 3, height // 2), {"temperament": "guard"}
        else:
            anchor = width - (2 if foe.leads else _ENEMY_INSET), height // 2
        return _unit(self._state, self._stop, foe, self._spot(anchor), **orders)

    def _objectives(self) -> list[Table]:
        encounter, numbers = self._encounter, self._state.numbers
        protect = {"type": Goal.PROTECT, "side": SQUAD, "unit": encounter.ward}
        match encounter.objective:
            case Goal.DEFEAT:
                return [{"type": Goal.DEFEAT, "side": SQUAD, "unit": encounter.foes[0].name}]
            case Goal.HOLD:
                hold = {"type": Goal.HOLD, "zone": zones.middle(self._map), "turns": numbers.hold_turns}
                return [hold | {"side": SQUAD}, hold | {"side": ENEMY}]
            case Goal.SURVIVE:
                return [{"type": Goal.SURVIVE, "side": SQUAD, "turns": numbers.survive_turns}]
            case Goal.REACH:
                return [{"type": Goal.REACH, "side": SQUAD, "unit": encounter.ward, "zone": self._exit}, protect]
            case Goal.PROTECT:
                return [protect]
        return []

    def _head_start(self) -> list[tuple[Table, Table | None]]:
        """These four give triggers, each with the pin that shows it, if any does.

        Some enemies can strike any cell of the zone at once, so initiative alone could lose a ward.
        """
        return [({"when": {"turn": 1}, "then": {"do": "reorder", "units": SQUAD}}, None)] * bool(self._encounter.ward)

    def _waves(self) -> list[tuple[Table, Table | None]]:
        late = (foe for foe in self._encounter.foes if foe.arrives)
        return [({"when": {"turn": foe.arrives}, "then": {"do": "spawn", "unit": foe.name}}, None) for foe in late]

    def _gate(self) -> list[tuple[Table, Table | None]]:
        if not self._exit:
            return []
        turn = self._state.numbers.gate_turn
        opening = [{"do": "terrain", "at": self._exit, "to": OPEN}, {"do": "narrate", "text": "The way out is open."}]
        pin = {"at": cell_name(parse_zone(self._exit)[0]), "label": f"Opens on turn {turn}"}
        return [({"when": {"turn": turn}, "then": opening}, pin)]

    def _cache(self) -> list[tuple[Table, Table | None]]:
        """On a flank, so that whoever fetches it is out of the fight for a while."""
        if not (bonus := self._encounter.bonus) or bonus.kind is not BonusKind.CACHE:
            return []
        at = cell_name(self._spot((self._grid.width // 2, self._chance.choice((1, self._grid.height - 2)))))
        found = {"do": "narrate", "text": "The cache is yours, if you win."}
        return [({"name": CACHE, "when": {"unit": SQUAD, "enters": at}, "then": found}, {"at": at, "label": CACHE})]
