"""The user's own folder, for saves, scenarios, rosters and settings."""

import os
from pathlib import Path

import platformdirs


def home() -> Path:
    """`TACTICS_HOME`, or the platform's usual place. It may not exist yet."""
    return Path(os.environ.get("TACTICS_HOME") or platformdirs.user_data_dir("tactics", appauthor=False)).expanduser()


def saves_folder() -> Path:
    return home() / "saves"


def scenarios_folder() -> Path:
    return home() / "scenarios"


def campaigns_folder() -> Path:
    """For a GM's own campaign files."""
    return home() / "campaigns"


def campaign_saves_folder() -> Path:
    return saves_folder() / "campaigns"


def posts_folder() -> Path:
    return home() / "posts"


def rosters_folder() -> Path:
    return home() / "rosters"
