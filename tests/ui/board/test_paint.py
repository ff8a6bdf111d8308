import math
from dataclasses import replace
from itertools import combinations

import pytest
from rich.segment import Segment
from textual.color import Color

from tactics.drawing.fog import Fog
from tactics.engine.board.grid import Grid
from tactics.engine.board.terrain import TERRAIN
from tactics.engine.board.walls import BARRIERS, NO_WALLS, Link
from tactics.ui.board.ground import Tile, tile_colors
from tactics.ui.board.paint import paint_row
from tactics.ui.board.picture import Hazards, Layer, Outlook, Overlay, Picture, Pin, Sprite, Token
from tactics.ui.board.rows import cut_rows
from tactics.ui.board.zoom import LEVELS, zoom_at
from tactics.ui.look.ascii import to_ascii
from tactics.ui.look.palette import DARK, LIGHT, NO_COLOR, blend

FIELD = Grid(("....",) * 3)
ROOM = replace(FIELD, walls=NO_WALLS.painted({Link(1, 1, 1, 0): "#", Link(1, 1, 0, 1): "#"}))
IRIS = Token((1, 1), "I", 0, name="Iris", health=(212, 300))

every_zoom = pytest.mark.parametrize("level", range(LEVELS))
either_grid = pytest.mark.parametrize("grid", [FIELD, ROOM], ids=["open", "walled"])


def painted(picture, level, palette=NO_COLOR):
    zoom, grid = zoom_at(level, picture), picture.grid
    rows = cut_rows(picture, range(grid.width), range(grid.height), gaps=zoom.gaps)
    return [line for row in rows for line in paint_row(row, palette, zoom)]


def text(picture, level):
    return "\n".join("".join(segment.text for segment in line) for line in painted(picture, level))


def plainest(picture, level):
    """With neither color nor any symbol beyond ASCII."""
    return [[(to_ascii(text), style.without_color) for text, style, _ in line] for line in painted(picture, level)]


def all_differ(looks):
    return all(one != other for one, other in combinations(looks, 2))


@every_zoom
def test_sides_differ_with_no_color_on_the_ground_and_in_the_air(level):
    for altitude in (None, 3):
        tokens = (replace(IRIS, side=side, altitude=altitude) for side in range(4))
        assert all_differ([plainest(Picture(FIELD, (token,)), level) for token in tokens])


@every_zoom
def test_every_highlight_and_terrain_shows_with_no_color(level):
    for layer in Layer:
        washed = Picture(FIELD, overlays=(Overlay(layer, frozenset({(1, 1)})),))
        assert text(washed, level) != text(Picture(FIELD), level)
    assert all_differ([to_ascii(text(Picture(FIELD.changed({(1, 1): each})), level)) for each in TERRAIN])


@every_zoom
@pytest.mark.parametrize("link", [Link(1, 1, 1, 0), Link(1, 1, 0, 1)], ids=["east", "south"])
def test_each_kind_of_thin_wall_has_a_symbol_of_its_own(level, link):
    grids = (replace(FIELD, walls=NO_WALLS.painted({link: kind})) for kind in BARRIERS)
    assert all_differ([to_ascii(text(Picture(grid, edges=frozenset()), level)) for grid in grids])


@every_zoom
def test_a_unit_hides_no_wall_beside_it(level):
    east, south = {Link(1, 1, 1, 0): "#"}, {Link(1, 1, 0, 1): "#"}
    grids = [replace(FIELD, walls=NO_WALLS.painted(walls)) for walls in ({}, east, south, east | south)]
    for tokens in ((IRIS,), (IRIS, replace(IRIS, cell=(2, 1)))):
        assert all_differ([plainest(Picture(grid, tokens, edges=frozenset()), level) for grid in grids])


@every_zoom
@either_grid
def test_a_held_unit_is_marked_and_a_numbered_one_is_no_bare_digit(level, grid):
    held = replace(IRIS, altitude=4, conditions=("bound",), held=True)
    assert "∞" in text(Picture(grid, (held, replace(IRIS, cell=(2, 1)))), level)
    wolf = text(Picture(grid, (Token((1, 1), "2", 1, name="Wolf 2"),)), level)
    assert any(name in wolf for name in ("W₂", "Wol₂", "Wolf₂", "Wolf 2"))


def test_a_large_cell_shows_name_health_height_and_conditions():
    card = text(Picture(FIELD, (replace(IRIS, altitude=12, conditions=("tired", "burning")),)), LEVELS - 1)
    assert all(part in card for part in ("Iris", "212/300", "↑12", "tired", "burning"))


@pytest.mark.parametrize(("health", "filled"), [(300, 6), (299, 5), (150, 3), (1, 1)])
def test_the_health_bar_is_full_only_unhurt_and_never_empty(health, filled):
    line = painted(Picture(FIELD, (replace(IRIS, health=(health, 300)),)), 3)[4]
    assert sum(len(part.text) for part in line if part.style.reverse) == filled


@every_zoom
@either_grid
def test_nothing_shifts_a_line(level, grid):
    names = ("魔法少女リリカル 12", "🔥 Ember 👩‍🚀", "e\u0301")
    tokens = tuple(replace(IRIS, cell=(x, 1), name=name, conditions=(name,)) for x, name in enumerate(names))
    tokens += (replace(tokens[0], cell=(3, 1), fallen=True), replace(tokens[0], cell=(3, 2), last_seen=True))
    sprites = (Sprite((3, 0), "no harm", solid=True), Sprite((0, 1), "−12", solid=True))
    picture = Picture(grid, tokens, sprites=sprites, cursor=(0, 2), pins=(Pin((0, 0), names[0]), Pin((0, 2), names[1])))
    zoom = zoom_at(level, picture)
    for palette in (DARK, NO_COLOR):
        assert set(map(Segment.get_line_length, painted(picture, level, palette))) == {4 * zoom.width + zoom.gaps}


