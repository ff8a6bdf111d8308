"""What is told of a stop on a run's map."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from tactics.campaign.run.content import StopKind
from tactics.campaign.run.previews import Preview, preview_of
from tactics.campaign.run.state import RunState, Stop
from tactics.engine.text.wording import counted
from tactics.ui.campaign.route_map import DANGER_STYLES, KIND_COLORS
from tactics.ui.campaign.telling import wrapped
from tactics.ui.widgets.commands import press
from tactics.ui.widgets.panel import clickable, flow

LABEL = 10
_BATTLE_ROWS = "Goal", "Enemies", "Danger", "Ground", "Optional", "Win", "One is"
_EVENT = "An event: a scene on the road, with no battle. Each choice says what it costs, what it gives and its odds."


def stop_title(stop: Stop) -> Content:
    return Content.styled(stop.title, f"bold {KIND_COLORS[stop.kind]}")


def stop_in_brief(state: RunState, stop: Stop) -> Content:
    if (preview := preview_of(state, stop)) is None:
        told = "rest, train or recruit" if stop.kind is StopKind.CAMP else "an event, with a choice"
        return Content.assemble(stop_title(stop), (f" · {told}", "$muted"))
    reward = [Content.styled(preview.reward.name, "$magic")] if preview.reward else []
    parts = [stop_title(stop), _danger(preview), *[Content("fog")] * preview.fog, *reward]
    return Content.styled(" · ", "$muted").join(parts)


def enemies_in_brief(state: RunState, stop: Stop) -> Content:
    preview = preview_of(state, stop)
    return Content.styled(" · ".join(preview.enemies if preview else ()), "$muted")


def stop_lines(state: RunState, stop: Stop, width: int) -> list[Content]:
    return [line for row in _rows(state, stop, width).values() for line in row]


def stop_columns(state: RunState, stops: Sequence[Stop], width: int) -> list[list[Content]]:
    """The lines of each. Those of battles are level with each other, so that they can be read across."""
    tables = [_rows(state, stop, width) for stop in stops]
    heights = {label: max((len(rows.get(label, ())) for rows in tables), default=0) for label in _BATTLE_ROWS}

    def levelled(rows: dict[str, list[Content]]) -> Iterator[Content]:
        for label, height in heights.items():
            yield from [*rows.get(label, ()), *[Content()] * height][:height]

    return [
        list(levelled(rows)) if stop.encounter else stop_lines(state, stop, width)
        for stop, rows in zip(stops, tables, strict=True)
    ]


def _rows(state: RunState, stop: Stop, width: int) -> dict[str, list[Content]]:
    if stop.kind is StopKind.EVENT:
        return {"": wrapped([Content(_EVENT)], width)}
    room, preview = max(width - LABEL, 2), preview_of(state, stop)
    return {
        label: [
            Content.assemble((label.ljust(LABEL) if not place else " " * LABEL, "$muted"), line)
            for place, line in enumerate(wrapped(flow(parts, room, " · "), room))
        ]
        for label, *parts in (_battle(state, preview) if preview else _camp(state))
    }


def _danger(preview: Preview) -> Content:
    return Content.styled(str(preview.danger), DANGER_STYLES[preview.danger])


_Row = tuple[str, *tuple[Content, ...]]
"""A label, and parts that a line does not break within unless it must."""


def _camp(state: RunState) -> Iterator[_Row]:
    numbers = state.numbers
    yield "Rest", Content(f"Restores {numbers.rest}% of full health.")
    yield "or train", Content(f"Everyone gains {counted(numbers.training_levels, 'level')}, and one may take a lesson.")
    yield "or hire", Content(f"A recruit, for {state.rules.money(numbers.recruit_price)}.")


def _battle(state: RunState, preview: Preview) -> Iterator[_Row]:
    money = state.rules.money
    yield "Goal", Content.styled(preview.objective, "$good")
    yield "Enemies", *(clickable(Content.styled(each, "$side-1"), press("e")) for each in preview.enemies)
    strength = Content.styled(f", {preview.threat}% of your strength", "$muted")
    danger = [_danger(preview) + strength, *[Content("no retreat")] * (not preview.can_retreat)]
    yield "Danger", *danger
    if ground := list(filter(None, [preview.ground, "fog" * preview.fog])):
        yield "Ground", *map(Content, ground)
    if preview.bonus:
        yield "Optional", Content(f"{preview.bonus}, for {money(preview.bonus_pay)}")
    if preview.pay:
        offers = [f"1 of 3 {'rare ' * preview.is_rare}rewards"]
        offers += [f"then {counted(preview.more_offers, 'common one')}"] * bool(preview.more_offers)
        yield "Win", *map(Content, [money(preview.pay), *offers])
    if preview.reward and preview.pay:
        yield "One is", Content.assemble((preview.reward.name, "bold $magic"), f": {preview.reward.about}")
