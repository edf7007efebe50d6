#!/usr/bin/env python3
"""Times mazebfs against numba and against the Rust library, and prints the tables of docs/python.md.

It needs the machine to itself for about half a minute, cargo, and a python3 with numba and mazebfs.
Every answer is checked against the numba search first. Each round then runs every trial once, in a
shuffled order. A figure is the median of the rounds' ratios, with their quartiles.
"""

import gc
import random
import statistics
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import mazebfs
import numpy
from numpy.typing import NDArray
from with_numba import MOVES, field

ROUNDS = 21
# Enough distinct mazes that a branch predictor cannot learn them.
SINGLE_CALLS = 1000
BATCH = 5000
WORKLOAD = "random:solvable"
GOAL_COUNTS = (1, 2, 10, 100, 1000)
CRATE = Path(__file__).resolve().parents[2] / "python"

Array = NDArray[Any]
# Runs once, and returns its seconds.
Trial = Callable[[], float]


def timed(work: Callable[[], object]) -> Trial:
    def trial() -> float:
        began = time.perf_counter()
        answer = work()
        seconds = time.perf_counter() - began
        del answer
        return seconds

    return trial


def each(function: Callable[..., object], calls: list[tuple[Any, ...]]) -> Trial:
    def work() -> None:
        for arguments in calls:
            function(*arguments)

    return timed(work)


def queries(mazes: mazebfs.Mazes) -> list[tuple[Any, ...]]:
    return list(zip(mazes.open, map(tuple, mazes.start.tolist()), map(tuple, mazes.goal.tolist())))


def around(distances: Array) -> Array:
    """For each move, the distance that it leads to, or -1."""
    framed, (rows, cols) = numpy.pad(distances, 1, constant_values=-1), distances.shape
    return numpy.stack([framed[1 + down :][:rows, 1 + right :][:, :cols] for down, right in MOVES])


def true_directions(distances: Array) -> Array:
    return numpy.where(distances > 0, (around(distances) == distances - 1).argmax(axis=0), -1)


def check_path(cells: Array, start: tuple[int, int], distances: Array) -> None:
    assert tuple(cells[0]) == start and len(cells) == distances[start] + 1
    moves = numpy.array(MOVES)[true_directions(distances)[cells[:-1, 0], cells[:-1, 1]]]
    assert numpy.array_equal(numpy.diff(cells, axis=0), moves)


def single_calls(workload: str, size: int) -> dict[str, Trial]:
    calls = queries(mazebfs.generate(workload, size, SINGLE_CALLS))
    for grid, start, goal in calls:
        truth = field(grid, *goal)
        assert numpy.array_equal(mazebfs.distances(grid, goal), truth)
        check_path(mazebfs.path(grid, start, goal), start, truth)
    return {
        f"numba {size}": each(field, [(grid, *goal) for grid, _, goal in calls]),
        f"path {size}": each(mazebfs.path, calls),
        f"distances {size}": each(mazebfs.distances, [(grid, goal) for grid, _, goal in calls]),
    }


