"""Playing two battles in step, to compare what one viewer gets of each."""

import random
from collections import Counter
from typing import NamedTuple
from weakref import WeakKeyDictionary
from zlib import crc32

from tactics.ai.decisions import decide
from tactics.ai.players.reactions import face_value_choice
from tactics.engine.battle import Battle
from tactics.engine.board.cells import Point, parse_cell
from tactics.engine.commands.actions import PASS, Command
from tactics.engine.commands.execution import refusal
from tactics.engine.commands.questions import take_default
from tactics.engine.game import DiceState, Game
from tactics.engine.history.events import EventKind
from tactics.engine.rulebook.registry import book_named
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.ongoing import OngoingCommand
from tests.support import scenario, unit

VIEWER = "blue"
# The fight is on the left. Nobody can see or walk into the closets on the right.
ARENA = """
........#..#..#..
..T.....#..#..#..
........#..#..#..
.....,..#..#..#..
"""
_rolls_made = WeakKeyDictionary()


def give_each_unit_its_own_dice(monkeypatch):
    """A hidden unit's initiative roll moves everyone else along the one stream of dice.

    That tells a viewer nothing, as she does not know the stream, but it would make every later roll differ.
    """
    roll = Game.roll

    def from_own_stream(game, roller, *stage):
        if not game.imagined and (counts := _rolls_made.get(game)) is not None:
            name = game.units.everyone()[roller].name if roller else ""
            counts[name] += 1
            game.world.set(BATTLE, DiceState(crc32(name.encode()) + 1000 * counts[name]))
        return roll(game, roller, *stage)

    monkeypatch.setattr(Game, "roll", from_own_stream)


def sheets(book):
    """The book's roster, in a seeded order."""
    names = list(book_named(book).roster)
    random.Random(1).shuffle(names)
    return names


class Secret(NamedTuple):
    """How a twin differs from the plain battle."""

    units: tuple = ()
    """More units, listed last."""
    early: tuple = ()
    """More units, listed second, which changes the numbers of the rest."""
    red: tuple = ()
    """Pairs of key and value for the first enemy, which is in plain view."""
    fields: tuple = ()
    """Pairs of key and value for the scenario."""
    edits: tuple = ()
    """What the GM does, one edit after each command."""
    terrain: tuple = ()
    """Pairs of a cell and its symbol."""
    walls: tuple = ()
    """Lines of thin walls, as in a map file."""

    def __add__(self, other):
        return Secret(*(own + more for own, more in zip(self, other, strict=True)))


class Twin:
    def __init__(self, book, secret):
        rows = [list(row) for row in ARENA.split()]
        for cell, symbol in secret.terrain:
            x, y = parse_cell(cell)
            rows[y][x] = symbol
        grid = "\n".join((*map("".join, rows), "", *secret.walls))
        names = sheets(book) * 2
        first, *rest = (
            unit("Ann", VIEWER, "C1", sheet=names[0]),
            unit("Bea", VIEWER, "C3", sheet=names[1]),
            unit("Gus", "red", "E1", sheet=names[2], **dict(secret.red)),
            unit("Hal", "red", "F4", sheet=names[3]),
        )
        cast = ({"asleep": False} | each for each in (first, *secret.early, *rest, *secret.units))
        self.battle = Battle(scenario(book, *cast, grid=grid, title="Twins", **dict(secret.fields)), 1)
        self.game, self.edits = self.battle.game, list(secret.edits)
        _rolls_made[self.game] = Counter()
        self._strangers = {each["name"] for each in (*secret.early, *secret.units)}
        self.asked = []
        """The questions put to the viewer."""
        self.battle.answerer = self._answer
        self.battle.start()

    def suggestion(self, level, step, explain=False):
        """The AI's command for the active unit, by name, and its reason."""
        command, why = decide(self.game, level, step, explain=explain)
        name = self.game.name
        return command._replace(unit=name(command.unit), targets=tuple(map(name, command.targets))), why

    def play(self, command):
        number = {each.name: unit for unit, each in self.game.units.everyone().items()}
        self.battle.submit(command._replace(unit=number[command.unit], targets=tuple(map(number.get, command.targets))))

    def unseen_steps(self):
        """Play what goes on out of sight, until a unit in view must act. Yields before each step."""
        if self.edits:
            yield
            self.battle.submit(self.edits.pop(0))
        while self.is_strangers_go:
            yield
            self.battle.submit(self._prowl(self.game.timeline.active))

    @property
    def is_strangers_go(self):
        """Whether the slot is that of a unit which the plain battle lacks."""
        return (active := self.game.timeline.active) and self.game.name(active) in self._strangers

    def _prowl(self, active):
        """In fog it paces up and down its closet, once a turn."""
        game, (x, _, z) = self.game, self.game.at(active)
        move = game.fog.on and game.movement.move_action(active)
        command = move and Command(active, move.id, at=Point(x, game.timeline.turn % 2 * 2, z))
        return command if command and not refusal(game, command) else Command(active, PASS.id)

    def _answer(self, question):
        if self.game.side(question.unit) != VIEWER:
            return take_default(question)
        self.asked.append((question.text, [choice[1:] for choice in question.choices]))
        return face_value_choice(question)


def could_be_foreseen(steps):
    """Whether steps brought the viewer nothing but the next slot: no dice, question, blow or ongoing command."""
    events = [event for step in steps for event in step.events if event.shown_to(VIEWER)]
    plain = all(event.kind in (EventKind.TURN, EventKind.NOTE) for event in events)
    went_on = any(each.kind is OngoingCommand and not each.new for step in steps for each in step.changes)
    return plain and not went_on and not any(step.rolls or step.answers for step in steps)
