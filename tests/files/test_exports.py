import re
from html import unescape

import pytest
from markdown_it import MarkdownIt

from tactics.conformance.random_play import melee
from tactics.engine.battle import Battle
from tactics.engine.commands.edits import Narrate
from tactics.engine.errors import InputError
from tactics.engine.knowledge.secrets import ONLOOKER
from tactics.engine.rulebook.registry import book_names
from tactics.files.exports.formats import export
from tactics.files.saves.reading import SavedBattle
from tests.files.saves.battles import play
from tests.support import Table, unit

EXTENSIONS = ["md", "bbcode", "txt", "cast"]
NAMES = [
    "*a* _b_ `c` ~~d~~",
    "[x](http://e.invalid)",
    "<b>&amp; | \\",
    "# 1",
    "1. 星",
    "- x",
    "[/code][url=x]y[/url]",
    "![i] :smile:",
]


@pytest.fixture
def exported(tmp_path):
    def write(battle, extension, viewer=ONLOOKER, turn=None):
        path = tmp_path / f"battle.{extension}"
        saved = SavedBattle(tmp_path / "save", battle.game.scenario, battle.game.seed, battle.steps)
        export(saved, path, viewer, turn, overwrite=True)
        return path.read_text(encoding="utf-8")

    return write


def duel(name="Ash", **fields):
    table = Table(
        "toy",
        unit(name, "blue", "A1", speed=3),
        unit("Bob", "red", "B1", speed=2, notes="Bribable"),
        unit("Shade", "red", "H4", hidden=True),
        grid="........\n" * 4,
        **fields,
    )
    table.battle.submit(Narrate(text="Whisper", secret=True))
    for face in (6, 2):
        table.do(name, "strike", "Bob", faces=[face])
        table.next_turn()
    return table.battle


@pytest.mark.parametrize("extension", EXTENSIONS)
@pytest.mark.parametrize("turn", [None, 1])
def test_secrets_are_for_the_gm_alone(exported, extension, turn):
    battle = duel(notes="Trapdoor")
    assert not re.search("Shade|Whisper|Trapdoor|Bribable|H4|S\\*", exported(battle, extension, turn=turn))
    frank = exported(battle, extension, None, turn)
    assert all(secret in frank for secret in ("Shade", "Whisper", "H4", "S*"))


def test_a_report_has_the_gms_notes_only_for_the_gm(exported):
    assert re.search("Trapdoor\n\nBob: Bribable", exported(duel(notes="Trapdoor"), "md", None))


def test_a_post_has_its_turns_arithmetic_a_table_the_board_and_who_is_next(exported):
    post = exported(duel(), "md", turn=2)
    assert "- Ash: Strike at Bob.\n  - Odds: 3.5 expected (1–6)\n  - The die shows 2.\n  - Bob takes 2.\n" in post
    assert "shows 6" not in post
    assert "| B | Bob | red | B1 | 2/10 |" in post
    assert "1 A*B*. ." in post
    assert post.endswith("Next, in turn 3: Ash, then Bob.\n")


def test_a_turn_that_was_never_played_is_refused(exported):
    with pytest.raises(InputError, match="no turn 9: the battle goes up to turn 3"):
        exported(duel(), "md", turn=9)


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text_in_markdown(exported, name):
    def rendered(name):
        markdown = exported(duel(name, title=name, briefing=name), "md")
        return MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown)

    assert re.findall("<[^>]*>", rendered(name)) == re.findall("<[^>]*>", rendered("Ash"))
    assert unescape(rendered(name)).count(name) == rendered("Ash").count("Ash")


@pytest.mark.parametrize("name", NAMES)
def test_names_stay_text_in_bbcode(exported, name):
    odd, plain = (exported(duel(each, title=each), "bbcode") for each in (name, "Ash"))
    tag = r"\[/?[\w*][^\]]*\]"
    assert re.findall(tag, odd) == re.findall(tag, plain)
    assert odd.replace("\u200b", "").count(name) >= plain.count("Ash")


@pytest.mark.parametrize("book", book_names())
def test_every_book_exports_its_whole_log(exported, book):
    battle = play(Battle(melee(book, 2), 2), 60)
    report = exported(battle, "txt", None)
    told = [event.text for step in battle.steps for event in step.events if event.kind != "turn"]
    assert all(text.strip() in report for text in told)
    assert exported(battle, "cast") and exported(battle, "bbcode", turn=1)
