import pytest

from tactics.engine.board.cells import parse_point
from tactics.engine.errors import Refused
from tests.rules.overcharge.duel import Duel, girl, pair, shadow


@pytest.mark.parametrize(("faces", "at"), [([4, 4], "D3"), ([4, 5], "F3"), ([6, 5, 1], "G3")])
def test_a_push_at_thirteen_is_two_cells_and_one_more_a_raise(faces, at):
    duel = pair()
    duel.do("Rin", "sorcery push", "Shade", faces=faces)
    assert duel.game.at(duel["Shade"]) == parse_point(at)


def test_a_push_into_a_wall_hurts():
    duel = pair(grid="....#\n" * 4)
    duel.do("Rin", "sorcery push", "Shade", faces=[4, 5])
    assert duel.health("Shade") == 10


def test_a_wall_stands_across_her_line_until_the_next_round_ends():
    duel = pair(grid="......\n....,.\n......\n......")
    duel.do("Rin", "sorcery wall", at="E3", faces=[4, 5])
    for column in (".222", ".222", ".,.."):
        assert "".join(row[4] for row in duel.game.grid.rows) == column
        duel.next_turn()


def test_a_condition_needs_a_raise():
    duel = pair({"support": 6})
    duel.do("Rin", "sorcery condition", "Shade", faces=[4, 5])
    assert not duel.has("Shade", "dazzled")
    duel.round_to("Rin")
    duel.do("Rin", "sorcery condition", "Shade", faces=[5, 5])
    assert duel.hit_chance("Shade", "Rin") == pair({"passive_defense": 14}).hit_chance("Shade", "Rin")


def test_a_bound_unit_cannot_move_for_two_turns_and_cannot_be_bound_again_until_it_has_acted():
    duel = pair({"support": 6})
    duel.do("Rin", "sorcery condition", "Shade", condition="bound", faces=[5, 5])
    for _ in range(2):
        duel.skip_to("Shade")
        assert duel.refusal("Shade", "move") == "bound"
        duel.round_to("Rin")
        with pytest.raises(Refused, match="cannot be bound again"):
            duel.do("Rin", "sorcery condition", "Shade", condition="bound")
    assert not duel.has("Shade", "bound")


@pytest.mark.parametrize(
    ("archetype", "faces", "free"), [("none", [4, 4], True), ("none", [3, 4], False), ("guardian", [3, 4], True)]
)
def test_resist_is_physical_twelve_and_a_guardian_has_one_more(archetype, faces, free):
    duel = pair({"archetype": archetype, "status": ["dazzled", "bound"]})
    duel.do("Rin", "resist", condition="bound", faces=faces)
    assert (duel.has("Rin", "bound"), duel.has("Rin", "dazzled")) == (not free, True)


def test_a_hidden_unit_in_the_way_of_a_wall_is_not_given_away_by_a_refusal():
    duel = Duel(girl("Rin", "A1"), shadow("Imp", "E1", hidden=True), shadow("Shade", "F1"), grid="......")
    duel.do("Rin", "sorcery wall", at="E1", faces=[4, 5])
    assert duel.game.grid.rows == ("......",)


def test_a_hidden_sorceress_is_revealed_first_so_that_her_victim_sees_the_roll():
    duel = Duel(girl("Rin", "C3", hidden=True, support=20), shadow("Shade", "H3"))
    events = duel.do("Rin", "sorcery push", "Shade").events
    assert events[0].text == "Rin is revealed at C3." and {event.audience for event in events} == {None}
