from contextlib import closing

import pytest

from tactics.campaign.run.run import Run
from tactics.campaign.run.state import Phase
from tactics.engine.commands.edits import SetHealth
from tactics.engine.commands.questions import take_default
from tactics.kit.abilities.requirements import requirement, requirement_words
from tactics.ui.campaign.run_course import partners_of
from tactics.ui.campaign.stop_lines import stop_columns
from tests.campaign.support import beat, content, step
from tests.ui.campaign.travel import run_at


def test_a_reward_names_those_that_it_combines_with():
    state = Run.start(content("magitech"), 1, saved=False).state
    assert "Finisher" in partners_of(state, state.content.reward("Tracer Dye"))
    assert partners_of(state, state.content.reward("Tracer Dye").but(tags=())) == []


def test_battles_side_by_side_are_level():
    state = Run.start(content("nanoha"), 1, saved=False).state
    columns = stop_columns(state, state.ahead, 36)
    for label in ("Enemies", "Danger", "Win"):
        assert len({[line.plain[: len(label)] for line in column].index(label) for column in columns}) == 1


def test_a_breather_is_told_from_the_health_that_the_battle_left():
    run = run_at(Phase.DEPLOY)
    member = run.state.members[0]
    with closing(run.battle()) as session:
        session.battle.answerer = take_default
        if not session.battle.record:
            session.battle.start()
        session.battle.submit(SetHealth(unit=member.name, to=1))
        beat(session.battle)
        run.finish(session)
    quarter = -(-run.state.rules.vitals(member).max_health // 4)
    assert f"Health, after a breather: {member.name} 1 → {1 + quarter}." in run.state.news


def test_a_lost_run_tells_of_no_breather():
    step(run := run_at(Phase.DEPLOY), "squad")
    assert run.state.won is False and not any("breather" in each for each in run.state.news)


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("target has marked", "the target is marked"),
        ("not target has burning", "the target is not burning"),
        ("has blade", "the user has blade"),
    ],
)
def test_a_condition_is_worded_as_it_would_be_said(written, words):
    assert requirement_words(requirement(written)) == words
