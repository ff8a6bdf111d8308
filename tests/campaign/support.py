"""Campaigns whose battles are decided by edits, which is quicker than playing them."""

from tactics.campaign.choosers import Chooser
from tactics.campaign.run.choosing import choose
from tactics.campaign.run.loading import load_content
from tactics.campaign.run.state import Phase
from tactics.engine.commands.actions import Command
from tactics.engine.commands.edits import SetHealth, Spawn
from tactics.engine.commands.questions import take_default
from tactics.engine.rulebook.registry import book_named


def content(book="toy"):
    return load_content(book_named(book))


def beat(battle, side="enemy"):
    """Past the session, which a strict campaign would have refuse."""
    battle.answerer = take_default
    if not battle.record:
        battle.start()
    for unit in battle.game.scenario.units:
        if unit.side == side and battle.game.outcome is None:
            if unit.reserve:
                battle.submit(Spawn(unit=unit.name))
            battle.submit(SetHealth(unit=unit.name, to=0))
    while battle.game.outcome is None:
        battle.submit(Command(battle.game.timeline.active, "pass"))


def step(run, loser="enemy"):
    if run.state.phase not in (Phase.DEPLOY, Phase.BATTLE):
        return choose(run, Chooser.SENSIBLE)
    session = run.battle()
    try:
        beat(session.battle, loser)
        return run.finish(session)
    finally:
        session.close()


def until(run, phase):
    while run.state.phase is not phase:
        step(run)
    return run
