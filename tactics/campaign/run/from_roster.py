"""The parts of a run that a book's roster can stand in for, as `campaign.toml` would have them written."""

from typing import Any

from tactics.campaign.party import PartyRules
from tactics.engine.text.names import title_of
from tactics.skirmish.spec import recruits

Table = dict[str, Any]

_SQUADS, _SQUAD_SIZE = 3, 3
_COST, _BOSS_COST = 10, 25


def fighters(rules: PartyRules) -> dict[str, list[Table]]:
    """Everyone in the roster is both a recruit and an enemy, but for its bosses."""
    book = rules.book
    ordinary = recruits(book) or list(book.roster)
    enemies = [
        {"sheet": name, "name": f"Rival {title_of(name)}"}
        if name in ordinary
        else {"sheet": name, "name": title_of(name).replace("Boss", "").strip() or "Boss", "cost": _BOSS_COST}
        for name in book.roster
    ]
    walkers = [name for name in ordinary if not book.sheets.flies(book.sheet_type.read(book.roster[name]), rules.house)]
    ward = {"name": "Envoy"} | ({"sheet": walkers[0]} if walkers else {})
    return {"recruits": [{"sheet": name} for name in ordinary], "enemies": enemies, "wards": [ward]}


def squads(recruits: list[Table]) -> list[Table]:
    """In the roster's order. Each but the first needs one more win."""
    names = [each.get("name") for each in recruits]
    starts = range(0, max(1, len(names) - _SQUAD_SIZE + 1), _SQUAD_SIZE)[:_SQUADS]
    return [
        {"name": f"{names[start]}'s squad", "members": names[start : start + _SQUAD_SIZE], "wins": wins}
        for wins, start in enumerate(starts)
    ]


def acts(stock: list[Table], enemies: list[Table]) -> list[Table]:
    """The strongest enemies end the last act, and any of the others leads in an earlier one."""
    costs = {each.get("name"): each.get("cost", _COST) for each in enemies}
    strongest = [name for name, cost in costs.items() if cost == max(costs.values())]
    others = [name for name in costs if name not in strongest] or strongest

    def bosses(act: Table) -> list[Table]:
        leaders = strongest if act is stock[-1] else others
        return [{"name": name, "leader": name, "escort": max(0, act["budget"] - costs[name])} for name in leaders]

    return [act | {"enemies": others, "bosses": bosses(act)} for act in stock]
