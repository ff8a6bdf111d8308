"""The campaign files and saves that can be named without a path."""

import itertools
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from tactics import shipped
from tactics.engine.errors import InputError
from tactics.files.campaigns.saves import EXTENSION, Summary, read_summary
from tactics.files.file_names import slug
from tactics.files.home import campaign_saves_folder, campaigns_folder
from tactics.files.text import exists

FILE_NAME = "campaign.toml"
"""Of a campaign file in a folder of its own, and of a book's content."""
_BATTLES = ".battles"


class CampaignListing(NamedTuple):
    path: Path
    date: datetime
    """When it was last written."""
    summary: Summary | None
    fault: str = ""
    """Why it has no summary."""


def campaign_files() -> dict[str, Path]:
    """By the name of each one's folder. A user's takes the place of a shipped one of its name."""
    folders = (shipped.CAMPAIGNS, campaigns_folder())
    return {path.parent.name: path for folder in folders for path in sorted(folder.glob(f"*/{FILE_NAME}"))}


def campaign_save_paths() -> list[Path]:
    return sorted(path for path in campaign_saves_folder().glob(f"*{EXTENSION}") if path.is_file())


def list_campaigns() -> list[CampaignListing]:
    """The last played first. One that cannot be read is listed too, with its fault."""
    return sorted(map(_listing, campaign_save_paths()), key=lambda each: each.date, reverse=True)


def fresh_save_paths(title: str) -> Iterator[Path]:
    """Names for a new save. All are numbered, so none is a book's or a campaign file's."""
    stem = slug(title) or "campaign"
    paths = (campaign_saves_folder() / f"{stem}-{number}{EXTENSION}" for number in itertools.count(1))
    return (path for path in paths if not exists(path) and not exists(battles_folder(path)))


def battles_folder(save: Path) -> Path:
    return save.with_suffix(_BATTLES)


def campaign_of(battle: Path) -> Path | None:
    """The save of the campaign in whose folder a battle's save is."""
    folder = battle.absolute().parent
    return save if folder.suffix == _BATTLES and exists(save := folder.with_suffix(EXTENSION)) else None


def _listing(path: Path) -> CampaignListing:
    date = datetime.fromtimestamp(path.stat().st_mtime)
    try:
        return CampaignListing(path, date, read_summary(path))
    except InputError as error:
        return CampaignListing(path, date, None, str(error))
