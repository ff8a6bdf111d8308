"""The form in which a sheet names an ability, or defines one of its own."""

import re
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator, Field

from tactics.authoring import Count, Form, Many, Name, Named, Number, Positive, Text, UnitName, fold
from tactics.rules.akashic.house import Amount

_NAME_AND_LEVEL = re.compile(r"(.+?)[\s(]+(?:(?:level|lvl|grade)\s*)?(\d{1,12})\)?", re.IGNORECASE)


class AbilityStat(Named):
    DAMAGE = "damage"
    RESILIENCE = "resilience"
    ENEMY_DAMAGE = "enemy damage"
    ENEMY_RESILIENCE = "enemy resilience"
    GUARANTEE = "guarantee"
    NULLIFY = "nullify"
    HEALTH = "health"
    APT = "apt"
    SPELLS = "spells"


OFFENSIVE = (AbilityStat.DAMAGE, AbilityStat.ENEMY_RESILIENCE, AbilityStat.GUARANTEE)
DEFENSIVE = (AbilityStat.RESILIENCE, AbilityStat.ENEMY_DAMAGE, AbilityStat.NULLIFY)
ON_DAMAGE = (AbilityStat.DAMAGE, AbilityStat.ENEMY_DAMAGE)
ON_RESILIENCE = (AbilityStat.RESILIENCE, AbilityStat.ENEMY_RESILIENCE)


class StringStage(Named):
    BASE = "base"
    """It changes the base stat itself, and so every percentage of it."""
    TOTAL = "total"
    TOTAL_END = "total end"
    FINAL = "final"


class Circumstance(Named):
    """The first four describe the attack; the rest the ability's bearer, or its enemy in that attack."""

    WEAPON = "weapon"
    SPELL = "spell"
    MELEE = "melee"
    RANGED = "ranged"
    ALWAYS = "always"
    TWO_HANDED = "two handed"
    ALOFT = "aloft"
    GROUNDED = "grounded"
    WOUNDED = "wounded"
    ENEMY_ALOFT = "enemy aloft"
    ENEMY_GROUNDED = "enemy grounded"
    ENEMY_WOUNDED = "enemy wounded"


class Rank(Named):
    ABILITY = "ability"
    SUPER = "super"


class Period(Named):
    BATTLE = "battle"
    TURN = "turn"


def _without_base(stat: object) -> object:
    return fold(stat).removeprefix("base_") if isinstance(stat, str) else stat


StatName = Annotated[AbilityStat, BeforeValidator(_without_base)]


class Ability(Form):
    name: Name = Field(description="One of the book's abilities, or your own if `stat` is given.")
    level: Count = Field(1, description="Its level or grade.")
    stat: StatName | None = Field(None, description="What it changes.")
    flat: Number = Field(Decimal(0), description="Added to the stat.")
    percent: Number = Field(Decimal(0), description="Added to the stat, as a share of its base.")
    multiplier: Amount = Field(Decimal(1), description="Multiplies the running total, after its stage's additions.")
    stage: StringStage = Field(StringStage.TOTAL_END, description="Where in the combat string it comes.")
    condition: Many[Circumstance] = Field((), description="All that must hold for it to apply.")
    per_level: bool = Field(False, description="Its effect counts once for each level.")
    uses: Positive | None = Field(None, description="How many attacks it applies to; by default, all.")
    per: Period | None = Field(None, description="When its uses come back: each battle (default) or each turn.")
    rank: Rank | None = Field(None, description="`super` makes it a Super Ability.")
    allies: Many[UnitName] = Field((), description="Makes it an aura: these allies have it while its owner stands.")
    about: Text = Field("", description="A line about it, for the sheet.")


def _as_table(written: object) -> object:
    """An ability may be only its name, with a level after it: "skilled 2"."""
    if isinstance(written, dict):
        return {"level" if fold(str(key)) == "grade" else key: value for key, value in written.items()}
    if not isinstance(written, str):
        return written
    found = _NAME_AND_LEVEL.fullmatch(written.strip())
    return {"name": found[1], "level": int(found[2])} if found else {"name": written}


def split_at_bars(written: object) -> list[object]:
    """The text lists names with a bar between them: "Juggernaut | Crush"."""
    items = written if isinstance(written, list | tuple) else [written]
    return [part for item in items for part in (item.split("|") if isinstance(item, str) else [item])]


Abilities = Annotated[Many[Annotated[Ability, BeforeValidator(_as_table)]], BeforeValidator(split_at_bars)]
