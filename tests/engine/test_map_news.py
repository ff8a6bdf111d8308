"""What players read when the map changes."""

import pytest

from tactics.engine.board.wall_names import parse_links
from tactics.engine.commands.map_news import terrain_news, wall_news


@pytest.mark.parametrize(
    ("zone", "symbol", "news"),
    [
        ("q10 : r11", "_", "A chasm opens at Q10–R11."),
        ("Q7:Q8, S8", ",", "The ground turns rough at Q7–Q8 and S8."),
        ("G8:J8, G9, Q8:T8, K11:K12, P3:P5", "~", "Water floods G8–J8, G9, Q8–T8 and 2 more places."),
        ("R6:R10", "1", "A wall 1 high rises at R6–R10."),
        ("C6", "'", "There is now an open door at C6."),
    ],
)
def test_new_ground(zone, symbol, news):
    assert terrain_news(zone, symbol) == news


@pytest.mark.parametrize(
    ("sides", "symbol", "news"),
    [
        ("G2:J2 south", ".", "A way opens south of G2–J2."),
        ("C4 e", "#", "A wall rises east of C4."),
        ("C4 east, C6 east", "+", "There is now a door east of C4 and east of C6."),
    ],
)
def test_new_walls(sides, symbol, news):
    assert wall_news(parse_links(sides), symbol) == news
