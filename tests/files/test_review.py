import pytest

from tactics.engine.commands.edits import Add
from tactics.engine.history.events import Event, EventKind, Expected
from tactics.engine.knowledge.record import known_steps
from tactics.engine.knowledge.secrets import ONLOOKER
from tactics.engine.knowledge.views import known_game
from tactics.engine.state.components import Health
from tactics.files.review import Luck, odds_in_words, review
from tests.support import Table, unit
from tests.toy.book import TOY


@pytest.fixture
def table():
    """Ash hits for 6, takes 1, and knocks Bob out with 4. Shade is never seen."""
    table = Table(
        "toy",
        unit("Ash", "blue", "A1", speed=3),
        unit("Bob", "red", "B1", speed=2),
        unit("Shade", "red", "Z20", hidden=True),
    )
    for attacker, target, face in (("Ash", "Bob", 6), ("Bob", "Ash", 1), ("Ash", "Bob", 4)):
        table.skip_to(attacker)
        table.do(attacker, "strike", target, faces=[face])
    return table


def review_for(table, viewer):
    return review(list(known_steps(table.battle.steps, known_game(table.game, viewer)).values()))


def test_strength_is_followed_step_by_step(table):
    strength = review(table.battle.steps).strength
    assert {len(series) for series in strength.values()} == {len(table.battle.steps)}
    assert list(dict.fromkeys(strength["blue"])) == pytest.approx([1, 0.925])
    assert list(dict.fromkeys(strength["red"])) == pytest.approx([1, 0.775, 0.5])


def test_knockouts_and_swings_lead_to_their_steps(table):
    steps = table.battle.steps
    _, [knockout], swings, _ = review(steps)
    assert knockout.side == "red" and knockout.text.startswith("Bob")
    assert EventKind.DOWN in [event.kind for event in steps[knockout.position - 1].events]
    assert [(swing.side, round(swing.size, 3)) for swing in swings] == [
        ("blue", 0.275),
        ("blue", 0.225),
        ("red", 0.075),
    ]
    assert swings[0].position == knockout.position
    assert swings[1].text == "Ash: Strike at Bob. Bob takes 6."


def test_damage_rolled_is_set_against_damage_expected(table):
    assert review(table.battle.steps).luck == {"blue": Luck(2, 10, 7.0), "red": Luck(1, 1, 3.5)}


def test_a_parried_blow_is_not_blamed_on_the_dice():
    table = Table("toy", unit("Ash", "blue", "A1", speed=3), unit("Bob", "red", "B1"))
    table.do("Ash", "strike", "Bob", faces=[6], answers=["parry"])
    assert review(table.battle.steps).luck["blue"] == Luck(altered=1)


def test_luck_counts_what_the_dice_gave_before_choices_changed_it(table):
    def softened(event):
        return event._replace(amount=0, rolled=event.amount) if event.kind is EventKind.DAMAGE else event

    steps = [step._replace(events=tuple(map(softened, step.events))) for step in table.battle.steps]
    assert review(steps).luck["blue"] == Luck(2, 10, 7.0)


def test_a_hidden_unit_adds_nothing_to_the_strength_that_others_see(table):
    assert review_for(table, ONLOOKER).strength["red"][-1] == 0
    assert review_for(table, "red").strength["red"][-1] == 0.5


def test_concealed_health_is_not_given_away_by_strength(table, monkeypatch):
    monkeypatch.setattr(TOY.presentation, "conceal", lambda game, side: game.world.set(1, Health(5, 5, known=False)))
    assert set(review_for(table, "red").strength["blue"]) == {1}


def test_odds_never_round_to_a_certainty():
    assert odds_in_words(Expected(3.5, 1.0, 1, 6)) == "3.5 expected (1–6)"
    assert odds_in_words(Expected(4.0, 0.999, 0, 4)) == "99% to hit, 4.0 expected (0–4)"


def test_a_swing_names_the_attack_that_did_the_harm_and_not_an_earlier_one(table):
    def with_a_feint(step):
        feints = [Event(EventKind.ATTACK, "A feint.", each.unit, each.target) for each in step.events if each.expected]
        return step._replace(events=(*feints, *step.events))

    swings = review([with_a_feint(step) for step in table.battle.steps]).swings
    assert swings and not any("feint" in swing.text for swing in swings)


def test_a_swing_is_told_by_what_happened_and_not_by_its_arithmetic():
    table = Table("magitech", unit("Ash", "blue", "A1"), unit("Bob", "red", "H8"))
    table.submit(Add.read({"spec": unit("Cy", "red", "H1")}))
    [swing] = review(table.battle.steps).swings
    assert swing.text == "Cy joins the battle at H1."
