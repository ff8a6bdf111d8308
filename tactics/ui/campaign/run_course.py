"""A book's run, as its screen shows it."""

from collections.abc import Iterator, Sequence

from textual.content import Content

from tactics.campaign.members import Reward
from tactics.campaign.offers import Offer
from tactics.campaign.party import Card
from tactics.campaign.run.bonuses import bonus_words, is_met
from tactics.campaign.run.content import SQUAD, entry_named
from tactics.campaign.run.history import History
from tactics.campaign.run.results import retreat_refusal
from tactics.campaign.run.run import Run
from tactics.campaign.run.state import BonusKind, Phase, RunState, summary_of
from tactics.engine.game import Game
from tactics.engine.text.wording import counted
from tactics.files.campaigns.catalog import list_campaigns
from tactics.session.session import Session
from tactics.ui.campaign.choices import Counsel
from tactics.ui.campaign.course import Course, battle_line, spaced
from tactics.ui.campaign.deploying import Deploying
from tactics.ui.campaign.halts import camp_scene, event_scene
from tactics.ui.campaign.map_scene import MapScene
from tactics.ui.campaign.scene import Scene, Stage
from tactics.ui.campaign.scouting import enemies_ahead
from tactics.ui.campaign.stop_lines import stop_title
from tactics.ui.campaign.telling import news_lines, tale_lines
from tactics.ui.widgets.pages import heading


def partners_of(state: RunState, reward: Reward) -> list[str]:
    """The rewards that would bring what it lacks of a combination. Those that the squad holds come first."""
    own, held = set(reward.tags), {each.name for member in state.members for each in member.rewards}
    wanted = {tag for each in state.content.combinations if own & set(each.tags) for tag in each.tags} - own
    partners = (each.name for each in state.content.rewards if each.name != reward.name and wanted & set(each.tags))
    return sorted(partners, key=lambda name: name not in held)


class RunCourse(Course):
    WITHDRAW = "retreat"

    def __init__(self, run: Run) -> None:
        super().__init__(run, run.state.content.title, run.state.rules)
        self.run = run

    @property
    def side(self) -> str:
        return SQUAD

    @property
    def can_shop(self) -> bool:
        return self.run.state.phase is Phase.MAP

    def standing(self) -> list[str]:
        state = self.run.state
        return [f"act {state.act + 1} of {len(state.content.acts)}", counted(state.retreats, "retreat")]

    def terms(self) -> str:
        state = self.run.state
        return f"{state.squad} · {state.content.tiers[state.tier].name} · {state.mode} · seed {state.seed}"

    def scene(self, stage: Stage) -> Scene:
        run = self.run
        match run.state.phase:
            case Phase.DEPLOY:
                return Deploying(run, stage)
            case Phase.REWARD:
                return self._rewards(stage, run.offers(), f"take {self.rules.money(run.state.numbers.skip_pay)}")
            case Phase.CAMP:
                return camp_scene(run, stage)
            case Phase.EVENT:
                return event_scene(run, stage)
        return MapScene(run, stage)

    def _counsel(self, offer: Offer) -> Counsel:
        return super()._counsel(offer)._replace(partners=partners_of(self.run.state, offer.reward))

    def abandon(self) -> None:
        self.run.abandon()

    def telling(self, changes: Sequence[Content] = ()) -> list[Content]:
        """An act's opening comes last, under its name."""
        state = self.run.state
        acts = [(number, act) for number, act in enumerate(state.content.acts, 1) if act.opening in state.tale]
        tale = [text for text in state.tale if all(text != act.opening for _, act in acts)]
        openings = (
            [Content.styled(f"Act {number} · {act.name}", "bold $accent"), *tale_lines([act.opening])]
            for number, act in acts
        )
        title = [Content.styled(self.title, "bold $accent")] * (not state.path and state.won is None)
        return spaced(title, tale_lines(tale), news_lines(state.news), changes, *openings)

    def ending(self) -> list[Content]:
        opened = Content.assemble(("★ Now open: ", "bold $accent"), ", ".join(names := self._opened()))
        return spaced(super().ending(), [opened] * bool(names))

    def _opened(self) -> list[str]:
        state, listings = self.run.state, list_campaigns()
        own = next((place for place, each in enumerate(listings) if each.path == self.run.path), -1)
        earlier = [each.summary for each in listings[own + 1 :]]
        history = History.of(state.content, [summary_of(state), *earlier])
        return history.opened_since(History.of(state.content, earlier))

    def record(self) -> Iterator[Content]:
        state = self.run.state
        yield from super().record()
        yield from heading("Combinations found") * bool(state.combinations)
        for name in state.combinations:
            about = entry_named("combination", name, state.content.combinations).about
            yield Content.assemble((f"★ {name} ", "bold $magic"), (about, "$muted"))

    def _path(self) -> Iterator[Content]:
        state = self.run.state
        battles = iter(state.battles)
        for stop in (state.stops[each] for each in state.path):
            battle = next(battles, None) if stop.encounter else None
            told = battle_line(battle) if battle else stop_title(stop)
            yield Content.assemble((f"Act {stop.act + 1} · ", "$muted"), told)

    def enemies_ahead(self) -> list[Card]:
        return enemies_ahead(self.run.state)

    # In a battle

    def goal(self, game: Game) -> Content:
        state = self.run.state
        if not (bonus := state.stop.encounter and state.stop.encounter.bonus):
            return Content()
        # Two kinds hold until they are lost, and two are still to be done.
        is_kept = bonus.kind in (BonusKind.SWIFT, BonusKind.UNBROKEN)
        if is_met(bonus, game):
            how = "on course" if is_kept and not game.outcome else "done", "$good"
        else:
            how = ("missed", "$bad") if is_kept or game.outcome else ("to do", "$warning")
        words = f"{bonus_words(bonus)}, for {self.rules.money(state.numbers.bonus_pay)}"
        return Content.assemble(("Optional, ", "$muted"), how, (": ", "$muted"), words)

    def what_follows(self, is_won: bool) -> str:
        return "count the cost" if not is_won else "your reward" if self.run.state.stop.leads_to else "the ending"

    @property
    def can_withdraw(self) -> bool:
        return not retreat_refusal(self.run.state)

    def withdrawal_refusal(self, session: Session | None) -> str:
        return self.run.retreat_refusal(session)

    def withdrawal_price(self) -> str:
        return f"The squad keeps its wounds, and goes on past this stop: {self.run.retreat_price()}."

    def withdraw(self, session: Session | None) -> None:
        self.run.retreat(session)
