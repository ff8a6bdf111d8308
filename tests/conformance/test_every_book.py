"""What must hold for every registered book, over seeded random play of its own roster."""

import math
import random
from collections import Counter

import pytest
from pydantic import TypeAdapter

from tactics.engine.battle import Battle, as_written
from tactics.engine.board.cells import Point
from tactics.engine.commands import execution
from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import ChangeSheet, Ruling, SetHealth, SetStatus
from tactics.engine.errors import Refused
from tactics.engine.forms.validation import checked_sheet
from tactics.engine.history.events import EventKind
from tactics.engine.knowledge import previews
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.engine.state.tags import TAGS
from tests.conformance.random_play import advance, melee, next_command, offered

pytestmark = pytest.mark.parametrize("book", book_names())
seeds = pytest.mark.parametrize("seed", range(4))
MOST_STEPS = 3000
SAMPLES = 300


def started(book, seed):
    battle = Battle(melee(book, seed), seed)
    battle.answerer = lambda question: None
    battle.start()
    return battle


def positions(battle, chance):
    """Play to the end, stopping before each command and each answer."""
    for _ in range(MOST_STEPS):
        if battle.game.outcome and not battle.question:
            return
        yield battle.game
        advance(battle, chance)
    raise AssertionError("the battle does not end")


def contents(battle):
    return list(battle.game.world.contents())


def test_the_roster_is_legal_and_survives_being_stored(book):
    book = book_named(book)
    house = book.house_type.read({})
    assert book.house_type.read(house.plain()) == house
    for fields in book.roster.values():
        sheet = checked_sheet(book, fields, house)
        assert book.sheet_type.read(sheet.plain()) == sheet
        assert list(book.sheets.facts(sheet, house))
    assert book.manual().startswith("# ")


def test_a_sheet_with_nothing_filled_in_is_legal(book):
    book = book_named(book)
    assert checked_sheet(book, {}, book.house_type.read({})) == book.sheet_type.read({})


@seeds
def test_battles_end_with_nobody_in_a_wall_or_sharing_a_column(book, seed):
    battle = started(book, seed)
    for game in positions(battle, random.Random(seed)):
        if not battle.question:
            standing = game.units.standing().values()
            assert len({point.cell for point in standing}) == len(standing)
            assert not any(map(game.grid.is_solid, standing))
    assert battle.game.outcome


@seeds
def test_every_offered_action_works(book, seed):
    battle, chance = started(book, seed), random.Random(seed)
    for game in positions(battle, chance):
        for command in [] if battle.question or chance.random() < 0.6 else offered(game, chance):
            action = game.actions(command.unit)[command.action]
            assert action.kind in (*game.book.action_kinds, "pass")
            with game.supposing():
                game.ask = lambda question: chance.choice(question.choices).id
                execution.play(game, command)
                assert game.outcome or game.timeline.active


@seeds
def test_questions_offer_a_real_choice(book, seed):
    battle = started(book, seed)
    for game in positions(battle, random.Random(seed)):
        if question := battle.question:
            assert len({choice.id for choice in question.choices}) == len(question.choices) > 1
            assert {choice.kind for choice in question.choices} <= {"", *game.book.reaction_kinds}


@seeds
def test_undo_restores_exactly_and_the_same_dice_come_again(book, seed):
    battle, chance, states = started(book, seed), random.Random(seed), {}
    for _ in positions(battle, chance):
        if not battle.question:
            states[len(battle.steps)] = contents(battle)
    played, end = list(battle.steps), contents(battle)
    for steps in sorted(states, reverse=True):
        battle.rewind(steps)
        assert contents(battle) == states[steps]
    for step in played[len(battle.steps) :]:
        assert battle.submit(step.cause, step.answers) == step
    assert contents(battle) == end


@seeds
def test_every_component_can_be_stored(book, seed):
    battle, adapters = started(book, seed), {}
    for _ in positions(battle, random.Random(seed)):
        pass
    for _, kind, _, value in (change for step in battle.steps for change in step.changes if change.new is not None):
        assert kind in TAGS
        adapter = adapters.get(kind) or adapters.setdefault(kind, TypeAdapter(kind))
        assert adapter.validate_python(adapter.dump_python(value, mode="json", by_alias=True)) == value


@seeds
def test_a_battle_goes_the_same_with_nobody_reading_the_log(book, seed):
    battle = started(book, seed)
    for _ in positions(battle, random.Random(seed)):
        pass
    quiet = Battle(battle.game.scenario, seed, narrating=False)
    for step in battle.steps:
        quiet.submit(step.cause, step.answers) if step.cause else quiet.start(step.answers)
    assert contents(quiet) == contents(battle)


