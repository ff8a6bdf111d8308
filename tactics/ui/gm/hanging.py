"""A panel whose long lines wrap with an indent, so that each entry stands out."""

from textual.content import Content
from textual.geometry import Size

from tactics.ui.widgets.panel import Panel, hang


class Hanging(Panel):
    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._wrapped(width))

    def render(self) -> Content:
        return Content("\n").join(self._wrapped(self.size.width))

    def _wrapped(self, width: int) -> list[Content]:
        return [part for line in self.content.split(allow_blank=True) for part in hang(line, width)]
