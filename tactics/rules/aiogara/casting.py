"""Spells and techniques as actions: paid from one crystal, in place of an attack."""

from collections.abc import Iterator
from functools import partial

from tactics.authoring import Action, Aim, Command, Game, counted
from tactics.rules.aiogara import attacks, support, turns
from tactics.rules.aiogara.house import House
from tactics.rules.aiogara.inventory import Inventory, draw_charges
from tactics.rules.aiogara.magic import Spell, SupportEffect
from tactics.rules.aiogara.sheet import Character


def summary(spell: Spell, house: House) -> str:
    if spell.effect:
        return f"{support.summary(spell.effect, spell, house)}, range {spell.range}"
    area = f", radius {spell.radius}" if spell.radius else ""
    push = f", pushes {spell.push}" if spell.push else ""
    return f"{spell.damage} {spell.element or 'damage'}, range {spell.range}{area}{push}"


def actions(game: Game, sheet: Character, inventory: Inventory, no_attack: str) -> Iterator[Action]:
    fullest = max(inventory.crystals, default=0)
    for action_id, spell in sheet.spells_by_id.items():
        cost = counted(spell.charges, "charge")
        yield Action(
            action_id,
            spell.title,
            spell.effect.value if spell.effect else "spell",
            _aim(spell),
            attack=spell.effect is None,
            range=spell.range,
            radius=spell.radius or None,
            cost=cost,
            help=game.words(partial(summary, spell, game.house(House))),
            refusal=no_attack or (f"no crystal holds {cost}" if spell.charges > fullest else ""),
        )


def cast(game: Game, action: Action, command: Command, spell: Spell) -> None:
    unit = command.unit
    if action.aim is not Aim.FRIEND:
        game.visibility.reveal(unit)
    turns.attacked(game, unit)
    draw_charges(game, unit, spell.charges)
    left = " + ".join(map(str, game.world.get(unit, Inventory).crystals))
    paid = f" ({counted(spell.charges, 'charge')}, leaving {left})" if spell.charges else ""
    game.log(f"{game.name(unit)} casts {spell.title}{paid}.", unit)
    if spell.effect:
        support.apply(game, spell.effect, spell, unit, command.targets[0])
        return
    hits = {each: attacks.attack(game, unit, spell, each, "hits") for each in game.combat.affected(action, command)}
    # Everyone is struck before anyone is pushed, so that the forecast holds for each.
    attacks.push(game, unit, spell, hits, game.combat.centre(command))


def _aim(spell: Spell) -> Aim:
    if spell.effect:
        return Aim.FOE if spell.effect is SupportEffect.SLOW else Aim.FRIEND
    return Aim.CELL if spell.radius else Aim.FOE
