"""Generating a skirmish in another process, since trial battles would hold up a screen."""

import asyncio
import sys
from asyncio.subprocess import DEVNULL, PIPE

from tactics.engine.errors import InputError
from tactics.engine.scenario import Scenario
from tactics.files.scenarios.reader import read_scenario
from tactics.files.toml import parse_toml
from tactics.skirmish.order import Order


def arguments(order: Order) -> list[str]:
    """The command line that prints this skirmish."""
    picks = (f"--with={name}" for name in order.picked)
    seats = ["--hot-seat"] if order.hot_seat else []
    return ["skirmish", order.rules, f"--seed={order.seed}", f"--size={order.size}", *picks, *seats]


async def generated(order: Order) -> Scenario:
    """Cancelling this ends the process."""
    command = sys.executable, "-P", "-m", "tactics", *arguments(order)
    try:
        child = await asyncio.create_subprocess_exec(*command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE)
    except OSError as error:
        raise InputError(f"the skirmish cannot be generated: {error.strerror}") from None
    try:
        text, complaint = await child.communicate()
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise InputError(f"the skirmish cannot be generated. {complaint.decode(errors='replace').strip()}")
    return read_scenario(parse_toml(text.decode()))
