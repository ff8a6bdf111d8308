"""A unit's actions as rows, each with its key, range and price, or why it is unavailable."""

from textual.content import Content

from tactics.engine.commands.actions import Action
from tactics.ui.battle.hud.actions import Keys, call_mode
from tactics.ui.battle.planning.forecasts import range_words
from tactics.ui.battle.planning.planner import Planner
from tactics.ui.widgets.panel import clickable, flow, key_hint, spread

_FEW_ROWS = 4


def action_rows(planner: Planner, width: int, rows: int, keys: Keys) -> list[Content]:
    """The unit's actions with their keys, in at most `rows` lines. Very few hold only names, several to a line."""
    keyed = [(keys["move"].key, planner.usual_move)] if planner.usual_move else []
    keyed += [(str(number), action) for number, action in enumerate(planner.listed[:9], 1)]
    total = len(planner.listed) + bool(planner.usual_move)
    more = keys["actions"].hint(f"all {total} actions…")
    if rows < total and rows <= _FEW_ROWS:
        names = (_name(planner, key, action) for key, action in keyed if not action.refusal)
        return [*flow(names, width)[: rows - 1], more]
    shown = keyed if len(keyed) == total <= rows else keyed[: max(rows - 1, 0)]
    lines = [action_row(planner, key, action, width) for key, action in shown]
    if len(shown) < total:
        lines.append(more)
    return lines


def action_row(planner: Planner, key: str, action: Action, width: int) -> Content:
    if action.refusal:
        row = Content.assemble(f"{key} {action.name}  ", (action.refusal, "italic")).stylize("$muted 75%")
        row = row.truncate(width, ellipsis=True)
    else:
        cost = action.cost or (action.strides[0].cost if action.strides else "")
        terms = Content.styled(" · ".join(filter(None, [range_words(action), cost])), "$muted")
        name = _name(planner, key, action)
        row = spread(name, terms.truncate(max(width - name.cell_length - 1, 1), ellipsis=True), width)
    if action == planner.chosen:
        row = Content.styled(row.plain, "bold reverse $accent")
    return clickable(row, _choosing(planner, action))


def _name(planner: Planner, key: str, action: Action) -> Content:
    return key_hint(key, action.name, _choosing(planner, action))


def _choosing(planner: Planner, action: Action) -> str:
    return call_mode("choose", list(planner.actions).index(action.id))
