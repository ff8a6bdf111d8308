import pytest

from tactics.engine.commands.edits import SetHealth
from tactics.engine.errors import Refused
from tests.rules.overcharge.duel import Duel, girl, pair, shadow


def test_master_strike_is_three_to_hit_and_a_second_die_for_a_point_once_a_battle():
    duel = pair({"signatures": ["master strike", "grand barrage"]})
    duel.do("Rin", "master strike", "Shade", faces=[1, 2, 2, 3, 4])
    assert (duel.health("Shade"), duel.points("Rin")) == (12 - (7 + 2 + 1), 1)
    duel.round_to("Rin")
    assert duel.refusal("Rin", "master strike") == duel.refusal("Rin", "grand barrage") == "no signature use is left"


def test_the_signatures_point_is_one_of_the_three_chosen():
    with pytest.raises(Refused, match="from 0 to 2"):
        pair({"signatures": "master strike"}).do("Rin", "master strike", "Shade", overcharge=3)


def test_grand_barrage_on_one_target_deals_four_more_and_cannot_be_clashed():
    duel = pair({"signatures": "grand barrage"})
    duel.do("Rin", "grand barrage", "Shade", faces=[3, 3, 2, 1])
    assert (duel.health("Shade"), duel.offered("defend")) == (12 - 8, ["take", "guard"])


def test_grand_barrage_on_several_has_no_penalty():
    duel = Duel(girl("Rin", "C3", signatures="grand barrage"), shadow("A", "D2"), shadow("B", "D3"))
    duel.do("Rin", "grand barrage", "A", "B", faces=[3, 3, 2, 1, 2])
    assert (duel.health("A"), duel.health("B"), duel.has("Rin", "exposed")) == (8, 7, False)


def test_disrupting_assault_adds_a_die_and_spoils_the_next_action_only():
    duel = pair({"signatures": "disrupting assault"})
    duel.do("Rin", "disrupting assault", "Shade", faces=[2, 2, 2, 2, 1])
    assert duel.health("Shade") == 8
    duel.skip_to("Shade")
    duel.do("Shade", "attack", "Rin", faces=[4, 5])
    assert "−2 disrupted = 11" in duel.log
    assert not duel.has("Shade", "disrupted")


def protector():
    rin, tomo = (
        girl("Rin", "C3", signatures="will of the protector", support=6),
        girl("Tomo", "C5", archetype="striker"),
    )
    return Duel(rin, tomo, shadow("Shade", "H3"))


def test_will_of_the_protector_revives_another_on_her_own_rolls():
    duel = protector()
    with pytest.raises(Refused, match="at 0 Resolve"):
        duel.do("Rin", "will of the protector", "Tomo")
    duel.submit(SetHealth(unit="Tomo", to=0))
    duel.do("Rin", "will of the protector", "Tomo", faces=[4, 5, 3, 3, 2, 4])
    assert (duel.health("Tomo"), duel.points("Rin"), duel.points("Tomo")) == (4 + 3, 2, 0)


def test_a_failed_will_of_the_protector_still_costs_its_point_and_its_use():
    duel = protector()
    duel.submit(SetHealth(unit="Tomo", to=0))
    duel.do("Rin", "will of the protector", "Tomo", faces=[1, 1])
    duel.round_to("Rin")
    assert (duel.points("Rin"), duel.refusal("Rin", "will of the protector")) == (1, "no signature use is left")
