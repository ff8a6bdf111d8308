"""Adding abilities to a book, around the functions that it already has."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from functools import partial
from typing import Any

from tactics.engine.commands.actions import Action, Command, Forecast, Idea, Response
from tactics.engine.forms.form import Form
from tactics.engine.game import Game
from tactics.engine.rulebook.book import AnyBook
from tactics.engine.rulebook.presentation import Fact, Mark, sheet_facts
from tactics.engine.rulebook.previews import Tempo
from tactics.engine.rulebook.sheets import FormAids
from tactics.engine.state.caches import cached
from tactics.engine.systems.conditions import Condition
from tactics.kit.abilities import (
    actions,
    advice,
    channelling,
    costs,
    cues,
    faults,
    filling_in,
    forecasts,
    lingering,
    reactions,
    showing,
    summons,
)
from tactics.kit.abilities.held import KIND, Held, behind_action, holders
from tactics.kit.abilities.requirements import FromHiding
from tactics.kit.abilities.resolving import comes_off, resolve
from tactics.kit.abilities.rules import AbilityBook, AbilityRules, rules_of
from tactics.kit.abilities.shields import shed_shield, shield_of
from tactics.kit.abilities.use import Use


def with_abilities(book: AnyBook, rules: AbilityRules) -> AbilityBook:
    """Each part of the new book first asks whether a unit has any ability, and if not is the old one."""
    whole = AbilityBook(**{each.name: getattr(book, each.name) for each in fields(book)}, abilities=rules, plain=book)
    whole.action_kinds = {**book.action_kinds, KIND: "An ability from the unit's sheet."}
    whole.reaction_kinds = {**book.reaction_kinds, KIND: "An ability that its unit may use at an event."}
    for wire in (_sheets, _play, _previews, _hooks, _presentation, _advice, _gm):
        wire(whole, book)
    return whole


@cached
def _affected(game: Game) -> set[int]:
    return {*holders(game), *game.world.each(lingering.Lingering)}


def _own_action(game: Game, command: Command) -> Held | None:
    """The ability that a command uses, if its action is not one of the book's."""
    held = behind_action(game, command.unit, command.action)
    return held if held and not held.attack else None


def _sheets(whole: AbilityBook, book: AnyBook) -> None:
    def all_faults(sheet: Any, house: Any) -> list[str]:
        return list(book.sheets.faults(sheet, house)) or list(faults.faults(whole, sheet, house))

    def warnings(sheet: Any, house: Any) -> list[str]:
        return [*book.sheets.warnings(sheet, house), *faults.warnings(whole.abilities, sheet, house)]

    def facts(sheet: Any, house: Any) -> Iterator[Fact]:
        yield from book.sheets.facts(sheet, house)
        yield from showing.facts(whole.abilities, sheet, house)

    rules = whole.abilities
    aids = FormAids(
        partial(filling_in.words, whole), partial(filling_in.keys, rules), partial(filling_in.explain, rules)
    )
    whole.sheets = replace(book.sheets, faults=all_faults, warnings=warnings, facts=facts, aids=aids)


def _gm(whole: AbilityBook, book: AnyBook) -> None:
    rules = whole.abilities

    def hurt(game: Game, unit: int, amount: int, source: int) -> None:
        rules.harm(game, unit, amount, source, "the GM's ruling")

    def heal(game: Game, unit: int, amount: int, source: int) -> None:
        rules.heal(game, unit, amount, source, False)

    def survivor(game: Game, unit: int) -> Form | None:
        return None if summons.is_summoned(game, unit) else book.gm.survivor(game, unit)

    whole.gm = replace(book.gm, hurt=hurt, heal=heal, survivor=survivor)


