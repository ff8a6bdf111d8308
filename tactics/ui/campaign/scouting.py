"""What the squad knows of a stop before it goes there."""

from collections.abc import Callable
from functools import partial

from tactics.campaign.members import Member
from tactics.campaign.party import Card
from tactics.campaign.run.battlefields import enemy_levels
from tactics.campaign.run.content import SQUAD
from tactics.campaign.run.deployment import deployment_for
from tactics.campaign.run.previews import enemy_cards
from tactics.campaign.run.state import RunState, Stop
from tactics.engine.battle import as_written
from tactics.ui.battle.view import View


def opening_view(state: RunState, stop: Stop) -> View:
    """What the squad sees from where it is first put. Moving it about must not scout."""
    assert stop.encounter is not None
    return View(as_written(deployment_for(state, stop, stop.encounter).scenario), SQUAD)


def known_enemies(state: RunState, stop: Stop, view: Callable[[], View]) -> list[Card]:
    """One of each kind, with those that a set piece shows. `view` gives the stop's `opening_view`."""
    cards, boss = enemy_cards(state, stop), state.boss_of(stop)
    if boss and boss.scenario and stop.encounter:
        seen, levels = view(), enemy_levels(state, stop)
        known = {seen.game.name(unit) for unit in seen.tokens}
        units = deployment_for(state, stop, stop.encounter).scenario.units
        shown = (each for each in units if each.side != SQUAD and each.name in known and not each.concealed)
        members = (Member(name=u.name, sheet=u.sheet, first_sheet=u.sheet, levels_gained=levels) for u in shown)
        cards = [*map(state.rules.enemy_card, members), *cards]
    kinds = (card._replace(name=card.name.rstrip("0123456789 ")) for card in cards)
    return list({card.name: card for card in kinds}.values())


def enemies_ahead(state: RunState) -> list[Card]:
    """At any of the stops that could come next."""
    cards = (card for stop in state.ahead for card in known_enemies(state, stop, partial(opening_view, state, stop)))
    return list({card.name: card for card in cards}.values())
