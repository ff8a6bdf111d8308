import json

import pytest

from tactics.engine.errors import InputError
from tactics.files.importers import import_rows

HEADER = "type octile\nheight 2\nwidth 4\nmap\n"


@pytest.fixture
def imported(tmp_path):
    def convert(content):
        path = tmp_path / "dungeon.txt"
        path.write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
        return import_rows(path)

    return convert


def test_donjon_rooms_corridors_and_arches_are_floor_and_its_doors_are_doors(imported):
    room, corridor, perimeter, arch, door, secret = 2, 4, 16, 1 << 16, 1 << 17, 1 << 20
    cells = [[0, perimeter, room | 64, corridor], [corridor | arch, corridor | door, corridor | secret, 1]]
    assert imported({"cells": cells}) == ("##..", ".++#")


def test_a_donjon_file_says_what_its_own_bits_mean(imported):
    assert imported({"cell_bit": {"room": 8, "corridor": 1}, "cells": [[1, 2, 8]]}) == (".#.",)


def test_watabou_rooms_stay_joined_through_doors_gaps_water_and_columns(imported):
    dungeon = {
        "rects": [
            {"x": -3, "y": -1, "w": 2, "h": 2},
            {"x": -1, "y": 0, "w": 1, "h": 1},
            {"x": 0, "y": 0, "w": 2, "h": 1},
            {"x": 2, "y": 0, "w": 1, "h": 1},
        ],
        "doors": [{"x": -1, "y": 0, "type": 1}, {"x": 2, "y": 0, "type": 0}],
        "columns": [{"x": -2, "y": 0}],
        "water": [{"x": 0, "y": 0}, {"x": 0, "y": -1}, {"x": 99, "y": 0}],
    }
    assert imported(dungeon) == (
        "########",
        "#..#####",
        "#..+,..#",
        "########",
    )


def test_a_watabou_dungeon_of_the_largest_size_goes_without_its_outer_wall(imported):
    assert imported({"rects": [{"x": 0, "y": 0, "w": 256, "h": 1}]})[1] == "." * 256


@pytest.mark.parametrize("newline", ["\n", "\r\n", " \n"])
def test_moving_ai_trees_are_walls_and_its_swamps_are_rough(imported, newline):
    assert imported("\ufeff" + (HEADER + ".G@O\nTSW.\n").replace("\n", newline)) == ("..##", "#,~.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        ("..#", "not a map that can be imported"),
        ({"walls": []}, "not a map that can be imported"),
        ('{"cells": [[2,\n', "broken JSON: .* at line 2"),
        pytest.param('{"cells":' + "[" * 100_000, "broken JSON: recursion limit", id="deep"),
        ({"cells": [[2, "x"]]}, r"cells\[0\]\[1\]: .* integer"),
        ({"cells": [[2, 2], [2]]}, r"cells\[1\] is 1 wide"),
        ({"cells": []}, "no rooms"),
        ({"cells": [[2] * 257]}, "over the limit"),
        ({"rects": []}, "rects: .* at least 1"),
        ({"rects": [3]}, r"rects\[0\]: Input should be an object"),
        ({"rects": [{"x": 0, "y": 0, "w": 2}]}, r"rects\[0\]\.h"),
        ({"rects": [{"x": 0, "y": 0, "w": 10**9, "h": 10**9}]}, "over the limit"),
        (HEADER + "....\n", "only 1 rows"),
        (HEADER + "....\n" * 3, "more rows"),
        (HEADER + "....\n...\n", "row 2 of the map is 3 wide"),
        (HEADER + "....\n..?.\n", "row 2, column 3"),
        ("type octile\nheight 512\nwidth 512\nmap\n", "512×512"),
        ("type octile\nheight 1\nmap\n.", "needs a width"),
        ("type octile\nheight 1\nwidth 1\n.", 'the line "map"'),
    ],
)
def test_a_malformed_or_oversized_file_is_refused_by_name(imported, content, message):
    with pytest.raises(InputError, match=rf"dungeon\.txt: .*{message}"):
        imported(content)
