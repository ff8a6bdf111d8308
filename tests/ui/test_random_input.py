"""Random keys, clicks, bursts and resizes on every screen, in every book. Nothing may crash, stick or spoil a save.

For a longer hunt on other seeds: `RANDOM_INPUT_SEED=7 RANDOM_INPUT_ROUNDS=300 pytest tests/ui/test_random_input.py`.
"""

import asyncio
import os
import random
from contextlib import closing

import pytest
from textual import events
from textual.geometry import Size
from textual.screen import Screen

from tactics.ai.background.thinker import Thinker
from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.campaign.opening import open_campaign
from tactics.campaign.run.state import Phase
from tactics.campaign.story.reading import load_plan
from tactics.campaign.story.story import Story
from tactics.cli.gm import first_screen
from tactics.conformance.random_play import FOGGY_SEEDS, advance, melee
from tactics.engine.battle import Battle
from tactics.engine.rulebook.registry import book_names
from tactics.files.home import saves_folder
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.saves.verify import first_mismatch
from tactics.files.scenarios.reader import read_scenario
from tactics.files.settings import save_setting
from tactics.session.follower import Follower
from tactics.session.session import Session
from tactics.ui.app import TacticsApp
from tactics.ui.battle.dialogs.summary import Summary
from tactics.ui.battle.modes.answering import Answering
from tactics.ui.battle.modes.commanding import Commanding
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.campaign.history import HistoryScreen
from tactics.ui.campaign.opening import screen_for
from tactics.ui.campaign.start import StartScreen
from tactics.ui.gm.form.dialog import FormDialog
from tactics.ui.gm.run.table import new_table
from tactics.ui.look.screen import StyledScreen
from tactics.ui.menu.main import MainMenu
from tactics.ui.menu.scenarios import ScenarioPicker
from tactics.ui.menu.skirmish import SkirmishScreen
from tactics.ui.menu.squad import SquadPicker
from tactics.ui.missions.opening import named_battle
from tactics.ui.replay.browser import SavesScreen
from tactics.ui.replay.theatre import TheatreScreen
from tactics.ui.watch.screen import watch_screen
from tests.files.saves.battles import record
from tests.ui.campaign.travel import run_at, written_campaign
from tests.ui.gm.chair import Chair

SEED = int(os.environ.get("RANDOM_INPUT_SEED", "0"))
ROUNDS = int(os.environ.get("RANDOM_INPUT_ROUNDS", "19"))
BOOKS = [name for name in book_names() if name != "toy"]
SIZES = [(80, 24), (80, 24), (120, 42), (100, 30), (30, 8), (1, 1)]
# Neither / nor ~ is ever typed, so that a file saved at random stays in the test's own folder.
ANY_KEY = [
    *["enter"] * 8,
    *["escape", "down", "space"] * 3,
    *["up", "left", "right", "tab", "shift+tab", "home", "end", "pagedown", "backspace", "delete"],
    *["ctrl+p", "ctrl+s", "ctrl+z", "ctrl+c"],
    *"aecdnpqrvy01239-+?[é",
]


class Undying(TacticsApp):
    """Leaving the first screen would end the test early."""

    def exit(self, *_, **__):
        pass


