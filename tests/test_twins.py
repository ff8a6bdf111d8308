"""Two battles that differ only in a secret look the same to a side that does not know it."""

import asyncio
from functools import cache

import pytest
from click.testing import CliRunner
from textual.screen import Screen

from tactics.ai.background.thinker import Thinker
from tactics.ai.levels import Level
from tactics.cli.main import main
from tactics.engine.battle import Battle
from tactics.engine.commands import edits
from tactics.engine.knowledge.record import known_steps
from tactics.engine.knowledge.secrets import ONLOOKER
from tactics.engine.knowledge.views import known_game
from tactics.engine.rulebook.registry import book_named, book_names
from tactics.files.saves.journal import Journal
from tactics.files.saves.reading import read_save
from tactics.files.settings import save_setting
from tactics.session.follower import Follower
from tactics.session.session import Session
from tactics.ui.app import TacticsApp
from tactics.ui.battle.dialogs.sheet import sheet_pages
from tactics.ui.battle.screen import BattleScreen
from tactics.ui.battle.view import View
from tactics.ui.replay.theatre import TheatreScreen
from tactics.ui.watch.screen import watch_screen
from tests.support import scenario, unit
from tests.twins import ARENA, VIEWER, Secret, Twin, could_be_foreseen, give_each_unit_its_own_dice, sheets
from tests.ui.battle.seat import seated
from tests.ui.screens import strips

COMMANDS = 18
BOOKS = [book for book in book_names() if book != "toy"]
PLAIN = Secret()
FOG = " in fog"
SETTINGS = [*BOOKS, *(book + FOG for book in BOOKS)]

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


def out_of_sight(book):
    sheet, other = sheets(book)[0], sheets(book)[3]
    zones = [{"kind": kind, "at": "M1:N4"} for kind in book_named(book).zone_kinds]
    return {
        "units that prowl": Secret(
            units=(unit("Ghoul", "red", "J1", sheet=sheet, **QUICK[book]), unit("Imp", "imps", "Q2", sheet=other)),
            early=(unit("Gargoyle", "red", "K4", sheet=other),),
        ),
        "sleepers": Secret(
            units=(
                unit("Troll", "imps", "P1", sheet=sheet, asleep=True),
                unit("Bat", "imps", "P3", asleep=True, sheet=other),
            ),
            edits=(edits.Rouse(unit="Troll"), edits.PutToSleep(unit="Troll")),
        ),
        "terrain and doors": Secret(
            units=(unit("Wisp", "red", "M2", sheet=other),),
            terrain=(("L1", "+"), ("O2", "$"), ("P4", "T"), ("Q4", "3")),
            walls=("wall: P1 east", "door: M1 south"),
            fields=(("pins", ({"at": "N1", "label": "Vault"},)), ("zones", tuple(zones))),
            edits=(
                edits.ChangeTerrain(at="N3:N4", to="rough"),
                edits.Move(unit="Wisp", at="L1"),
                edits.RevealArea(at="M1:N4", side="red"),
                edits.Remove(unit="Wisp"),
            ),
        ),
    }


def secrets(book):
    if book.endswith(FOG):
        return out_of_sight(book.removesuffix(FOG))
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
        "notes on cells": Secret(fields=(("pins", ({"at": "C1", "note": "A pit"}, {"at": "D1", "note": "Gold"})),)),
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
    fog, book = Secret(fields=(("fog", book.endswith(FOG)),)), book.removesuffix(FOG)
    return Twin(book, PLAIN_IN.get(book, PLAIN) + fog + secret)


@pytest.fixture(autouse=True)
def own_dice(monkeypatch):
    give_each_unit_its_own_dice(monkeypatch)


