import pytest

from tactics.ui.campaign.telling import change_line, changes_line


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        ("Rifle: 6d6, 5 kinetic, range 6 → 6d6, 5 kinetic, range 9", "Rifle: range 6 → range 9"),
        ("Rifle: 6d6 → 6d6, piercing", "Rifle: now also piercing"),
        ("Rifle: 6d6, jams → 6d6", "Rifle: 6d6, jams → 6d6"),
        ("Health: 1,000 → 1,200", "Health: 1,000 → 1,200"),
        ("Mark: When it hits, marked", "Mark: When it hits, marked"),
    ],
)
def test_a_change_leaves_out_what_stays_the_same(change, shown):
    assert change_line(change).plain == shown


def test_health_is_said_once_and_a_long_list_can_be_cut():
    changes = ["Health: 3/9 → 4/10", "Health: 9 → 10", "Armor: 1 → 2", "Move: 5 → 6"]
    assert changes_line("Ada", changes, 2).plain == "Ada  Health: 3/9 → 4/10 · Armor: 1 → 2"
