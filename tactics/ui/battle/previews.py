"""What a planned command would do, as lines for the panels and highlights for the board."""

from collections.abc import Iterator

from textual.content import Content

from tactics.engine.actions import Action, Aim
from tactics.engine.board.cells import point_name
from tactics.engine.board.grid import STEP
from tactics.engine.previews import attacks
from tactics.engine.systems.movement import Plan
from tactics.ui.battle.animation import line_between
from tactics.ui.battle.cards import unit_card
from tactics.ui.battle.forecasts import aimed_at, brief_odds, full_odds, odds_of, range_words
from tactics.ui.battle.layout import Room
from tactics.ui.battle.planner import Intent, Planner
from tactics.ui.board.picture import Layer, Overlay, Sprite
from tactics.ui.widgets.panel import clickable, flow, hang, key_hint, spread

_MOST_FORECASTS = 8
_MOST_THREATS = 4


def action_rows(planner: Planner, width: int, rows: int) -> list[Content]:
    """The unit's actions with their keys, in at most `rows` lines."""
    keyed = [("m", planner.usual_move)] if planner.usual_move else []
    keyed += [(str(number), action) for number, action in enumerate(planner.listed[:9], 1)]
    total = len(planner.listed) + bool(planner.usual_move)
    shown = keyed if len(keyed) == total <= rows else keyed[: max(rows - 1, 0)]
    lines = [action_row(planner, key, action, width) for key, action in shown]
    if len(shown) < total:
        lines.append(key_hint("0", f"all {total} actions…", "list_actions"))
    return lines


def action_row(planner: Planner, key: str, action: Action, width: int) -> Content:
    if action.refusal:
        row = Content.assemble(f"{key} {action.name}  ", (action.refusal, "italic")).stylize("$muted 75%")
        row = row.truncate(width, ellipsis=True)
    else:
        cost = action.cost or (action.strides[0].cost if action.strides else "")
        terms = Content.styled(" · ".join(filter(None, [range_words(action), cost])), "$muted")
        name = Content.assemble((key, "bold $accent"), " ", action.name)
        row = spread(name, terms.truncate(max(width - name.cell_length - 1, 1), ellipsis=True), width)
    if action == planner.chosen:
        row = Content.styled(row.plain, "bold reverse $accent")
    return clickable(row, f"choose({list(planner.actions).index(action.id)})")


def intent_title(planner: Planner, intent: Intent) -> Content:
    intent = intent.wished or intent
    command, view = intent.command, planner.view
    if command.targets:
        return Content.assemble(intent.action.name, " → ", Content(", ").join(map(view.name, command.targets)))
    return Content(intent.action.name + (f" → {point_name(command.at)}" if command.at else ""))


def intent_summary(planner: Planner, intent: Intent, *, brief: bool = False) -> Content:
    """What confirming does, in one line."""
    if intent.wished and intent.command.at:
        return Content(f"Close in: {intent.action.name} → {point_name(intent.command.at)}")
    first = f"Move to {point_name(intent.command.via)}, then " if intent.command.via and not brief else ""
    return Content.assemble(first, intent_title(planner, intent))


def intent_lines(planner: Planner, intent: Intent, room: Room, height: int) -> list[Content]:
    """The most needed come first, since a small panel cuts off the rest."""
    wished = intent.wished or intent
    lines = [Content.styled(planner.why, "$magic")] if planner.suggested and planner.why else []
    lines += param_lines(planner, wished.action, room.side)
    if wished.refusal:
        lines.append(Content.styled(wished.refusal[0].upper() + wished.refusal[1:] + ".", "$warning"))
    moved = list(_move_lines(planner, intent.plan, room.side)) if intent.plan else []
    if wished.action.strides:
        return lines + moved
    odds, arithmetic, states = _effect_lines(planner, wished, room)
    reply = [] if moved or len(wished.command.targets) != 1 else _reply(planner, wished.command.targets[0], room.side)
    told = [Content.styled(wished.action.help, "italic $muted")] if wished.action.help else []
    sections = [each for each in (lines + moved[:1] + odds, arithmetic + told, moved[1:], states + reply) if each]
    needed = sum(len(hang(line, room.side, 0)) for section in sections for line in section) + len(sections) - 1
    gap = [Content()] if needed <= height else []
    return [line for section in sections for line in (*section, *gap)]


def param_lines(planner: Planner, action: Action, width: int) -> Iterator[Content]:
    chosen = action == planner.chosen
    for place, param in enumerate(action.params if chosen else ()):
        value = Content.styled(str(planner.value(action, param)) or "…", "bold $accent")
        less, more = (clickable(Content(text), f"adjust({by}, {place})") for text, by in ((" ◂ ", -1), (" ▸ ", 1)))
        keys = Content.styled("− +" if place == planner.param else "o", "bold $accent")
        yield spread(Content.assemble(param.label, less, clickable(value, f"adjust(1, {place})"), more), keys, width)
    if chosen and action.targets > 1:
        yield key_hint("x", f"keep this target ({len(planner.marked)} of up to {action.targets})", "mark")


