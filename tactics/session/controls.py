"""What a person can do to a battle. A player's screen has this and her `News`, and neither gives her a secret."""

from collections.abc import Sequence

from tactics.ai.decisions import Decision
from tactics.engine.commands.actions import Command
from tactics.engine.errors import InputError, Refused
from tactics.engine.history.action_numbers import Numbered
from tactics.engine.text.wording import counted
from tactics.session.session import Session
from tactics.session.viewer import Viewer, showed_something


class Controls:
    """A call that the battle refuses raises InputError, and changes nothing."""

    def __init__(self, session: Session, viewer: Viewer) -> None:
        self._session, self._viewer = session, viewer

    @property
    def in_briefing(self) -> bool:
        """The AI has the first move, and waits for `begin`."""
        return self._session.ai.in_briefing

    @property
    def ai_is_paused(self) -> bool:
        return self._session.ai.paused

    @property
    def awaited(self) -> int | None:
        """The unit that the battle waits for, if its command or answer is hers to give."""
        session, unit = self._session, self._session.decider
        return unit if unit is not None and not session.is_ais_turn and session.may_decide(self._viewer, unit) else None

    def numbered_actions(self, unit: int) -> Sequence[Numbered]:
        """All that the active unit has been offered in this battle, in the order of their numbers."""
        return self._session.action_numbers.of(self._session.battle, unit)

    def begin(self) -> None:
        self._session.ai.begin()

    def submit(self, command: Command) -> None:
        self._require_hers(command.unit)
        self._session.submit(command)

    def answer(self, *choices: str) -> None:
        self._require_hers(self._session.decider)
        self._session.answer(*choices)

    def check_faces(self, faces: Sequence[str]) -> None:
        """Raises InputError unless the roll that is asked for, and the roller's next ones, take all these faces."""
        self._require_hers(self._session.decider)
        trial, roller = self._session.battle.copy(), self._session.decider
        trial.answerer = self._session.seats.answerer(trial)
        for taken, face in enumerate(faces):
            asked = trial.question
            if asked is None or not asked.sides or asked.unit != roller:
                rolled = f"{taken} {'is' if taken == 1 else 'are'} rolled here"
                raise InputError(f"that is {counted(len(faces), 'face')}, and only {rolled}")
            trial.answer(face)

    def take_back_question(self) -> bool:
        """Whether the command that asked has been dropped. That takes `LocalControls`."""
        return False

    async def hint(self) -> Decision:
        """What `hard` would do in the active unit's place, from what its side knows, and why."""
        return await self._session.ai.thinker.hint(self._session.battle)

    def _require_hers(self, unit: int | None) -> None:
        if unit is None or not self._session.may_decide(self._viewer, unit):
            raise Refused("that is not yours to decide")


class LocalControls(Controls):
    """Whoever is at the host's own keyboard can also go back."""

    def rewind_refusal(self, place: int) -> str:
        """Why `rewind` would refuse; empty if it would not."""
        return self._session.rewind_refusal(self._viewer.true_place(place))

    def rewind(self, place: int) -> None:
        """Go back to just before the step at this place in the viewer's latest news."""
        self._session.rewind(self._viewer.true_place(place))

    def take_back_question(self) -> bool:
        """Drop the command that asked, if it is a person's own and has shown her nothing yet."""
        battle, shown = self._session.battle, self._viewer.latest_steps
        is_unseen = battle.pending is not None and battle.pending.by_person and not showed_something(shown[-1])
        if free := is_unseen and not self._session.rewind_refusal(len(battle.steps)):
            self._session.rewind(len(battle.steps))
        return free
