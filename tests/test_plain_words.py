"""Abilities, conditions and names read as someone would say them, in every book."""

import pytest

from tactics.engine.battle import Battle
from tactics.engine.commands.edits import Reorder
from tactics.engine.rulebook.registry import book_named
from tactics.engine.systems.labels import free_glyph
from tactics.engine.text.wording import is_a_state
from tactics.kit.abilities.held import Held
from tactics.kit.abilities.rules import Listed
from tactics.kit.abilities.wording import summary
from tests.support import scenario, unit

HEAL = {"do": "heal", "amount": 1}


def told(book, **fields):
    rules = book_named(book).abilities
    return summary(Held(Listed(rules.form.read({"name": "Trick", "effects": HEAL, **fields})), rules))


@pytest.mark.parametrize(
    ("book", "condition", "words"),
    [
        ("nanoha", "not target has machine", "the target is not a machine"),
        ("nanoha", "has barrier", "the user has barrier"),
        ("aiogara", "target has dark", "the target specializes in dark"),
        ("aiogara", "not has blade", "the user does not hold a blade"),
        ("akashic", "target has demon", "the target counts as demon"),
        ("akashic", "target has poor position", "the target has poor position"),
        ("magitech", "has first blood", "the user has the perk first blood"),
        ("overcharge", "target has guardian", "the target is a guardian"),
    ],
)
def test_what_a_unit_has_is_said_in_its_books_way(book, condition, words):
    assert f"if {words}:" in told(book, range=2, condition=condition)


@pytest.mark.parametrize(
    ("book", "fields", "words"),
    [
        (
            "magitech",
            {"effects": {"do": "modify", "stat": "successes", "amount": 1, "turns": 1}},
            "+1 success for this turn and the next",
        ),
        (
            "magitech",
            {"effects": {"do": "modify", "stat": "successes", "amount": 2, "turns": 2}},
            "+2 successes for this turn and 2 more",
        ),
        ("aiogara", {"effects": {"do": "condition", "name": "hasted", "turns": 2}}, "asted for 2 turns"),
        ("magitech", {"actions": 0, "cooldown": 1}, "(free, 1-turn cooldown)"),
        ("magitech", {"actions": 0, "cooldown": 0}, "(free, once a turn)"),
        ("magitech", {"effects": {"do": "damage", "amount": "will"}}, "deals damage equal to will, past defenses"),
        ("overcharge", {"when": "hurt", "condition": "aloft"}, "When hurt, if the user is aloft"),
    ],
)
def test_an_ability_says_what_it_does(book, fields, words):
    assert words in told(book, **fields)


def test_a_unit_is_some_conditions_and_has_others():
    assert all(map(is_a_state, ["bound", "burning", "warded", "jacketless"]))
    assert not any(map(is_a_state, ["edge", "poor position", "device shattered"]))


@pytest.mark.parametrize(("name", "glyph"), [("The Porter", "P"), ("Theo", "T"), ("The", "T"), ("The 2", "2")])
def test_an_initial_is_not_the_articles(name, glyph):
    assert free_glyph(name, ()) == glyph


def test_a_whole_side_that_moves_up_is_one_line_of_the_log():
    units = unit("Ash", "blue", "A1"), unit("Bea", "blue", "A2"), unit("Grunt", "red", "C1", speed=9)
    battle = Battle(scenario("toy", *units, grid="...\n..."), seed=1)
    battle.start()
    battle.submit(Reorder(units=["blue"]))
    assert [each.text for each in battle.steps[-1].events if "order" in each.text] == [
        "Everyone in blue moves up the order."
    ]
