"""The coach's panel."""

import re
from collections.abc import Mapping

from textual.content import Content

from tactics.ui.tutorial.course import Course, Stage
from tactics.ui.widgets.panel import Panel, clickable, key_hint

_KEY = re.compile(r"\[(.+?)\]")


class Coach(Panel):
    HEIGHT = 5

    def __init__(self) -> None:
        super().__init__()
        self.styles.height = self.HEIGHT

    def teach(self, course: Course, stage: Stage, words: tuple[str, str], actions: Mapping[str, str]) -> None:
        """`actions` are the screen's, by the name of their key."""
        say, do = (_with_buttons(text, actions) for text in words)
        left = len(course.lessons) - stage.place - 1
        title = Content.assemble(
            f"{stage.place + 1}/{len(course.lessons)} {stage.lesson.title} ", "●" * stage.place, "◎", "○" * left
        )
        self.show([say, Content.assemble(("→ ", "$good"), do).stylize_before("bold")], title)
        self.border_subtitle = key_hint("n", "skip this lesson", "skip_lesson") if stage.skippable else Content()


def _with_buttons(text: str, actions: Mapping[str, str]) -> Content:
    def button(key: str) -> Content:
        face = Content.styled(f" {key} ", "bold reverse $accent")
        return clickable(face, actions[key]) if key in actions else face

    parts = _KEY.split(text)
    return Content.assemble(*(button(part) if place % 2 else part for place, part in enumerate(parts)))
