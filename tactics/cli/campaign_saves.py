"""The save of a GM's campaign, given to a command that is about one battle. The engine is imported only then."""

from __future__ import annotations

import shlex
from pathlib import Path
from typing import TYPE_CHECKING

from tactics.engine.errors import InputError, located
from tactics.engine.forms.scenario import Scenario
from tactics.files.campaigns.catalog import battles_folder, campaign_save_paths
from tactics.files.campaigns.saves import EXTENSION, damaged, is_campaign_save, read_campaign
from tactics.files.file_names import file_called
from tactics.files.saves.catalog import save_paths
from tactics.files.scenarios.catalog import scenario_paths
from tactics.files.scenarios.reader import load_scenario
from tactics.files.text import exists

if TYPE_CHECKING:
    from tactics.campaign.story.state import StorySave


def campaign_save(name: str) -> Path | None:
    """The one that a path or a name means. A scenario or a battle of that name comes first."""
    if exists(path := Path(name)):
        return path if is_campaign_save(path) or path.suffix.lower() == EXTENSION else None
    save = file_called(name, campaign_save_paths())
    return None if save and file_called(name, [*scenario_paths().values(), *save_paths()]) else save


def gms_campaign(path: Path) -> StorySave:
    """It is only read, so its screen may be open."""
    from tactics.campaign.records import Mode
    from tactics.campaign.story.state import StorySave

    summary, fields = read_campaign(path)
    if summary.mode != Mode.GM:
        raise InputError(f"{path}: this campaign has no GM; tactics campaign goes on with it")
    try:
        return StorySave.read(fields)
    except InputError as error:
        raise damaged(path, str(error).split("\n")[0]) from None


def battle_meant(name: str) -> str:
    """`name`, or for a campaign the path of the battle that is under way."""
    if (save := campaign_save(name)) is None:
        return name
    if (fight := gms_campaign(save).state.fight) is None:
        raise InputError(f"{save}: no battle is under way; begin the next in tactics gm {shlex.quote(name)}")
    return str(battles_folder(save) / fight.file)


def scenario_meant(name: str, encounter: str | None) -> Scenario:
    """A scenario, or a campaign's encounter with the party as it is."""
    if (save := campaign_save(name)) is None:
        if encounter:
            raise InputError("--encounter goes with the save of a GM's campaign")
        return load_scenario(name)
    from tactics.campaign.story.casting import cast

    saved = gms_campaign(save)
    with located(save):
        if not (encounter := encounter or saved.state.at):
            raise InputError("no encounter is next, so give --encounter")
        return cast(saved.plan.party_rules, saved.plan.encounter(encounter), saved.state.members)