class Monkey(Chair):
    def __init__(self, pilot, chance):
        super().__init__(pilot)
        self.chance = chance

    def key(self):
        top = self.app.screen
        own = [key for each in top.shortcuts() for key in each.keys.split()] if isinstance(top, StyledScreen) else []
        own = [key for key in own if key not in "/~"]
        self.send(self.chance.choice(own if own and self.chance.random() < 0.6 else ANY_KEY))

    def burst(self):
        for _ in range(self.chance.randint(2, 6)):
            self.chance.choice([self.key] * 5 + [self.click])()

    def click(self):
        """Half of the time on something that can be clicked, if there is any."""
        spots = [(self.chance.randrange(self.app.size.width), self.chance.randrange(self.app.size.height))]
        if self.chance.random() < 0.5:
            spots = list(self.buttons()) or spots
        (x, y), button = self.chance.choice(spots), self.chance.choice([1, 1, 1, 3])
        press = [events.MouseDown, events.MouseUp]
        for kind in [events.MouseMove, *self.chance.choice([press, press, press * 2, [events.MouseScrollDown]])]:
            self.app.post_message(kind(None, x, y, 0, 0, button, False, False, False, x, y))

    def buttons(self):
        for y, strip in enumerate(self.app.screen._compositor.render_strips()):
            x = 0
            for segment in strip:
                if segment.style and {"action", "option"} & segment.style.meta.keys():
                    yield x, y
                x += segment.cell_length

    def resize(self):
        self.app._driver._size = size = Size(*self.chance.choice(SIZES))
        self.app.post_message(events.Resize(size, size))

    async def play(self, meanwhile=lambda: None, rounds=ROUNDS):
        """It waits for its own input to be taken, but never for an animation or for the AI."""
        for _ in range(rounds):
            self.chance.choice([self.key] * 4 + [self.burst] * 5 + [self.click] * 2 + [self.resize])()
            meanwhile()
            await self.taken()

    async def taken(self):
        async with asyncio.timeout(120):
            await self.pilot.pause(0)
            while self.app.return_code is None and any(each.group == "input" for each in self.app.workers):
                await asyncio.sleep(0.001)

    async def check_battle(self):
        """Once the dialogs are closed, the screen asks for whatever the battle waits for. Its save replays."""
        screen = self.app.screen_stack[1]
        session = screen.session
        session.ai.pause(True)
        self.app.change_setting("animation", "off")
        for _ in range(20):
            screen.hud.finish()
            await self.taken()
            if not self.app.screen_stack[2:] and not screen.hud.mode.holds_the_ai and not session.ai.is_due:
                break
            self.send("escape")
        if screen.is_active and session.decider is not None and not session.is_ais_turn:
            assert isinstance(screen.hud.mode, Answering if session.battle.question else Commanding)
        saved = read_save(session.journal.path)
        assert saved.record == session.battle.record and first_mismatch(saved) is None


@pytest.fixture(autouse=True)
def sandbox(tactics_home, tmp_path, monkeypatch):
    """The AI thinks in this process, no other is started, and a table is hosted only on loopback."""

    async def no_process(*_, **__):
        raise OSError(0, "not in this test")

    async def untried(order):
        return read_scenario(order.tables(order.squad))

    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    monkeypatch.setattr(asyncio, "create_subprocess_exec", no_process)
    monkeypatch.setattr(Thinker, "warm", lambda self: None)
    monkeypatch.setattr("tactics.host.server.DEFAULT_PORT", 0)
    monkeypatch.setattr("tactics.ui.gm.links.network_addresses", dict)
    monkeypatch.setattr("tactics.ui.menu.skirmish.generated", untried)
    monkeypatch.setattr("tactics.ui.menu.skirmish._map_seed", lambda: SEED)
    monkeypatch.setattr("tactics.ui.watch.screen.POLL_SECONDS", 0.01)
    monkeypatch.setattr("tactics.session.session.fresh_seed", lambda: SEED)
    save_setting("animation", "fast")
    save_setting("ai", "easy")


@pytest.fixture
def chance(request):
    return random.Random(f"{request.node.name} {SEED}")


async def rattle(chance, first, *keys, opens=Screen, **options):
    """`keys` lead from the `first` screen to the one that is to be tried."""
    async with Undying(first).run_test(size=(80, 24)) as pilot:
        monkey = Monkey(pilot, chance)
        for key in keys:
            await monkey.taken()
            monkey.send(key)
        await monkey.taken()
        assert isinstance(pilot.app.screen, opens)
        await monkey.play(**options)
        if isinstance(pilot.app.screen_stack[1], BattleScreen):
            await monkey.check_battle()
        assert pilot.app.return_code is None


def scene(book, chance, **changes):
    """Two in five have fog."""
    return melee(book, chance.randrange(100) + FOGGY_SEEDS[0] * (chance.random() < 0.4), size=2).changed(changes)


