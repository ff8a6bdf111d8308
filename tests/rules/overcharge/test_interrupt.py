from tactics.engine.battle import Battle
from tactics.engine.commands.actions import Command
from tactics.files.saves.journal import Journal
from tests.rules.overcharge.duel import Duel, girl, shadow
from tests.support import scenario

WINS, TIES = [1, 1, 5, 5], [3, 3, 3, 3]


def interrupted(faces=WINS):
    duel = Duel(girl("Rin", "C3"), shadow("Imp", "Z9"), shadow("Shade", "D3"), shadow("Ogre", "Z12"))
    duel.do("Rin", "hold")
    duel.do("Imp", "pass")
    duel.do("Shade", "attack", "Rin", faces=faces, answers=["interrupt 1"])
    return duel


def test_winning_puts_her_turn_before_the_declared_action_and_her_place_before_the_enemys():
    duel = interrupted()
    assert (duel.active, duel.health("Rin")) == ("Rin", 12)
    duel.do("Rin", "pass", faces=[4, 4, 1])
    assert (duel.active, duel.health("Rin")) == ("Shade", 9)
    duel.next_turn()
    assert duel.order() == ["Imp", "Rin", "Shade", "Ogre"]


def test_a_tie_fails_and_she_acts_right_after():
    duel = interrupted([*TIES, 4, 4, 1])
    assert (duel.active, duel.health("Rin")) == ("Shade", 9)
    duel.do("Shade", "pass")
    assert duel.active == "Rin"
    duel.next_turn()
    assert duel.order() == ["Imp", "Shade", "Rin", "Ogre"]


def test_the_enemy_may_change_its_action_at_minus_one():
    duel = interrupted()
    duel.do("Rin", "pass", answers=["change"])
    duel.do("Shade", "attack", "Rin", faces=[4, 4])
    assert "−1 rushed = 11" in duel.log
    assert not duel.has("Shade", "rushed")


def test_an_action_that_can_no_longer_be_done_must_be_changed():
    duel = interrupted()
    duel.do("Rin", "move", at="C8")
    duel.do("Rin", "pass")
    assert "Shade cannot go on (Rin is out of range" in duel.log
    assert duel.has("Shade", "rushed") and not duel.refusal("Shade", "attack")


def test_putting_the_enemy_down_cancels_its_action():
    duel = interrupted()
    duel.do("Rin", "attack", "Shade", overcharge=3, faces=[6, 1, 1, 1, 1, 1, 6])
    duel.do("Rin", "pass")
    assert (duel.active, duel.health("Rin")) == ("Ogre", 12)


def test_declining_an_interrupt_is_the_only_question_of_that_enemys_turn():
    duel = Duel(girl("Rin", "C3", clashes=0), shadow("Shade", "D3"), shadow("Ogre", "Z12"))
    duel.do("Rin", "hold")
    duel.do("Shade", "attack", "Rin", faces=[1, 1])
    duel.do("Shade", "pass")
    assert duel.topics() == ["interrupt"]


def test_a_save_inside_an_interrupt_of_an_interrupt_resumes_at_that_prompt(tmp_path):
    units = shadow("Imp", "C4", physical=90), girl("Rin", "C3", physical=60), shadow("Shade", "D3", physical=30)
    battle = Battle(scenario("overcharge", *(each | {"attack": 20, "resolve": 99} for each in units)), seed=1)
    battle.answerer = lambda question: None
    imp, rin, shade = 1, 2, 3
    with Journal.create(battle, tmp_path / "nested.save"):
        battle.start()
        battle.submit(Command(imp, "hold"))
        battle.submit(Command(rin, "hold"))
        battle.answer("wait")
        battle.submit(Command(shade, "attack", (rin,)))
        battle.answer(f"interrupt {rin}")
        battle.submit(Command(rin, "attack", (shade,)))
        battle.answer(f"interrupt {imp}")
        battle.submit(Command(imp, "attack", (rin,)))
    assert [entry.unit for entry in battle.game.timeline.clock.stack] == [shade, rin, imp]
    assert battle.question.topic == "defend"
    battle.listeners.clear()

    with Journal.resume(tmp_path / "nested.save") as journal:
        resumed = journal.battle
        resumed.answerer = battle.answerer
        assert resumed.question == battle.question
        for each in (battle, resumed):
            while each.question or each.game.timeline.turn == 1:
                if each.question:
                    each.answer(each.question.choices[0].id)
                else:
                    each.submit(Command(each.game.timeline.active, "pass"))
    assert resumed.steps == battle.steps
    attacks = [event.text for step in resumed.steps for event in step.events if event.kind == "attack"]
    assert attacks == ["Imp: Basic Attack on Rin.", "Rin: Basic Attack on Shade.", "Shade: Basic Attack on Rin."]


def test_a_team_attack_is_called_off_if_its_partner_spends_her_action_against_the_interrupt():
    duel = Duel(shadow("Shade", "D3"), girl("Tomo", "C4"), girl("Rin", "C3"))
    duel.do("Shade", "hold")
    duel.do("Tomo", "hold")
    duel.do("Rin", "team attack", "Shade", faces=[3, 3, 3, 4], answers=["interrupt 1", "assist 2"])
    assert "Rin cannot go on (Team Attack: no ally is holding a turn)." in duel.log
    assert (duel.active, duel.refusal("Rin", "attack")) == ("Rin", "")
