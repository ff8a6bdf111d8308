"""Taking a party's members out of a battle."""

from collections.abc import Iterator

from tactics.campaign.members import Member, Members, present
from tactics.campaign.party import PartyRules
from tactics.campaign.records import Fight, Fought, Result
from tactics.campaign.ties import tied_again
from tactics.engine.battle import Battle
from tactics.engine.errors import Refused
from tactics.engine.forms.form import Form
from tactics.engine.game import Game
from tactics.engine.state.components import Outcome
from tactics.engine.state.world import BATTLE
from tactics.engine.systems.units import Reserve
from tactics.engine.text.names import fold

ORDERS = ("temperament", "post", "protects")
"""The fields of a sheet that say what to do in one battle."""


def require_the_same(fight: Fight, battle: Battle) -> None:
    if battle.game.seed != fight.seed:
        raise Refused("that is not the battle that the campaign is at")


def result_for(game: Game, side: str) -> Result:
    if game.outcome is None:
        raise Refused("the battle is not over")
    return Result.DRAW if game.outcome.winner is None else Result.WIN if game.outcome.winner == side else Result.LOSS


def fought(fight: Fight, battle: Battle, result: Result) -> Fought:
    game = battle.game
    winner = game.outcome.winner if game.outcome else None
    told = {"title": game.scenario.title, "winner": winner, "turns": game.timeline.turn, "steps": len(battle.steps)}
    return Fought.read(dict(fight) | told | {"result": result})


def units_of(game: Game, members: Members, side: str) -> dict[str, int]:
    """By name, the members who have taken part. An enemy or a summons that has a member's name is not she."""
    cast = {fold(unit.name): number for number, unit in enumerate(game.scenario.units, 1) if unit.side == side}
    units = {member.name: cast[fold(member.name)] for member in present(members) if fold(member.name) in cast}
    return {name: unit for name, unit in units.items() if unit not in game.world.each(Reserve)}


def after_battle(rules: PartyRules, members: Members, game: Game, side: str, breather: int) -> Members:
    """Those who fought, with their wounds and a breather. A battle that is not over is broken off as it stands."""
    units = units_of(game, members, side)
    with game.supposing():
        if game.outcome is None:
            game.world.set(BATTLE, Outcome(None, "it is broken off"))
            game.book.hooks.battle_ended(game)
        sheets = {name: game.book.gm.survivor(game, unit) for name, unit in units.items()}
    return tuple(
        rules.after_battle(member, _as_her_own(sheets[member.name], member), breather)
        if member.name in sheets
        else member
        for member in members
    )


def casualties(before: Members, after: Members) -> Iterator[str]:
    return (f"{now.name} is dead." for was, now in zip(before, after, strict=True) if now.dead and not was.dead)


def _as_her_own(survivor: Form | None, member: Member) -> Form | None:
    orders = {key: member.sheet[key] for key in ORDERS}
    return survivor and survivor.read(tied_again(survivor.plain(), member.sheet) | orders)
