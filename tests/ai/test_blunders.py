"""One position for each kind of blunder that has been found in lost battles."""

import pytest

from tactics.ai.decisions import Variant, answer, decide
from tactics.ai.levels import Level
from tactics.ai.players.normal import UtilityPlanner
from tactics.engine.board.cells import cell_name
from tests.ai.duels import choice, foe, friend, own, play_slot, play_turns, table
from tests.rules.nanoha.duel import Duel, mage, spell
from tests.support import Table, unit

planning = pytest.mark.parametrize("level", [Level.NORMAL, Level.HARD])
BOOKS = {
    "aiogara": ("fowler", "mauler"),
    "akashic": ("flak-gunner", "dread-hound"),
}
FIELD = "\n".join(["." * 24] * 12)


def until(t, name):
    while t.active != name:
        t.do(t.active, "pass")


@planning
def test_it_does_not_stay_under_its_own_sides_comet(level):
    t = Table(
        "akashic",
        unit("Pim", "light", "B6", sheet="comet-caller", actions=1),
        unit("Bram", "light", "H6", sheet="siege-breaker", actions=3),
        unit("Hound", "dark", "I6", sheet="dread-hound", actions=1, health=900),
        grid=FIELD,
    )
    until(t, "Pim")
    t.do("Pim", "spell:cometfall", at="H6")
    (comet,) = t.game.book.presentation.marks(t.game)
    play_turns(t, level, 1, "Bram")
    assert not comet.covers(t.game.at(t["Bram"]))


@planning
@pytest.mark.parametrize("book", BOOKS)
def test_it_finishes_an_enemy_on_its_last_point(level, book):
    shooter, target = BOOKS[book]
    t = Table(
        book,
        unit("Ash", "a", "C6", sheet=shooter),
        unit("Elm", "b", "G6", sheet=target),
        unit("Oak", "b", "X12", sheet=target),
        grid=FIELD,
    )
    t.game.book.gm.set_health(t.game, t["Elm"], 1)
    t.game.world.commit()
    until(t, "Ash")
    assert any(command.targets == (t["Elm"],) for command in play_slot(t, level))


@planning
def test_it_does_not_teleport_off_the_ground_that_it_holds(level):
    blink = {"name": "Blink", "range": 6, "effects": [{"do": "teleport"}]}
    t = Table(
        "magitech",
        unit("Ash", "a", "F6", sheet="wyrmling", abilities=[blink]),
        unit("Elm", "b", "X6", sheet="wyrmling", attacks=[{"name": "Bite"}]),
        grid=FIELD,
        objectives=[{"type": "hold", "zone": "F6", "turns": 2}],
    )
    until(t, "Ash")
    assert all(command.action != "ability:blink" for command in play_slot(t, level))
    assert cell_name(t.game.at(t["Ash"]).cell) == "F6"


@planning
def test_it_sets_out_at_once_for_an_enemy_that_it_can_hardly_hurt(level):
    t = table(own("A1", temperament="charge"), foe("Grunt", "T11", health=200, move=0))
    assert choice(t, level).at is not None


@planning
def test_it_goes_round_a_wall_rather_than_stand_against_it_nearest_to_the_enemy(level):
    grid = "\n".join(["....#...."] * 9 + ["........."])
    t = table(own("D1"), foe("Grunt", "F1", move=0), grid=grid)
    assert choice(t, level).at.y > 2


def test_hard_does_not_keep_its_slot_open_in_place_of_striking():
    t = table(own("A1"), foe("Grunt", "C1", health=60, die=1))
    assert choice(t, Level.HARD).targets == (t["Grunt"],)


@planning
def test_it_does_not_wait_out_a_clock_that_wins_for_the_enemy(level):
    t = Table(
        "aiogara",
        unit("Ash", "a", "C6", sheet="argent-warden"),
        unit("Elm", "b", "F6", sheet="margrave-boss", temperament="guard", trigger_distance=2),
        grid=FIELD,
        objectives=[{"type": "survive", "side": "b", "turns": 1}],
    )
    until(t, "Ash")
    assert any(command.targets == (t["Elm"],) for command in play_slot(t, level))


