"""A written campaign, as the screen shows it to one who plays alone."""

from collections.abc import Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.content import Content

from tactics.campaign.records import Result
from tactics.campaign.story.state import StoryPhase
from tactics.campaign.story.story import Story
from tactics.engine.battle import as_written
from tactics.engine.text.wording import counted
from tactics.session.session import Session
from tactics.ui.battle.dialogs.help import briefing
from tactics.ui.battle.view import View
from tactics.ui.board.overview import Overview
from tactics.ui.campaign.choices import Choice, Way
from tactics.ui.campaign.course import Course, spaced
from tactics.ui.campaign.scene import Choosing, Page, Scene, Stage
from tactics.ui.campaign.telling import tale_lines


class Eve(Page):
    """The next battle's briefing, beside its ground."""

    def __init__(self, story: Story, stage: Stage) -> None:
        self._view = view = View(as_written(story.scenario()), story.encounter.side)
        deed = "go on with the battle" if story.state.fight else "begin the battle"
        super().__init__(self._told(view), deed, stage.fight)

    def compose(self) -> ComposeResult:
        yield Vertical(*super().compose())
        yield Overview(self._view.picture)

    @staticmethod
    def _told(view: View) -> Iterator[Content]:
        yield from (Content.styled(view.game.scenario.title, "bold $accent"), Content())
        yield from (*briefing(view), Content())
        for side in view.sides:
            if units := [unit for unit in view.tokens if view.game.side(unit) == side]:
                yield Content.styled(", ", "$muted").join(map(view.name, units))


class StoryCourse(Course):
    WITHDRAW = "concede"

    def __init__(self, story: Story) -> None:
        super().__init__(story, story.plan.title, story.rules)
        self.story = story

    @property
    def side(self) -> str:
        return self.story.encounter.side

    @property
    def can_shop(self) -> bool:
        return not (self.is_over or self.is_fighting)

    def standing(self) -> list[str]:
        return [f"{counted(len(self.story.state.battles), 'battle')} fought"]

    def terms(self) -> str:
        return f"{self.rules.book.title} · {self.story.saved.mode} · seed {self.story.saved.seed}"

    def scene(self, stage: Stage) -> Scene:
        story, state = self.story, self.story.state
        if state.phase is StoryPhase.AWARD:
            return self._rewards(stage, story.offers(), "take nothing")
        if state.phase is StoryPhase.CHOICE:
            choices = [
                Choice(
                    each.label,
                    tale_lines([each.about]),
                    [Way("", each.label, partial(stage.change, partial(story.choose, each.label)))],
                )
                for each in state.choices
            ]
            return Choosing(tale_lines(state.tale)[-1:], choices, stacked=True)
        if refusal := story.refusal():
            told = [Content.styled(f"The next battle cannot begin: {refusal}.", "$warning")]
            text = "Treatment from the shop may yet put somebody on her feet."
            return Page(told, "give up", partial(stage.confirm, "Give up?", text, "give up", story.give_up))
        return Eve(story, stage)

    def abandon(self) -> None:
        self.story.give_up()

    def ending(self) -> list[Content]:
        banner, *rest = super().ending()
        name = self.story.state.ending
        title = (self.story.plan.place(name).title or "") if name else "Given up"
        return spaced([Content.assemble(banner, "  ", (title, "bold"))], rest[1:] if name else [])

    def withdrawal_refusal(self, session: Session | None) -> str:
        if session is None:
            return "there is no battle to concede"
        return "a question must be answered first" if session.battle.question else ""

    def withdrawal_price(self) -> str:
        if self.story.encounter.loss is None:
            return "It counts as a loss. You can then try it again, with the party as it was."
        return "It counts as a loss, and the story goes on from that. It may end there."

    def withdraw(self, session: Session | None) -> None:
        assert session is not None
        self.story.finish(session, Result.LOSS)
