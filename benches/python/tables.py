#!/usr/bin/env python3
"""Times a table of 256 distance fields against a plain search in numba, and prints that table of docs/python.md.

    benches/python/tables.py MAP...

Each MAP is a file in the Moving AI format. Both sides use one thread and fill an array that they reuse.
"""

import sys
from functools import partial
from pathlib import Path

import mazebfs
import numba
import numpy
from numpy.typing import NDArray
from speed import micros, race, ratio, table, timed

GOALS = 256


@numba.njit(cache=True)
def fill_table(blank: NDArray[numpy.int32], width: int, goals: NDArray[numpy.int64], out: NDArray[numpy.int32]) -> None:
    """Searches from each goal in its own row of `out`, on a flat grid whose frame makes bounds checks needless.

    `blank` has -1 for an open cell and -2 for a wall. Unsigned indices spare numba its test for negative ones.
    """
    queue = numpy.empty(len(blank), numpy.uint32)
    for number, goal in enumerate(goals):
        field = out[number]
        for cell in range(len(blank)):
            field[cell] = blank[cell]
        field[goal], queue[0], head, tail = 0, goal, 0, 1
        while head < tail:
            cell = queue[numpy.uint32(head)]
            head += 1
            further = field[cell] + 1
            for step in (-width, width, -1, 1):
                near = numpy.uint32(cell + step)
                if field[near] == -1:
                    field[near] = further
                    queue[numpy.uint32(tail)] = near
                    tail += 1


def compare(file: Path) -> list[str]:
    grid = numpy.isin([list(line) for line in file.read_text().splitlines()[4:] if line], list(".GS"))
    goals = numpy.random.default_rng(1).choice(numpy.argwhere(grid), GOALS)
    blank = numpy.where(numpy.pad(grid, 1), -1, -2).astype(numpy.int32)
    ours, theirs = numpy.empty((GOALS, *grid.shape), numpy.int32), numpy.empty((GOALS, blank.size), numpy.int32)
    flat_goals = numpy.ravel_multi_index(tuple(goals.T + 1), blank.shape)
    calls = {
        "mazebfs": partial(mazebfs.distances, grid, goals, out=ours, threads=1),
        "numba": partial(fill_table, blank.ravel(), blank.shape[1], flat_goals, theirs),
    }
    for call in calls.values():
        call()
    assert numpy.array_equal(ours, theirs.reshape(GOALS, *blank.shape)[:, 1:-1, 1:-1].clip(min=-1))
    seconds = race({name: timed(call) for name, call in calls.items()})
    times = [micros(seconds[name], GOALS) for name in calls]
    return [f"`{file.stem}`, {grid.shape[0]}x{grid.shape[1]}", *times, ratio(seconds["numba"], seconds["mazebfs"])]


if __name__ == "__main__":
    header = [f"{GOALS} goals on one map", "µs a goal", "numba, µs a goal", "times faster"]
    print(table(header, [compare(Path(name)) for name in sys.argv[1:]]))
