"""What a book supplies so that its sheets can use the ability language."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from tactics.engine.commands.actions import Action, Command, Forecast
from tactics.engine.dice.odds import Odds
from tactics.engine.game import Game
from tactics.engine.rulebook.book import AnyBook, Rulebook
from tactics.engine.rulebook.defaults import none_listed
from tactics.engine.rulebook.previews import Impacts
from tactics.engine.state.components import Health
from tactics.engine.text.wording import counted, is_a_state
from tactics.kit.abilities.effects import AnyEffect, Heal, Revive
from tactics.kit.abilities.language import Ability
from tactics.kit.abilities.lingering import lasting
from tactics.kit.statuses import Statuses

if TYPE_CHECKING:
    from tactics.kit.abilities.forecasts import Blow
    from tactics.kit.abilities.use import Use
    from tactics.kit.modifiers import Modifiers

ImpactOdds = Callable[[int | None], Odds[Impacts]]
"""The collisions and falls that follow a hit for so much damage, or a miss (None)."""


class AttackTraits(NamedTuple):
    """What an ability's conditions can ask about an attack."""

    id: str = ""
    melee: bool = False
    spell: bool = False
    harmless: bool = False
    """It has no damage of its own, so it hits without dealing any."""


class ActionEconomy(NamedTuple):
    """Paying with actions. Its functions take `(game, unit, actions)`, and `actions` may be 0."""

    refusal: Callable[[Game, int, int], str]
    pay: Callable[[Game, int, int], None]
    words: Callable[[int], str] = lambda actions: counted(actions, "action")
    done: Callable[[Game, int, int], None] = lambda game, unit, actions: None
    """Once the action that was paid for has taken effect."""


class Resource(NamedTuple):
    left: Callable[[Game, int], int]
    change: Callable[[Game, int, int], None]
    """`(game, unit, amount)`, below 0 to spend. It keeps the result within the unit's limits."""
    worth: float = 0.03
    """Of one point, to the AI."""
    lacking: str = ""
    """Why an ability is refused when there is too little, if "needs 2 mana" will not do."""
    spendable: Callable[[Game, int], int] | None = None
    """The most that one cost can take, if that is less than all that is left."""
    price: Callable[[Game, int, int], int] = lambda game, unit, amount: amount
    """What a written cost comes to for the unit now."""
    singular: str = ""
    """Its name after 1, if that differs."""
    burden: bool = False
    """A cost adds to it, as to heat or strain. `spendable` is then the room for more, and `worth` is below 0."""


class Wear(NamedTuple):
    """Armor that gives way after some hits, so that the odds of each hit depend on the dice of those before."""

    left: Callable[[Game, int], int]
    """The hits until the unit's armor gives way; 0 if it never will."""
    odds: Callable[[Game, int, Action, int], Odds[tuple[int, bool]]]
    """`(game, unit, attack, target)`: one hit's damage before any shield, with whether it wears the armor."""
    add: Callable[[Game, int], None]
    """Count one such hit."""


class Listed(NamedTuple):
    """An ability as a sheet has it."""

    ability: Ability
    attack: str = ""
    """The id of the book's action that it belongs to. An action ability then only adds to that one's cost."""
    id: str = ""
    """For an action that stands in for one of the book's, with `kind`."""
    kind: str = ""
    numbers: Mapping[str, int] = {}
    """Numbers that differ from its user's, such as a spell's own damage."""


def heal_health(game: Game, unit: int, amount: int, source: int, over: bool) -> None:
    health = game.health(unit)
    healed = amount if over else max(0, min(amount, health.most - health.now))
    text = f"{game.name(unit)} heals {healed}: {health.now + healed}/{health.most}."
    game.combat.heal(unit, healed, text, source, over=over)
    if game.health(unit).now:
        game.combat.raise_up(unit)


def give_status(game: Game, unit: int, name: str, source: int, amount: int | None, turns: int | None) -> None:
    """The book puts it on as for the GM, and then it takes the ability's strength and time."""
    game.book.gm.set_status(game, unit, name, True)
    if usual := game.conditions.find(unit, name):
        strength, until = usual.amount if amount is None else amount, lasting(turns) or usual.until
        game.conditions.amend(unit, condition := usual._replace(amount=strength, source=source, until=until))
        game.timeline.reschedule(unit)
        verb = "is" if is_a_state(name) else "has"
        game.log(lambda: f"{game.name(unit)} {verb} {game.conditions.describe(condition)}.", source, unit)


def sheet_numbers(*keys: str) -> dict[str, Callable[[Game, int], int]]:
    """For `AbilityRules.numbers`: those that are written on the sheet."""
    return {key.replace("_", " "): partial(_on_sheet, key) for key in keys}


def _on_sheet(key: str, game: Game, unit: int) -> int:
    number: int = getattr(game.world.get(unit, game.book.sheet_type), key)
    return number


def chance_of_no_health(game: Game, unit: int, damage: Odds[int]) -> Fraction | None:
    health = game.health(unit)
    return damage.chance(lambda amount: amount >= max(1, health.now)) if health.known else None


