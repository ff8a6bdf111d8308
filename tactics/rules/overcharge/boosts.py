"""Mending a roll once it is seen: Luck, Assist and Hero's Will."""

from collections.abc import Iterator, Sequence
from functools import partial

from tactics.authoring import Choice, EventKind, Game, percent
from tactics.rules.overcharge import damage, secrets, turns, worth
from tactics.rules.overcharge.checks import Check, Threshold, roll
from tactics.rules.overcharge.offers import Offer, ask
from tactics.rules.overcharge.resources import LUCK, helpers, luck_left
from tactics.rules.overcharge.sheet import Effect

ASSIST = "assist"
LUCK_BONUS = 2
ASSIST_BONUSES = (2, 1, 1)


def improve(game: Game, check: Check, goals: Sequence[Threshold], on_failure: Sequence[Offer] = ()) -> Offer | None:
    """Offer whatever could lift the roll to its next goal, for as long as something could.

    `on_failure` joins the prompt while no goal is met. Taking one of those ends the matter, and it is returned.
    """
    while unmet := [goal for goal in goals if goal.total > check.total]:
        goal, failing = min(unmet), len(unmet) == len(goals)
        offers = list(_additions(game, check, goal))
        if failing:
            offers += [*_reroll(game, check, goal), *on_failure]
        if not offers:
            break
        text = f"{game.name(check.unit)}'s {check.name} comes to {check.total}, and needs {goal.total} to {goal.gain}."
        taken = ask(game, "boost", text, Choice("stand", "Let it stand"), offers)
        if taken is None or taken in on_failure:
            return taken
    return None


def _additions(game: Game, check: Check, goal: Threshold) -> Iterator[Offer]:
    unit, gap = check.unit, goal.total - check.total
    luck = luck_left(game, unit)
    barred = (check.ambushed, *check.assists)
    friends = [each for each in helpers(game, unit) if each not in barred and turns.can_special(game, each)]
    assists = ASSIST_BONUSES[len(check.assists) :][: len(friends)]
    will = game.health(unit).now - 1 if secrets.unused(game, unit, Effect.HEROS_WILL) else 0
    if gap > luck * LUCK_BONUS + sum(assists) + max(0, will):
        return

    def choice(id_: str, label: str, kind: str, amount: int, price: str, cost: float) -> Choice:
        enough = f"enough to {goal.gain}" + f", unless {goal.unless}" * bool(goal.unless)
        result = enough if amount >= gap else f"{gap - amount} short, which more help can make up"
        # A step on the way is worth its share, less a little for the steps that must follow.
        share = 1 if amount >= gap else 0.7 * amount / gap
        return Choice(id_, label, f"{result}; {price}", kind, goal.worth * share - cost, goal.saves)

    if luck:
        lucky = choice("luck", f"Luck: +{LUCK_BONUS}", LUCK, LUCK_BONUS, _luck_price(luck), worth.LUCK)
        yield Offer(unit, lucky, partial(_add_luck, game, check))
    for friend in friends if assists else ():
        label, price = f"{game.name(friend)} assists: +{assists[0]}", turns.special_price(game, friend)
        helped = choice(f"assist {friend}", label, ASSIST, assists[0], price, worth.normal(game, friend))
        yield Offer(friend, helped, partial(_assist, game, check, friend, assists[0]))
    if will > 0:
        spent = min(gap, will)
        cost = worth.resolve(game, spent) * (2 if spent * 2 > will else 1) + worth.ONE_USE
        price = f"costs {spent} of her {will + 1} Resolve, once a battle"
        willed = choice("will", f"Hero's Will: +{spent}", str(Effect.HEROS_WILL), spent, price, cost)
        yield Offer(unit, willed, partial(_heros_will, game, check, spent))


def _luck_price(left: int) -> str:
    return f"costs 1 of her {left} Luck" if left > 1 else "costs her last Luck"


def _reroll(game: Game, check: Check, goal: Threshold) -> Iterator[Offer]:
    luck, hope = luck_left(game, check.unit), check.chance(goal.total)
    if luck and hope:
        detail = f"{percent(hope)} to {goal.gain}; {_luck_price(luck)}"
        choice = Choice("reroll", "Luck: reroll", detail, LUCK, hope * goal.worth - worth.LUCK, goal.saves)
        yield Offer(check.unit, choice, partial(_roll_again, game, check))


def _add(game: Game, check: Check, amount: int, label: str, actor: int, verb: str) -> None:
    check.terms.append((label, amount))
    game.log(f"{game.name(actor)} {verb}: +{amount} makes {check.total}.", actor, check.unit, kind=EventKind.NOTE)


def _add_luck(game: Game, check: Check) -> None:
    game.uses.spend(check.unit, LUCK)
    _add(game, check, LUCK_BONUS, "Luck", check.unit, "spends Luck")


def _roll_again(game: Game, check: Check) -> None:
    game.uses.spend(check.unit, LUCK)
    game.log(f"{game.name(check.unit)} spends Luck to roll again.", check.unit)
    roll(game, check)


def _assist(game: Game, check: Check, friend: int, amount: int) -> None:
    turns.spend_special(game, friend)
    check.assists.append(friend)
    _add(game, check, amount, "Assist", friend, f"assists {game.name(check.unit)}")


def _heros_will(game: Game, check: Check, amount: int) -> None:
    unit = check.unit
    secrets.use(game, unit, Effect.HEROS_WILL)
    _add(game, check, amount, "Hero's Will", unit, "calls on Hero's Will")
    damage.wound(game, unit, amount, f"{game.name(unit)} gives up {amount} Resolve.")
