"""Picking a unit's action, while the cursor stays on its target."""

from collections.abc import Callable, Sequence

from tactics.engine.commands.actions import PASS, Action, Aim
from tactics.engine.history.action_numbers import Numbered
from tactics.ui.battle.dialogs.actions import ActionsDialog
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.battle.planning import targeting
from tactics.ui.battle.planning.action_list import ActionList
from tactics.ui.battle.planning.intent import Intent
from tactics.ui.battle.planning.planner import Planner
from tactics.ui.menu.settings import cycled
from tactics.ui.widgets.dialogs import ask


class Picker:
    def __init__(self, hud: Hud, planner: Planner, numbered: Sequence[Numbered], picked: Callable[[], object]) -> None:
        self.actions = ActionList(planner, numbered)
        self._hud, self._planner, self._picked = hud, planner, picked
        self._name = planner.game.name(planner.unit)
        self.target: int | None = None
        """The enemy last aimed at, to come back to after an action that took the cursor elsewhere."""

    def by_number(self, place: int) -> None:
        numbered = self.actions.numbered
        if place >= len(numbered):
            self._hud.say(f"{self._name} has no action {place + 1}.")
        elif action := self.actions.offered.get(numbered[place].handle):
            self.pick(action)
        else:
            self._hud.say(f"{numbered[place].name}: not possible now")

    def from_list(self, first: Action | None = None) -> None:
        ready = (action for _, action in self.actions.keyed if not action.refusal)
        first = first or self._planner.chosen or next(ready, PASS)
        ask(self._hud, ActionsDialog(self._name, self.actions, first), self.pick)

    def attack(self, intent: Intent | None) -> None:
        planner = self._planner
        attacks = planner.attacks or [each for each in planner.actions.values() if each.attack]
        if not attacks:
            self._hud.say(f"{self._name} has no attack.")
        elif planner.chosen in attacks:
            self.pick(cycled(attacks, planner.chosen, 1))
        else:
            meant = intent and (intent.wished or intent).action
            self.pick(meant if meant in attacks else attacks[0])

    def move(self) -> None:
        if move := self._planner.move or self._planner.usual_move:
            self.pick(move)
        else:
            self._hud.say(f"{self._name} cannot move.")

    def pick(self, action: Action | None) -> None:
        """None goes back to no action."""
        hud, planner, game = self._hud, self._planner, self._planner.game
        if action is not None and action.refusal:
            hud.say(f"{action.name}: {action.refusal}")
            return
        pointed, kept = hud.view.unit_at(hud.cursor), planner.marked
        if pointed is not None and game.side(pointed) != game.side(planner.unit):
            self.target = pointed
        aimed_at_ground = pointed is None and planner.chosen is not None and planner.chosen.aim is Aim.CELL
        planner.choose(action)
        if action and (targeting.wants_ground(action) or not (aimed_at_ground and action.aim is Aim.CELL)):
            hud.cursor = targeting.cell_after_picking(planner, action, hud.cursor, self.target, hud.pointing)
        lost = []
        if action is not None and targeting.is_hostile(action):
            candidates = planner.candidates(action)
            planner.marked = [unit for unit in kept if unit in candidates][: action.targets * (action.targets > 1)]
            aimed = (*planner.marked, hud.view.unit_at(hud.cursor))
            lost = [unit for unit in (*kept, self.target) if unit and unit not in aimed and not aimed_at_ground]
        self._picked()
        if action is not None and lost:
            hud.say(f"{action.name} is not aimed at {', '.join(map(game.name, dict.fromkeys(lost)))}.")
