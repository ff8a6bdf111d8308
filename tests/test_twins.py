"""Two battles that differ only in a secret look the same to a side that does not know it."""

from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from tactics.ai.levels import Level
from tactics.cli.main import main
from tactics.engine.commands import edits
from tactics.engine.knowledge.record import known_steps
from tactics.engine.knowledge.secrets import ONLOOKER
from tactics.engine.knowledge.views import known_game
from tactics.engine.rulebook.registry import book_names
from tactics.files.saves.journal import Journal
from tests.support import unit
from tests.twins import VIEWER, Secret, Twin, could_be_foreseen, give_each_unit_its_own_dice, sheets

COMMANDS = 14
BOOKS = [book for book in book_names() if book != "toy"]
PLAIN = Secret()

# For each book: what makes a unit act first, and last; and what it can keep from those who see it.
QUICK = {
    "aiogara": {"speed": 99},
    "akashic": {"actions": 9},
    "magitech": {"actions": 3},
    "nanoha": {"initiative": 99, "amf": 1},
    "overcharge": {"physical": 40},
}
SLOW = {"aiogara": {"speed": 1}, "akashic": {"actions": 1}, "nanoha": {"initiative": 0}, "overcharge": {"physical": 0}}
CONCEALED = {
    "overcharge": {"resolve": 77, "motivation": "Revenge", "hidden_abilities": ["Healing Light", "Reads minds"]}
}
# The plain battle's enemy needs Resolve to spare as well, since falling would tell how much she had.
PLAIN_IN = {"overcharge": Secret(red=(("resolve", 60),))}


def secrets(book):
    sheet, other = sheets(book)[0], sheets(book)[3]
    lurker = unit("Ghoul", "red", "J1", sheet=sheet, hidden=True, **QUICK[book])
    wisp = unit("Wisp", "red", "N4", sheet=other, hidden=True, notes="Shy")
    imp = unit("Imp", "imps", "Q2", sheet=other, hidden=True, **SLOW.get(book, {}))
    late = {"when": {"turn": 40}, "then": {"do": "narrate", "text": "Dawn"}}
    whisper = {"when": {"turn": 1}, "then": {"do": "narrate", "text": "Soon", "secret": True}}
    return {
        "a quick hidden unit": Secret(units=(lurker,)),
        "a slow hidden side": Secret(units=(imp,)),
        "a hidden unit listed early": Secret(early=(unit("Gargoyle", "red", "K4", sheet=other, hidden=True),)),
        "reserves": Secret(
            units=(
                unit("Cavalry", "red", "D2", sheet=sheet, reserve=True),
                unit("Aide", VIEWER, "A1", sheet=other, reserve=True),
            )
        ),
        "triggers": Secret(fields=(("triggers", (late, whisper)),)),
        "the GM's words": Secret(
            red=(("notes", "Bribable"), ("text_abilities", ("Sees in the dark",))), fields=(("notes", "A trap"),)
        ),
        "the GM's edits": Secret(
            units=(wisp,),
            edits=(
                edits.Narrate(text="Psst", secret=True),
                edits.Move(unit="Wisp", at="M3"),
                edits.SetHealth(unit="Wisp", to=1),
                edits.Remove(unit="Wisp"),
            ),
        ),
    } | ({"concealed stats": Secret(red=tuple(CONCEALED[book].items()))} if book in CONCEALED else {})


def twin_of(book, secret):
    return Twin(book, PLAIN_IN.get(book, PLAIN) + secret)


@pytest.fixture(autouse=True)
def own_dice(monkeypatch):
    give_each_unit_its_own_dice(monkeypatch)


def knowledge(twin, numbered):
    """All that the viewer and an onlooker are given. Without `numbered`, only what has no unit's number in it."""
    lines = []
    for viewer in (VIEWER, ONLOOKER):
        game = known_game(twin.game, viewer)
        steps = known_steps(twin.battle.steps, game).values()
        lines += [repr(game.scenario), game.seed, [game.name(unit) for unit, _ in game.timeline.upcoming()]]
        lines += [*game.units.everyone().values(), *([event.text for event in step.events] for step in steps)]
        if numbered:
            lines += [*map(repr, game.world.contents()), *(step._replace(changes=()) for step in steps)]
    return lines


def advice(twin, count):
    if twin.game.side(twin.game.timeline.active) != VIEWER:
        return []
    levels = list(Level) if count < 3 else [Level.EASY, Level.NORMAL]
    return [twin.suggestion(level, count, explain=True) for level in levels]


@cache
def plain_battle(book):
    """The commands of the plain battle, what was known and advised before each, and the battle at its end."""
    twin, moments = twin_of(book, PLAIN), []
    # No side may be routed, since a battle that hidden units keep going tells of them.
    while len(moments) < COMMANDS and len(twin.game.units.standing()) == 4:
        command, _ = twin.suggestion(Level.NORMAL, len(moments))
        moments.append((command, {each: knowledge(twin, each) for each in (False, True)}, advice(twin, len(moments))))
        twin.play(command)
    assert len(moments) >= 4 and any(event.expected for step in twin.battle.steps for event in step.events)
    return moments, twin


@pytest.mark.parametrize(("book", "secret"), [(book, secret) for book in BOOKS for secret in secrets(book)])
def test_a_side_knows_and_is_advised_the_same(book, secret):
    secret = secrets(book)[secret]
    (moments, plain), twin, numbered = plain_battle(book), twin_of(book, secret), not secret.early
    for count, (command, known, advised) in enumerate(moments):
        meanwhile = {len(twin.battle.steps): knowledge(twin, numbered) for _ in twin.unseen_steps()}
        assert knowledge(twin, numbered) == known[numbered]
        for steps, known_then in meanwhile.items():
            if could_be_foreseen(twin.battle.steps[steps:]):
                assert known_then == known[numbered]
        assert advice(twin, count) == advised
        twin.play(command)
    list(twin.unseen_steps())
    assert twin.asked == plain.asked


def with_every_secret(book):
    """The twin that has all the secrets at once, where the plain battle stops."""
    twin = twin_of(book, sum(secrets(book).values(), PLAIN))
    for command, *_ in plain_battle(book)[0]:
        list(twin.unseen_steps())
        twin.play(command)
    list(twin.unseen_steps())
    return twin


def saved(twin, folder):
    folder.mkdir()
    with Journal.create(twin.battle, folder / "twins.tactics") as journal:
        return journal.path


def outputs(save):
    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    side = ("--side", VIEWER)
    for arguments in (["show"], ["show", "--json"], ["replay", "--json"], ["replay", "--json", "--turn", 1]):
        yield run(*arguments, save, *side)
    for view in (side, ()):
        for turn in (("--turn", 1), ()):
            yield run("replay", save, "--text", *turn, *view)
            for ending in (".md", ".bbcode", ".txt", ".cast") if view else (".cast",):
                run("replay", save, "--export", save.with_suffix(ending), "--force", *turn, *view)
                yield Path(save.with_suffix(ending)).read_text(encoding="utf-8")


@pytest.mark.parametrize("book", BOOKS)
def test_commands_and_exports_print_the_same(book, tmp_path):
    plain, twin = saved(plain_battle(book)[1], tmp_path / "a"), saved(with_every_secret(book), tmp_path / "b")
    for theirs, ours in zip(outputs(twin), outputs(plain), strict=True):
        assert theirs == ours
