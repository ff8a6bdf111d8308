"""Putting the choice of an active defense to the defender, with the odds of each."""

from tactics.engine.commands.questions import Choice
from tactics.engine.game import Game
from tactics.engine.text.wording import percent
from tactics.rules.nanoha import defenses, mana, statuses
from tactics.rules.nanoha.attack_odds import AttackOdds
from tactics.rules.nanoha.components import ChosenDefense
from tactics.rules.nanoha.damage import body_at
from tactics.rules.nanoha.matchup import Attack, Matchup
from tactics.rules.nanoha.vocabulary import Defense

_DEFENSES = (Defense.EVADE, Defense.DEFLECT, Defense.BLOCK, Defense.SHIELD, Defense.PURGE)
DODGES = (Defense.EVADE, Defense.DEFLECT)

# What the AI takes each loss to be worth, in units.
_FALL, _CAPTURE, _DISPELLED, _DEVICE, _WHOLE_POOL = 0.6, 0.25, 0.12, 0.15, 0.5
_SACRIFICES = {defenses.JACKET: 0.36, statuses.BARRIER: 0.22}
_FIELD = 0.15
# A Purge also negates the attacks that follow in its round.
_CHANCE_TO_JOIN_IN, _MOST_JOINING_IN = 0.25, 3
_JACKET_LOST_TO_A_HIT = 0.5


def choose_defense(game: Game, attack: Attack, target: int, matchup: Matchup) -> tuple[Defense, str]:
    """The defense that meets this attack, and what a Purge gives up. Asked once a round."""
    if not (offered := choices(game, target, matchup)):
        return Defense.NONE if matchup.caged else defenses.usual(game, target, matchup), ""
    text = (
        f"{game.name(attack.unit)}'s {attack.technique.name} comes at {game.name(target)}. One defense for the round:"
    )
    defense, _, sacrifice = game.choose(target, "defense", text, offered).id.partition(" ")
    return Defense(defense), sacrifice


def choices(game: Game, target: int, matchup: Matchup) -> list[Choice]:
    """The usual defense comes first. There are none if the round's defense is chosen, or a Cage is in between."""
    if matchup.caged or target in game.world.each(ChosenDefense):
        return []
    usual = defenses.usual(game, target, matchup)
    others = [each for each in _DEFENSES if not defenses.obstacle(game, target, matchup, each)]
    body = body_at(game, target)
    views = {defense: matchup.injury_odds(defense).on(body) for defense in (usual, *others)}
    return [
        _choice(game, target, matchup, defense, sacrifice, view, views[usual])
        for defense, view in views.items()
        for sacrifice in (defenses.sacrifices(matchup.defender) if defense is Defense.PURGE else ("",))
    ]


def _choice(
    game: Game, target: int, matchup: Matchup, defense: Defense, sacrifice: str, view: AttackOdds, at_stake: AttackOdds
) -> Choice:
    mage, risk = matchup.defender, _risk(matchup, view)
    price, later, note = 0.0, 0.0, ""
    if defense is Defense.PURGE:
        price = _SACRIFICES.get(sacrifice, _FIELD)
        later = _CHANCE_TO_JOIN_IN * _yet_to_strike(game, target) * _risk(matchup, at_stake)
        if sacrifice == defenses.JACKET:
            later += _JACKET_LOST_TO_A_HIT * at_stake.hit * price
        note = f"no Jacket for {mage.house.purge_rounds} rounds" if sacrifice == defenses.JACKET else "the ward ends"
    elif defense is Defense.SHIELD:
        cost = defenses.shield_cost(mage)
        price, note = _WHOLE_POOL * cost / max(1, mana.left(game, target)), f"{cost} mana"
    elif defense is Defense.BLOCK and matchup.durability is not None:
        price, note = _DEVICE * view.breaks, f"Device shatters {percent(view.breaks)}"
    elif defense in DODGES and matchup.technique.spell.guided:
        price, note = (1 - view.hit) * risk, "it pursues"
    id_, kind = f"{defense} {sacrifice}".strip(), "" if defense is Defense.NONE else str(defense)
    offer = game.words(lambda: " · ".join(filter(None, (_odds_in_words(view, defense), note))))
    return Choice(id_, id_.title() if kind else "Take it", offer, kind, -risk - price, view.down < at_stake.down, later)


def _risk(matchup: Matchup, view: AttackOdds) -> float:
    technique = matchup.technique
    if_hit = _CAPTURE if technique.capture else _DISPELLED if technique.harmless else 0
    return view.mean / matchup.defender.boxes.total + _FALL * view.down + if_hit * view.hit


def _yet_to_strike(game: Game, target: int) -> int:
    """The enemies in sight whose action in this round is still to come."""
    waiting = [foe for foe in game.units.foes(target) if game.timeline.remaining(foe) and foe != game.timeline.active]
    return min(_MOST_JOINING_IN, len(waiting))


def _odds_in_words(view: AttackOdds, defense: Defense) -> str:
    if defense is Defense.PURGE:
        return "stops all this round"
    words = [f"hit {percent(view.hit)}"]
    words += [f"{view.mean:.1f} boxes"] * bool(view.mean) + [f"out {percent(view.down)}"] * bool(view.down)
    return " · ".join(words)
