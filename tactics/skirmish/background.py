"""Generating a skirmish in another process, since trial battles would hold up a screen."""

from tactics.child import output_of
from tactics.engine.errors import located
from tactics.engine.forms.scenario import Scenario
from tactics.files.scenarios.reader import read_scenario
from tactics.files.toml import parse_toml
from tactics.skirmish.spec import SkirmishSpec


def _arguments(spec: SkirmishSpec) -> list[str]:
    """The command line that prints this skirmish."""
    picks = (f"--with={name}" for name in spec.picked)
    seats = ["--hot-seat"] if spec.hot_seat else []
    return ["skirmish", spec.rules, f"--seed={spec.seed}", f"--size={spec.size}", *picks, *seats]


async def generated(spec: SkirmishSpec) -> Scenario:
    """Cancelling this ends the process."""
    with located("the skirmish cannot be generated"):
        return read_scenario(parse_toml(await output_of(*_arguments(spec))))
