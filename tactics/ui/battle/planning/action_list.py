"""A unit's actions as rows, each with its key, range and price, or why it is unavailable."""

import re
from collections import Counter
from collections.abc import Sequence

from rich.cells import cell_len
from textual.content import Content

from tactics.engine.commands.actions import END_TURN, PASS, Action
from tactics.engine.history.action_numbers import DIGITS, Numbered, by_handle
from tactics.ui.battle.hud.actions import Keys, call_mode
from tactics.ui.battle.hud.layout import Box, Room
from tactics.ui.battle.planning.forecasts import range_words
from tactics.ui.battle.planning.planner import Planner
from tactics.ui.widgets.panel import clickable, flow, hang, key_hint, spread

LIST_KEY = "0"
"""It opens the list, where a letter picks an action that is past the digits."""

# The list's own keys, `e`, `j`, `k` and `m`, are left out.
_KEYS = (*map(str, range(1, DIGITS + 1)), *(LIST_KEY + letter for letter in "abcdfghilnopqrstuvwxyz"))
_FEWEST_FOLDED = 3
_CHOSEN, _REFUSED = "bold reverse $accent", "italic $muted 75%"
_PREVIEW_LINES, _AIMING_LINES, _ROOMY_PREVIEW_LINES = 13, 18, 26
_BORDERS_AND_RULE = 3


class ActionList:
    def __init__(self, planner: Planner, numbered: Sequence[Numbered]) -> None:
        self._planner, self.numbered = planner, numbered
        self.offered = by_handle(planner.actions.values())
        """By their handles."""
        numbers = {each.handle: key for each, key in zip(numbered, _KEYS, strict=False)}
        ranks = {each.handle: rank for rank, each in enumerate(numbered)}
        handles = sorted(self.offered, key=lambda handle: ranks.get(handle, len(ranks)))
        self._own = [("m", planner.usual_move)] if planner.usual_move else []
        self._own += [(numbers.get(handle, ""), self.offered[handle]) for handle in handles]
        self.keyed = [*self._own, ("", PASS), ("e", END_TURN)]
        """Each action in the order of the list, with the keys that pick it."""
        self._usual_cost = next((each.cost for each in planner.actions.values() if each.attack), "") or None

    def what_it_does(self, action: Action) -> str:
        return action.help or self._planner.game.book.action_kinds.get(action.kind, "")

    def card(self, plain: Box, room: Room, keys: Keys) -> Box:
        """The unit's card, with as much of its actions under it as leaves the lower panel the room that it needs."""
        (title, lines), chosen, width = plain, self._planner.chosen, room.side
        aiming = chosen is not None and not chosen.strides
        if room.cramped and chosen:
            key = next((key for key, action in self._own if action == chosen), "")
            return title, [*lines, self.row(key, chosen, width)] if aiming and (chosen.cost or chosen.limit) else lines
        spare = room.lines - len(lines) - _BORDERS_AND_RULE
        rule = [] if room.cramped else [Content.styled("─" * width, "$faint")]
        most = max(spare - (_AIMING_LINES if aiming else _PREVIEW_LINES), 3)
        rows = self._whole(width, keys, described=True) if spare > _ROOMY_PREVIEW_LINES else None
        if rows is None or len(rows) > spare - _ROOMY_PREVIEW_LINES:
            rows = self._whole(width, keys, described=False)
        return title, [*lines, *rule, *(rows if len(rows) <= most else self._short(width, most, keys))]

    def row(self, key: str, action: Action, width: int) -> Content:
        """One line. Of terms that do not fit, the last stay, since those are its limits."""
        if action.refusal:
            row = _refused(f"{key} {action.name}", action.refusal).truncate(width, ellipsis=True)
        else:
            name, (whole, terms) = self._name(key, action), self._terms(action)
            room = max(width - name.cell_length - 1, 1)
            tails = (terms[found.end() :] for found in re.finditer("^| · |, ", terms))
            fitting = next((tail for tail in (whole, *tails) if cell_len(tail) <= room), terms)
            row = spread(name, Content.styled(fitting, "$muted").truncate(room, ellipsis=True), width)
        return self._to_pick(row, action)

    def _to_pick(self, row: Content, action: Action) -> Content:
        is_chosen = action == self._planner.chosen
        return clickable(Content.styled(row.plain, _CHOSEN) if is_chosen else row, self._choosing(action))

    def _whole(self, width: int, keys: Keys, *, described: bool) -> list[Content]:
        """Nothing is cut short. Several that are unavailable for one reason share a row."""
        reasons = Counter(action.refusal for _, action in self._own if action.refusal)
        folded = {reason: count for reason, count in reasons.items() if count >= _FEWEST_FOLDED}
        lines = []
        for key, action in self._own:
            if action.refusal in folded:
                continue
            if action.refusal and action != self._planner.chosen:
                refused = clickable(_refused(f"{key} {action.name}", action.refusal), self._choosing(action))
                lines += hang(refused, width)
                continue
            lines.append(row := self.row(key, action, width))
            if not action.refusal and not row.plain.endswith(terms := self._terms(action)):
                lines[-1] = self._to_pick(self._name(key, action), action)
                lines += hang(Content.styled(f"  {terms[0]}", "$muted"), width)
            if described and (words := self.what_it_does(action)):
                lines += (line.pad_left(2) for line in hang(Content.styled(words, "italic $muted"), width - 2, 0))
        for reason, count in folded.items():
            lines += hang(keys["actions"].hint(f"{count} more:") + " " + Content.styled(reason, _REFUSED), width)
        return lines

    def _short(self, width: int, rows: int, keys: Keys) -> list[Content]:
        """At most `rows` lines. The unavailable are the first to go, and then all but the names."""
        if len(self._own) <= rows:
            return [self.row(key, action, width) for key, action in self._own]
        ready = [(key, action) for key, action in self._own if not action.refusal]
        lines = [self.row(*pair, width) for pair in ready]
        if len(lines) >= rows:
            chosen = [line for line, (_, action) in zip(lines, ready, strict=True) if action == self._planner.chosen]
            lines = [*chosen, *flow((self._name(*pair) for pair in ready if pair[1] != self._planner.chosen), width)]
        return [*lines[: rows - 1], keys["actions"].hint(f"all {len(self._own)} actions, explained…")]

    def _terms(self, action: Action) -> tuple[str, str]:
        """In full, and without a price that goes without saying."""
        reach = range_words(action) or "range 1" * (action.attack and action.range == 1)
        cost = action.cost or (action.strides[0].cost if action.strides else "")
        unusual = "" if cost == self._usual_cost else cost
        return " · ".join(filter(None, (reach, cost, action.limit))), " · ".join(
            filter(None, (reach, unusual, action.limit))
        )

    def _name(self, key: str, action: Action) -> Content:
        return key_hint(key, action.name, self._choosing(action))

    def _choosing(self, action: Action) -> str:
        return call_mode("choose", list(self._planner.actions).index(action.id))


def _refused(name: str, reason: str) -> Content:
    return Content.assemble((f"{name}  ", "$muted 75%"), (reason, _REFUSED))
