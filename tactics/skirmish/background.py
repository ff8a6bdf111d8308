"""Generating a skirmish in another process, since trial battles would hold up a screen."""

from tactics.child import output_of
from tactics.engine.errors import located
from tactics.engine.forms.scenario import Scenario
from tactics.files.scenarios.reader import read_scenario
from tactics.files.toml import parse_toml
from tactics.skirmish.spec import SkirmishSpec


async def generated(spec: SkirmishSpec) -> Scenario:
    """Cancelling this ends the process."""
    options = [f"--seed={spec.seed}", f"--size={spec.size}", *(f"--with={name}" for name in spec.picked)]
    if spec.hot_seat:
        options.append("--hot-seat")
    with located("the skirmish cannot be generated"):
        return read_scenario(parse_toml(await output_of("skirmish", spec.rules, *options)))
