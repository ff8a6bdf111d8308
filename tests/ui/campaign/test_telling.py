import pytest

from tactics.campaign.wording import Difference, as_growth
from tactics.ui.campaign.telling import change_line, changes_line


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("Rifle: 6d6, 5 kinetic, range 6 → 6d6, 5 kinetic, range 9", "Rifle: range 6 → range 9"),
        ("Rifle: 6d6 → 6d6, piercing", "Rifle: now also piercing"),
        ("Rifle: 6d6, jams → 6d6", "Rifle: 6d6, jams → 6d6"),
        ("Scores: STR 3  REF 7 → STR 4  REF 7", "Scores: STR 3 → STR 4"),
        ("Health: 1,000 → 1,200", "Health: 1,000 → 1,200"),
        ("Crystals: 6, 6 → 3, 6", "Crystals: 6, 6 → 3, 6"),
        (
            "Knit: An ally within 4: heals 4 + 6d6>=4 (free). → An ally within 4: heals 4 + 7d6>=4 (free).",
            "Knit: 6 dice → 7 dice",
        ),
        ("Rifle: 1d6 at 5+ against Dodge, range 6 → 2d6 at 5+ against Dodge, range 6", "Rifle: 1 die → 2 dice"),
        ("Rifle: 7d6 at 5+ against Dodge, range 6 → 7d6 at 4+ against Dodge, range 6", "Rifle: at 5+ → at 4+"),
        ("Mend: An ally within 4: heals 8. → An ally within 4: heals 9.", "Mend: heals 8 → heals 9"),
        ("Mark: When it hits, marked", "Mark: When it hits, marked"),
    ],
)
def test_a_change_leaves_out_what_stays_the_same(change, shown):
    label, _, values = change.partition(": ")
    before, _, after = values.rpartition(" → ")
    assert change_line(Difference(label, before, after)).plain == shown


def test_a_players_own_punctuation_is_not_taken_for_the_lines():
    change = Difference("Stance: Crane", "", "Low → high, at will")
    assert change_line(change, about="Stance: Crane").plain == "Low → high, at will"


@pytest.mark.parametrize("again", ["Health", "Resolve"])
def test_health_is_said_once(again):
    health = Difference("Health", "3/9", "4/10", full_health=(9, 10))
    changes = [health, Difference(again, "9", "10"), Difference("Armor", "9", "10")]
    assert changes_line("Ada", changes).plain == "Ada  Health: 3/9 → 4/10 · Armor: 9 → 10"
    assert list(map(str, as_growth(changes))) == ["Full health: 9 → 10", "Armor: 9 → 10"]


def test_a_wound_is_not_growth():
    assert as_growth([Difference("Health", "9/9", "4/9", full_health=(9, 9))]) == []
