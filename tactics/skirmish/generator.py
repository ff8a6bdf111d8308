"""A skirmish as a scenario file: a generated map, a squad, and the rivals that prove its match."""

import tomlkit

from tactics.skirmish.order import Order
from tactics.skirmish.trials import best_match


def skirmish(order: Order) -> str:
    tables = order.tables(*best_match(order))
    return tomlkit.dumps(tables | {"grid": tomlkit.string(tables["grid"], literal=True, multiline=True)})
