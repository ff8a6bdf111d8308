from fractions import Fraction

from tactics.engine.text.names import title_of
from tactics.engine.text.wording import percent, wrapped


def test_a_chance_never_rounds_to_a_certainty():
    assert [percent(Fraction(n, 1000)) for n in (0, 1, 350, 999, 1000)] == ["0%", "<1%", "35%", ">99%", "100%"]


def test_a_sum_breaks_only_between_terms():
    terms = ["damage 12", "+3 from the high ground", "−1 smoke", "+2 edge"]
    assert wrapped(terms) == ["damage 12 +3 from the high ground", "  −1 smoke +2 edge"]


def test_a_key_becomes_a_name_unless_it_was_typed_with_capitals():
    assert [title_of(key) for key in ("sky-lancer", "McCoy")] == ["Sky Lancer", "McCoy"]