def knowledge(twin, numbered):
    """All that the viewer and an onlooker are given. Without `numbered`, only what has no unit's number in it."""
    lines = [*twin.asked]
    # In fog, what every side knows depends on what the other sides see.
    for viewer in (VIEWER,) if twin.game.fog.on else (VIEWER, ONLOOKER):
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
    while len(moments) < COMMANDS and twin.game.timeline.active:
        command, _ = twin.suggestion(Level.NORMAL, len(moments))
        moments.append((command, {each: knowledge(twin, each) for each in (False, True)}, advice(twin, len(moments))))
        twin.play(command)
    # The last command is never compared: it may be a rout, and a battle that goes on after one tells of hidden units.
    assert len(moments) >= 6 and any(event.expected for step in twin.battle.steps for event in step.events)
    return moments, twin


@pytest.mark.parametrize(("book", "secret"), [(book, secret) for book in SETTINGS for secret in secrets(book)])
def test_a_side_knows_and_is_advised_the_same(book, secret):
    secret = secrets(book)[secret]
    (moments, plain), twin = plain_battle(book), twin_of(book, secret)
    # A unit that is summoned takes the next number.
    numbered = not secret.early and not (secret.units and len(plain.game.units.everyone()) > 4)
    for count, (command, known, advised) in enumerate(moments):
        meanwhile = {len(twin.battle.steps): knowledge(twin, numbered) for _ in twin.unseen_steps()}
        assert knowledge(twin, numbered) == known[numbered]
        for steps, known_then in meanwhile.items():
            if could_be_foreseen(twin.battle.steps[steps:]):
                assert known_then == known[numbered]
        assert advice(twin, count) == advised
        twin.play(command)


def saves(book, folder):
    """Saves of the plain battle and of a twin with every secret, at the last moment of two kinds."""
    (moments, plain), twin = plain_battle(book), twin_of(book, sum(secrets(book).values(), PLAIN))
    steps, lengths = twin.battle.steps, {"to act": None, "in a hidden unit's slot": None}
    for count, (command, _, advised) in enumerate(moments, 1):
        unseen = [len(steps) for _ in twin.unseen_steps() if twin.is_strangers_go]
        if advised:
            lengths["to act"] = count, len(steps)
        if unseen and could_be_foreseen(steps[unseen[0] :]):
            lengths["in a hidden unit's slot"] = count, unseen[0]
        twin.play(command)

    def saved(each, length, place):
        place.mkdir(parents=True)
        path = place / "twin.tactics"
        with Journal.create(Battle.restored(each.game.scenario, each.game.seed, each.battle.steps[:length]), path):
            return path

    return {
        when: (saved(plain, own, folder / when / "a"), saved(twin, other, folder / when / "b"))
        for when, (own, other) in lengths.items()
    }


def outputs(save, fog):
    def run(*arguments):
        result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    side = ("--side", VIEWER)
    for arguments in (["show"], ["show", "--json"], ["replay", "--json"], ["replay", "--json", "--turn", 1]):
        yield run(*arguments, save, *side)
    for view in (side,) if fog else (side, ()):
        for turn in (("--turn", 1), ()):
            yield run("replay", save, "--text", *turn, *view)
            for ending in (".md", ".bbcode", ".txt", ".cast") if view else (".cast",):
                run("replay", save, "--export", save.with_suffix(ending), "--force", *turn, *view)
                yield save.with_suffix(ending).read_text(encoding="utf-8")


@pytest.mark.parametrize("book", SETTINGS)
def test_commands_and_exports_print_the_same(book, tmp_path):
    plain, twin = saves(book, tmp_path)["in a hidden unit's slot"]
    for theirs, ours in zip(outputs(twin, FOG in book), outputs(plain, FOG in book), strict=True):
        assert theirs == ours


async def drawn(pilot, screen, *keys):
    """The screen with its colors, as it opens and after each key."""
    app, pictures = pilot.app, []
    await app.push_screen(screen)
    for key in ("", *keys):
        await (pilot.press(key) if key else pilot.pause())
        # Shading comes in the background, and a page is laid out a frame after it is mounted.
        while any(not each.is_finished and each.group == "shading" for each in app.workers):
            await asyncio.sleep(0.005)
        await pilot.pause()
        pictures += [[(text, str(style)) for text, style, _ in strip] for strip in strips(app)]
    while len(app.screen_stack) > 2:
        await app.pop_screen()
    return pictures


