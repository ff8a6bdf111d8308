"""A campaign that is played alone: a top line, the scene for what it waits for, the party and the keys."""

from collections.abc import Callable, Iterator
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

from tactics.engine.errors import InputError
from tactics.ui.campaign.battle import CampaignBattle
from tactics.ui.campaign.course import Course, battle_line, spaced
from tactics.ui.campaign.help import campaign_help
from tactics.ui.campaign.map_scene import MapScene
from tactics.ui.campaign.party import PartyPanel, party_growth, sheets_dialog
from tactics.ui.campaign.replays import pick_replay
from tactics.ui.campaign.run_course import RunCourse
from tactics.ui.campaign.scene import Page, Scene, Tale
from tactics.ui.campaign.shop import Shop
from tactics.ui.look.screen import StyledScreen
from tactics.ui.menu.settings import SettingsDialog
from tactics.ui.widgets.commands import BoundShortcut, Shortcut, key_bar
from tactics.ui.widgets.dialogs import Dialog, Result, ask, choose
from tactics.ui.widgets.pages import one_page
from tactics.ui.widgets.panel import Panel, spread

_ROOMY = 34


class SoloCampaign(StyledScreen[None]):
    """It closes the campaign when it is left."""

    AUTO_FOCUS = ""

    def __init__(self, course: Course) -> None:
        super().__init__()
        self.course, self.scene = course, Scene()
        self._party, self._stage = PartyPanel(), Container(id="stage")
        self._top, self._keys = Panel(classes="bar"), Panel(classes="bar footer")
        self._told: tuple[str, ...] = ()
        """The story that she has been shown."""
        self._battles = len(course.campaign.state.battles)
        """Those whose results she has been shown."""
        self._fighters = course.campaign.state.members
        """The party as it went into its last battle."""
        self._is_stale = True
        """The scene is to be made anew when the screen is next on top."""

    def compose(self) -> ComposeResult:
        yield from (self._top, self._stage, self._party, self._keys)

    def on_mount(self) -> None:
        if self.course.is_fighting:
            self.call_later(self.fight)

    def on_unmount(self) -> None:
        self.course.campaign.close()

    def on_screen_resume(self) -> None:
        if self._is_stale:
            self._move_on()

    def on_resize(self) -> None:
        self.set_class(self.size.height >= _ROOMY, "-roomy")
        self._show_frame()

    def shortcuts(self) -> Iterator[BoundShortcut]:
        course = self.course
        yield from self.scene.shortcuts()
        if course.can_shop:
            label = "shop" * bool(course.campaign.wares())
            yield Shortcut("b", label, "The shop: treatment and upgrades", self._shop)
        yield Shortcut("p i", "party", "The party's whole sheets", partial(self.action_sheet, 0))
        if isinstance(course, RunCourse) and not isinstance(self.scene, MapScene):
            look = partial(MapScene, course.run, self, self._move_on)
            yield Shortcut("m", "map", "Look at the map", lambda: self._enter(look()))
        yield Shortcut("r", "replay" * course.is_over, "Replay a battle", partial(pick_replay, self, course))
        yield Shortcut("q", "leave", "Leave; all is saved", self.leave)
        yield Shortcut("v", "so far", "The story just told, and all that has happened so far", self._read_record)
        yield Shortcut("s", "", "Settings", lambda: self.app.push_screen(SettingsDialog()))
        if not course.is_over:
            text = "It ends here, and counts as a loss. To come back to it later, leave with q instead."
            confirm = partial(self.confirm, "Abandon the campaign?", text, "abandon it", course.abandon)
            yield Shortcut("A", "abandon", "Abandon the campaign", confirm)
        yield Shortcut("?", "", "Help", self._help)

    def action_mark(self, place: int, way: int | None = None) -> None:
        if self.is_active:
            self.scene.mark(place, way)

    def action_sheet(self, place: int) -> None:
        if self.is_active and (cards := self.course.cards()):
            self.app.push_screen(sheets_dialog("The party", cards, place % len(cards)))

    # What scenes ask for

    def change(self, change: Callable[[], object]) -> None:
        with self.app.reporting_errors():
            change()
            self._move_on()

    def confirm(self, question: str, text: str, deed: str, change: Callable[[], object]) -> None:
        choose(self, question, text, {"No": lambda: None, f"Yes, {deed}": partial(self.change, change)})

    def ask(self, dialog: Dialog[Result], change: Callable[[Result], object]) -> None:
        ask(self, dialog, lambda answer: self.change(partial(change, answer)))

    def fight(self) -> None:
        course = self.course
        try:
            session = course.campaign.battle()
        except InputError as error:
            choices: dict[str, Callable[[], object]] = {"Back": lambda: None}
            if course.is_fighting and not course.withdrawal_refusal(None):
                choices["Retreat, at its usual price"] = partial(self.change, partial(course.withdraw, None))
            choose(self, "The battle cannot be opened", f"{error}.", choices)
        else:
            self._is_stale, self._fighters = True, course.campaign.state.members
            self.app.push_screen(CampaignBattle(course, session))

    # What is shown

    def _move_on(self) -> None:
        """To what there is to read, if there is any, and otherwise to what the campaign waits for."""
        course, state = self.course, self.course.campaign.state
        result = [battle_line(each) for each in state.battles[self._battles :]]
        is_news = result or (state.tale and state.tale != self._told and not course.is_fighting)
        self._is_stale, self._told, self._battles = False, state.tale, len(state.battles)
        if course.is_over:
            self._enter(Page(spaced(course.ending(), list(course.record())), "leave", self.leave))
        elif is_news:
            changes = party_growth(course.rules, self._fighters, state.members) if result else []
            self._enter(Tale(spaced(result, course.telling(changes)), "go on", self._move_on))
        else:
            self._enter(course.scene(self))

    def _enter(self, scene: Scene) -> None:
        self.scene.display = False
        self._stage.remove_children()
        self.scene = scene
        self._stage.mount(scene)
        self._party.display = scene.SHOWS_PARTY and not self.course.is_over
        self._show_frame()

    def _show_frame(self) -> None:
        course, width = self.course, max(self.size.width - 2, 1)
        standing = (Content.styled(f" · {each}", "$muted") for each in course.standing())
        title = Content.assemble((course.title, "bold $accent"), *standing)
        self._top.show([spread(title, Content.styled(course.rules.money(course.purse), "bold"), width)])
        self._party.show_cards(course.cards())
        self._keys.show([key_bar((each.hint() for each in self.shortcuts() if each.label), width)])

    def _shop(self) -> None:
        def bought() -> None:
            self._is_stale = True
            self._show_frame()

        if self.course.campaign.wares():
            self.app.push_screen(Shop(self.course, bought))
        else:
            self.notify("The shop has nothing that anyone needs.")

    def _read_record(self) -> None:
        self.app.push_screen(one_page("So far", spaced(self.course.telling(), list(self.course.record()))))

    def _help(self) -> None:
        mouse = (*self.scene.MOUSE, ("A member", "a click opens her sheet"))
        self.app.push_screen(campaign_help(list(self.shortcuts()), mouse, self.course.rules.book))