def _play(whole: AbilityBook, book: AnyBook) -> None:
    play = book.play

    def all_actions(game: Game, unit: int) -> Iterable[Action]:
        own = play.actions(game, unit)
        return actions.with_abilities(game, unit, own) if unit in _affected(game) else own

    def action(game: Game, unit: int, id_: str) -> Action | None:
        return game.actions(unit).get(id_) if unit in _affected(game) else play.action(game, unit, id_)

    def move(game: Game, unit: int) -> Action | None:
        found = play.move(game, unit)
        if found and unit in game.world.each(lingering.Lingering):
            found = actions.restrained(game, unit, found)
        return found if found and not found.refusal else None

    def refusal(game: Game, action: Action, command: Command) -> str:
        if command.unit not in _affected(game):
            return play.refusal(game, action, command)
        held = behind_action(game, command.unit, action.id)
        why = actions.refusal(game, held, command) if held else ""
        is_the_books = action.id != actions.BREAK_FREE and (held is None or held.attack)
        return why or (play.refusal(game, action, command) if is_the_books else "")

    def perform(game: Game, action: Action, command: Command) -> None:
        if game.visibility.is_hidden(command.unit):
            game.world.set(command.unit, FromHiding())
        if command.unit in _affected(game):
            _perform(game, book, action, command)
        else:
            play.perform(game, action, command)

    def forecast(game: Game, action: Action, command: Command, target: int) -> Forecast:
        if command.unit in holders(game):
            return forecasts.forecast(game, action, command, target, _own_action(game, command))
        return play.forecast(game, action, command, target)

    whole.play = replace(
        play, actions=all_actions, action=action, move=move, refusal=refusal, perform=perform, forecast=forecast
    )


def _perform(game: Game, book: AnyBook, action: Action, command: Command) -> None:
    unit, held = command.unit, behind_action(game, command.unit, action.id)
    if action.id == actions.BREAK_FREE:
        hold = lingering.named(game, unit, lingering.GRAPPLED)
        rules_of(game).actions.pay(game, unit, 1)
        if hold and comes_off(game, unit, action.name, hold.escape, unit):
            lingering.end(game, unit, lingering.GRAPPLED)
        rules_of(game).actions.done(game, unit, 1)
        return
    if held and held.ability.channel and not channelling.is_due(game, unit):
        channelling.begin(game, action, command, held.ability.channel)
        return
    if held:
        costs.pay(game, unit, held)
    if held is None or held.attack:
        book.play.perform(game, action, command)
    else:
        resolve(Use.of(game, held, command), reactions.before_attack)
        held.rules.actions.done(game, unit, held.actions)


def _previews(whole: AbilityBook, book: AnyBook) -> None:
    """An ability's odds are the kit's affair, so the book is asked nothing more about them."""
    previews = book.previews

    def best_response(game: Game, action: Action, command: Command, target: int) -> Response | None:
        return None if _own_action(game, command) else previews.best_response(game, action, command, target)

    def remarks(game: Game, action: Action, command: Command) -> Iterable[str]:
        return () if _own_action(game, command) else previews.remarks(game, action, command)

    def with_partners(game: Game, command: Command, target: int, blow: Forecast) -> Forecast:
        return blow if _own_action(game, command) else previews.with_partners(game, command, target, blow)

    def knock_back(game: Game, action: Action, command: Command, hits: Mapping[int, int]) -> None:
        forecasts.knock_back(game, action, command, hits, _own_action(game, command))

    def impact_forecast(game: Game, action: Action, command: Command, target: int, impacts: Any) -> Forecast | None:
        held = _own_action(game, command)
        if whole.abilities.in_a_row:
            return forecasts.with_impacts(game, action, command, target, held, impacts)
        return None if held else previews.impact_forecast(game, action, command, target, impacts)

    def tempo(game: Game, unit: int, action: Action) -> Tempo:
        held = behind_action(game, unit, action.id)
        usual = Tempo(max(1, held.actions)) if held and not held.attack else previews.tempo(game, unit, action)
        turns = held.ability.channel if held else 0
        return usual._replace(wind_up=channelling.wind_up(game, unit, action, turns)) if turns else usual

    def hinders(game: Game, unit: int, action: Action) -> bool:
        held = behind_action(game, unit, action.id)
        return held.hinders if held and not held.attack else previews.hinders(game, unit, action)

    whole.previews = replace(
        previews,
        tempo=tempo,
        hinders=hinders,
        shed_shield=shed_shield,
        fall_chance=whole.abilities.fall_chance,
        best_response=best_response,
        remarks=remarks,
        with_partners=with_partners,
        knock_back=knock_back,
        impact_forecast=impact_forecast,
    )


