from pathlib import Path

import pytest
from click.testing import CliRunner

from tactics.cli.main import main
from tactics.files.saves.journal import Journal
from tests.files.saves.battles import record, records_of, sealed
from tests.support import TOY_SKIRMISH, Table, unit


@pytest.fixture
def save(tactics, tactics_home):
    path = tactics_home / "saves" / "yard.tactics"
    record(path, moves=40)
    return path


def run(*arguments):
    return CliRunner().invoke(main, ["replay", *map(str, arguments)], catch_exceptions=False)


def test_json_is_what_run_printed(tactics):
    played = tactics.json("run", TOY_SKIRMISH, "--seed", 4, "--save", "battle.tactics")
    assert tactics.json("replay", "battle.tactics") == played


def test_text_leaves_out_hidden_units_without_gm(tactics, save):
    assert "Kite" not in tactics("replay", "yard", "--turn", 1)
    assert "Kite" in tactics("replay", "yard", "--turn", 1, "--gm")


def test_text_prints_the_battle_and_turn_prints_one_post(tactics, save):
    whole, post = tactics("replay", save, "--text"), tactics("replay", save, "--turn", 2)
    assert "Turn 1\n" in whole and "The die shows" in whole
    assert post.startswith("Toy skirmish: turn 2") and "Next, in turn 3" in post
    assert "yard.tactics: there is no turn 99" in tactics.refusal("replay", save, "--turn", 99)


def test_verify_exits_1_and_names_the_step_that_differs(tactics, save):
    assert "play the same" in tactics("replay", save, "--verify")
    assert tactics.json("replay", save, "--verify")["verified"]
    records = records_of(save.read_bytes())
    records[0][2]["seed"] += 1
    save.write_bytes(sealed(records))
    result = run(save, "--verify")
    assert result.exit_code == 1
    assert "does not play the same: other dice are rolled" in result.stderr


def test_a_damaged_save_prints_up_to_the_damage_says_so_and_does_not_verify(save):
    content = bytearray(save.read_bytes())
    content[-500] ^= 1
    save.write_bytes(content)
    result = run(save, "--text")
    assert result.exit_code == 0 and "Turn 1" in result.stdout and "is damaged" in result.stderr
    assert run(save, "--verify").exit_code == 1
    assert save.read_bytes() == content


def test_an_export_overwrites_only_with_force_and_never_a_save(tactics, save):
    Path("post.md").write_text("mine")
    assert "--force" in tactics.refusal("replay", save, "--export", "post.md")
    assert Path("post.md").read_text() == "mine"
    tactics("replay", save, "--export", "post.md", "--force")
    assert Path("post.md").read_text(encoding="utf-8").startswith("# Toy skirmish")
    Path("odd.md").write_bytes(save.read_bytes())
    assert "this is a save" in tactics.refusal("replay", "odd.md", "--export", "odd.md", "--force")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["yrad"], 'did you mean "yard"'),
        (["missing.tactics"], "missing.tactics: no such save"),
        (["."], "not a save"),
        (["x" * 300 + ".tactics"], "cannot read the save"),
        ([TOY_SKIRMISH], "skirmish.toml: this is not a Tactics save"),
        (["yard", "--export", "report.pdf"], "report.pdf: the name must end in .md"),
        (["yard", "--text", "--json"], "choose one"),
    ],
)
def test_bad_input_exits_2_with_its_cause(tactics, save, arguments, cause):
    assert cause in tactics.refusal("replay", *arguments)


@pytest.fixture
def stalk(tmp_path):
    """Iris is hidden and next to act. The shades have an ability in words, and Resolve that nobody has scanned."""
    table = Table(
        "overcharge",
        unit("Iris", "girls", "A1", hidden=True, physical=40, resolve=17),
        unit("Rue", "girls", "A3", physical=20, resolve=19),
        unit("Shade", "shades", "T9", physical=0, resolve=23, text_abilities="Drinks light"),
    )
    with Journal.create(table.battle, tmp_path / "stalk.tactics") as journal:
        return journal.path


def test_a_sides_post_has_its_hidden_hero_its_own_resolve_and_the_true_next_actor(tactics, stalk):
    post = tactics("replay", stalk, "--turn", 1, "--side", "Girls")
    assert "17/17" in post and "19/19" in post and "23/23" not in post
    assert "Next, in turn 1: Iris, then Rue, Shade." in post
    assert "Iris" not in tactics("replay", stalk, "--turn", 1, "--side", "shades")


@pytest.mark.parametrize("command", ["show", "replay"])
def test_json_for_a_side_holds_what_it_knows(tactics, stalk, command):
    def health(side):
        return {each["name"]: each["health"] for each in tactics.json(command, stalk, "--side", side)["units"]}

    assert health("girls") == {"Iris": 17, "Rue": 19, "Shade": None}
    assert health("shades") == {"Rue": None, "Shade": 23}
    assert 'did you mean "girls"' in tactics.refusal(command, stalk, "--side", "grils")


def test_abilities_in_words_are_for_their_own_side_and_the_gm(tactics, stalk):
    assert "Drinks light" not in tactics("show", stalk, "--side", "girls")
    assert "Drinks light" in tactics("show", stalk, "--side", "shades") and "Drinks light" in tactics("show", stalk)


def test_a_replay_has_one_viewer(tactics, stalk):
    assert "not both" in tactics.refusal("replay", stalk, "--text", "--gm", "--side", "girls")
