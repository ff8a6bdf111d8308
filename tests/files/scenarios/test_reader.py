import pytest
from hypothesis import given
from hypothesis import strategies as st

from tactics.engine.battle import Battle
from tactics.engine.errors import InputError
from tactics.files.scenarios.catalog import list_scenarios
from tactics.files.scenarios.reader import load_scenario, read_scenario
from tactics.files.toml import parse_toml
from tests.support import TOY_SKIRMISH, scenario, unit

CLEAN = """\
title = "Yard"
rules = "toy"
turn_limit = 9
grid = '''
..#..
..T..
'''

[house_rules]
fall_damage = 2

[[objectives]]
type = "defeat"
unit = "Old Rook"

[[units]]
name = "Ash"
side = "blue"
at = "A1"
status = ["dazed"]

[[units]]
name = "Old Rook"
side = "red"
at = "E2"
sheet = "archer"
temperament = "keep away"
"""


@pytest.fixture
def load(tmp_path):
    def load(text):
        path = tmp_path / "yard.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_scenario(path)

    return load


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "  \n"),
        CLEAN.replace('"toy"', '"ｔｏｙ"'),
        CLEAN.replace("..#..\n..T..", "\n  ..#..\n  ..t..\n\n"),
        CLEAN.replace("turn_limit", "Turn-Limit").replace("fall_damage", '"Fall Damage"').replace("units", "Units"),
        CLEAN.replace('"toy"', '"TOY"').replace("archer", "Archer").replace("keep away", "Keep_Away"),
        CLEAN.replace('["dazed"]', '"Dazed"')
        .replace('"A1"', '" a1 "')
        .replace('unit = "Old Rook"', 'unit = "old-rook"'),
    ],
)
def test_a_file_as_people_save_it_reads_as_a_clean_one(load, typed):
    assert load(typed) == load(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("turn_limit", "turn_limt", 'unknown key "turn_limt"; did you mean "turn_limit"?'),
        ("status =", "helth = 3\nstatus =", 'unit "Ash": unknown key "helth"; did you mean "health"?'),
        ("status =", "altitud = 3\nstatus =", 'did you mean "altitude"?'),
        ("status =", "health = true\nstatus =", 'unit "Ash": health: should be a number'),
        ("status =", "health = 2.5\nstatus =", "health: should be a whole number, not 2.5"),
        ("status =", "health = 0\nstatus =", "health: should be at least 1, not 0"),
        ("status =", "health = 1\nHealth = 2\nstatus =", "given twice"),
        ("status =", "altitude = 2\nstatus =", 'unit "Ash": it cannot fly, so it cannot be at altitude 2 at A1'),
        ("status =", "actions = 101\nstatus =", "actions: 101 is over the limit of 100"),
        ("status =", "die = 100001\nstatus =", "over the limit of 100,000"),
        ("status =", "armor = 1000000000001\nstatus =", "over the limit of 1,000,000,000,000"),
        ("status =", "count = 1000000000\nstatus =", "over the limit of 200"),
        ("status =", "count = 20\nstatus =", "no room"),
        ('"A1"', '"C1"', 'unit "Ash": C1 is in a wall'),
        ('"A1"', '"E2"', 'unit "Old Rook": "Ash" is already at E2'),
        ('"A1"', '"F1"', "F1 is off the map, which ends at E2"),
        ('"Ash"', '"old rook"', "another unit is also named"),
        ('"Ash"', '"A\\u001b[2Jsh"', "unit #1: name: holds the control character U+001B"),
        ('"red"', '"Blue"', "at least two sides"),
        ('"toy"', '"toi"', 'rules: unknown rulebook "toi"; did you mean "toy"?'),
        ('"archer"', '"archor"', 'unknown sheet "archor"; did you mean "archer"?'),
        ('"dazed"', '"dazzled"', 'unknown status "dazzled"'),
        ("keep away", "keep awey", 'temperament: unknown value "keep awey"; did you mean "keep away"?'),
        ("fall_damage", "fall_dammage", 'house_rules: unknown key "fall_dammage"'),
        ('unit = "Old Rook"', 'unit = "Old Rock"', 'objective #1: unknown unit "Old Rock"'),
        ('unit = "Old Rook"', "", 'objectives #1: a "defeat" objective needs unit'),
        ("grid = '''\n..#..\n..T..\n'''", 'map = "nowhere"', 'map: unknown map "nowhere"'),
        ("turn_limit = 9", 'map = "yard"', 'either "map" or "grid"'),
        ("..T..", "..X..", "grid: unknown terrain 'X' at C2"),
        ('"Yard"', '"Yard', "line 1"),
        ("turn_limit = 9", "turn_limit = " + "9" * 5000, "line 3: the number is over the limit"),
        ("turn_limit = 9", "turn_limit = " + "[" * 5000, "not valid TOML"),
        ("turn_limit = 9", 'triggers = [{ then = { do = "revel", unit = "Ash" } }]', 'did you mean "reveal"?'),
        ("turn_limit = 9", 'triggers = [{ then = { do = "reveal" } }]', "triggers #1, then #1, unit: is missing"),
        ("turn_limit = 9", 'triggers = [{ then = { do = "spawn", unit = "Ash" } }]', "reserve = true"),
    ],
)
def test_a_fault_is_named_with_its_file_and_place(load, old, new, message):
    with pytest.raises(InputError) as caught:
        load(CLEAN.replace(old, new))
    assert message in str(caught.value) and "yard.toml: " in str(caught.value)