def _hooks(whole: AbilityBook, book: AnyBook) -> None:
    hooks = book.hooks

    def turn_began(game: Game) -> None:
        hooks.turn_began(game)
        reactions.turn_began(game)

    def turn_ended(game: Game) -> None:
        reactions.turn_ended(game)
        hooks.turn_ended(game)

    def slot_began(game: Game, unit: int) -> None:
        hooks.slot_began(game, unit)
        if unit in game.world.each(lingering.Lingering):
            lingering.lose_slot_if_disabled(game, unit)
        channelling.slot_began(game, unit)

    def went_out(game: Game, unit: int) -> None:
        hooks.went_out(game, unit)
        cues.went_out(game, unit)

    def condition_ended(game: Game, unit: int, condition: Condition) -> None:
        lingering.condition_ended(game, unit, condition.name)
        hooks.condition_ended(game, unit, condition)

    whole.hooks = replace(
        hooks,
        turn_began=turn_began,
        turn_ended=turn_ended,
        slot_began=slot_began,
        went_out=went_out,
        condition_ended=condition_ended,
        follow_up=reactions.follow_up,
    )


def _presentation(whole: AbilityBook, book: AnyBook) -> None:
    shown = book.presentation

    def describe(game: Game, unit: int) -> Iterator[Fact]:
        yield from shown.describe(game, unit)
        if shown.describe is not sheet_facts:
            yield from showing.facts(
                whole.abilities, game.world.get(unit, book.sheet_type), game.house(book.house_type)
            )

    def marks(game: Game) -> Iterable[Mark]:
        own = shown.marks(game)
        return (*own, *channelling.marks(game)) if game.world.each(channelling.Channelling) else own

    whole.presentation = replace(
        shown,
        describe=describe,
        marks=marks,
        badges=lambda game, unit: (*shown.badges(game, unit), *showing.badges(game, unit)),
        modifiers=lambda game, unit: (*shown.modifiers(game, unit), *showing.modifiers(game, unit)),
        aftermath=lambda game, unit: () if summons.is_summoned(game, unit) else shown.aftermath(game, unit),
    )


def _advice(whole: AbilityBook, book: AnyBook) -> None:
    own = book.advice

    def ideas(game: Game, unit: int, action: Action, foes: Sequence[int], friends: Sequence[int]) -> Iterable[Idea]:
        if action.id == actions.BREAK_FREE:
            return advice.break_free_ideas(game, unit, action)
        if unit not in holders(game):
            return own.ideas(game, unit, action, foes, friends)
        held = behind_action(game, unit, action.id)
        ability = held if held and not held.attack else None
        found = (
            advice.ideas(game, unit, action, ability, foes, friends)
            if ability
            else own.ideas(game, unit, action, foes, friends)
        )
        found = [advice.with_riders(game, action, idea, ability) for idea in found] if action.attack else found
        return [advice.with_cost(game, idea, held) for idea in found] if held else found

    def assets(game: Game, unit: int) -> Iterator[tuple[str, float]]:
        yield from own.assets(game, unit)
        if unit in game.world.each(lingering.Lingering) or shield_of(game, unit):
            yield "boons", advice.boons(game, unit)
        if summons.is_summoned(game, unit):
            yield "summoned", 1

    whole.advice = replace(own, ideas=ideas, assets=assets)
