from hypothesis import given
from hypothesis import strategies as st

from tactics.engine.board.grid import Grid
from tactics.engine.board.routes import walk_field
from tactics.skirmish.battlefield import battlefield
from tactics.skirmish.chance import chance_for


@given(st.integers(1, 20), st.integers(-1000, 1000))
def test_a_battlefield_is_connected_and_the_same_from_either_side(size, seed):
    field = battlefield(size, chance_for(seed))
    grid = Grid(field.rows)
    ground = {(x, y) for y in range(grid.height) for x in range(grid.width) if grid.terrain((x, y)).walkable}
    reached = walk_field(grid, frozenset(field.west[:1]))
    assert all(cell in reached for cell in ground)
    assert len(ground & {*field.west, *field.east}) == 2 * size
    assert field.rows == tuple(row[::-1] for row in reversed(field.rows))
