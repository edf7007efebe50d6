"""Breadth-first search on a grid. Edit this file, then run ./race."""

from __future__ import annotations

from collections import deque

# Make this False if your search may return any shortest path, not the first in `order`.
CANONICAL = True

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def solve(grid: list[bytes], start: tuple[int, int], goal: tuple[int, int], order: str) -> str | None:
    """A shortest path, as letters such as DDRR, if there is one.

    `grid[row][col]` is 1 for an open cell and 0 for a wall. `order` holds U, D, L and R, in the
    order in which to try them.
    """
    # numpy or scipy would plug in here. The grid as an array is
    #     numpy.frombuffer(b"".join(grid), dtype=bool).reshape(len(grid), -1)
    # Join its open neighbours in a sparse matrix, give that to
    # scipy.sparse.csgraph.breadth_first_order, and set CANONICAL to False.
    rows, cols = len(grid), len(grid[0])
    if not grid[start[0]][start[1]]:
        return None
    entered_by = {start: ""}
    queue = deque([start])
    while queue:
        row, col = queue.popleft()
        if (row, col) == goal:
            path = []
            while (row, col) != start:
                move = entered_by[row, col]
                path.append(move)
                row, col = row - STEPS[move][0], col - STEPS[move][1]
            return "".join(reversed(path))
        for move in order:
            r, c = row + STEPS[move][0], col + STEPS[move][1]
            if 0 <= r < rows and 0 <= c < cols and grid[r][c] and (r, c) not in entered_by:
                entered_by[r, c] = move
                queue.append((r, c))
    return None
