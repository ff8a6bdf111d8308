"""Sitting in the GM's chair."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key, key_to_character

from tactics.cli.gm import first_screen
from tactics.ui.app import TacticsApp
from tactics.ui.gm.editor.screen import Editor
from tactics.ui.gm.run.table import new_table
from tests.ui.battle.seat import Seat


class Chair(Seat):
    @property
    def editor(self):
        return next(each for each in self.app.screen_stack if isinstance(each, Editor))

    @property
    def draft(self):
        return self.editor.work.draft

    @property
    def log(self):
        return [event.text for step in self.battle.record for event in step.events]

    def send(self, key):
        named = (_character_to_key(key), key) if len(key) == 1 else (key, key_to_character(key))
        self.app.post_message(events.Key(*named))

    async def settle(self):
        """Quicker than the pilot's own waiting, which sleeps until the processor looks idle."""
        calm = 0
        while calm < 2 and self.app.return_code is None:
            top = self.app.screen
            await self.pilot.pause(0)
            drawn = self.app.screen is top and top._compositor.size.area
            calm = calm + 1 if drawn and not self.busy else 0
            await asyncio.sleep(0 if calm else 0.002)

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.settle()

    async def burst(self, *keys):
        for key in keys:
            self.send(key)
        await self.settle()

    async def enter(self, text):
        await self.burst(*text, "enter")

    async def fill(self, field, text):
        await self.press("/")
        await self.enter(field)
        await self.enter(text)


@asynccontextmanager
async def chaired(what=None, size=(120, 42), **options):
    """`what` is the argument of `tactics gm`, a scenario to run, or what makes the first screen."""
    named = what is None or isinstance(what, str)
    seed = None if named and str(what).endswith(".tactics") else 1
    app = TacticsApp(
        first_screen(what, seed) if named else what if callable(what) else lambda: new_table(what, seed), **options
    )
    async with app.run_test(size=size) as pilot:
        chair = Chair(pilot)
        await chair.settle()
        yield chair
