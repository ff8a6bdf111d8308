"""Turning a cursor and a few choices into a command, for one slot of a person's unit."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from tactics.engine.board.cells import Cell, Point
from tactics.engine.commands.actions import END_TURN, PASS, Action, Aim, Command, Param
from tactics.engine.commands.execution import refusal
from tactics.engine.commands.legality import no_route, reach_refusal
from tactics.engine.commands.rehearsal import Itinerary
from tactics.engine.knowledge.attack_cells import needs_a_move
from tactics.engine.knowledge.closing_in import height_refusal, is_a_charge
from tactics.engine.knowledge.forecasts import aimed_at
from tactics.engine.knowledge.itineraries import itinerary
from tactics.engine.knowledge.previews import firing_position
from tactics.engine.systems.movement import Plan
from tactics.ui.battle.planning.forecasts import odds_of
from tactics.ui.battle.planning.intent import Intent
from tactics.ui.battle.planning.outlook import Outlooks
from tactics.ui.battle.planning.places import Places
from tactics.ui.battle.planning.ranking import best_of
from tactics.ui.battle.planning.reach import Reach
from tactics.ui.battle.planning.survival import Survival
from tactics.ui.battle.planning.threats import Threats
from tactics.ui.battle.view import View

AT_UNITS = (Aim.FOE, Aim.FRIEND, Aim.UNIT)

_IN_REACH = (0, 0)
_OUT_OF_REACH = 2
_LONG_SHOT = 0.1
"""The chance to hit below which a sidearm is not worth the action."""


def is_helpful(action: Action) -> bool:
    return action.aim is Aim.FRIEND or action.helps


class Planner:
    """With no action chosen, the cursor means an attack on an enemy and a move anywhere else."""

    def __init__(self, view: View, unit: int, past: Iterable[Command] = (), quarry: int | None = None) -> None:
        """`past` is the unit's commands so far, newest first. `quarry` is an enemy that it has aimed at since."""
        self.view, self.game, self.unit = view, view.game, unit
        self.actions = self.game.actions(unit)
        repeatable = {each.id for each in self.actions.values() if not each.strides and each not in (PASS, END_TURN)}
        deeds = [command for command in past if command.action in repeatable]
        self.last = next(iter(deeds), None)
        """The unit's last command that was no move or pass."""
        self.last_attack = next((each for each in deeds if self.actions[each.action].attack), None)
        self.quarry = (quarry,) if quarry else self.last_attack.targets if self.last_attack else ()
        """The enemies that it has been after."""
        self.move = self.game.movement.move_action(unit)
        self.usual_move = next((each for each in self.actions.values() if each.strides), None)
        """The first move, available or not."""
        self.threats = Threats(self.game, unit)
        self.survival = Survival(self.game, unit, self.threats)
        self.places = Places(self.game, self.threats.reach)
        self.outlooks = Outlooks(self.game)
        self._routes: dict[tuple[str, Point | None], Itinerary | None] = {}
        self.altitude = self.game.at(unit).z
        self.chosen: Action | None = None
        self.marked: list[int] = []
        self.param = 0
        """Which of the chosen action's parameters the keys adjust."""
        self.aim_altitude: int | None = None
        self.suggested: Command | None = None
        """A whole command to confirm, which holds until the cursor or a choice changes."""
        self.why = ""
        self._options: dict[str, dict[str, int | str]] = {}
        self._reaches: dict[tuple[str, int], Reach] = {}
        self._firing_positions: dict[tuple[str, Point], Point | None] = {}
        self._attacks_on: dict[int, Action | None] = {}

    @cached_property
    def attacks(self) -> list[Action]:
        """The available attacks, the last one used first."""
        ready = [each for each in self.actions.values() if each.attack and not each.refusal]
        return sorted(ready, key=lambda each: self.last_attack is None or each.id != self.last_attack.action)

    @property
    def moving(self) -> Action | None:
        """The move that the cursor steers, if any does."""
        return self.move if self.chosen is None else self.chosen if self.chosen.strides else None

    @property
    def ground(self) -> int:
        """The height of what is under the unit."""
        return self.game.grid.surface(self.game.at(self.unit).cell) or 0

    @property
    def flying(self) -> bool:
        return self.altitude > self.ground

    def reach(self, move: Action) -> Reach:
        key = move.id, self.altitude
        if key not in self._reaches:
            self._reaches[key] = Reach(self.game, self.unit, move, self.altitude)
        return self._reaches[key]

    def itinerary(self, intent: Intent) -> Itinerary | None:
        """None unless its move takes up slots."""
        command = intent.command
        key = (command.action, command.at) if intent.action.strides else ("", command.via)
        if key not in self._routes:
            self._routes[key] = itinerary(self.game, command) if intent.plan else None
        return self._routes[key]

    def choose(self, action: Action | None) -> None:
        self.chosen, self.marked, self.param, self.aim_altitude, self.suggested = action, [], 0, None, None
        self.places.forget_pick()

    def adopt(self, command: Command) -> Cell:
        """Set everything as `command` has it. Returns where the cursor belongs."""
        action = self.actions[command.action]
        self.choose(action)
        offered = {param.name: param.values for param in action.params}
        self._options[action.id] = {
            name: value for name, value in command.options if name in offered and value in (offered[name] or [value])
        }
        self.marked = list(command.targets[:-1])
        if command.at and action.strides:
            self.altitude = command.at.z
        elif command.at:
            self.aim_altitude = command.at.z
        return self.game.combat.centre(command).cell

    def value(self, action: Action, param: Param) -> int | str:
        return self._options.get(action.id, {}).get(param.name, param.values[0] if param.values else "")

    def set_value(self, action: Action, param: Param, value: int | str) -> None:
        self._options.setdefault(action.id, {})[param.name] = value
        self.suggested = None

    def next_place(self, intent: Intent, by: int) -> bool:
        """Take aim, and act from the next of the places offered. False if there is no other."""
        aimed = intent.wished or intent
        if not any(each.via != aimed.command.via for each in self.places.offered(aimed.command)):
            return False
        if self.chosen != aimed.action:
            self.choose(aimed.action)
        self.suggested = None
        # A charge that was only offered starts on its best place.
        self.places.go_round(aimed.command, 0 if intent.wished else by)
        return True

    def pick_place(self, intent: Intent, cell: Cell) -> bool:
        """For a click, while aiming at a unit. False if no place is offered in that cell."""
        if not (self.chosen and self.chosen.aim in AT_UNITS and self.places.pick_in(intent.command, cell)):
            return False
        self.suggested = None
        return True

    # Targets

    def candidates(self, action: Action) -> list[int]:
        """The units that `action` could be aimed at, nearest first."""
        game, side = self.game, self.game.side(self.unit)
        units = game.units.on_board() if action.fallen else game.units.standing()
        friends = is_helpful(action)
        suited = [unit for unit in units if action.aim is Aim.UNIT or (game.side(unit) == side) == friends]
        return sorted(suited, key=lambda unit: game.grid.distance(game.at(self.unit), game.at(unit)))

    def target_at(self, action: Action, cell: Cell) -> int | None:
        return next((unit for unit in self.candidates(action) if self.game.at(unit).cell == cell), None)

    def attack_on(self, foe: int) -> Action | None:
        """The attack that pointing at an enemy means.

        One that no move could ever bring to bear comes last. One that catches an ally, or costs other than the basic
        attack does, is meant only as a last resort. So is a long shot with a sidearm, while the unit could close in.
        Of the rest: the least moving first, then the last one used, then the most damage.
        """
        game, goal = self.game, self.game.at(foe)
        basic = next((each for each in self.actions.values() if each.attack), None)

        def merits(action: Action) -> Iterator[float]:
            command = aimed_at(game, self.unit, action, foe)
            yield not height_refusal(game, self.unit, action, goal)
            yield self.move is not None or self._price_of_closing(action, goal) == _IN_REACH
            yield all(game.side(each) != game.side(self.unit) for each in game.combat.affected(action, command))
            yield basic is None or action.cost in ("", basic.cost)
            yield action is basic or self.move is None or not self._is_long_shot(action, command, foe)
            yield from (-part for part in self._price_of_closing(action, goal))
            yield self.last_attack is not None and action.id == self.last_attack.action
            yield float(odds.damage.mean) if (odds := odds_of(game, command, foe)) else 0

        if foe not in self._attacks_on:
            aimed = (each for each in self.attacks if each.aim in (Aim.FOE, Aim.UNIT, Aim.CELL))
            self._attacks_on[foe] = best_of(aimed, merits)
        return self._attacks_on[foe]

    def _is_long_shot(self, action: Action, command: Command, foe: int) -> bool:
        """It can be made in this slot, but would seldom hit from the place that would be offered."""

        def seldom_hits(via: Point | None) -> bool:
            odds = odds_of(self.game, command.with_via(via), foe)
            return odds is not None and odds.hit < _LONG_SHOT and not odds.wears_down

        if not needs_a_move(self.game, command):
            return seldom_hits(None)
        # The best place is slow to find, and is seldom worse than the nearest.
        nearest = self._via(action, self.game.at(foe))
        return nearest is not None and seldom_hits(nearest) and seldom_hits(self.places.via(command) or nearest)

    def reaching_instead(self, wished: Intent) -> Action | None:
        """For an attack that is out of reach: a dearer one that could be made."""
        if not (wished.action.attack and wished.out_of_reach):
            return None
        goal = self.game.combat.centre(wished.command)
        aimed = (each for each in self.attacks if each.aim is not Aim.NOTHING and each.range > wished.action.range)
        return next((each for each in aimed if self._price_of_closing(each, goal)[0] < _OUT_OF_REACH), None)

    def _price_of_closing(self, action: Action, goal: Point) -> tuple[int, int]:
        """Less for an attack that needs a cheaper move first. Of those that no move brings to bear, the longest."""
        if not reach_refusal(self.game, action, self.game.at(self.unit), goal):
            return _IN_REACH
        via = self._via(action, goal)
        plan = self.game.movement.plan(self.unit, self.move, via) if self.move and via else None
        return (1, plan.tier + self.game.ongoing.slots(self.unit, plan)) if plan else (_OUT_OF_REACH, -action.range)

    # What the cursor means

    def intent(self, cell: Cell, *, roughly: bool = False) -> Intent | None:
        """`roughly` is quicker: an attack is made from the nearest place, unless that is in a marked danger."""
        game, action = self.game, self.chosen
        if self.suggested is not None:
            return self._checked(self.actions[self.suggested.action], self.suggested)
        at_home = cell == game.at(self.unit).cell
        if action is None and not at_home and (other := game.units.in_column(cell)):
            if game.side(other) == game.side(self.unit):
                return None
            action = self.attack_on(other)
        if action is None and at_home and self._is_spent:
            return Intent(PASS, Command(self.unit, PASS.id))
        if (action := action or self.move) is None:
            return None
        return self._go(action, cell) if action.strides else self._use(action, cell, roughly)

    def only_aims(self, intent: Intent) -> bool:
        """Whether Enter only takes aim. It does at any enemy, so that Enter, Enter never gives two commands."""
        return self.chosen is None and (intent.wished or intent).action.attack

    @property
    def _is_spent(self) -> bool:
        """It has made its move, or the attack that it had."""
        attacked = not self.attacks and any(each.attack for each in self.actions.values())
        return self.game.units.stands(self.unit) and (self.move is None or attacked)

    def _go(self, move: Action, cell: Cell) -> Intent | None:
        goal = self.reach(move).point(cell)
        if goal == self.game.at(self.unit):
            return None
        command = self._with_options(move, Command(self.unit, move.id, at=goal))
        if cell in self.reach(move).tiers:
            return self._checked(move, command)
        wished = Intent(move, command, str(no_route(self.game, self.unit, goal)))
        return wished if cell == self.game.at(self.unit).cell else self._approach(move, wished)

    def _use(self, action: Action, cell: Cell, roughly: bool) -> Intent | None:
        game, command = self.game, Command(self.unit, action.id)
        if action.aim in AT_UNITS:
            pointed = self.target_at(action, cell)
            targets = tuple(dict.fromkeys((*self.marked, *filter(None, [pointed]))))[: action.targets]
            if not targets:
                return None
            command = command._replace(targets=targets)
        elif action.aim is Aim.CELL and self.aim_altitude is None and (other := game.units.in_column(cell)):
            command = aimed_at(game, self.unit, action, other)
        elif action.aim is Aim.CELL:
            command = command._replace(at=Point(*cell, max(self.aim_altitude or 0, game.grid.surface(cell) or 0)))
        command = self._with_options(action, command)
        goal = game.combat.centre(command)
        if not needs_a_move(game, command):
            return self._checked(action, command.with_via(self.places.via(command)))
        if too_high := height_refusal(game, self.unit, action, goal):
            return Intent(action, command, too_high, out_of_reach=True)
        via = self._via(action, goal)
        if via and (not roughly or self.view.dangers(self.unit, via)):
            # If no place will do, the nearest gives the reason.
            via = self.places.via(command) or via
        wished = self._checked(action, command.with_via(via))._replace(out_of_reach=via is None)
        if self.move and self.chosen is None and (wished.plan is None or is_a_charge(wished.plan)):
            return self._approach(self.move, wished)
        return wished

    def _approach(self, move: Action, wished: Intent) -> Intent:
        """A move that brings a wished-for attack within reach, or failing that just nearer."""
        aim = self.game.combat.centre(wished.command)
        goal = self.reach(move).closing_in(wished.action, aim)
        if goal is None:
            return wished
        step = self._move_to(move, goal)
        if wished.action.attack and step.plan and self.survival.is_fatal(step.plan):
            step = self._stopping_short(move, step.plan) or step
        return step._replace(wished=wished)

    def _stopping_short(self, move: Action, plan: Plan) -> Intent | None:
        """The longest part of a move that the unit can expect to survive."""
        reach = self.reach(move)
        for point in (reach.point(each.cell) for each in reversed(plan.route.points[:-1]) if each.cell in reach.tiers):
            is_open = point.cell != self.game.at(self.unit).cell and not self.view.dangers(self.unit, point)
            if is_open and not self.survival.is_fatal_at(point, plan.stride.slots):
                return self._move_to(move, point)
        return None

    def _move_to(self, move: Action, goal: Point) -> Intent:
        return self._checked(move, self._with_options(move, Command(self.unit, move.id, at=goal)))

    def _via(self, action: Action, goal: Point) -> Point | None:
        if (action.id, goal) not in self._firing_positions:
            self._firing_positions[action.id, goal] = firing_position(self.game, self.unit, action, goal)
        return self._firing_positions[action.id, goal]

    def _with_options(self, action: Action, command: Command) -> Command:
        return command.with_options(tuple((param.name, self.value(action, param)) for param in action.params))

    def _checked(self, action: Action, command: Command) -> Intent:
        move, goal = (action, command.at) if action.strides else (self.move, command.via)
        plan = self.game.movement.plan(self.unit, move, goal) if move and goal else None
        return Intent(action, command, refusal(self.game, command), plan)
