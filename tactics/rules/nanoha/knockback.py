"""The odds of a spell that pushes. A collision meets whatever Jacket and boxes the spell itself has left."""

from collections.abc import Callable, Mapping
from functools import partial

from tactics.engine.commands.actions import Action, Command, Forecast
from tactics.engine.dice.odds import Odds, odds
from tactics.engine.game import Game
from tactics.engine.rulebook.play import Impacts
from tactics.kit.terms import total
from tactics.rules.nanoha import attacks, forecasts, side_effects
from tactics.rules.nanoha.checks import passes
from tactics.rules.nanoha.components import Extras, Injury
from tactics.rules.nanoha.damage import body_at, outcome_of
from tactics.rules.nanoha.layers import Passage, passage, through_jacket
from tactics.rules.nanoha.matchup import attack_by, matchup_of
from tactics.rules.nanoha.movement import soaked_impact
from tactics.rules.nanoha.vocabulary import Defense


def knock_back(game: Game, action: Action, command: Command, hits: Mapping[int, int]) -> None:
    attack = attack_by(game, command.unit, command.action, Extras.of(command))
    for target in attacks.in_order(game, attack, hits) if attack.technique.spell.push else ():
        side_effects.apply(game, target, attacks.effects_of(game, command.unit, matchup_of(game, attack, target)))


def impact_forecast(
    game: Game, action: Action, command: Command, target: int, impacts: Callable[[int | None], Odds[Impacts]]
) -> Forecast:
    matchup, defense, obstacle = forecasts.meeting(game, command, target)
    mage, body = matchup.defender, body_at(game, target)

    def suffered(blow: Injury, jacket: bool, later: Impacts) -> Odds[tuple[int, bool]]:
        harms = (blow, *(soaked_impact(mage, *each, jacket=jacket).harm for each in later))
        return odds(outcome_of, body, harms).map(lambda end: (max(blow.boxes, end[0] - body.held_boxes), end[1]))

    def after(way: Passage) -> Odds[tuple[int, bool]]:
        if way.stopped_by:
            return impacts(None).then(partial(suffered, Injury(), True))
        blow, keeps_jacket = through_jacket(matchup.payload, way.extra).harm, Odds.certain(True)
        if matchup.technique.spell.anti_magic:
            keeps_jacket = Odds.certain(False)
        elif attacks.tests_jacket(matchup, way):
            keeps_jacket = odds(passes, total(attacks.jacket_terms(mage)), "")
        return keeps_jacket.then(lambda kept: impacts(blow.boxes).then(partial(suffered, blow, kept)))

    ways = odds(passage, matchup.contests(Defense.NONE if obstacle else defense))
    results = ways.then(after)
    lands = ways.chance(lambda way: not way.stopped_by)
    return Forecast(results.map(lambda result: result[0]), results.chance(lambda result: result[1]), lands)
