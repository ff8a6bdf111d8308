"""A person answers a rule's question: a reaction, or dice that are rolled at the table."""

from dataclasses import replace
from functools import cached_property

from textual.content import Content
from textual.geometry import clamp

from tactics.ai import decisions
from tactics.ai.levels import Level
from tactics.engine.board.cells import Cell
from tactics.engine.commands.questions import Order, Question
from tactics.engine.history.events import Event, EventKind
from tactics.engine.text.names import any_of
from tactics.session.controls import Controls
from tactics.ui.battle.dialogs.dice import roll_dialog
from tactics.ui.battle.hud.actions import on_enter
from tactics.ui.battle.hud.animation import line_between
from tactics.ui.battle.hud.cards import unit_card, unit_title
from tactics.ui.battle.hud.layout import Box
from tactics.ui.battle.hud.mode import Mode
from tactics.ui.battle.hud.widget import Hud
from tactics.ui.battle.modes.prompt import SAVES, Prompt
from tactics.ui.battle.modes.shared import number_keys, saying_why_not
from tactics.ui.board.picture import Picture, Sprite, Tone
from tactics.ui.menu.settings import cycle_standing_order
from tactics.ui.widgets.commands import Shortcut
from tactics.ui.widgets.dialogs import ask
from tactics.ui.widgets.panel import key_hint


class Answering(Mode):
    is_asking = True

    def __init__(self, hud: Hud, controls: Controls, question: Question) -> None:
        super().__init__(hud)
        self.question, self.prompt = question, Prompt(question, hud.view.game.book.previews.second_steps)
        self._controls = controls

    def opening_cell(self) -> Cell:
        token = self.hud.view.tokens.get(self.question.unit)
        return token.cell if token else self.hud.cursor

    # Keys

    def confirm(self) -> None:
        if self.question.sides:
            self.ask_for_roll()
        else:
            self.answer(self.prompt.place)

    def answer(self, place: int) -> None:
        if place < len(self.question.choices):
            self._give([self.question.choices[place].id])

    def ask_for_roll(self) -> None:
        attack, opening = self._attack(), len(self.hud.steps) == 1
        dialog = roll_dialog(self.question, attack.text if attack else "", self._controls.check_faces, opening=opening)
        ask(self.hud, dialog, self._give)

    def back(self) -> None:
        if not self._controls.take_back_question():
            undo = self.hud.keys.get("undo")
            self.hud.say("This must be answered" + (f"; {undo.key} goes back to your last command." if undo else "."))

    def change_order(self) -> None:
        if kind := self.prompt.kind:
            cycle_standing_order(self.hud.app, kind, 1)
            self.hud.redraw_cursor()

    def hint(self) -> None:
        if choices := self.question.choices:
            best = decisions.answer(self.question, self.hud.view.game.book, Level.HARD)
            self.prompt.place = [choice.id for choice in choices].index(best)
            self.hud.say(f"Hint: {choices[self.prompt.place].label}", "$magic")

    KEYS = (
        Shortcut("enter", "confirm", "", confirm),
        Shortcut("escape", "back", "", back),
        *number_keys("answer", "In a prompt: give an answer", answer),
        Shortcut("o", "order", "In a prompt: change the standing order", change_order),
        Shortcut("g", "hint", "In a prompt: what the hard AI would answer", hint),
    )

    def step(self, dx: int, dy: int) -> None:
        if choices := self.question.choices:
            self.prompt.place = (self.prompt.place + clamp(dx + dy, -1, 1)) % len(choices)
            self.hud.redraw_cursor()
        else:
            super().step(dx, dy)

    def cycle(self, by: int) -> None:
        self.step(0, by)

    def _give(self, choices: list[str]) -> None:
        with saying_why_not(self.hud):
            self._controls.answer(*choices)

    # What is drawn

    def _attack(self) -> Event | None:
        """The one that the question is about."""
        happened = self.hud.steps[-1].events if self.hud.steps else ()
        return next((each for each in reversed(happened) if each.kind is EventKind.ATTACK), None)

    @cached_property
    def _line(self) -> list[Cell]:
        """From the first unit that the question names to each enemy of it that it names, or else the last attack's.

        A defense may be chosen before the attack is logged. The words name nobody that the side may not know of.
        """
        game, tokens = self.hud.view.game, self.hud.view.tokens
        units = {game.name(unit): unit for unit in tokens if unit in game.units.on_board()}
        named = [units[name] for name in any_of(units).findall(self.question.text)] if units else []
        if foes := [unit for unit in named if game.side(unit) != game.side(named[0])]:
            return [cell for foe in foes for cell in line_between(tokens[named[0]].cell, tokens[foe].cell)]
        attack = self._attack()
        return line_between(attack.points[0].cell, attack.points[-1].cell) if attack and attack.points else []

    def picture(self) -> Picture:
        picture = super().picture()
        return replace(picture, sprites=(*picture.sprites, *(Sprite(cell, "•", Tone.BAD) for cell in self._line)))

    def card(self) -> Box:
        view, room, unit = self.hud.view, self.hud.room, self.question.unit
        if unit not in view.tokens:
            return super().card()
        return unit_title(view, unit), unit_card(view, unit, room.side)[: 2 if room.cramped else None]

    def preview(self) -> Box:
        hud, kind = self.hud, self.prompt.kind
        footer = [hud.keys["confirm"].hint("type the roll")] if self.question.sides else []
        if kind:
            footer.append(hud.keys["order"].hint(f"{kind} from now on: {hud.app.settings.orders.get(kind, Order.ASK)}"))
        title = Content.styled("Roll" if self.question.sides else "Your choice", "$accent")
        return title, [*self.prompt.lines(hud.room, hud.preview_height), *footer]

    def status(self) -> Content:
        enter = on_enter(Content(self.prompt.choice.label if self.prompt.choice else "Type the roll"))
        if not any(choice.saves for choice in self.question.choices):
            return enter
        return Content.assemble(enter, "   ", (SAVES, "bold $good"), (" could keep a unit standing", "$muted"))

    def key_hints(self) -> list[Content]:
        keys = self.hud.keys
        choosing = [key_hint("↑↓", "choose"), key_hint(keys["answer"].key, "answer"), keys["hint"].hint()]
        first = [keys["confirm"].hint("roll")] if self.question.sides else choosing
        return [*first, keys["settings"].hint("standing orders"), *self.hud.hints("undo"), *super().key_hints()]