@planning
def test_the_last_of_a_side_fights_rather_than_run_from_a_squad(level):
    gun = {"attacks": [{"name": "Gun", "dice": 6, "damage": 5, "range": 5}], "health": 20}
    squad = [unit(name, "b", at, **gun) for name, at in (("Elm", "F5"), ("Oak", "F6"), ("Yew", "F7"))]
    t = Table("magitech", unit("Ash", "a", "M6", **gun, injury=14), *squad, grid=FIELD)
    until(t, "Ash")
    assert any(command.targets for command in play_slot(t, level))


def squad_and_zone(turns):
    """Ash is fast enough to be in the zone at once, far ahead of its friends and in reach of three enemies."""
    gunners = [foe(name, at, range=5, move=0, die=4) for name, at in (("Elm", "Q5"), ("Oak", "Q6"), ("Yew", "Q7"))]
    friends = friend("Bay", "A5", move=3), friend("Fir", "A7", move=3)
    hold = {"type": "hold", "side": "blue", "zone": "M6", "turns": turns}
    return table(own("A6", move=12, health=20), *friends, *gunners, objectives=[hold])


def test_hard_does_not_run_alone_into_a_zone_that_can_wait():
    assert cell_name(choice(squad_and_zone(3), Level.HARD).at.cell) != "M6"


def test_hard_does_run_there_when_that_wins():
    command = choice(squad_and_zone(1), Level.HARD)
    assert cell_name((command.via or command.at).cell) == "M6"


def test_hard_does_not_fear_an_enemy_whose_way_round_a_wall_is_long():
    grid = "\n".join(["....#...."] * 9 + ["........."])
    t = table(own("D1"), foe("Grunt", "F1", move=6), grid=grid)
    reaching = {}

    def pick(planner):
        reaching[planner.stance.minds_walls] = planner.risks.reaching(planner.context.here)
        return planner.best_play()

    for level in (Level.NORMAL, Level.HARD):
        decide(t.game, level, 0, variant=Variant(pick=pick))
    assert reaching == {False: [t["Grunt"]], True: []}


def test_hard_sets_out_at_once_for_a_distant_enemy_rather_than_keep_company():
    squad = [unit(name, "a", at, sheet="wyrmling") for name, at in (("Ash", "B2"), ("Bay", "B4"), ("Fir", "B6"))]
    t = Table("magitech", *squad, unit("Elm", "b", "BH4", sheet="wyrmling"), grid="\n".join(["." * 60] * 8))
    until(t, "Bay")
    play_slot(t, Level.HARD)
    assert t.game.at(t["Bay"]).x > 8


@pytest.mark.parametrize(("more_to_come", "expected"), [(0, "deflect"), (3, "purge jacket")])
def test_hard_purges_a_light_attack_when_others_will_follow_it(more_to_come, expected):
    others = [mage(f"Cy {row}", "blue", f"B{row}", row) for row in range(1, 1 + more_to_come)]
    duel = Duel(None, None, *others)
    duel.cast("Bo")
    assert answer(duel.asked[0], duel.game.book, Level.HARD) == expected


@pytest.mark.parametrize(("level", "target"), [(Level.NORMAL, "Bo"), (Level.HARD, "Cy")])
def test_only_hard_plans_for_the_purge_of_its_likeliest_target(level, target):
    bare = mage("Cy", "red", "D3", 5, status="jacketless")
    duel = Duel({"spells": [spell(damage=7)]}, {"injury": 4}, bare)
    planned = decide(duel.game, level, 0, variant=Variant(pick=UtilityPlanner.best_play)).command
    assert planned.targets == (duel[target],)
