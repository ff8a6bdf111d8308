"""The coach's panel."""

import re

from textual.content import Content

from tactics.ui.tutorial.course import Course, CourseProgress
from tactics.ui.widgets.commands import press
from tactics.ui.widgets.panel import Panel, clickable

_NAMES = {"Enter": "enter", "Esc": "escape", "Tab": "tab"}
_KEY = re.compile(r"\[(.+?)\]")


class CoachPanel(Panel):
    HEIGHT = 5

    def __init__(self) -> None:
        super().__init__()
        self.styles.height = self.HEIGHT

    def teach(self, course: Course, progress: CourseProgress, words: tuple[str, str], footer: Content) -> None:
        say, do = (_with_buttons(text) for text in words)
        left = len(course.lessons) - progress.place - 1
        title = Content.assemble(
            f"{progress.place + 1}/{len(course.lessons)} {progress.lesson.title} ",
            "●" * progress.place,
            "◎",
            "○" * left,
        )
        self.show([say, Content.assemble(("→ ", "$good"), do).stylize_before("bold")], title, footer)


def _with_buttons(text: str) -> Content:
    def button(key: str) -> Content:
        face = Content.styled(f" {key} ", "bold reverse $accent")
        return clickable(face, press(_NAMES.get(key, key)))

    parts = _KEY.split(text)
    return Content.assemble(*(button(part) if place % 2 else part for place, part in enumerate(parts)))