def intent_overlays(planner: Planner, intent: Intent) -> Iterator[Overlay]:
    game, command = planner.game, intent.command
    if area := game.combat.area(intent.action, command):
        yield Overlay(Layer.AREA, frozenset(area))
    if command.targets:
        yield Overlay(Layer.TARGET, frozenset(game.at(target).cell for target in command.targets))
    if intent.plan:
        yield Overlay(Layer.PATH, frozenset(point.cell for point in intent.plan.route.points))


def line_of_fire(planner: Planner, intent: Intent) -> Iterator[Sprite]:
    game, command = planner.game, intent.command
    if intent.action.strides or intent.refusal:
        return
    origin = command.via or game.at(command.unit)
    for goal in [command.at] if command.at else map(game.at, command.targets):
        yield from (Sprite(cell, "∘") for cell in line_between(origin.cell, goal.cell))


def _effect_lines(planner: Planner, intent: Intent, room: Room) -> tuple[list[Content], list[Content], list[Content]]:
    """The odds against each unit affected and, for a lone one, their arithmetic and its state."""
    game, view, action, command = planner.game, planner.view, intent.action, intent.command
    affected = game.combat.affected(action, command)
    forecasts = {unit: odds_of(game, command, unit) if action.attack else None for unit in affected[:_MOST_FORECASTS]}
    if len(affected) == 1:
        ((unit, odds),) = forecasts.items()
        card = unit_card(view, unit, room.side, float(odds.damage.mean) if odds else 0)
        lines = [] if command.targets else [_caught(planner, unit)]
        if odds is None:
            return lines + card, [], []
        lines += [*card[:1], *full_odds(odds, room.side, 1 if room.cramped else 2)]
        sums = [part for line in odds.lines for part in hang(Content(line), room.side)]
        return lines, sums, [Content.assemble(("── ", "$faint"), view.name(unit)), *card[1:]] if card[1:] else []
    lines = [
        spread(_caught(planner, unit), brief_odds(odds) if odds else Content(), room.side)
        for unit, odds in forecasts.items()
    ]
    if len(affected) > len(forecasts):
        lines.append(Content.styled(f"and {len(affected) - len(forecasts)} more", "$muted"))
    if not affected and action.radius is not None and action.aim is Aim.CELL:
        lines.append(Content.styled("No one is in the area now.", "$muted"))
    return lines, [], []


def _caught(planner: Planner, unit: int) -> Content:
    friend = planner.game.side(unit) == planner.game.side(planner.unit)
    return Content.assemble(planner.view.label(unit), (" ally" * friend, "bold $warning"))


def _reply(planner: Planner, foe: int, width: int) -> list[Content]:
    """The enemy's most harmful attack on the unit that is planning."""
    if planner.game.side(foe) == planner.game.side(planner.unit) or (worst := _worst(planner, foe)) is None:
        return []
    return [spread(Content.assemble(("Beware ", "$muted"), worst[0].name), worst[1], width)]


def _worst(planner: Planner, foe: int) -> tuple[Action, Content] | None:
    game, unit = planner.game, planner.unit
    ready = [action for action in attacks(game, foe) if not action.refusal]
    known = [(action, odds) for action in ready if (odds := odds_of(game, aimed_at(game, foe, action, unit), unit))]
    if not known:
        return None
    action, odds = max(known, key=lambda pair: pair[1].damage.mean)
    return action, brief_odds(odds)


def _move_lines(planner: Planner, plan: Plan, width: int) -> Iterator[Content]:
    game, view, end = planner.game, planner.view, plan.route.points[-1]
    cells = f"{plan.route.cost / STEP:.1f}".removesuffix(".0")
    terms = [f"{'Fly' if plan.route.flown else 'Walk'} {cells} to {point_name(end)}", plan.stride.cost]
    yield from flow((Content.styled(term, "bold") for term in terms if term), width, " · ")
    yield from (
        Content.styled(f"! {warning}", "$warning") for warning in game.book.move_warnings(game, planner.unit, plan)
    )
    for mark in view.marks:
        lowest, highest = mark.altitudes or (end.z, end.z)
        if view.harms(mark) and end.cell in mark.cells and lowest <= end.z <= highest:
            yield Content.styled(f"! Ends inside: {mark.label}", "$bad")
    foes = planner.threats.to(end)
    yield Content.styled("Threatened there by", "$muted") if foes else Content.styled("No enemy threatens it.", "$good")
    lines = []
    with game.supposing():
        game.world.set(planner.unit, end)
        for foe in foes[:_MOST_THREATS]:
            worst = _worst(planner, foe)
            lines.append(spread(view.label(foe), worst[1] if worst else Content(), width))
    yield from lines
    if len(foes) > _MOST_THREATS:
        yield Content.styled(f"and {len(foes) - _MOST_THREATS} more", "$muted")
