import pytest

from tactics.campaign.run.run import Run
from tactics.ui.campaign.route_map import RouteMap, _joined, _slanted, _Use, within_reach
from tests.campaign.support import content


def drawn(cells):
    height = max(y for _, y in cells) + 1
    return ["".join(cells.get((x, y), " ")[0] for x in range(3)) for y in range(height)]


def test_ways_that_cross_are_not_joined():
    ways = [(_Use.OPEN, *ends) for ends in ((0, 0), (0, 2), (2, 0), (2, 2), (4, 2), (4, 4))]
    assert drawn(_slanted(ways, 3)) == ["───", " ╳ ", "───", " ╱ ", "───"]


def test_ways_to_one_stop_are_joined():
    assert drawn(_joined([(_Use.OPEN, start, 2) for start in (0, 2, 4)], 3)) == ["─╮ ", " │ ", "─┼─", " │ ", "─╯ "]


@pytest.mark.parametrize("width", [20, 80, 200])
def test_every_stop_can_be_brought_into_view(width):
    state = Run.start(content(), 1, saved=False).state
    route = RouteMap(state)
    for stop in state.stops:
        lines = route.lines(width, 2, stop)
        assert max(len(line.plain.rstrip()) for line in lines) <= width
        marked = [
            line.plain[span.start : span.end] for line in lines for span in line.spans if "reverse" in str(span.style)
        ]
        assert [each.strip(" []") for each in marked] == [stop.kind]


def test_a_whole_map_fits_in_120_columns():
    state = Run.start(content("nanoha"), 1, saved=False).state
    drawn = "".join(line.plain for line in RouteMap(state).lines(120, 4, None))
    assert drawn.count("boss") == 3 and "▸" not in drawn


def test_a_choice_shuts_the_ways_that_it_does_not_lead_to():
    run = Run.start(content(), 1, saved=False)
    assert within_reach(run.state) == {stop.id for stop in run.state.stops}
    run.enter(0)
    near = {stop.id for stop in run.state.stops if stop.row <= 1}
    assert within_reach(run.state) & near == set(run.state.stop.leads_to)
