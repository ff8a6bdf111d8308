"""From a name or a path to a campaign, of either kind."""

from pathlib import Path

from tactics.campaign.keeper import Keeper
from tactics.campaign.records import Mode
from tactics.campaign.run import state as run_state
from tactics.campaign.run.content import Content
from tactics.campaign.run.loading import load_content
from tactics.campaign.run.run import Run
from tactics.campaign.storage import DiskStorage
from tactics.campaign.story import state as story_state
from tactics.campaign.story.plan import Plan
from tactics.campaign.story.reading import load_plan
from tactics.campaign.story.story import Story
from tactics.engine.errors import InputError, located
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.engine.text.names import fold, unknown
from tactics.files.campaigns.catalog import FILE_NAME, campaign_files, campaign_save_paths
from tactics.files.campaigns.saves import EXTENSION, damaged, is_campaign_save, read_campaign, read_summary
from tactics.files.file_names import file_called
from tactics.files.saves.catalog import is_save
from tactics.files.text import exists


def find_campaign(name: str) -> Content | Plan | Path:
    """What a BOOK|FILE|SAVE means: a book's content or a campaign file, read and checked, or the path of a save."""
    path, files, saves = Path(name), campaign_files(), campaign_save_paths()
    if fold(name) in map(fold, book_names()):
        return load_content(book_named(name))
    if is_campaign_save(path):
        return path
    if is_save(path):
        raise InputError(f"{path}: this is the save of one battle; tactics play resumes it")
    if exists(path / FILE_NAME):
        return load_plan(path / FILE_NAME)
    if file := next((file for folder, file in files.items() if fold(folder) == fold(name)), None):
        return load_plan(file)
    if save := None if exists(path) else file_called(name, saves):
        return save
    if path.suffix.lower() == EXTENSION:
        return path
    if exists(path) or path.suffix or len(path.parts) != 1:
        return load_plan(path)
    raise InputError(unknown("book or campaign", name, [*book_names(), *files, *(each.stem for each in saves)]))


def open_campaign(path: Path) -> Run | Story:
    """A saved campaign, locked until it is closed. Raises InputError if it is in use, damaged or too new."""
    # Nothing is locked, and so no folder is made, for a file that is no save.
    read_summary(path)
    storage = DiskStorage(path)
    try:
        return _read(storage)
    except BaseException:
        storage.close()
        raise


def open_as_gm(path: Path) -> Story:
    """As `open_campaign`, for one that must have a GM."""
    campaign = open_campaign(path)
    if not (isinstance(campaign, Story) and campaign.saved.mode is Mode.GM):
        campaign.close()
        raise InputError(f"{path}: this campaign has no GM; tactics campaign goes on with it")
    return campaign


def _read(storage: DiskStorage) -> Run | Story:
    summary, fields = read_campaign(storage.path)
    with located(f"{storage.path}: the save needs a rulebook that is not installed"):
        book_named(summary.rules)
    try:
        if summary.kind == "run":
            return Run(Keeper(run_state.RunState.read(fields), run_state.summary_of, storage))
        return Story(Keeper(story_state.StorySave.read(fields), story_state.summary_of, storage))
    except InputError as error:
        raise damaged(storage.path, str(error).split("\n")[0]) from None
