"""Putting the squad on the field."""

from tactics.campaign.members import Member
from tactics.campaign.run.battlefields import enemy_levels, field_for
from tactics.campaign.run.content import SQUAD, entry_named
from tactics.campaign.run.ground import centre, spot_near
from tactics.campaign.run.previews import briefing
from tactics.campaign.run.state import Deployment, Encounter, RunState, Stop
from tactics.campaign.ties import tied_only_to
from tactics.engine.board.cells import Cell, cell_name, parse_cell, parse_point, parse_zone
from tactics.engine.errors import Refused
from tactics.engine.forms.unit_spec import Controller, UnitSpec
from tactics.engine.text.names import fold, pick


def deployment_for(state: RunState, stop: Stop, encounter: Encounter) -> Deployment:
    """The enemy's level is written into the scenario, so no setting or option can lower it."""
    rules, (scenario, zone) = state.rules, field_for(state, stop, encounter)
    squad = [member for member in state.members if rules.can_fight(member)]
    wards = [entry_named("ward", encounter.ward, state.content.wards).as_member()] if encounter.ward else []
    wards = [rules.levelled(ward, enemy_levels(state, stop)) for ward in wards]
    enemy = centre([parse_point(unit.at).cell for unit in scenario.units if unit.side != SQUAD and not unit.reserve])
    cells = _formation(sorted(squad, key=lambda each: -rules.vitals(each).health), wards, zone, enemy)
    names = {fold(name) for name in (*cells, SQUAD)}
    own = [
        UnitSpec(name=m.name, side=SQUAD, at=cell_name(cells[m.name]), sheet=tied_only_to(rules.book, m.sheet, names))
        for m in (*squad, *wards)
    ]
    level = Controller(state.content.tiers[state.tier].ai)
    whole = {
        "title": stop.title,
        "briefing": briefing(state, stop, scenario.turn_limit),
        "units": (*own, *scenario.units),
        "control": {unit.side: level for unit in scenario.units} | {SQUAD: Controller.PLAYER},
    }
    return Deployment(
        scenario=scenario.model_copy(update=whole), zone=", ".join(map(cell_name, zone)), units=tuple(cells)
    )


def placed(deployment: Deployment, name: str, at: str) -> Deployment:
    """A friend who stands there changes places with her."""
    name, at = pick("unit", name, deployment.units), cell_name(cell := parse_cell(at))
    if cell not in parse_zone(deployment.zone):
        raise Refused(f"{at} is outside the ground on which the squad starts")
    units = deployment.scenario.units
    left = next(unit.at for unit in units if unit.name == name)
    moves = {unit.name: left for unit in units if unit.at == at and unit.name in deployment.units} | {name: at}
    moved = tuple(unit.model_copy(update={"at": moves.get(unit.name, unit.at)}) for unit in units)
    return deployment.but(scenario=deployment.scenario.model_copy(update={"units": moved}))


def _formation(squad: list[Member], wards: list[Member], zone: list[Cell], enemy: Cell) -> dict[str, Cell]:
    """The healthier half is in front, the rest behind them, and a ward in the middle of the zone's rear."""
    front, middle = spot_near(enemy, zone, ()) or zone[0], centre(zone)
    rear = 2 * middle[0] - front[0], 2 * middle[1] - front[1]
    anchors = [front if 2 * place < len(squad) else middle for place in range(len(squad))] + [rear] * len(wards)
    cells: dict[str, Cell] = {}
    for member, anchor in zip((*squad, *wards), anchors, strict=True):
        cell = spot_near(anchor, zone, list(cells.values()))
        assert cell is not None, "a zone has room for the largest squad"
        cells[member.name] = cell
    return cells
