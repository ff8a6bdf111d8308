"""Which level plays which unit, and playing a battle with nobody at the table."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tactics.ai.decisions import answer, decide
from tactics.ai.levels import DEFAULT_LEVEL, Level
from tactics.engine.battle import Battle
from tactics.engine.commands.actions import PASS, Command
from tactics.engine.commands.questions import GAME_ROLLS, Answerer, Question
from tactics.engine.errors import Refused
from tactics.engine.game import Game
from tactics.engine.state.components import AI, PLAYER
from tactics.engine.state.garbage_collection import collecting_in_batches
from tactics.engine.state.world import BATTLE


@dataclass(frozen=True)
class Seats:
    default: Level = DEFAULT_LEVEL
    by_side: Mapping[str, Level] = field(default_factory=dict)
    """It outranks a level that the scenario names."""

    def level(self, game: Game, unit: int) -> Level:
        """The level that plays the unit, or would in a person's place."""
        if unit == BATTLE:
            return self.default
        if (level := self.by_side.get(game.side(unit))) is not None:
            return level
        controller = game.units.controller(unit)
        return self.default if controller in (AI, PLAYER) else Level(controller)

    def answer(self, battle: Battle, question: Question) -> str:
        """The AI's answer to a question with choices, whoever's unit is asked."""
        game = battle.game
        return answer(question, game.book, self.level(game, question.unit), game.seed, len(battle.steps))

    def answerer(self, battle: Battle) -> Answerer:
        """For `Battle.answerer`. People's questions and typed rolls pause the step."""

        def answer_for_the_ai(question: Question) -> str | None:
            if question.sides or battle.game.units.controller(question.unit) == PLAYER:
                return None
            return self.answer(battle, question)

        return answer_for_the_ai


def submit_or_pass(battle: Battle, command: Command, *, by_ai: bool = False) -> None:
    """The AI plans on what its side knows, so the rules may refuse its command. The battle must still go on."""
    try:
        battle.submit(command, by_ai=by_ai)
    except Refused:
        battle.submit(Command(command.unit, PASS.id), by_ai=by_ai)


@collecting_in_batches()
def play_out(battle: Battle, seats: Seats) -> int:
    """Play every side to the end. Returns how many moves and actions were chosen."""
    game, decisions = battle.game, 0

    def answer_or_roll(question: Question) -> str:
        # A trigger may call for the table's dice, and nobody is there to roll them.
        return GAME_ROLLS if question.sides else seats.answer(battle, question)

    battle.answerer = answer_or_roll
    if battle.question:
        battle.answer(answer_or_roll(battle.question))
    elif not battle.steps:
        battle.start()
    while (unit := game.timeline.active) is not None:
        command = decide(game, seats.level(game, unit), len(battle.steps)).command
        submit_or_pass(battle, command)
        decisions += (command.action != PASS.id) + (command.via is not None)
    return decisions