@every_zoom
def test_nothing_shows_of_what_lies_among_unseen_cells(level):
    fog = Fog(("o-??",) * 3)
    secret = Grid(("..T#", "..$5", "..~."), walls=NO_WALLS.painted({Link(2, 1, 1, 0): "+", Link(3, 0, 0, 1): "#"}))
    one, other = (painted(Picture(grid, fog=fog, edges=frozenset()), level, DARK) for grid in (FIELD, secret))
    assert one == other


@every_zoom
def test_each_state_of_fog_reads_with_no_color_and_only_the_gm_sees_through_it(level):
    assert all_differ([to_ascii(text(Picture(FIELD, fog=Fog((state * 4,) * 3)), level)) for state in "o-?"])
    forest, dark = Grid(("TTTT",) * 3), Fog(("????",) * 3)
    assert not text(Picture(forest, fog=dark), level).strip()
    assert "♣" in text(Picture(forest, fog=replace(dark, see_through=True)), level)


def test_a_label_stops_before_a_unit_or_a_wall():
    pins = (Pin((0, 1), "The hall of the mountain king", noted=True),)
    assert "¶ The hall of the mounta" in text(Picture(FIELD, pins=pins), 4)
    for picture in (Picture(ROOM, pins=pins), Picture(FIELD, (replace(IRIS, cell=(2, 1)),), pins=pins)):
        assert "¶ The hall" in text(picture, 4) and "mount" not in text(picture, 4)


@pytest.mark.parametrize("palette", [DARK, LIGHT], ids=["dark", "light"])
def test_rock_is_darker_than_the_floor(palette):
    def brightness(ground, inked):
        ink, back = tile_colors(palette, Tile(ground))
        return Color.parse(blend(back, ink, inked)).brightness

    assert brightness("#", 0.25) < brightness(".", 0)


@pytest.mark.parametrize("palette", [DARK, LIGHT], ids=["dark", "light"])
@pytest.mark.parametrize("ground", ".,T~5")
def test_worse_harm_is_redder_and_a_far_cell_is_fainter(palette, ground):
    def back(*layers, harm=0):
        return Color.parse(tile_colors(palette, Tile(ground, layers=layers, harm=harm))[1])

    near = [back(Layer.REACH, harm=grade) for grade in range(4)]
    redness = [color.r - color.g for color in near]
    assert redness == sorted(redness) and all(math.dist(a.rgb, b.rgb) > 40 for a, b in combinations(near, 2))
    for grade, color in enumerate(near):
        assert math.dist(back(Layer.FAR_REACH, harm=grade).rgb, back().rgb) < math.dist(color.rgb, back().rgb) / 2


def test_every_threatened_cell_has_one_mark_and_a_goal_or_a_path_wins_over_it():
    cells = {(x, y): 3 for x in range(4) for y in range(3)}
    shaded = {Layer.REACH: cells, Layer.GOAL: [(1, 1)], Layer.PATH: [(2, 1)]}
    overlays = tuple(Overlay(layer, frozenset(each)) for layer, each in shaded.items())
    assert text(Picture(FIELD, overlays=overlays, hazards=Hazards(cells)), 0).split("\n")[:2] == [" ‼" * 4, " ‼◦‼•  ‼"]


@every_zoom
def test_a_dagger_is_only_for_the_fallen_and_no_line_of_fire_hides_one(level):
    assert "†" not in text(Picture(FIELD, (replace(IRIS, outlook=Outlook(-212, falls=True)),)), level)
    assert "†" in text(Picture(FIELD, (replace(IRIS, fallen=True),), sprites=(Sprite((1, 1), "∘"),)), level)


@pytest.mark.parametrize("level", [0, 1])
def test_a_number_an_altitude_and_the_cursor_all_show(level):
    picket = Token((1, 1), "2", 1, altitude=5, name="Picket 2")
    assert "P₂⁵◂" in text(Picture(FIELD, (picket,), cursor=(1, 1)), level)


@every_zoom
def test_a_unit_inside_a_danger_is_marked(level):
    assert "×" in text(Picture(FIELD, (replace(IRIS, altitude=2, endangered=True),)), level)
    assert "‼" in text(Picture(FIELD, (replace(IRIS, imperilled=True),)), level)


def test_a_narrow_card_never_lends_its_forecast_to_its_neighbor():
    tokens = replace(IRIS, health=(10, 10)), replace(IRIS, cell=(2, 1), health=(12, 12), outlook=Outlook(-7))
    assert "10 12" in text(Picture(FIELD, tokens), 1)


@pytest.mark.parametrize(("name", "shown"), [("Sergeant Oda", "Oda"), ("Hound 1", "Hound₁"), ("Smuggler 3", "Smug₃")])
def test_a_long_name_keeps_a_whole_word_or_its_number(name, shown):
    assert shown in text(Picture(FIELD, (replace(IRIS, name=name),)), 3)


@every_zoom
def test_a_condition_does_not_hide_health(level):
    plain, warded = (text(Picture(FIELD, (replace(IRIS, conditions=held),)), level) for held in ((), ("warded",)))
    assert ("212" in warded) == ("212" in plain)


@every_zoom
def test_a_name_is_never_cut_down_to_its_article(level):
    drawn = text(Picture(FIELD, (replace(IRIS, glyph="2", name="The Quartermasteress 2"),)), level)
    assert "Q" in drawn and "T" not in drawn