@pytest.mark.parametrize("first", [MainMenu, ScenarioPicker, SkirmishScreen, SavesScreen, "lobby", "tutorial"])
async def test_screens_of_no_one_book(chance, first):
    record(saves_folder() / "unfinished.tactics", Battle(scene("akashic", chance), SEED), moves=6)
    named = {"lobby": first_screen(None), "tutorial": lambda: named_battle("tutorial")}
    await rattle(chance, named.get(first, first), rounds=2 * ROUNDS)


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("red", ["ai", "player"])
async def test_a_battle_against_the_ai_and_in_hot_seat(chance, book, red):
    await rattle(chance, lambda: BattleScreen.of(scene(book, chance, control={"blue": "player", "red": red})))


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("blue", ["ai", "player"])
async def test_the_gms_table(chance, book, blue):
    changes = {"control": {"blue": blue, "red": "ai"}, "table_dice": blue == "player" and chance.random() < 0.5}
    await rattle(chance, lambda: new_table(scene(book, chance, **changes)), "enter")


async def test_the_gms_list_of_seats(chance):
    class Seating(Monkey):
        def key(self):
            self.send(self.chance.choice([*"@@cCwupnax", *["enter", "down"] * 4, "escape"]))

    async with Undying(lambda: new_table(scene("akashic", chance))).run_test(size=(80, 24)) as pilot:
        monkey = Seating(pilot, chance)
        await monkey.taken()
        monkey.send("@")
        await monkey.play()
        assert pilot.app.return_code is None and pilot.app.screen_stack[1].query("Hosting")


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("then", ["L", "e"], ids=["board", "sheet"])
async def test_the_editor_and_its_forms(chance, book, then):
    await rattle(chance, first_screen(book), "a", "enter", "L", "a", "enter", then)


async def test_the_squad_picker(chance):
    await rattle(chance, SkirmishScreen, *["down"] * 4, "enter", opens=SquadPicker)


async def test_a_form_of_the_roster(chance):
    await rattle(chance, first_screen("nanoha"), "Y", "enter", "x", "enter", opens=FormDialog)


@pytest.mark.parametrize("phase", [Phase.MAP, Phase.DEPLOY, Phase.REWARD, Phase.CAMP, Phase.EVENT, "story"])
async def test_a_campaign(chance, phase, tmp_path):
    if phase == "story":
        campaign = Story.start(load_plan(written_campaign(tmp_path / "salt")), SEED)
    else:
        campaign = run_at(phase, seed=SEED)
    await rattle(chance, lambda: screen_for(campaign))
    open_campaign(campaign.path).close()


@pytest.mark.parametrize("first", [StartScreen, HistoryScreen])
async def test_beginning_a_campaign_and_their_history(chance, first):
    run_at(Phase.REWARD, seed=SEED).close()
    await rattle(chance, first)


async def test_the_summary(chance):
    play_out(battle := Battle(scene("akashic", chance), SEED), Seats(Level.EASY))
    await rattle(chance, lambda: BattleScreen(Session.resumed(Journal.create(battle))), "enter", opens=Summary)


@pytest.mark.parametrize("book", BOOKS)
async def test_the_theatre(chance, book, tmp_path):
    record(tmp_path / "old.tactics", Battle(scene(book, chance), SEED), moves=25)
    await rattle(chance, lambda: TheatreScreen(read_save(tmp_path / "old.tactics")), "space")


@pytest.mark.parametrize("book", BOOKS)
async def test_watching_a_battle_that_goes_on_and_back(chance, book):
    battle = Battle(scene(book, chance), SEED)

    def play_on():
        if not battle.record:
            battle.start()
        elif battle.steps and (battle.game.outcome or chance.random() < 0.1):
            battle.rewind(chance.randint(1, len(battle.steps)))
        else:
            advance(battle, chance)

    with closing(Journal.create(battle)) as journal:
        await rattle(chance, lambda: watch_screen(Follower(journal.path)), meanwhile=play_on)
