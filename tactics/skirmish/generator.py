"""A skirmish as a scenario file: a generated map, a squad, and the rivals that prove its match."""

import tomlkit

from tactics.skirmish.balancing import best_match
from tactics.skirmish.spec import SkirmishSpec


def skirmish(spec: SkirmishSpec) -> str:
    tables = spec.tables(*best_match(spec))
    return tomlkit.dumps(tables | {"grid": tomlkit.string(tables["grid"], literal=True, multiline=True)})