def test_the_faults_of_several_units_are_reported_together(load):
    with pytest.raises(InputError, match=r"(?s)Old Rook.*unknown sheet.*Ash.*in a wall"):
        load(CLEAN.replace('"A1"', '"C1"').replace("archer", "wizard"))


def test_fields_override_a_roster_sheet(load):
    sheet = load(CLEAN + "health = 77\n").units[1].sheet
    assert (sheet["health"], sheet["range"]) == (77, 6)


def test_a_personal_sheet_can_be_named_like_a_shipped_one(load, tactics_home):
    (tactics_home / "rosters").mkdir(parents=True)
    (tactics_home / "rosters" / "toy.toml").write_text("[Archer]\nrange = 11\n")
    assert load(CLEAN).units[1].sheet["range"] == 11


def test_copies_are_numbered_nearby_on_their_own_side_of_a_wall_and_take_no_written_cell():
    units = unit("Imp", "red", "B1", count=3), unit("Ash", "blue", "A1")
    read = scenario("toy", *units, grid="..#.\n..#.\n..#.")
    assert [spec.name for spec in read.units] == ["Imp 1", "Imp 2", "Imp 3", "Ash"]
    assert {spec.at for spec in read.units} == {"B1", "B2", "A2", "A1"}
    battle = Battle(read, 0)
    battle.start()
    assert len({identity.glyph for identity in battle.game.units.everyone().values()}) == 4


def test_units_without_a_cell_muster_apart():
    read = scenario("toy", {"side": "blue", "sheet": "soldier"}, {"side": "red", "sheet": "hawk"})
    assert [(spec.name, spec.at) for spec in read.units] == [("Soldier", "G19"), ("Hawk", "AE19")]


@pytest.mark.parametrize(
    ("control", "players"),
    [
        ({}, ["blue"]),
        ("Red", ["red"]),
        (["blue", "red"], ["blue", "red"]),
        ({"blue": "hard"}, []),
        ({"red": "easy"}, ["blue"]),
    ],
)
def test_the_first_side_is_the_players_unless_control_says_otherwise(control, players):
    read = scenario("toy", unit("Ash", "blue", "A1"), unit("Rook", "red", "B1"), control=control)
    assert [side for side in read.sides if read.controller(side) == "player"] == players


@pytest.mark.parametrize("name", ["星の槍", "a[/]", "[bold]Zoë[/bold] 🦊", "علي"])
def test_a_name_may_be_any_text(name):
    assert scenario("toy", unit(name, name, "A1"), unit("Rook", "red", "B1")).units[0].name == name


def test_the_users_own_scenarios_are_listed_and_found_by_name(tactics_home):
    (tactics_home / "scenarios").mkdir(parents=True)
    (tactics_home / "scenarios" / "My Yard.TOML").write_text(CLEAN)
    (tactics_home / "scenarios" / "broken.toml").write_text("title = ")
    assert {("My Yard", "Yard", "toy"), ("broken", "broken", "")} <= {each[:3] for each in list_scenarios()}
    assert load_scenario("my-yard").title == "Yard"


VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats() | st.text(max_size=4) | st.dates(),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["do", "name", "x"]), inner, max_size=2)
    ),
    max_leaves=4,
)


def places(tables):
    for key, value in tables.items() if isinstance(tables, dict) else enumerate(tables):
        yield tables, key
        if isinstance(value, dict | list):
            yield from places(value)


@given(st.data())
def test_any_value_anywhere_gives_a_battle_or_a_message(data):
    fields = parse_toml(TOY_SKIRMISH.read_text())
    table, key = data.draw(st.sampled_from(list(places(fields))))
    table[key] = data.draw(VALUES)
    try:
        battle = Battle(read_scenario(fields), 0)
    except InputError as error:
        assert str(error)
    else:
        assert battle.start().changes
