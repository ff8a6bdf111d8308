from tactics.ui.widgets.charts import bar, histogram


def test_a_bar_is_empty_only_at_nothing_and_full_only_at_its_most():
    assert [bar(value, 1000, 4, "").plain for value in (0, 1, 999, 1000)] == ["····", "■···", "■■■·", "■■■■"]


def test_an_even_die_is_flat_at_any_width():
    odds = dict.fromkeys(range(1, 101), 1)
    assert [histogram(odds, width)[0].plain for width in (7, 30)] == ["▆" * 7, "▆" * 30]


def test_a_histogram_leaves_gaps_for_what_cannot_happen():
    assert histogram({0: 1, 2: 2}, 3)[0].plain == "▄ █"
