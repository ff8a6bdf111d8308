"""Using a spell or a weapon, at once or as a long cast."""

from dataclasses import replace

from tactics.engine.board.cells import point_name
from tactics.engine.commands.actions import Action, Command
from tactics.engine.commands.legality import aim_refusal
from tactics.engine.commands.questions import Choice
from tactics.engine.errors import InputError
from tactics.engine.game import Game
from tactics.engine.text.wording import counted
from tactics.rules.nanoha import attacks, captures, companions, injuries, mana, state, support
from tactics.rules.nanoha.arts import Art
from tactics.rules.nanoha.checks import check
from tactics.rules.nanoha.mage import Mage, mage_at
from tactics.rules.nanoha.matchup import Attack, attack_by
from tactics.rules.nanoha.menu import art_action, cast_time
from tactics.rules.nanoha.state import Casting, Extras, Harm
from tactics.rules.nanoha.words import SpellType


def refusal(game: Game, art: Art, command: Command) -> str:
    """Why this spell cannot be cast at its target."""
    if art.type is SpellType.SUMMONING and art.id in companions.summoned_by(game, command.unit):
        return "what it summons is already here"
    if not command.targets or not art.magic:
        return ""
    target = command.targets[0]
    name, other = game.name(target), mage_at(game, target)
    if art.type is SpellType.DECLINE:
        return _decline_refusal(game, command.unit, target)
    if target != command.unit and (state.CAGED in other.has or game.conditions.has(command.unit, state.CAGED)):
        return "no magic passes a Cage"
    if art.harmless and not captures.can_capture(game, target):
        return f"{name} cannot be captured again until it has acted freely"
    if art.type is SpellType.HEALING and (other.build.machine or other.boxes.unchecked == other.boxes.total):
        return f"{name} has nothing that magic can heal"
    return ""


def _decline_refusal(game: Game, unit: int, target: int) -> str:
    hostile = game.side(target) != game.side(unit)
    if target != unit and (
        game.conditions.has(unit, state.CAGED) or (hostile and game.conditions.has(target, state.CAGED))
    ):
        return "no magic passes a Cage"
    if hostile:
        useful = bool(support.enchantments(mage_at(game, target)))
    else:
        useful = bool(attacks.shots_after(game, target) or (target != unit and captures.capture_on(game, target)))
    return "" if useful else f"there is nothing on {game.name(target)} to dispel"


def bears_strain(game: Game, unit: int, mage: Mage) -> bool:
    """With the Cough of Death, anything taxing needs a Health check."""
    if "cough of death" not in mage.perks:
        return True
    if check(game, unit, "Cough of Death", (("HEA", mage.scores.health), *mage.penalties())):
        return True
    game.log(f"{game.name(unit)} collapses, coughing, and loses the action.", unit)
    injuries.distract(game, unit)
    game.timeline.finish(unit)
    return False


def use(game: Game, action: Action, command: Command) -> None:
    unit = command.unit
    mage = mage_at(game, unit)
    art = mage.arts[action.id]
    if art.actions == 1:
        _release(game, action, command)
    elif bears_strain(game, unit, mage):
        game.world.set(unit, Casting(command, cast_time(mage, art) - 1))
        game.log(f"{game.name(unit)} begins to cast {art.name}{_aimed(game, command)}.", unit)


def go_on(game: Game, unit: int, casting: Casting) -> None:
    """A slot of a unit that is in the middle of a long cast, which takes all of it."""
    command, mage = casting.command, mage_at(game, unit)
    art = mage.arts.get(command.action)
    if art and casting.actions_left > 1:
        game.world.set(unit, replace(casting, actions_left=casting.actions_left - 1))
        game.log(f"{game.name(unit)} goes on casting {art.name}.", unit)
        game.timeline.finish(unit)
        return
    game.world.remove(unit, Casting)
    if art is None:
        game.log(f"{game.name(unit)}'s spell fizzles: it is no longer known.", unit)
        return
    action = art_action(mage, art, mana.left(game, unit))
    why = action.refusal or aim_refusal(game, action, command) or refusal(game, art, command)
    if why or not _wanted(game, action, command):
        game.log(f"{game.name(unit)} lets {art.name} go{f': {why}' if why else ''}.", unit)
        return
    game.timeline.finish(unit)
    _release(game, action, command)


def _wanted(game: Game, action: Action, command: Command) -> bool:
    """An area that now holds no known enemy, or holds a friend, need not be released."""
    if action.radius is None:
        return True
    unit, side = command.unit, game.side(command.unit)
    caught = [each for each in game.combat.affected(action, command) if game.visibility.shown_to(each, side)]
    friends = sum(game.side(each) == side for each in caught)
    foes = len(caught) - friends
    if foes and not friends:
        return True
    choices = [
        Choice("release", "Release it", f"catches {foes} of theirs, {friends} of yours", worth=foes - friends - 0.1),
        Choice("drop", "Let it go", "no mana spent, and act freely"),
    ]
    return game.choose(unit, "release", f"{game.name(unit)}'s {action.name} is ready.", choices).id == "release"


def _aimed(game: Game, command: Command) -> str:
    if command.at:
        return f" at {point_name(command.at)}"
    others = [target for target in command.targets if target != command.unit]
    return f" at {game.name(others[0])}" if others else ""


def _release(game: Game, action: Action, command: Command) -> None:
    unit, extras = command.unit, Extras.of(command)
    loaded = mage_at(game, unit).gear.cartridges
    attack = attack_by(game, unit, action.id, extras._replace(cartridges=min(extras.cartridges, loaded)))
    mage, art, cartridges = attack.mage, attack.art, attack.extras.cartridges
    if cartridges:
        game.world.set(unit, replace(mage.gear, cartridges=loaded - cartridges))
    text = _headline(game, command, mage, art, cartridges) if game.narrating else ""
    if art.attack and action.radius is None:
        attacks.launch(game, attack, command.targets[0], text)
    else:
        game.log(text, unit)
        _take_effect(game, action, command, attack)
    mana.spend(game, unit, mage.cost(art))
    if art.spell.wounds and game.units.stands(unit):
        game.log(f"{art.name} takes its toll on {game.name(unit)}.", unit)
        injuries.hurt(game, unit, Harm(art.spell.wounds))


def _headline(game: Game, command: Command, mage: Mage, art: Art, cartridges: int) -> str:
    prices = [f"{mage.cost(art)} mana"] * art.magic + [counted(cartridges, "cartridge")] * bool(cartridges)
    paid = f" ({', '.join(prices)})" if prices else ""
    return f"{game.name(command.unit)} {'casts' if art.magic else 'uses'} {art.name}{_aimed(game, command)}{paid}."


def _take_effect(game: Game, action: Action, command: Command, attack: Attack) -> None:
    unit, art = command.unit, attack.art
    if art.attack:
        for target in game.combat.affected(action, command):
            if game.units.stands(target):
                attacks.launch(game, attack, target, f"{art.name} engulfs {game.name(target)}.")
    elif art.type in support.EFFECTS:
        support.EFFECTS[art.type](game, unit, attack.mage, art, command.targets[0] if command.targets else unit)
    else:
        mark = game.world.mark()
        try:
            companions.summon(game, unit, art)
        except InputError as error:
            game.world.rollback(mark)
            game.log(f"Nothing answers: {error}.", unit)
