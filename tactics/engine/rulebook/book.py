"""The protocol between the engine and a rule system."""

from __future__ import annotations

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from importlib import resources
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from tactics import shipped
from tactics.engine.commands.actions import Action, Aim, Command, Forecast, Idea, Param
from tactics.engine.forms.form import Form
from tactics.engine.forms.limits import MAX_NUMBER
from tactics.engine.forms.sheet import Sheet
from tactics.engine.history.events import Impact
from tactics.engine.rulebook.presentation import Fact, Gauge, Mark
from tactics.engine.state.components import Health
from tactics.engine.state.tags import register
from tactics.engine.systems.conditions import Condition

if TYPE_CHECKING:
    from tactics.engine.board.cells import Point
    from tactics.engine.game import Game
    from tactics.engine.systems.movement import Plan
    from tactics.engine.systems.timeline import Slot

S = TypeVar("S", bound=Sheet)
H = TypeVar("H", bound=Form)


class Rulebook(ABC, Generic[S, H]):
    """A rule system. It holds no state: a unit's sheet and the house rules are components like any other.

    Abstract methods are what a book must say; the rest are hooks with a sensible default.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    credit: ClassVar[str]
    sheet_type: type[S]
    house_type: type[H]

    # Each maps a name to a line of help.
    action_kinds: ClassVar[Mapping[str, str]]
    reaction_kinds: ClassVar[Mapping[str, str]] = {}
    statuses: ClassVar[Mapping[str, str]] = {}
    """The conditions that a scenario or the GM can put on a unit."""
    zone_kinds: ClassVar[Mapping[str, str]] = {}
    out_of_health: ClassVar[str] = "down"
    """What a unit is once its Health is set to 0."""

    def __init__(self) -> None:
        register(f"{self.name}.sheet", self.sheet_type)
        register(f"{self.name}.house", self.house_type)

    # Sheets, outside any battle

    @cached_property
    def roster(self) -> Mapping[str, dict[str, Any]]:
        """Ready-made sheets by name: the tables of `roster.toml`, beside the book's module."""
        package = type(self).__module__.rpartition(".")[0]
        return tomllib.loads(resources.files(package).joinpath("roster.toml").read_text(encoding="utf-8"))

    def manual(self) -> str:
        """The rules as played, in Markdown."""
        return (shipped.RULES_PAGES / f"{self.name}.md").read_text(encoding="utf-8")

    def faults(self, sheet: S, house: H) -> Iterable[str]:
        """The rules that refuse this build."""
        return ()

    def warnings(self, sheet: S, house: H) -> Iterable[str]:
        """What a GM may allow but should know, such as an overspent budget."""
        return ()

    @abstractmethod
    def facts(self, sheet: S, house: H) -> Iterable[Fact]:
        """The sheet with its derived stats and budgets, for the GM."""

    @abstractmethod
    def flies(self, sheet: S) -> bool: ...

    # Setting up

    @abstractmethod
    def max_health(self, game: Game, unit: int) -> int: ...

    def enlist(self, game: Game, unit: int) -> None:
        """Give a new unit the book's own components. It has its sheet and identity, but no Health yet.

        Health starts full, unless this sets it.
        """

    def begin(self, game: Game) -> None:
        """Every unit of the scenario is enlisted, and the first turn is yet to be drawn up.

        An InputError from here or from `enlist` refuses the scenario when its file is read.
        """

    def ambush(self, game: Game, side: str) -> None:
        """`side` is ambushed, before the first turn or in the middle of one."""

    # Time

    @abstractmethod
    def slots(self, game: Game, unit: int) -> Sequence[Slot]:
        """When the unit acts in a whole turn, earliest first. It rolls nothing and changes nothing."""

    def turn_began(self, game: Game) -> None:
        """Every unit has its slots, and none is open yet."""

    def turn_ended(self, game: Game) -> None: ...

    def between_slots(self, game: Game) -> None:
        """No slot is open. A unit may cut in here, with `Timeline.interrupt`."""

    def slot_began(self, game: Game, unit: int) -> None:
        """The unit is about to give a command, unless this finishes its slot."""

    def slot_resumed(self, game: Game, unit: int) -> None:
        """The slot that interrupted this unit's has closed."""

    def slot_ended(self, game: Game, unit: int) -> None: ...

    def condition_ended(self, game: Game, unit: int, condition: Condition) -> None: ...

    def settle(self, game: Game) -> None:
        """Bring what follows from the position, such as auras, up to date. It runs often, so keep it cheap."""

    # Acting

    @abstractmethod
    def actions(self, game: Game, unit: int) -> Iterable[Action]:
        """All of the unit's actions, the unavailable ones with their `refusal`.

        For a unit whose slot is not open they are those of its next slot, which is how threats are shown.
        """

    def action(self, game: Game, unit: int, id_: str) -> Action | None:
        """One of `Game.actions`, to check a command. A book whose list is slow to make can find it directly."""
        return game.actions(unit).get(id_)

    def refusal(self, game: Game, action: Action, command: Command) -> str:
        """Why the rules forbid this use of an available action. The engine has checked aim, range and sight."""
        return ""

    def intercept(self, game: Game, command: Command) -> bool:
        """A legal command is declared. Return True to put it aside, for `execution.carry_out` later."""
        return False

    @abstractmethod
    def perform(self, game: Game, action: Action, command: Command) -> None:
        """Do a legal action other than a move, and call `Timeline.finish` once the slot is used up."""

    @abstractmethod
    def pay_for_move(self, game: Game, action: Action, unit: int, plan: Plan) -> None:
        """The same for a move, before its first step. Previews call it too, so it rolls nothing."""

    def stepped(self, game: Game, unit: int, origin: Point) -> bool:
        """The unit has taken one step of a move, from `origin`. Return False to cut the move short."""
        return True

    def can_fly(self, game: Game, unit: int) -> bool:
        return self.flies(game.world.get(unit, self.sheet_type))

    @abstractmethod
    def impact(self, game: Game, unit: int, cells: int, cause: Impact) -> None:
        """Hurt a unit, perhaps already down, that fell so far or was pushed into something with so far to go."""

    @abstractmethod
    def forecast(self, game: Game, action: Action, command: Command, target: int) -> Forecast:
        """The odds of an attack on one of its targets, from the stages that `perform` rolls.

        It takes the default at every later choice, ignores whose turn it is, and changes nothing.
        """

    def defense_params(self, game: Game, target: int) -> Sequence[Param]:
        """The target's own choices that a forecast accepts among a command's options."""
        return ()

    # Showing

    @abstractmethod
    def pace(self, game: Game, unit: int) -> tuple[int, int]:
        """The unit's slots or attacks in a turn, and the cells of one ground move."""

    def gauges(self, game: Game, unit: int) -> Iterable[Gauge]:
        """Health first, then whatever else the unit spends."""
        health = game.world.get(unit, Health)
        return [Gauge("Health", health.now, health.most, health.known)]

    def badges(self, game: Game, unit: int) -> Iterable[str]:
        """A few words each on the unit's present state, besides its conditions."""
        return ()

    def describe(self, game: Game, unit: int) -> Iterable[Fact]:
        """The unit's sheet, as far as `game.viewer` may know it."""
        return self.facts(game.world.get(unit, self.sheet_type), game.house(self.house_type))

    def marks(self, game: Game) -> Iterable[Mark]:
        return ()

    def move_warnings(self, game: Game, unit: int, plan: Plan) -> Iterable[str]:
        """What a move would provoke, for its preview."""
        return ()

    def aftermath(self, game: Game, unit: int) -> Iterable[str]:
        """What the unit carries away, for the battle's summary."""
        return ()

    def conceal(self, game: Game, side: str) -> None:
        """Replace what `side` may not know with guesses that do not depend on it. The engine rolls this back."""

    # Advising the AI

    weigh_attacks_in_place = False
    """Whether `normal` forecasts its best attacks again from where it would make them, as `hard` does. It is slower."""

    def ideas(
        self, game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]
    ) -> Iterable[Idea]:
        """The uses of an available action, other than a move, that are worth weighing. Range is the AI's concern.

        `foes` and `friends` are the nearest few that stand, nearest first; `friends` starts with the unit itself.
        """
        if action.attack and action.aim is Aim.FOE:
            return [Idea(Command(unit, action.id, (foe,))) for foe in foes]
        if action.attack and action.aim is Aim.CELL:
            return [Idea(Command(unit, action.id, at=game.at(foe))) for foe in foes]
        return [Idea(Command(unit, action.id))] if action.attack else ()

    def strength(self, game: Game, unit: int) -> float:
        """What a standing unit is worth: 1.0 when fresh, less as it is hurt, bound or spent."""
        health = game.world.get(unit, Health)
        return health.now / health.most

    def damage_due(self, game: Game, unit: int) -> int:
        """Damage that has been dealt to a standing unit, but that its Health does not show yet."""
        return 0

    def comeback(self, game: Game, unit: int) -> float:
        """The share of its worth that a unit keeps when it goes down, by being able to get up again."""
        return 0.0

    # The GM's hand

    def set_health(self, game: Game, unit: int, health: int) -> None:
        game.combat.set_health(unit, health)
        if health:
            game.combat.raise_up(unit)
        else:
            game.combat.put_down(unit, self.out_of_health)

    def set_status(self, game: Game, unit: int, status: str, on: bool) -> None:
        if on:
            game.conditions.attach(unit, Condition(status))
        else:
            game.conditions.remove(unit, status)

    def sheet_changed(self, game: Game, unit: int) -> None:
        """Bring the book's components in line with a new sheet. The engine then refits Health and slots."""

    def rulings(self, game: Game, unit: int) -> Iterable[Action]:
        """What only a GM can invoke for a unit: checks, named modifiers. Each aims at NOTHING or one UNIT."""
        return ()

    def apply_ruling(self, game: Game, command: Command) -> None:
        """Carry out one of `rulings`, or raise Refused."""

    def survivor(self, game: Game, unit: int) -> S:
        """The unit's sheet with its wounds written in, for a roster."""
        health = game.world.get(unit, Health)
        injury = min(health.most - health.now, health.most - 1, MAX_NUMBER)
        return game.world.get(unit, self.sheet_type).changed({"injury": injury})


AnyBook = Rulebook[Any, Any]
