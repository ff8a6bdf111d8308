"""Reading the TOML files that people write."""

import tomllib
from typing import Any

from tactics.engine.errors import InputError


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text.removeprefix("\ufeff"))
    except ValueError as error:
        raise InputError(f"not valid TOML: {error}") from None
    except RecursionError:
        raise InputError("not valid TOML: lists or tables are nested too deeply") from None
