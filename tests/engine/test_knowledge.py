"""What a viewer is given, in the cases that twins do not reach."""

from contextlib import closing

from tactics.engine.commands import edits
from tactics.engine.commands.questions import Choice, Question
from tactics.engine.history.events import EventKind
from tactics.engine.knowledge.record import known_step
from tactics.engine.knowledge.views import know_alike, known_game
from tactics.engine.systems.conditions import Condition, Moment, Until
from tactics.session.session import Session
from tests.support import Table, scenario, unit


def sneak(*more, **fields):
    return Table(
        "toy",
        unit("Ash", "blue", "A1", speed=3),
        unit("Wolf", "red", "T9", speed=2, hidden=True),
        unit("Warden", "red", "B1", speed=1),
        *more,
        **fields,
    )


def shown(table, viewer="blue"):
    return [event.text for event in table.game.events if event.shown_to(viewer)]


def add(table, name, at, **fields):
    table.submit(edits.Add.read({"spec": unit(name, "red", at, **fields)}))


def test_a_line_that_names_a_hidden_unit_is_kept_from_others_whoever_it_is_about():
    table = sneak()
    game, table.game.events = table.game, []
    game.log(f"Ash outwits {game.name(table['Wolf'])}.", table["Ash"])
    assert (shown(table), shown(table, "red")) == ([], ["Ash outwits Wolf."])


def test_a_word_that_only_looks_like_a_hidden_units_name_keeps_no_line_back():
    table = sneak(unit("Wolf 2", "red", "C3"))
    game = table.game
    table.submit(edits.Narrate(text="A Wolf howls."))
    game.log("Ash swings Wolf Bane.", table["Ash"])
    game.name(table["Wolf"])
    game.log(f"{game.name(table['Wolf 2'])} growls.", table["Wolf 2"])
    assert shown(table) == ["A Wolf howls.", "Ash swings Wolf Bane.", "Wolf 2 growls."]


def test_a_question_calls_an_unknown_unit_someone():
    table = sneak()
    wolf = table.game.name(table["Wolf"])
    for name in ("Ash", "Warden"):
        table.game.choose(table[name], "topic", f"Face {wolf}?", [Choice("no", "No"), Choice("yes", f"Face {wolf}")])
    assert [(each.text, each.choices[1].label) for each in table.asked] == [
        ("Face someone?", "Face someone"),
        ("Face Wolf?", "Face Wolf"),
    ]


def test_a_condition_forgets_the_unknown_unit_that_gave_it():
    table = sneak()
    wolf = table["Wolf"]
    table.game.conditions.attach(table["Ash"], Condition("marked", source=wolf, until=Until(Moment.SLOT_END, wolf)))
    known = known_game(table.game, "blue")
    [condition] = known.conditions.on(table["Ash"])
    assert (condition.source, known.conditions.describe(condition)) == (0, "marked (until someone has acted)")


def test_while_a_hidden_unit_has_the_slot_the_next_known_unit_seems_to():
    table = sneak()
    table.skip_to("Wolf")
    assert known_game(table.game, "blue").timeline.active == table["Warden"]
    assert known_game(table.game, "red").timeline.active == table["Wolf"]


def test_a_side_that_sees_no_enemy_is_shown_its_next_turn_and_no_victory():
    table = Table("toy", unit("Ash", "blue", "A1", speed=3), unit("Wolf", "red", "T9", hidden=True))
    table.skip_to("Wolf")
    known = known_game(table.game, "blue")
    assert (known.outcome, known.timeline.turn, known.timeline.active) == (None, 2, table["Ash"])
    assert known.scenario.sides == ("blue",)


def test_an_objective_does_not_name_an_unknown_unit_nor_count_it_as_met():
    known = known_game(sneak(objectives=[{"type": "defeat", "unit": "Wolf"}]).game, "blue")
    known.settle()
    assert (known.objectives.describe(0), known.outcome) == ("Defeat a unit not yet seen", None)


def test_a_hidden_unit_yields_its_glyph_and_keeps_clear_of_others_when_revealed():
    table = sneak()
    table.submit(edits.Reveal(unit="Wolf"))
    assert [each.glyph for each in table.game.units.everyone().values()] == ["A", "w", "W"]


def test_a_newcomer_is_not_numbered_for_a_namesake_that_the_gm_has_hidden():
    table = sneak()
    add(table, "Rat", "T1", hidden=True)
    add(table, "Rat", "D4")
    assert shown(table) == ["Rat joins the battle at D4."]
    assert table.game.visibility.is_hidden(table["Rat 2"])


def test_dice_and_odds_are_withheld_with_their_arithmetic():
    table = sneak()
    step, known = table.do("Ash", "strike", "Warden", faces=[4]), known_game(table.game, "blue")
    attack = next(event for event in step.events if event.expected)
    assert known_step(step, known).rolls == step.rolls and attack in known_step(step, known).events
    working = attack._replace(kind=EventKind.DETAIL, audience=("red",))
    told = known_step(step._replace(events=(*step.events, working)), known)
    assert not told.rolls and not any(event.expected for event in told.events)


def test_of_another_sides_question_only_who_is_asked_is_known():
    table = sneak()
    known = known_game(table.game, "blue")

    def told(name):
        question = Question(table[name], "parry", "Parry?", (Choice("no", "No"),))
        return known_step(table.battle.steps[0]._replace(question=question), known).question

    assert (told("Ash").text, told("Warden"), told("Wolf")) == ("Parry?", Question(table["Warden"], "", ""), None)


def test_sides_know_alike_once_nothing_is_hidden():
    table = sneak()
    assert not know_alike(table.game, "blue", "red")
    table.submit(edits.Reveal(unit="Wolf"))
    assert know_alike(table.game, "blue", "red")


def test_a_battle_does_not_wait_at_its_briefing_for_a_hidden_unit():
    def waits(**wolf):
        cast = unit("Ash", "blue", "A1"), unit("Wolf", "red", "T9", speed=9, **wolf)
        with closing(Session.new(scenario("toy", *cast), seed=1)) as session:
            return session.ai.in_briefing

    assert waits() and not waits(hidden=True)


def test_a_turn_shown_ahead_of_a_hidden_units_slot_is_news_once():
    table = Table(
        "toy",
        unit("Ash", "blue", "A1", speed=3),
        unit("Bob", "red", "C1", speed=2),
        unit("Wolf", "red", "T9", hidden=True),
    )
    viewer, news = Session(table.battle).join("blue"), []
    for name in ("Ash", "Bob", "Wolf"):
        table.do(name, "pass")
        news.append([event.text for event in viewer.take_news().events])
    assert news == [[], ["Turn 2"], []]
