"""Where the maps, campaigns, example saves and rules pages that ship with Tactics are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

MAPS = _ROOT / "maps"
CAMPAIGNS = _ROOT / "campaigns"
SAVES = _ROOT / "saves"
RULES_PAGES = _ROOT / "docs" / "rules"