@dataclass(kw_only=True, eq=False)
class AbilityRules:
    statuses: Statuses
    modifiers: Modifiers
    """The stats that abilities can change."""
    actions: ActionEconomy
    reactions: ActionEconomy | None = None
    """For a book in which actions can be spent out of turn."""
    later_kinds: tuple[str, ...] = ()
    """Of the book's actions that are listed after a unit's abilities, so that those get a number key first."""
    resources: Mapping[str, Resource] = field(default_factory=dict)
    numbers: Mapping[str, Callable[[Game, int], int]] = field(default_factory=dict)
    """A unit's numbers that an amount can name."""
    circumstances: Mapping[str, Callable[[Game, int], bool]] = field(default_factory=dict)
    """The book's own conditions, beyond its statuses."""
    labels: Callable[[Game, int], Iterable[str]] = none_listed
    """What else `has` finds on a unit, such as its affinities."""
    label_words: Callable[[str], str] = lambda name: ""
    """What is said of a unit with one of its `labels`, such as "is a machine". Empty for any other name."""

    barred: Callable[[Use], str] = lambda use: ""
    """What in the book's own rules forbids a use, if anything."""
    reaches: Callable[[Use, int], bool] = lambda use, unit: True
    """False for a unit that the book's own rules shut off from it."""
    resists: Callable[[Game, int, str], bool] = lambda game, unit, name: False
    """Give a unit the book's own chance to ignore an enemy's harmful condition."""
    holds_back: Callable[[Game, int, int, str], bool] | None = None
    """`(game, unit, source, ability)`: True if a harmful effect that is not damage must wait for `land_postponed`."""
    health_seen: Callable[[Game, str, int], Health] | None = None
    """`(game, side, unit)`, for a book that keeps health secret. An ability goes by what its user's side knows."""

    attack_names: Callable[[Any, Any], Iterable[str]]
    """`(sheet, house)`: the names of its attacks, as its actions have them."""
    strike: Callable[[Game, int, Action, int], int]
    """`(game, unit, attack, target)`: one hit of an attack, at no cost and with no push. Returns its damage."""
    strike_forecast: Callable[[Game, Action, Command, int], Forecast]
    """The odds of such a hit, with the arguments of `Play.forecast`. In most books it is the same function."""
    spend_on_strike: Callable[[Game, int, Action, int], bool] = lambda game, unit, attack, target: True
    """For odds: use up what such a hit would, such as a ward. False if that depends on the dice."""
    wear: Wear | None = None
    traits: Callable[[Game, int, Action], AttackTraits] = lambda game, unit, attack: AttackTraits(
        attack.id, attack.range <= 1, attack.kind == "spell"
    )
    harm: Callable[[Game, int, int, int, str], None]
    """`(game, unit, amount, source, cause)`: damage that nothing but a shield lessens, with all that follows."""
    fall_chance: Callable[[Game, int, Odds[int]], Fraction | None] = chance_of_no_health
    in_a_row: Callable[[Game, int, Sequence[Blow], ImpactOdds | None], Forecast] | None = None
    """The odds of several blows and any impacts, for a book in which a hit leaves more behind than lost health."""
    heal: Callable[[Game, int, int, int, bool], None] = heal_health
    """`(game, unit, amount, source, past full health)`. For a unit that is down, it is a revival."""
    healing_revives: bool = False
    """Any healing can raise the fallen, and not only a revival."""
    can_revive: Callable[[Game, int], bool] = lambda game, unit: True
    health_owed: Callable[[Game, int], int] = lambda game, unit: 0
    """What a revival must make up before the unit has any health."""
    give_status: Callable[[Game, int, str, int, int | None, int | None], None] = give_status
    """`(game, unit, status, source, amount, turns)`. None stands for the status's usual amount or time."""
    in_own_turns: Container[str] = ()
    """The statuses for which `give_status` counts `turns` in the unit's own."""
    takes_status: Callable[[Game, int, str, int, int | None], bool] = lambda game, unit, name, source, amount: True
    """False if the status would do nothing, such as a weaker ward over a stronger."""
    status_worth: Callable[[Game, int, str, int | None, int], float] = lambda game, unit, name, turns, amount: 0.16
    """`(game, unit, status, turns, amount)`: how much it helps or harms, to the AI. No turns means its usual time."""

    used: Callable[[Game, int, str], None] = lambda game, unit, name: None
    """An ability of that name is about to take effect, for a book in which one can be a secret."""

    form: type[Ability] = Ability
    library: Callable[[str], Sequence[Ability]] = none_listed
    """The parts of the book's ability of a name; none if it has no such ability."""
    library_names: Callable[[], Iterable[str]] = none_listed
    listed: Callable[[Any, Any], Iterable[Listed]] = lambda sheet, house: map(Listed, sheet.abilities)
    """`(sheet, house)`: all of a sheet's abilities."""

    def reaches_the_fallen(self, effect: AnyEffect) -> bool:
        return isinstance(effect, Revive) or (self.healing_revives and isinstance(effect, Heal))


@dataclass(kw_only=True, eq=False)
class AbilityBook(Rulebook[Any, Any]):
    abilities: AbilityRules
    plain: AnyBook
    """The same book without abilities."""


def rules_of(game: Game) -> AbilityRules:
    return cast(AbilityBook, game.book).abilities


def health_seen(game: Game, asker: int, unit: int) -> Health:
    secret = rules_of(game).health_seen
    return secret(game, game.side(asker), unit) if secret else game.health(unit)


def plain_book(game: Game) -> AnyBook:
    return cast(AbilityBook, game.book).plain
