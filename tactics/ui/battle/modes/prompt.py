"""A question that a rule puts to a person: a reaction, or a die rolled at the table."""

from textual.content import Content

from tactics.engine.commands.questions import Choice, Question
from tactics.ui.battle.hud.actions import call_mode
from tactics.ui.battle.hud.layout import Room
from tactics.ui.widgets.panel import clickable, hang, key_hint


class Prompt:
    def __init__(self, question: Question) -> None:
        """The first answer, which spends nothing, is highlighted, unless the best one could keep a unit standing."""
        self.question = question
        best = max(question.choices, key=lambda choice: choice.worth, default=None)
        self.place = question.choices.index(best) if best and best.saves else 0

    @property
    def choice(self) -> Choice | None:
        return self.question.choices[self.place] if self.question.choices else None

    @property
    def kind(self) -> str:
        """The reaction whose standing order can be changed: the highlighted one, or else the first on offer."""
        return next((each.kind for each in (self.choice, *self.question.choices) if each and each.kind), "")

    def lines(self, room: Room, height: int) -> list[Content]:
        """The question and its answers. Where `height` is short, only the highlighted one has its details."""
        asked = hang(Content.styled(self.question.text, "bold"), room.side, 0)
        if self.choice is None:
            return asked
        blocks = [self._answer(place, room.side) for place in range(len(self.question.choices))]
        answers = [line for block in blocks for line in block]
        spare = max(height - len(asked) - 1, 3)
        if len(answers) <= spare:
            return [*asked, *[Content()] * (len(answers) < spare), *answers]
        blocks = [block if place == self.place else block[:1] for place, block in enumerate(blocks)]
        answers = [line for block in blocks for line in block]
        if len(answers) <= spare:
            return [*asked, *answers]
        end = sum(map(len, blocks[: self.place + 1]))
        start = max(min(end - spare + 1, end - len(blocks[self.place])), 0)
        up, down = key_hint("↑", "", call_mode("step", 0, -1)), key_hint("↓", "more answers", call_mode("step", 0, 1))
        more = Content("  ").join([up, down])
        return [*asked, *answers[start : start + spare - 1], more]

    def _answer(self, place: int, width: int) -> list[Content]:
        choice = self.question.choices[place]
        label = Content.assemble((f"{place + 1} " if place < 9 else "  ", "bold $accent"), choice.label)
        lines = hang(label + Content.styled(" ✚" * choice.saves, "bold $good"), width)
        if place == self.place:
            lines = [Content.styled(line.truncate(width, pad=True).plain, "bold reverse $accent") for line in lines]
        if choice.detail:
            lines += [line.pad_left(2) for line in Content.styled(choice.detail, "$muted").wrap(max(width - 2, 2))]
        return [clickable(line, call_mode("answer", place)) for line in lines]
