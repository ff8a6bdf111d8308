import asyncio

from tactics.ui.app import TacticsApp
from tactics.ui.look.screen import StyledScreen
from tactics.ui.widgets.commands import Shortcut
from tactics.ui.widgets.pages import shortcuts_page
from tactics.ui.widgets.panel import Panel

POP = Shortcut("< delete", "pop", "Take one off", list.pop, when=bool)


class Stack(StyledScreen):
    def __init__(self):
        super().__init__()
        self.items = []

    def compose(self):
        yield Panel(POP.hint())

    def shortcuts(self):
        yield POP.on(self.items)
        yield Shortcut("space <", "push", "Put one on", lambda: self.items.append(1))
        yield Shortcut("", "", "Take all off", self.items.clear)


def test_keys_clicks_help_and_the_palette_follow_from_a_shortcut():
    async def offered(pilot):
        await pilot.press("ctrl+p")
        names = [entry.name for entry in pilot.app.screen.entries]
        await pilot.press("escape")
        return names

    async def use():
        screen = Stack()
        app = TacticsApp(lambda: screen)
        async with app.run_test() as pilot:
            assert await offered(pilot) == ["Put one on", "Take all off"]
            await pilot.press("<", "space", "space", "delete")
            assert screen.items == [1, 1]
            await pilot.click(Panel)
            await pilot.pause()
            assert screen.items == [1]
            assert await offered(pilot) == ["Take one off", "Put one on", "Take all off"]
            await screen.mount(page := shortcuts_page(screen.shortcuts(), []))
            await pilot.pause()
            rows = [" ".join(line.split()) for line in page.render().plain.splitlines()]
            assert rows[:3] == ["< Take one off", "Space Put one on", "Ctrl+P Find any command"]

    asyncio.run(use())
