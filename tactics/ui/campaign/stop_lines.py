"""What is told of a stop on a run's map."""

from collections.abc import Iterator

from textual.content import Content

from tactics.campaign.run.content import StopKind
from tactics.campaign.run.previews import Preview, preview_of
from tactics.campaign.run.state import RunState, Stop
from tactics.engine.text.wording import counted
from tactics.ui.campaign.route_map import DANGER_STYLES, KIND_COLORS
from tactics.ui.widgets.commands import press
from tactics.ui.widgets.panel import clickable

LABEL = 10


def stop_title(state: RunState, stop: Stop) -> Content:
    """An event is a surprise until it is met."""
    is_unmet = stop.kind is StopKind.EVENT and stop.id not in state.path
    return Content.styled("Event" if is_unmet else stop.title, f"bold {KIND_COLORS[stop.kind]}")


def stop_in_brief(state: RunState, stop: Stop) -> Content:
    if (preview := preview_of(state, stop)) is None:
        told = "rest, train or recruit" if stop.kind is StopKind.CAMP else "a scene on the road, and a choice"
        return Content.assemble(stop_title(state, stop), (f" · {told}", "$muted"))
    reward = [Content.styled(preview.reward.name, "$magic")] if preview.reward else []
    parts = [stop_title(state, stop), _danger(preview), *[Content("fog")] * preview.fog, *reward]
    return Content.styled(" · ", "$muted").join(parts)


def stop_lines(state: RunState, stop: Stop) -> Iterator[Content]:
    if preview := preview_of(state, stop):
        yield from _battle(state, preview)
    elif stop.kind is StopKind.CAMP:
        numbers = state.numbers
        yield Content("There is time for one of these.")
        yield row("Rest", f"Restores {numbers.rest}% of full health.")
        yield row("Train", f"Everyone gains {counted(numbers.training_levels, 'level')}, and one may take a lesson.")
        yield row("Recruit", f"A new member, for {state.rules.money(numbers.recruit_price)}.")
    else:
        yield Content(
            "A scene on the road, with no battle. Each choice says what it costs, what it gives and its odds."
        )


def row(label: str, *value: str | Content | tuple[str, str]) -> Content:
    return Content.assemble((label.ljust(LABEL), "$muted"), *value)


def _danger(preview: Preview) -> Content:
    return Content.styled(str(preview.danger), DANGER_STYLES[preview.danger])


def _battle(state: RunState, preview: Preview) -> Iterator[Content]:
    money = state.rules.money
    yield row("Goal", (preview.objective, "$good"))
    yield row("Enemies", clickable(Content.styled(" · ".join(preview.enemies), "$side-1"), press("e")))
    terms = [preview.ground, "fog" * preview.fog, "no retreat" * (not preview.can_retreat)]
    strength = f", {preview.threat}% of your strength now"
    yield row("Danger", _danger(preview), (strength, "$muted"), *(f" · {each}" for each in terms if each))
    if preview.bonus:
        yield row("Optional", f"{preview.bonus}, for {money(preview.bonus_pay)}")
    if preview.pay:
        yield row("Win", f"{money(preview.pay)}, and one of three {'rare ' * preview.is_rare}rewards")
    if preview.reward and preview.pay:
        yield row("One is", (preview.reward.name, "bold $magic"), f" {preview.reward.about}")
