"""Odds in words and pictures."""

from textual.content import Content

from tactics.engine.commands.actions import Action, Command, Forecast, Response
from tactics.engine.errors import Refused
from tactics.engine.game import Game
from tactics.engine.knowledge.forecasts import TargetOdds, command_odds
from tactics.engine.knowledge.stand_ins import is_stand_in
from tactics.engine.text.wording import percent
from tactics.ui.widgets.charts import histogram
from tactics.ui.widgets.panel import flow

_WIDE = 38
_DECIMALS_BELOW = 1000


def odds_of(game: Game, command: Command, target: int) -> Forecast | None:
    return next((each.default for each in odds_against(game, command, [target], responses=False).values()), None)


def odds_against(game: Game, command: Command, targets: list[int], *, responses: bool = True) -> dict[int, TargetOdds]:
    """Nothing, if the command cannot be forecast, and nothing for a unit whose stats are concealed."""
    if not (targets := [target for target in targets if not is_stand_in(game, command.unit, target)]):
        return {}
    try:
        return dict(zip(targets, command_odds(game, command, targets, responses=responses), strict=True))
    except Refused:
        return {}


def range_words(action: Action) -> str:
    """How far it reaches with no penalty and, in brackets, at all."""
    if action.best_range and action.best_range < action.range:
        return f"range {action.best_range} ({action.range})"
    return f"range {action.range}" if action.range > 1 and not action.any_range else ""


def damage_range(odds: Forecast) -> str:
    """What it deals when it deals anything."""
    amounts = [amount for amount in odds.damage.weights if amount] or [0]
    return f"{min(amounts)}–{max(amounts)}" if len(amounts) > 1 else str(amounts[0])


def _figure(label: str, value: str, style: str = "bold") -> Content:
    return Content.assemble((f"{label} ", "$muted"), (value, style))


def _knockout(odds: Forecast, label: str, response: Response | None = None) -> Content:
    """It is a range if the target's answer could lower it."""
    if odds.down is None:
        return _figure(label, "?", "$muted")
    most, least = percent(odds.down), percent(min(odds.down, (response.forecast if response else odds).down or 0))
    words = most if least == most else f"{least.removesuffix('%')}–{most}"
    return _figure(label, words, "bold $accent" if odds.down else "$muted")


def brief_odds(odds: Forecast, *, ko: bool = True) -> Content:
    """All on one short line."""
    hit = [_figure("hit", percent(odds.hit))] if odds.hit < 1 else []
    knockout = [_knockout(odds, "KO")] if odds.down and ko else []
    return Content(" ").join([_figure("dmg", damage_range(odds)), *hit, *knockout])


def response_lines(name: str, odds: Forecast, response: Response | None, width: int) -> list[Content]:
    """The target's best answer and the figures that it changes; nothing if it changes none."""
    if response is None:
        return []
    before, after = _changeable(odds), _changeable(response.forecast)
    changed = [label for label in after if after[label] != before[label]]
    if "hit" in changed:
        changed = ["hit"] if not response.forecast.hit else [label for label in changed if label != "mean dmg"]
    if not changed:
        return []
    price = [Content.styled(f"({response.price})", "$muted")] if response.price else []
    then = Content.assemble(("→ ", "$muted"), Content(" ").join(_figure(label, after[label]) for label in changed))
    answer = [Content.styled(f"{name} may answer:", "$muted"), Content.styled(response.label, "bold $warning")]
    return flow([*answer, *price, then], width, " ")


def _changeable(odds: Forecast) -> dict[str, str]:
    """A range of damage would mislead: a weaker first blow can leave the target up for a second."""
    return {"hit": percent(odds.hit), "mean dmg": mean_damage(odds), "KO": percent(odds.down or 0)}


def mean_damage(odds: Forecast) -> str:
    mean = float(odds.damage.mean)
    return f"{mean:.{int(mean < _DECIMALS_BELOW)}f}"


def odds_lines(odds: Forecast, response: Response | None, width: int) -> list[Content]:
    harm, is_wide = odds.damage.chance(), width >= _WIDE
    estimated = [] if odds.exact else [Content.styled("estimated", "$muted")]
    if not harm and not odds.down:
        return flow([_figure("hit", percent(odds.hit)), Content.styled("no damage", "bold"), *estimated], width)
    figures = [
        _figure("damage" if is_wide or not odds.down else "dmg", damage_range(odds), "bold $bad"),
        _figure("hit", percent(odds.hit)),
        _knockout(odds, "knockout" if is_wide else "KO", response),
        *([_figure("harms", percent(harm), "")] if harm < odds.hit else []),
        *estimated,
    ]
    return flow(figures, width)


def damage_chart(odds: Forecast, width: int, rows: int) -> list[Content]:
    """A histogram `rows` high. A flat one would say no more than the range, and look like a health bar."""
    harmful = {amount: weight for amount, weight in odds.damage.weights.items() if amount}
    if len(harmful) < 2:
        return []
    least = f"{min(harmful)} "
    most = Content.assemble((f" {max(harmful)}  ", "$muted"), _figure("mean", mean_damage(odds), ""))
    *upper, base = histogram(harmful, max(width - len(least) - most.cell_length, 1), rows, "$bad 80%")
    if len(set(base.plain)) == 1 and all(len(set(row.plain)) == 1 for row in upper):
        return []
    lines = [row.pad_left(len(least)) for row in upper if row.plain.strip()]
    return [*lines, Content.assemble((least, "$muted"), base, most)]
