"""The danger that a command leaves its unit in, for the lower panel."""

from collections.abc import Iterable, Iterator

from textual.content import Content

from tactics.engine.commands.actions import Action
from tactics.engine.knowledge.expected_harm import LIKELY, Threat
from tactics.engine.knowledge.previews import attacks
from tactics.engine.knowledge.stand_ins import is_stand_in
from tactics.engine.text.wording import percent
from tactics.ui.battle.planning.folding import Need, Part, one_by_one
from tactics.ui.battle.planning.forecasts import brief_odds
from tactics.ui.battle.planning.intent import Intent
from tactics.ui.battle.planning.peril import Peril, peril
from tactics.ui.battle.planning.planner import Planner
from tactics.ui.widgets.panel import spread

_MOST_THREATS = 5
_MOST_NAMED = 3


def peril_parts(planner: Planner, intent: Intent | None, width: int) -> list[Part]:
    """The sum, and then whom it comes from."""
    game, unit = planner.game, planner.unit
    if not game.units.stands(unit):
        return []
    found = peril(planner, intent)
    hindrances = list(_hindrances(planner, found.harm.hindrances(found.point)))
    unknown = _names(planner, (foe for foe in game.units.foes(unit) if is_stand_in(game, foe)))
    doubt = [Content.styled(f"Reach unknown: {unknown}", "$warning")] if unknown else []
    parts = [*_sum(planner, found, is_clear=not hindrances and not doubt), Part(Need.WARNING, doubt)]
    parts += one_by_one(Need.WARNING, _marked(planner, found))
    parts += one_by_one(Need.THREAT, (_row(planner, each, width) for each in found.threats[:_MOST_THREATS]))
    if (more := len(found.threats) - _MOST_THREATS) > 0:
        parts.append(Part(Need.THREAT, [Content.styled(f"and {more} more", "$muted")]))
    if found.threats:
        parts.append(Part(Need.DETAIL, [Content.styled(f"if all strike before {game.name(unit)} acts", "$muted")]))
    parts += one_by_one(Need.THREAT if found.threats else Need.WARNING, hindrances)
    parts += one_by_one(Need.DETAIL, _left_out(planner, found, intent.command.targets if intent else ()))
    return parts + one_by_one(Need.OUTCOME, _friends(planner))


def _sum(planner: Planner, found: Peril, *, is_clear: bool) -> Iterator[Part]:
    game, name = planner.game, planner.game.name(planner.unit)
    if not found.threats:
        what = "threat" if is_clear else "damage"
        words = f"No {'known ' * game.fog.on}{what} until {name} acts"
        yield Part(Need.FIRST, [Content.styled(words, "$good" if is_clear else "$muted")])
        return
    health, risk = game.health(planner.unit).now, (f"Risk to {name}: ", "$muted")
    is_slight = found.damage < 1
    damage = "<1" if is_slight else f"{found.damage:.0f}"
    if not found.fall:
        style = "bold $warning" if 3 * found.damage >= health else "bold"
        about = damage if is_slight else f"~{damage}"
        yield Part(Need.FIRST, [Content.assemble(risk, (about, style), (f" of {health} health", "$muted"))])
        return
    style = "bold $bad" if found.fall >= LIKELY else "bold $warning"
    yield Part(Need.FIRST, [Content.assemble(risk, (f"{percent(found.fall)} to fall", style))])
    yield Part(Need.THREAT, [Content.styled(f"expect {damage} damage (has {health})", "$muted")])


def _row(planner: Planner, threat: Threat, width: int) -> Content:
    """A chance to fall for each blow would mislead about their sum. The attack is named if there is room."""
    times, odds = (
        Content.styled(f"{threat.strikes}× " * (threat.strikes > 1), "bold"),
        brief_odds(threat.odds, ko=False),
    )
    who = Content.assemble(("← ", "$muted"), planner.view.label(threat.foe))
    named, spare = Content.assemble(who, (f" {threat.action.name}", "$muted")), width - len(times + odds) - 1
    if who.cell_length > spare:
        odds = odds[len("dmg ") :]
    return spread(named if named.cell_length <= spare else who, times + odds, width)


def _marked(planner: Planner, found: Peril) -> Iterator[Content]:
    name = planner.game.name(planner.unit)
    for _, threat, in_time in found.harm.marked(found.point):
        when = f" lands {'before' if in_time else 'after'} {name} acts: "
        yield Content.assemble((threat.action.name + when, "$bad" if in_time else "$warning"), brief_odds(threat.odds))


def _hindrances(planner: Planner, found: Iterable[tuple[int, Action]]) -> Iterator[Content]:
    """Actions of one family, such as "Hex: bind" and "Hex: push", share a line."""
    users: dict[str, list[int]] = {}
    for foe, action in found:
        users.setdefault(action.name.partition(":")[0], []).append(foe)
    return (Content.styled(f"{name} can reach: {_names(planner, foes)}", "$warning") for name, foes in users.items())


def _left_out(planner: Planner, found: Peril, targets: Iterable[int]) -> Iterator[Content]:
    """Why what a player would expect in the sum is not in it."""
    game = planner.game
    begun = {threat.action.name for _, threat, _ in found.harm.marked(found.point)}
    for name in sorted({action.name for _, action in found.harm.too_slow(found.point)} - begun):
        yield Content.styled(f"{name} is slow: {game.name(planner.unit)} can act before it lands", "$muted")
    for foe in filter(planner.threats.reach().is_disarmed, targets):
        for attack in attacks(game, foe)[:1]:
            yield Content.styled(f"{game.name(foe)} cannot attack next: {attack.refusal}", "$muted")


def _friends(planner: Planner) -> Iterator[Content]:
    for friend, chance in planner.threats.imperilled.items():
        yield Content.styled(f"{planner.game.name(friend)}, unaided: {percent(chance)} to fall", "$bad")


def _names(planner: Planner, units: Iterable[int]) -> str:
    names = [planner.game.name(unit) for unit in dict.fromkeys(units)]
    return ", ".join(names[:_MOST_NAMED]) + f" +{len(names) - _MOST_NAMED}" * (len(names) > _MOST_NAMED)
