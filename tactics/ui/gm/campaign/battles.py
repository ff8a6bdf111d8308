"""A campaign's battles: running one at the GM's table, calling its result, and replaying it."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from tactics.campaign.records import Fought, Result
from tactics.campaign.story.state import StoryPhase
from tactics.engine.errors import Refused
from tactics.engine.forms.scenario import Scenario
from tactics.files.saves.reading import read_save
from tactics.session.session import Session
from tactics.ui.battle.dialogs.summary import Ending, Epilogue
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.battle.series import Series
from tactics.ui.gm.campaign.desk import Desk
from tactics.ui.gm.campaign.result_dialog import ResultDialog
from tactics.ui.gm.editor.launch import ask_how_to_run
from tactics.ui.gm.run import seat_powers
from tactics.ui.gm.run.table import Table
from tactics.ui.replay.theatre import TheatreScreen
from tactics.ui.widgets.dialogs import ask
from tactics.ui.widgets.finder import Find, find


class _CampaignTable(Table):
    """If the players have their links, they are seated as it opens."""

    def __init__(self, desk: Desk, hud: Hud, session: Session) -> None:
        super().__init__(hud, session)
        self._gm.server = desk.server

    def opened(self) -> None:
        if self._gm.server and self._gm.server.is_wanted:
            seat_powers.players(self._gm)
        else:
            super().opened()

    def battle_ended(self) -> None:
        """The campaign keeps the survivors."""


class _Campaign(Series):
    def epilogue(self) -> Epilogue:
        return Epilogue(following="confirm or overrule the result", lead_in="Back to the campaign")


class _CampaignBattle(BattleScreen):
    def __init__(self, desk: Desk, session: Session, on_left: Callable[[], object]) -> None:
        super().__init__(session, partial(_CampaignTable, desk), _Campaign, gm=True)
        self._on_left = on_left

    def on_unmount(self) -> None:
        self._on_left()

    def _summary_closed(self, ending: Ending | int) -> None:
        super()._summary_closed(Ending.LEAVE if ending is Ending.NEXT else ending)


def run(desk: Desk) -> None:
    """Begin the next battle, or go on with the one that is begun."""
    story = desk.story
    if story.state.phase is StoryPhase.BATTLE:
        _open_table(desk)
    elif story.state.phase is StoryPhase.AWARD:
        raise Refused("an item waits to be handed out first")
    else:
        ask_how_to_run(desk.screen, story.scenario(), partial(_open_table, desk))


def _open_table(desk: Desk, scenario: Scenario | None = None) -> None:
    def left() -> None:
        if session.battle.game.outcome:
            desk.screen.call_later(_ask_for_result, desk, session)

    with desk.screen.app.reporting_errors():
        session = desk.story.battle(scenario)
        session.ai.pause(scenario is None and session.is_ais_turn)
        desk.say("")
        desk.screen.app.push_screen(_CampaignBattle(desk, session, left))


def call_result(desk: Desk) -> None:
    """Even of a battle that is not over."""
    if not desk.story.state.fight:
        raise Refused("no battle is under way")
    with closing(desk.story.battle()) as session:
        _ask_for_result(desk, session)


def _ask_for_result(desk: Desk, session: Session) -> None:
    def called(result: Result) -> None:
        desk.attempt(desk.story.finish, session, result)

    if desk.screen.is_active:
        with desk.screen.app.reporting_errors():
            ask(desk.screen, ResultDialog(desk.story, session.battle), called)


def replay(desk: Desk) -> None:
    """The battle that is highlighted, or else one that she picks."""

    def theatre(battle: Fought) -> TheatreScreen:
        if (path := desk.story.battle_path(battle)) is None:
            raise Refused(f"the save of {battle.title}, {battle.file}, is gone")
        return TheatreScreen(read_save(path), gm=True)

    battles = desk.story.state.battles[::-1]
    if isinstance(desk.subject, Fought):
        desk.screen.app.open(partial(theatre, desk.subject))
    else:
        entries = [Find(each.title, f"a {each.result}, in turn {each.turns}") for each in battles]
        find(desk.screen, "Replay", entries, lambda at: desk.screen.app.open(partial(theatre, battles[at])))
