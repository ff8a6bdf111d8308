"""Maps for tests, and the movement rules written the slow, obvious way."""

from heapq import heappop, heappush
from itertools import product

from tactics.engine.board.cells import Point
from tactics.engine.board.grid import Diagonals, Grid


def drawn(text, **options):
    return Grid(tuple(text.split()), **options)


def random_grid(rng, diagonals=Diagonals.EQUAL, width=7, height=6, ceiling=3):
    symbols = rng.choice(["..........,T#", "......,,TT~_+##1123", "..11112#", "...##9"])
    return Grid(tuple("".join(rng.choices(symbols, k=width)) for _ in range(height)), ceiling, diagonals)


def air_points(grid):
    points = (Point(*each) for each in product(range(grid.width), range(grid.height), range(grid.ceiling + 1)))
    return [point for point in points if not grid.is_solid(point)]


def corners(a, b):
    return [Point(*each) for each in product(*map(set, zip(a, b, strict=True)))]


def is_step(grid, a, b):
    gaps = [abs(p - q) for p, q in zip(a, b, strict=True)]
    return max(gaps) == 1 and (sum(gaps) == 1 or grid.diagonals is not Diagonals.NONE)


def walk_step(grid, a, b):
    if a.z == b.z and is_step(grid, a, b) and not any(map(grid.is_aloft, corners(a, b))):
        return grid.distance(a, b) * grid.terrain(b.cell).cost
    return None


def fly_step(grid, a, b):
    if not is_step(grid, a, b) or any(map(grid.is_solid, corners(a, b))):
        return None
    if a.cell != b.cell and any(grid.terrain(each.cell).name == "forest" and each.z < 2 for each in corners(a, b)):
        return None
    return grid.distance(a, b)


def cheapest(grid, start, step, blocked=frozenset()):
    costs, queue = {}, [(0, start)]
    while queue:
        cost, at = heappop(queue)
        if at not in costs:
            costs[at] = cost
            for dx, dy, dz in product((-1, 0, 1), repeat=3):
                onto = Point(at.x + dx, at.y + dy, at.z + dz)
                if onto not in costs and onto not in blocked and (length := step(grid, at, onto)):
                    heappush(queue, (cost + length, onto))
    return costs
