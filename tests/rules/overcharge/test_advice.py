from tactics.ai.decisions import decide
from tactics.ai.levels import Level
from tactics.engine.commands.edits import SetHealth
from tests.rules.overcharge.duel import Duel, girl, pair, shadow, under_attack


def best(question):
    return max(question.choices, key=lambda choice: choice.worth).id


def decision(duel, level=Level.NORMAL):
    return decide(duel.game, level, step=0).command


def test_it_pushes_a_hard_roll_and_not_a_sure_one():
    hard, sure = pair(shade={"passive_defense": 17}), pair({"overcharge": 4}, {"passive_defense": 2})
    assert decision(hard).number("overcharge") >= 2
    assert decision(sure).number("overcharge") == 0


def test_it_revives_when_down():
    duel = pair({"archetype": "striker"})
    duel.submit(SetHealth(unit="Rin", to=0))
    assert decision(duel).action == "revive"


def test_it_holds_for_a_team_attack_and_the_partner_then_makes_it():
    girls = (girl(name, at, archetype="striker") for name, at in (("Rin", "C3"), ("Tomo", "C4")))
    duel = Duel(*girls, shadow("Shade", "D3", resolve=30))
    for action in ("hold", "team attack"):
        command = decision(duel, Level.EASY)
        assert command.action == action
        duel.submit(command)


def test_it_spends_luck_to_turn_a_miss_into_a_hit():
    duel = pair({"luck": 2})
    duel.do("Rin", "attack", "Shade", faces=[3, 3])
    assert best(duel.question("boost")) == "luck"


def test_the_unit_that_a_side_must_protect_does_not_step_into_a_blow():
    def answer(**fields):
        duel = under_attack({"injury": 4, "clashes": 0}, {"support": 9, "resolve": 30, "clashes": 0}, **fields)
        duel.do("Shade", "attack", "Rin", faces=[5, 5, 1])
        return best(duel.question("defend"))

    assert answer() == "cover 3"
    assert answer(objectives=[{"type": "protect", "side": "girls", "unit": "Tomo"}]) != "cover 3"


def test_a_girl_is_likelier_to_get_up_again_the_sturdier_she_is():
    frail, sturdy = ({"archetype": "tactician", "physical": physical} for physical in (2, 8))
    duel = Duel(
        girl("Rin", "C3"), shadow("Shade", "D3"), shadow("Frail", "D4", **frail), shadow("Sturdy", "D2", **sturdy)
    )
    assets = (dict(duel.game.book.advice.assets(duel.game, duel[name])) for name in ("Shade", "Frail", "Sturdy"))
    shade, frail, sturdy = (each["chance to rise"] for each in assets)
    assert 0 == shade < frail < sturdy


def test_hard_moves_to_where_a_barrage_catches_them_all():
    archer = girl("Rin", "A3", archetype="striker", range=3, signatures=["grand barrage"])
    duel = Duel(archer, *(shadow(f"Shade {row}", f"G{row}", resolve=20, clashes=0) for row in (2, 3, 4)))
    command = decision(duel, Level.HARD)
    assert (command.action, len(command.targets)) == ("grand barrage", 3) and command.via
    duel.submit(command)
