"""The AI plays whole campaigns. Nothing is written, and the enemy plays as it would against a person."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from tactics.ai.levels import Level
from tactics.ai.seats import Seats, play_out
from tactics.campaign.choosers import Chooser
from tactics.campaign.records import Mode
from tactics.campaign.run import choosing as run_choosing
from tactics.campaign.run.content import SQUAD, Content
from tactics.campaign.run.run import Run
from tactics.campaign.run.state import Phase
from tactics.campaign.story import choosing as story_choosing
from tactics.campaign.story.plan import Plan
from tactics.campaign.story.state import StoryPhase
from tactics.campaign.story.story import Story

_MOST_TRIES = 3
"""At one encounter of a story. Then the auto player gives up."""


def start_run(content: Content, seed: int, squad: str | None = None, tier: str | None = None) -> Run:
    """With no `squad`, seeds take turns through them all, so the result does not depend on what a user has opened."""
    return Run.start(content, seed, squad or content.squads[seed % len(content.squads)].name, tier, saved=False)


def play_run(
    run: Run, level: Level, chooser: Chooser = Chooser.SENSIBLE, watch: Callable[[Run], object] = lambda run: None
) -> Run:
    """To its end. It never chooses to retreat. `watch` is called before each choice and battle."""
    while run.state.phase is not Phase.OVER:
        watch(run)
        if run.state.phase in (Phase.DEPLOY, Phase.BATTLE):
            session = run.battle()
            play_out(session.battle, Seats(run.state.content.tiers[run.state.tier].ai, {SQUAD: level}))
            session.close()
            run.finish(session)
        else:
            run_choosing.choose(run, chooser)
    return run


def play_story(plan: Plan, seed: int, level: Level, chooser: Chooser = Chooser.SENSIBLE) -> Story:
    story, tries = Story.start(plan, seed, Mode.STRICT, saved=False), Counter[str]()
    while (phase := story.state.phase) is not StoryPhase.OVER:
        if phase is not StoryPhase.READY:
            story_choosing.choose(story, chooser, tries)
        elif story.refusal() or tries[story.encounter.name] >= _MOST_TRIES:
            story.give_up()
        elif not story_choosing.shop(story):
            tries[story.encounter.name] += 1
            session = story.battle()
            play_out(session.battle, Seats(plan.ai, {story.encounter.side: level}))
            story.finish(session)
    return story


def report(campaign: Run | Story) -> dict[str, Any]:
    """As `tactics campaign --auto --json` gives a run."""
    state = campaign.state
    if isinstance(campaign, Run):
        own = {"seed": campaign.state.seed, "squad": campaign.state.squad, "ending": None}
    else:
        own = {"seed": campaign.saved.seed, "squad": None, "ending": campaign.state.ending or None}
    battles = [
        {"title": each.title, "winner": each.winner, "turns": each.turns, "result": str(each.result)}
        for each in state.battles
    ]
    party = [
        {"name": card.name, "level": card.level, "health": card.health, "max_health": card.max_health}
        | {"dead": member.dead, "rewards": [reward.name for reward in card.rewards]}
        for member, card in zip(state.members, campaign.cards(), strict=True)
    ]
    return {"seed": own["seed"], "won": bool(state.won)} | own | {"battles": battles, "party": party}