@seeds
def test_showing_and_advising_work_for_anyone_at_any_time_and_change_nothing(book, seed):
    battle, chance = started(book, seed), random.Random(seed)
    for game in positions(battle, chance):
        if chance.random() < 0.8:
            continue
        before = contents(battle)
        with game.known_by(chance.choice([None, "blue", "red", ""])):
            mark = game.world.mark()
            list(game.book.presentation.marks(game))
            for unit in game.units.known():
                assert list(game.book.presentation.gauges(game, unit)) and list(
                    game.book.presentation.describe(game, unit)
                )
                list(game.book.presentation.badges(game, unit)), list(game.book.presentation.aftermath(game, unit))
            for unit in game.units.standing():
                check_advice(game, unit)
            assert game.world.mark() == mark
        assert contents(battle) == before


def check_advice(game, unit):
    assert {id_: game.book.play.action(game, unit, id_) for id_ in game.actions(unit)} == game.actions(unit)
    assert game.book.play.action(game, unit, "no such action") is None
    foes, friends = game.units.foes(unit), [unit, *game.units.friends(unit)]
    assert game.book.advice.strength(game, unit) >= 0
    for action in game.actions(unit).values():
        if action.refusal or action.strides or action.kind not in game.book.action_kinds:
            continue
        for idea in list(game.book.advice.ideas(game, unit, action, foes, friends))[:3]:
            assert idea.command.action == action.id
            for target in game.combat.affected(action, idea.command) if action.attack else ():
                forecast = previews.forecast(game, idea.command, target)
                assert sum(forecast.damage.chances().values()) == 1
                assert min(forecast.damage.weights) >= 0 and 0 <= (forecast.down or 0) <= 1


@seeds
def test_odds_agree_with_sampled_play(book, seed):
    battle, chance, tried = started(book, seed), random.Random(seed), set()
    for game in positions(battle, chance):
        for command in [] if battle.question else offered(game, chance):
            action = game.actions(command.unit)[command.action]
            if action.attack and (action.name, bool(command.via)) not in tried and len(tried) < 8:
                tried.add((action.name, bool(command.via)))
                compare_with_samples(game, command)
    assert tried


def compare_with_samples(game, command):
    """Sets the step's first announced attack, whoever makes it, against the damage logged for it."""
    amounts, expected = [], []
    for sample in range(SAMPLES):
        with game.supposing():
            game.seed = 1000 + sample
            execution.play(game, command)
            attack = next((event for event in game.events if event.kind is EventKind.ATTACK), None)
            if attack is None:
                continue
            after = game.events[game.events.index(attack) :]
            amounts.append(next(e.amount for e in after if e.kind is EventKind.DAMAGE and e.target == attack.target))
            expected.append(attack.expected.mean)
            assert attack.expected.least <= amounts[-1] <= attack.expected.most, attack.text
    if len(amounts) < SAMPLES:
        return
    spread = math.sqrt(sum((amount - mean) ** 2 for amount, mean in zip(amounts, expected, strict=True)))
    assert abs(sum(amounts) - sum(expected)) <= 4.5 * spread + 0.02 * sum(expected) + 5, attack.text
    if attack.unit == command.unit and attack.target in command.targets and len(set(expected)) == 1:
        for amount, chance in previews.forecast(game, command, attack.target).damage.chances().items():
            deviation = math.sqrt(SAMPLES * chance * (1 - chance))
            assert abs(Counter(amounts)[amount] - SAMPLES * chance) <= 4.5 * deviation + 2, (attack.text, amount)


def test_the_gm_can_use_every_status_and_ruling_and_play_goes_on(book):
    battle, chance = Battle(melee(book, 0), 0), random.Random(0)
    battle.answerer = lambda question: question.choices[0].id
    battle.start()
    game = battle.game
    edits = [
        SetHealth(unit="Blue 0", to=0),
        SetHealth(unit="Blue 0", to=1),
        ChangeSheet(unit="red", fields={"actions": 3}),
    ]
    edits += [SetStatus(unit="Red 1", status=status, on=on) for status in game.book.statuses for on in (True, False)]
    for ruling in game.book.gm.rulings(game, 1):
        options = {param.name: "words" for param in ruling.params if not param.values}
        edits.append(Ruling(ruling=ruling.id, unit="Blue 0", target="Red 0", options=options))
    for edit in edits:
        try:
            assert battle.submit(edit).events
        except Refused:
            assert isinstance(edit, Ruling)
    assert game.book.presentation.pace(game, game.units.named("Red 0")[0])[0] == 3
    assert game.book.sheet_type.read(game.book.gm.survivor(game, 1).plain())
    assert battle.submit(next_command(game, chance)).changes


def test_a_scenario_as_written_has_an_order_and_odds_for_every_attack(book):
    game = as_written(melee(book, 0))
    assert {unit for unit, _ in game.timeline.upcoming()} >= set(game.units.named("blue")[:3])
    for unit in game.units.standing():
        foe = game.units.foes(unit)[0]
        for action in previews.attacks(game, unit):
            aimed = {"at": Point(*game.at(foe))} if action.aim == "cell" else {"targets": (foe,)}
            assert previews.forecast(game, Command(unit, action.id, **aimed), foe).damage.total
