"""Sheets, gauges and badges."""

from collections.abc import Callable, Iterator

from tactics.authoring import Fact, Game, Gauge, Mark, fold, total, uses_left
from tactics.rules.overcharge import bonuses, resources, secrets, sorcery, turns
from tactics.rules.overcharge.clash import CLASH
from tactics.rules.overcharge.house import House
from tactics.rules.overcharge.recovery import REVIVE
from tactics.rules.overcharge.resources import sheet_of
from tactics.rules.overcharge.sheet import HEALING_USES, Archetype, Effect, OverchargeSheet, Signature, title
from tactics.rules.overcharge.strikes import TEAM
from tactics.rules.overcharge.wording import HELP

_ARCHETYPES = {
    Archetype.NONE: "none",
    Archetype.STRIKER: "Striker: +1 damage, rerolls 1s on Overcharge dice",
    Archetype.GUARDIAN: "Guardian: +2 Resolve, +1 Resist, +6 Passive Defense",
    Archetype.TACTICIAN: "Tactician: +1 Support, one more signature use, Scan",
}


def facts(sheet: OverchargeSheet, house: House, known: Callable[[str], bool] = lambda secret: True) -> Iterator[Fact]:
    yield Fact("Archetype", _ARCHETYPES[sheet.archetype], "Stats")
    yield from (Fact(str(attribute), str(score), "Stats") for attribute, score in sheet.scores.items())
    yield Fact("Passive Defense", str(sheet.defense), "Stats")
    yield Fact("Resolve", str(sheet.most_resolve) if known(secrets.RESOLVE) else "unknown until scanned", "Stats")
    yield Fact("Move", f"{sheet.move(house)} cells" + (", flying" if sheet.flight else ""), "Stats")
    yield Fact("Range", str(sheet.range), "Stats")
    if sheet.overcharge:
        yield Fact("Overcharge at the start", str(sheet.overcharge), "Stats")
    if sheet.luck is not None:
        yield Fact("Luck", f"{sheet.luck} a battle", "Stats")
    if sheet.clashes > 1:
        yield Fact("Clashes", f"{sheet.clashes} a battle", "Stats")
    if sheet.normals > 1:
        yield Fact("Actions", f"{sheet.normals} a round", "Stats")
    shown = {each for each in sheet.talents if each not in sheet.secrets or known(each)}
    for section, kind in (("Signatures", Signature), ("Effects", Effect)):
        yield from (Fact(title(each), HELP[each], section) for each in kind if each in shown and each in HELP)
    yield from (Fact("Ability", each, "Story") for each in sheet.text_abilities)
    yield from (Fact("Hidden ability", title(each), "Story") for each in sheet.secrets if each in shown)
    if sheet.motivation and known(secrets.MOTIVATION):
        yield Fact("Motivation", sheet.motivation, "Story")


def describe(game: Game, unit: int) -> Iterator[Fact]:
    yield from facts(sheet_of(game, unit), game.house(House), lambda it: secrets.knows(game, game.viewer, unit, it))
    limits = {"Clash": (CLASH, sheet_of(game, unit).clashes), "Team Attack": (TEAM, 1)} | {
        title(each): (each, HEALING_USES if each is Effect.HEALING_LIGHT else 1)
        for each in Effect
        if secrets.has(game, unit, each)
    }
    for label, (name, most) in limits.items():
        yield Fact(label, f"{uses_left(game, unit, name, most)} of {most}", "Uses left")
    insight = bonuses.insight_of(game, unit)
    for label, foes in (("+1 to hit and damage", insight.offense), ("+1 to defense", insight.defense)):
        if foes:
            yield Fact(label, ", ".join(map(game.name, foes)), "Has read")


def gauges(game: Game, unit: int) -> Iterator[Gauge]:
    sheet, house = sheet_of(game, unit), game.house(House)
    health = game.health(unit)
    yield Gauge("Resolve", health.now, health.most, health.known)
    held = resources.points(game, unit)
    spent = [("Overcharge", held, max(held, house.overcharge_limit))]
    spent.append(("Luck", resources.luck_left(game, unit), sheet.most_luck(house)))
    costs = (fold(name) for ability in sheet.abilities for name in ability.spend)
    if any(secrets.has(game, unit, each) for each in Signature) or resources.SIGNATURES in costs:
        spent.append(("Signature", resources.signatures_left(game, unit), sheet.signature_uses(house)))
    yield from (Gauge(label, now, most, pips=True) for label, now, most in spent if most)


def badges(game: Game, unit: int) -> Iterator[str]:
    sheet, now = sheet_of(game, unit), turns.round_of(game, unit)
    if sheet.revives:
        yield sheet.archetype.title()
    yield f"defense {total(bonuses.own_defense(game, unit))}"
    if game.world.find(unit, turns.Holding):
        yield "holding"
    if not turns.normals_left(game, unit):
        yield "action spent"
    if now.owed:
        yield "owes next action"
    if game.combat.is_down(unit) and (attempts := game.uses.count(unit, REVIVE)):
        yield f"Revive at −{attempts}"


def marks(game: Game) -> Iterator[Mark]:
    for wall in sorcery.standing_walls(game):
        yield Mark(f"Sorcery wall, until round {wall.last_turn} ends", (wall.cell,), "=")
