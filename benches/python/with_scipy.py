"""scipy's `breadth_first_order`. It needs a sparse matrix, so building one is on its clock."""

import numpy
from moves import Cell, as_array, edges, letters
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order

CANONICAL = False


def solve(grid: list[bytes], start: Cell, goal: Cell, order: str) -> str | None:
    is_open, cols = as_array(grid), len(grid[0])
    ones, others = edges(is_open)
    graph = csr_array((numpy.ones(len(ones)), (ones, others)), shape=(is_open.size, is_open.size))
    _, parents = breadth_first_order(graph, goal[0] * cols + goal[1], directed=False)
    cells = [start]
    while (parent := int(parents[cells[-1][0] * cols + cells[-1][1]])) >= 0:
        cells.append(divmod(parent, cols))
    return letters(cells) if is_open[start] and cells[-1] == goal else None
