"""tcod's `Pathfinder`, which is A* on an array of costs."""

import numpy
import tcod.path
from moves import Cell, as_array, letters

CANONICAL = False


def solve(grid: list[bytes], start: Cell, goal: Cell, order: str) -> str | None:
    is_open = as_array(grid)
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=is_open.view(numpy.int8), cardinal=1, diagonal=0))
    finder.add_root(start)
    cells = finder.path_to(goal).tolist()
    return letters(cells) if is_open[start] and tuple(cells[0]) == start else None