def many_goals() -> dict[str, Trial]:
    """The goals are drawn from the cells that the maze's own goal reaches, so none is walled in."""
    calls: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
    rng = numpy.random.default_rng(1)
    for grid, _, goal in queries(mazebfs.generate(WORKLOAD, count=SINGLE_CALLS // 2)):
        reached = rng.permutation(numpy.flatnonzero(field(grid, *goal) >= 0))
        for count in GOAL_COUNTS:
            goals = numpy.zeros_like(grid)
            goals.flat[reached[:count]] = True
            # Only the true field has each other open cell at one more than its least neighbour.
            distances = mazebfs.distances(grid, goals)
            least = around(distances).astype(numpy.uint32).min(axis=0).astype(numpy.int32)
            assert numpy.array_equal(distances, numpy.select([goals, grid & (least >= 0)], [0, least + 1], -1))
            calls[count].append((grid, goals))
    return {f"goals {count}": each(mazebfs.distances, calls[count]) for count in GOAL_COUNTS}


def batches(library: "subprocess.Popen[str]") -> dict[str, Trial]:
    mazes = mazebfs.generate(WORKLOAD, count=BATCH)
    calls: dict[str, Callable[..., Any]] = {
        "steps": partial(mazebfs.steps, *mazes),
        "path": partial(mazebfs.path, *mazes),
        "distances": partial(mazebfs.distances, mazes.open, mazes.goal),
        "directions": partial(mazebfs.directions, mazes.open, mazes.goal),
    }
    answers = {name: call() for name, call in calls.items()}
    for (grid, start, goal), steps, cells, distances, directions in zip(queries(mazes), *answers.values()):
        truth = field(grid, *goal)
        assert steps == truth[start] and numpy.array_equal(distances, truth)
        assert numpy.array_equal(directions, true_directions(truth))
        check_path(cells, start, truth)
    total_steps = int(answers["steps"].sum())

    def in_library(name: str) -> float:
        assert library.stdin and library.stdout
        print(name, file=library.stdin, flush=True)
        seconds, steps = library.stdout.readline().split()
        assert int(steps) == total_steps
        return float(seconds)

    def read_and_write(answer: Array | list[Array]) -> object:
        written = [cells.copy() for cells in answer] if isinstance(answer, list) else numpy.ones_like(answer)
        return mazes.open.view(numpy.uint8).max(), written

    trials = {}
    for name, call in calls.items():
        trials[f"batch {name}"] = timed(partial(call, threads=1))
        trials[f"cores {name}"] = timed(call)
        trials[f"library {name}"] = partial(in_library, name)
        trials[f"memory {name}"] = timed(partial(read_and_write, answers[name]))
    return trials


def race(trials: dict[str, Trial]) -> dict[str, Array]:
    """The seconds of each trial, in each round."""
    seconds, order, rng = defaultdict(list), list(trials), random.Random(1)
    gc.disable()
    for _ in range(ROUNDS):
        rng.shuffle(order)
        for name in order:
            seconds[name].append(trials[name]())
    return {name: numpy.array(times) for name, times in seconds.items()}


def ratio(above: Array, below: Array) -> str:
    low, middle, high = statistics.quantiles((above / below).tolist())
    digits = 2 if middle < 3 else 1
    return f"**{middle:.{digits}f}** ({low:.{digits}f}-{high:.{digits}f})"


def micros(seconds: Array, count: int) -> str:
    return f"{numpy.median(seconds) / count * 1e6:.1f}"


def table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(line)} |" for line in [header, ["---"] + ["--:"] * (len(header) - 1), *rows])


def tables(seconds: dict[str, Array]) -> list[str]:
    def single(name: str, workload: str, size: int) -> list[str]:
        ours, numba = seconds[f"{name} {size}"], seconds[f"numba {size}"]
        times = [micros(ours, SINGLE_CALLS), micros(numba, SINGLE_CALLS)]
        return [f"`{name}`, `{workload}` {size}x{size}", *times, ratio(numba, ours)]

    def batch(name: str) -> list[str]:
        parts = [seconds[f"{kind} {name}"] for kind in ("batch", "library", "memory")]
        ratios = [ratio(parts[0], parts[1] + parts[2]), ratio(parts[0], seconds[f"cores {name}"])]
        return [f"`{name}`", *(micros(part, BATCH) for part in parts), *ratios]

    singles = [single("path", WORKLOAD, 100), single("distances", WORKLOAD, 100)]
    singles.append(single("distances", "backtracker", 21))
    goals = [ratio(seconds[f"goals {count}"], seconds["goals 1"]) for count in GOAL_COUNTS[1:]]
    return [
        table(["One maze a call", "µs", "numba's field, µs", "times faster"], singles),
        table(
            [
                f"{BATCH} a call, one thread",
                "µs a maze",
                "library",
                "memory",
                "time over library + memory",
                "gain of all cores",
            ],
            [batch(name) for name in ("steps", "path", "distances", "directions")],
        ),
        table(["Goals in a mask", *map(str, GOAL_COUNTS[1:])], [["time of `distances`, over that for one", *goals]]),
    ]


def main() -> None:
    command = ["cargo", "bench", "--quiet", "--bench", "library", "--", WORKLOAD, str(BATCH)]
    with subprocess.Popen(command, cwd=CRATE, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as library:
        trials = single_calls(WORKLOAD, 100) | single_calls("backtracker", 21) | many_goals() | batches(library)
        # This waits for cargo to finish building.
        trials["library steps"]()
        print(*tables(race(trials)), sep="\n\n")


if __name__ == "__main__":
    main()
