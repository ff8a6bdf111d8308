"""Playing out an attack on one target, and what it leaves behind: captures, chills and shots still in the air."""

from dataclasses import replace

from tactics.engine.game import Game
from tactics.kit.terms import total
from tactics.rules.nanoha import captures, defenses, mana, statuses, ties, wording
from tactics.rules.nanoha.checks import SIDES, best, check, detail
from tactics.rules.nanoha.components import Gear, Pursuit, Shot
from tactics.rules.nanoha.damage import body_at
from tactics.rules.nanoha.defense_choice import DODGES, choose_defense
from tactics.rules.nanoha.layers import Passage, arriving, passage, through_jacket
from tactics.rules.nanoha.mage import mage_at
from tactics.rules.nanoha.matchup import Attack, Matchup, attack_by, matchup_of
from tactics.rules.nanoha.vocabulary import Defense, Element


def launch(game: Game, attack: Attack, target: int, text: str) -> None:
    if _dodged(game, attack, target, text):
        _keep_pursuing(
            game, attack.unit, Shot(target, attack.technique.id, attack.extras, attack.mage.house.pursuit_rounds)
        )


def pursue(game: Game, unit: int) -> None:
    """As their caster's round starts, guided shots strike again, for free."""
    pursuit = game.world.find(unit, Pursuit)
    game.world.remove(unit, Pursuit)
    for shot in pursuit.shots if pursuit else ():
        if game.units.stands(shot.target) and shot.spell in mage_at(game, unit).techniques:
            attack = attack_by(game, unit, shot.spell, shot.extras)._replace(unseen=False)
            text = f"{game.name(unit)}'s {attack.technique.name} comes round again at {game.name(shot.target)}."
            if _dodged(game, attack, shot.target, text):
                _keep_pursuing(game, unit, shot._replace(rounds_left=shot.rounds_left - 1))


def shots_after(game: Game, target: int) -> list[tuple[int, Shot]]:
    """The guided shots that pursue a unit, each with its caster."""
    pursuits = game.world.each(Pursuit).items()
    return [
        (unit, shot)
        for unit, each in pursuits
        for shot in each.shots
        if shot.target == target and game.units.stands(unit)
    ]


def dispel_shots(game: Game, target: int) -> None:
    for unit, pursuit in game.world.each(Pursuit).items():
        game.world.set(unit, Pursuit(tuple(shot for shot in pursuit.shots if shot.target != target)))


def _keep_pursuing(game: Game, unit: int, shot: Shot) -> None:
    if not shot.rounds_left:
        detail(game, shot.target, "The guided shot wears off.")
        return
    earlier = game.world.find(unit, Pursuit) or Pursuit(())
    game.world.set(unit, Pursuit((*earlier.shots, shot)))
    detail(game, shot.target, "The guided shot turns to pursue.")


def _dodged(game: Game, attack: Attack, target: int, text: str) -> bool:
    """Resolve the attack. True if it is a guided shot that is still in the air."""
    unit, matchup = attack.unit, matchup_of(game, attack, target)
    excuse = (
        defenses.obstacle(game, target, matchup, defenses.intended(game, target, matchup)) if game.narrating else ""
    )
    defense, sacrifice = choose_defense(game, attack, target, matchup)
    game.combat.announce(unit, target, text, lambda: matchup.injury_odds(defense).on(body_at(game, target)).forecast)
    defenses.commit(game, target, defense, sacrifice)
    way, rolls = game.roll(unit, passage, matchup.contests(defense))
    for line in wording.layer_lines(matchup, defense, excuse, way, rolls) if game.narrating else ():
        detail(game, target, line)
    if way.broke and defense is Defense.BLOCK:
        _shatter_device(game, target)
    if way.stopped_by:
        game.combat.hurt(target, 0, wording.ending(way, game.name(target)), unit)
    else:
        _land(game, unit, target, matchup, way)
    if defense is Defense.SHIELD:
        mana.spend(game, target, defenses.shield_cost(matchup.defender))
    return attack.technique.spell.guided and way.stopped_by in DODGES


def _shatter_device(game: Game, unit: int) -> None:
    mage = mage_at(game, unit)
    if mage.gear.device + 1 < len(mage.build.devices):
        game.world.set(unit, replace(game.world.get(unit, Gear), device=mage.gear.device + 1))
        detail(game, unit, f"{game.name(unit)} draws the second Device.")
        return
    statuses.put_on(game, unit, statuses.SHATTERED)
    for drive in (statuses.FULL_DRIVE, statuses.BLASTER):
        game.conditions.remove(unit, drive)


def _land(game: Game, unit: int, target: int, matchup: Matchup, way: Passage) -> None:
    technique, payload = matchup.technique, matchup.payload
    game.conditions.remove(target, statuses.BARRIER)
    if technique.spell.anti_magic:
        _strip_magic(game, target)
    elif matchup.defender.jacket and arriving(payload, way.extra).boxes:
        _test_jacket(game, target)
    harm = through_jacket(payload, way.extra).harm
    if technique.harmless and not harm.boxes:
        game.combat.hurt(target, 0, f"{technique.name} catches {game.name(target)}.", unit)
    else:
        ties.deal(game, target, harm, unit)
    if not game.units.stands(target):
        return
    if technique.type in captures.CAPTURE_OF:
        hold = total((*matchup.force, matchup.cage_bonus))
        captures.capture(
            game, target, captures.CAPTURE_OF[technique.type], hold, unit, sealing=technique.spell.anti_magic
        )
    if matchup.element is Element.COLD and not matchup.fielded:
        _chill(game, target)
    if technique.spell.push and not captures.capture_on(game, target):
        game.movement.push(target, game.at(unit), technique.spell.push)


def _test_jacket(game: Game, unit: int) -> None:
    mage = mage_at(game, unit)
    score = best(("POW", mage.scores.power), ("PRO", mage.scores.processing))
    if not check(game, unit, "Jacket check", (score, *mage.penalties(magic=True)), ("it holds", "it is dispelled")):
        statuses.put_on(game, unit, statuses.NO_JACKET)


def _strip_magic(game: Game, unit: int) -> None:
    mage = mage_at(game, unit)
    for ward in mage.wards:
        game.conditions.remove(unit, ward)
    if mage.jacket:
        statuses.put_on(game, unit, statuses.NO_JACKET)
    if lost := defenses.sacrifices(mage):
        detail(game, unit, f"Anti-magic destroys the {' and the '.join(map(str.title, lost))}.")


def _chill(game: Game, unit: int) -> None:
    house, face, effect = mage_at(game, unit).house, game.roll_die(unit, SIDES, "the effect of cold"), "no effect"
    if face <= house.paralyze_faces and statuses.put_on(game, unit, statuses.PARALYZED):
        effect = statuses.PARALYZED
    elif face <= house.slow_faces and statuses.put_on(game, unit, statuses.SLOWED):
        effect = statuses.SLOWED
    detail(game, unit, f"Cold: d10 {face}: {effect}.")