@pytest.mark.parametrize("book", SETTINGS)
async def test_screens_draw_the_same(book, tmp_path, monkeypatch):
    save_setting("animation", "off")
    monkeypatch.setattr(Thinker, "warm", lambda self: None)
    to_act, in_hidden_slot = saves(book, tmp_path).values()

    def inspecting_an_enemy(save):
        game = read_save(save).battle().game
        return sheet_pages(View(game, VIEWER), game.units.named("Gus")[0])

    tours = [
        (
            to_act,
            lambda save: BattleScreen(Session.resumed(Journal.resume(save))),
            ["tab", "b", "escape", "r", "escape", "u"],
        ),
        (to_act, inspecting_an_enemy, ["end", "tab", "tab"]),
        (in_hidden_slot, lambda save: watch_screen(Follower(save), VIEWER), ["v"]),
        (in_hidden_slot, lambda save: TheatreScreen(read_save(save), side=VIEWER), ["right", "end", "r"]),
    ]
    async with TacticsApp(Screen).run_test(size=(110, 36)) as pilot:
        for pair, screen, keys in [tour for tour in tours if FOG not in book or tour[1] is not inspecting_an_enemy]:
            ours, theirs = [await drawn(pilot, screen(save), *keys) for save in pair]
            assert theirs == ours and "Gus" in str(ours)


@pytest.mark.parametrize("book", ["magitech", "nanoha"])
async def test_a_player_is_never_asked_for_a_hidden_units_table_dice(book, monkeypatch):
    monkeypatch.setattr(Thinker, "warm", lambda self: None)
    lurker, *cast = (
        unit(name, side, at, sheet=sheet, hidden=name == "Ghoul")
        for name, side, at, sheet in zip(
            ("Ghoul", "Ann", "Gus"), ("red", VIEWER, "red"), ("Z9", "A1", "C1"), sheets(book), strict=False
        )
    )
    asked = []
    for units in (cast, [lurker, *cast], [*cast, lurker]):
        asked.append([])
        async with seated(scenario(book, *units, control=[VIEWER]).changed({"table_dice": True})) as seat:
            while not seat.battle.steps:
                assert "Ghoul" not in seat.text
                asked[-1].append(seat.prompt.question.text)
                await seat.press("enter")
    assert asked[0] == asked[1] == asked[2] != []


async def test_undo_a_question_and_the_summary_draw_the_same(monkeypatch):
    save_setting("animation", "off")
    monkeypatch.setattr(Thinker, "warm", lambda self: None)
    # Gus cannot move, and so cannot stand in the way of Ann's goal.
    gus = unit("Gus", "red", "B1", health=99, parries=0, move=0)
    cast = unit("Ann", VIEWER, "A1", speed=5, health=99, parries=1), gus
    goal = {"type": "reach", "zone": "A2", "side": VIEWER}

    async def played(*more):
        pictures = []
        async with seated(scenario("toy", *cast, *more, grid=ARENA, objectives=[goal])) as seat:
            for key, expected in (
                ("space", "Your choice"),
                ("r", "Turn 1: Ann waits."),
                ("escape", ""),
                ("enter", ""),
                ("u", "Rewind: Ann waits."),
                ("escape", ""),
            ):
                if more and seat.app.screen is seat.screen:
                    seat.screen.session.edit(edits.Narrate(text="Psst", secret=True))
                await seat.press(key)
                pictures.append(seat.text)
                assert expected in seat.text
            await seat.click_cell("A2")
            assert "V I C T O R Y" in seat.text
            return [*pictures, seat.text]

    assert await played(unit("Ghoul", "red", "J1", hidden=True, speed=3)) == await played()
