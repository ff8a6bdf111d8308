"""Putting the choice of an active defense to the defender, with the odds of each."""

from tactics.authoring import Choice, Game, percent
from tactics.rules.nanoha import defenses, mana, statuses
from tactics.rules.nanoha.attack_odds import AttackOdds
from tactics.rules.nanoha.components import ChosenDefense
from tactics.rules.nanoha.damage import body_at
from tactics.rules.nanoha.matchup import Attack, Matchup
from tactics.rules.nanoha.vocabulary import Defense

_DEFENSES = (Defense.EVADE, Defense.DEFLECT, Defense.BLOCK, Defense.SHIELD, Defense.PURGE)
DODGES = (Defense.EVADE, Defense.DEFLECT)
# A defense holds for the round, so what it cannot meet may decide between two with the same odds.
_GAPS = {Defense.EVADE: "meets narrow beams too", Defense.DEFLECT: "no use against beams"}

# What the AI takes each loss to be worth, in units.
_FALL, _CAPTURE, _DISPELLED, _DEVICE, _WHOLE_POOL = 0.6, 0.25, 0.12, 0.15, 0.5
_SACRIFICES = {defenses.JACKET: 0.36, statuses.BARRIER: 0.22}
_FIELD = 0.15
# A Purge also stops the attacks that follow in its round, and a hit might have cost the Jacket anyway.
_CHANCE_TO_JOIN_IN, _MOST_JOINING_IN = 0.3, 3
_JACKET_LOST_TO_A_HIT = 0.25


def choose_defense(game: Game, attack: Attack, target: int, matchup: Matchup, usual: Defense) -> tuple[Defense, str]:
    """The defense that meets this attack, and what a Purge gives up. Asked once a round."""
    if not (offered := choices(game, target, matchup)):
        return Defense.NONE if matchup.caged else usual, ""
    text = (
        f"{game.name(attack.unit)}'s {attack.technique.name} comes at {game.name(target)}. One defense for the round:"
    )
    defense, _, sacrifice = game.choose(target, "defense", text, offered).id.partition(" ")
    return Defense(defense), sacrifice


def choices(game: Game, target: int, matchup: Matchup) -> list[Choice]:
    """The usual defense comes first. There are none if the round's defense is chosen, or a Cage is in between."""
    if matchup.caged or game.world.find(target, ChosenDefense) is not None:
        return []
    attacked = defenses.readiness_of(game, target), matchup.technique, matchup.unseen
    usual = defenses.tried(*attacked).used
    others = [each for each in _DEFENSES if not defenses.obstacle(*attacked, each)]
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
    price = later = 0.0
    if defense is Defense.PURGE:
        price = _SACRIFICES.get(sacrifice, _FIELD)
        later = _CHANCE_TO_JOIN_IN * _yet_to_strike(game, target) * _risk(matchup, at_stake)
        later += _JACKET_LOST_TO_A_HIT * at_stake.hit * price * (sacrifice == defenses.JACKET)
    elif defense is Defense.SHIELD:
        price = _WHOLE_POOL * defenses.shield_cost(mage) / max(1, mana.left(game, target))
    elif defense is Defense.BLOCK and matchup.durability is not None:
        price = _DEVICE * view.breaks
    elif defense in DODGES and matchup.technique.spell.guided:
        price = (1 - view.hit) * risk
    id_, kind = f"{defense} {sacrifice}".strip(), "" if defense is Defense.NONE else str(defense)
    offer = game.words(lambda: _offer_in_words(matchup, defense, sacrifice, view))
    return Choice(id_, id_.title() if kind else "Take it", offer, kind, -risk - price, view.down < at_stake.down, later)


def _yet_to_strike(game: Game, target: int) -> int:
    """The enemies in sight whose action in this round is still to come."""
    timeline = game.timeline
    waiting = [foe for foe in game.units.foes(target) if foe != timeline.active and timeline.remaining(foe)]
    return min(_MOST_JOINING_IN, len(waiting))


def _risk(matchup: Matchup, view: AttackOdds) -> float:
    technique = matchup.technique
    if_hit = _CAPTURE if technique.capture else _DISPELLED if technique.harmless else 0
    return view.mean / matchup.defender.boxes.total + _FALL * view.down + if_hit * view.hit


def _offer_in_words(matchup: Matchup, defense: Defense, sacrifice: str, view: AttackOdds) -> str:
    parts = _odds_in_words(view, defense), _price_in_words(matchup, defense, sacrifice, view), _GAPS.get(defense)
    return " · ".join(filter(None, parts))


def _price_in_words(matchup: Matchup, defense: Defense, sacrifice: str, view: AttackOdds) -> str:
    if defense is Defense.PURGE:
        return f"no Jacket for {matchup.house.purge_rounds} rounds" if sacrifice == defenses.JACKET else "the ward ends"
    if defense is Defense.SHIELD:
        return f"{defenses.shield_cost(matchup.defender)} mana"
    if defense is Defense.BLOCK and matchup.durability is not None:
        return f"Device shatters {percent(view.breaks)}"
    return "it pursues" if defense in DODGES and matchup.technique.spell.guided else ""


def _odds_in_words(view: AttackOdds, defense: Defense) -> str:
    if defense is Defense.PURGE:
        return "stops all this round"
    words = [f"hit {percent(view.hit)}"]
    words += [f"{view.mean:.1f} boxes"] * bool(view.mean) + [f"out {percent(view.down)}"] * bool(view.down)
    return " · ".join(words)
