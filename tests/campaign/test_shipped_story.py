"""The Night Bell. Its battles are called and not played, so these say nothing of how hard it is."""

from pathlib import Path

import pytest

from tactics.campaign.records import Mode, Result
from tactics.campaign.story.reading import load_plan
from tactics.campaign.story.state import StoryPhase
from tactics.campaign.story.story import Story
from tactics.engine.battle import Battle
from tactics.engine.commands.edits import SetHealth
from tactics.engine.commands.questions import take_default
from tactics.engine.systems.units import Reserve
from tactics.files.scenarios.reader import load_scenario

FOLDER = Path(__file__).parents[2] / "campaigns" / "night-bell"
SCENARIOS = sorted(path for path in FOLDER.glob("*.toml") if path.stem != "campaign")


@pytest.fixture(scope="module")
def plan():
    return load_plan(FOLDER / "campaign.toml")


def walk(plan, labels, losing=()):
    """To the end, making these choices in turn. Gives the story, and the members who came to each encounter."""
    story, labels, casts = Story.start(plan, 1, Mode.GM, saved=False), iter(labels), {}
    members = {member.name for member in plan.party}
    while (phase := story.state.phase) is not StoryPhase.OVER:
        if phase is StoryPhase.AWARD:
            offer = story.offers()[0]
            story.take(offer.reward.name, offer.takers[0].name)
        elif phase is StoryPhase.CHOICE:
            story.choose(next(labels))
        else:
            name, session = story.encounter.name, story.battle()
            casts[name] = members & {unit.name for unit in session.battle.game.scenario.units}
            session.battle.start()
            story.finish(session, Result.LOSS if name in losing else Result.WIN)
            session.close()
    return story, casts


@pytest.mark.parametrize(
    ("labels", "losing", "middle", "ending"),
    [
        (["Take the ferry", "Climb for the scarf", "Sink the bell"], [], ["ferry"], "watch"),
        (["Go round by the barrows", "Climb for the scarf", "Let Sask take it"], [], ["barrows"], "sum"),
        (["Rest, and go up at dusk", "Merrit takes the rope"], ["causeway"], ["pens", "barrows"], "rope"),
        (["Take the ferry", "Rest, and go up at dusk", "Go home"], ["tarn"], ["ferry"], "empty"),
    ],
)
def test_each_road_leads_to_its_ending_with_the_party_as_strong(plan, labels, losing, middle, ending):
    story, casts = walk(plan, labels, losing)
    assert list(casts) == ["belfry", "causeway", *middle, "foundry", "fold", "spans", "tarn"]
    assert (story.state.ending, story.state.won) == (ending, ending != "empty")
    assert casts["tarn"] == {"Merrit", "Sask", "Hob", *["Farthing"] * ("ferry" in middle)}
    assert story.cards()[0].level == 12


@pytest.mark.parametrize("path", SCENARIOS, ids=lambda path: path.stem)
def test_a_scenario_starts_alone_on_its_own_map_with_words_for_player_and_gm(path):
    scenario = load_scenario(path)
    battle = Battle(scenario, seed=1)
    battle.start()
    assert battle.game.outcome is None
    assert scenario.briefing
    assert scenario.notes
    assert path.with_suffix(".map").exists()


def test_the_tenant_takes_wing_and_calls_for_help_at_half_health():
    battle = Battle(load_scenario(FOLDER / "tarn.toml"), seed=1)
    battle.answerer = take_default
    battle.start()
    game = battle.game
    units = {spec.name: unit for unit, spec in enumerate(game.scenario.units, 1)}
    tenant, help_ = units["Tenant"], units["Old Night 1"]
    assert (game.book.gm.survivor(game, tenant).flight, help_ in game.world.each(Reserve)) == (0, True)
    battle.submit(SetHealth(unit="Tenant", to=game.health(tenant).most // 2 - 1))
    assert (game.book.gm.survivor(game, tenant).flight, help_ in game.world.each(Reserve)) == (5, False)
