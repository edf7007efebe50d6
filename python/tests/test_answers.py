"""Every function against a plain search in Python."""

import os
import subprocess
from collections import deque
from itertools import permutations
from pathlib import Path
from typing import Any

import mazebfs
import numpy
import pytest
from numpy.testing import assert_array_equal
from numpy.typing import NDArray

Array = NDArray[Any]
Cell = tuple[int, int]

MOVES = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
ORDERS = ["".join(order) for order in permutations(MOVES)]
# Either side of a word of bits, and of the largest tile.
SIZES = [(1, 1), (1, 70), (70, 1), (9, 9), (5, 32), (21, 33), (12, 64), (33, 65), (100, 100), (7, 129), (131, 40)]


def cells_of(mask: Array) -> list[Cell]:
    return [(row, col) for row, col in numpy.argwhere(mask).tolist()]


def plain_field(grid: Array, goals: list[Cell]) -> dict[Cell, int]:
    open_cells = set(cells_of(grid))
    field = {goal: 0 for goal in goals if goal in open_cells}
    queue = deque(field)
    while queue:
        row, col = queue.popleft()
        for down, right in MOVES.values():
            if (cell := (row + down, col + right)) in open_cells and cell not in field:
                field[cell] = field[row, col] + 1
                queue.append(cell)
    return field


def plain_directions(field: dict[Cell, int], order: str) -> dict[Cell, int]:
    def leads_nearer(cell: Cell, letter: str) -> bool:
        return field.get((cell[0] + MOVES[letter][0], cell[1] + MOVES[letter][1])) == field[cell] - 1

    return {cell: [leads_nearer(cell, letter) for letter in order].index(True) for cell in field if field[cell]}


def as_array(values: dict[Cell, int], grid: Array, dtype: type) -> Array:
    array: Array = numpy.full(grid.shape, -1, dtype)
    for cell, value in values.items():
        array[cell] = value
    return array


def check_field(grid: Array, goal: Any, goals: list[Cell], order: str) -> tuple[dict[Cell, int], dict[Cell, int]]:
    field = plain_field(grid, goals)
    directions = plain_directions(field, order)
    assert_array_equal(mazebfs.distances(grid, goal), as_array(field, grid, numpy.int32), strict=True)
    assert_array_equal(mazebfs.directions(grid, goal, order=order), as_array(directions, grid, numpy.int8), strict=True)
    return field, directions


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_one_goal(size: Cell) -> None:
    rng = numpy.random.default_rng(size)
    for density in (0, 0.1, 0.1, 0.3, 0.3, 0.4, 1):
        grid, order = rng.random(size) >= density, str(rng.choice(ORDERS))
        start, goal = map(tuple, rng.integers(size, size=(2, 2)).tolist())
        field, directions = check_field(grid, goal, [goal], order)

        steps, path = mazebfs.steps(grid, start, goal), mazebfs.path(grid, start, goal, order=order)
        assert type(steps) is int and steps == field.get(start, -1)
        if start not in field:
            assert path is None
            continue
        cells = [start]
        while cells[-1] != goal:
            down, right = MOVES[order[directions[cells[-1]]]]
            cells.append((cells[-1][0] + down, cells[-1][1] + right))
        assert_array_equal(path, numpy.array(cells, numpy.int32), strict=True)


@pytest.mark.parametrize("size", SIZES, ids=str)
def test_a_mask_of_goals(size: Cell) -> None:
    rng = numpy.random.default_rng(size)
    for share in (0, 0.001, 0.02, 0.5, 1):
        grid, goals = rng.random(size) >= 0.35, rng.random(size) < share
        check_field(grid, goals, cells_of(goals), str(rng.choice(ORDERS)))


@pytest.mark.parametrize("threads", [1, 3, None])
@pytest.mark.parametrize(("size", "count"), [(9, 1), (9, 3001), (100, 203), (400, 5)])
def test_a_batch_is_its_single_calls(size: int, count: int, threads: int | None) -> None:
    mazes = mazebfs.generate("critical", size, count, ends="random", threads=threads)
    assert_array_equal(mazes.open[-1], mazebfs.generate("critical", size, first=count - 1, ends="random").open[0])
    steps = numpy.array([mazebfs.steps(*maze) for maze in zip(*mazes)], numpy.int32)
    assert_array_equal(mazebfs.steps(*mazes, threads=threads), steps, strict=True)
    for path, maze in zip(mazebfs.path(*mazes, order="RLDU", threads=threads), zip(*mazes), strict=True):
        assert_array_equal(path, mazebfs.path(*maze, order="RLDU"))
    masks = numpy.random.default_rng(size).random(mazes.open.shape) < 0.03
    for function in (mazebfs.distances, mazebfs.directions):
        for goals in (mazes.goal, masks):
            singles = numpy.array([function(*maze) for maze in zip(mazes.open, goals)])
            assert_array_equal(function(mazes.open, goals, threads=threads), singles, strict=True)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("workload", ["caves", "rooms", "kruskal"])
def test_queries_on_one_map_are_their_single_calls(workload: str, threads: int) -> None:
    grid = mazebfs.generate(workload, (140, 170)).open[0]
    starts, goals = numpy.random.default_rng(1).integers(grid.shape, size=(2, 150, 2))
    goals[::2] = numpy.argwhere(grid)[0]
    for function in (mazebfs.distances, mazebfs.directions):
        assert_array_equal(function(grid, goals, threads=threads), [function(grid, goal) for goal in goals])
    for path, start, goal in zip(mazebfs.path(grid, starts, goals, threads=threads), starts, goals, strict=True):
        assert_array_equal(path, mazebfs.path(grid, start, goal))


@pytest.mark.parametrize("dtype", [numpy.int16, numpy.int32])
def test_distances_have_the_type_asked_for_and_fill_out(dtype: type) -> None:
    mazes = mazebfs.generate("caves", 130, 40, ends="random")
    for grids, goals in [(mazes.open, mazes.goal), (mazes.open[0], mazes.goal), (mazes.open[0], mazes.goal[0])]:
        expected: Array = mazebfs.distances(grids, goals).astype(dtype)
        assert_array_equal(mazebfs.distances(grids, goals, dtype=dtype), expected, strict=True)
        out, moves = numpy.full_like(expected, 77), numpy.full(expected.shape, 77, numpy.int8)
        assert mazebfs.distances(grids, goals, out=out) is out
        assert_array_equal(out, expected, strict=True)
        assert mazebfs.directions(grids, goals, out=moves) is moves
        assert_array_equal(moves, mazebfs.directions(grids, goals), strict=True)


@pytest.mark.parametrize("goal", [(0, 0), [(0, 0)] * 40], ids=["field", "table"])
def test_a_distance_never_wraps(goal: Any) -> None:
    corridor = numpy.ones((1, 70_000), bool)
    assert mazebfs.distances(corridor[:, :32_768], goal, dtype=numpy.int16).max() == 32_767
    with pytest.raises(OverflowError, match="32767.*int32"):
        mazebfs.distances(corridor[:, :32_769], goal, dtype=numpy.int16)
    assert (mazebfs.distances(corridor, goal) == numpy.arange(70_000)).all()


def test_a_seed_keeps_its_mazes() -> None:
    mazes = mazebfs.generate("kruskal", (3, 5), seed=7, first=2)
    assert ["".join("#."[cell] for cell in row) for row in mazes.open[0].tolist()] == [".....", "##.##", "....."]
    assert [part.dtype for part in mazes] == [bool, numpy.int32, numpy.int32]
    assert (mazes.start.tolist(), mazes.goal.tolist()) == ([[0, 0]], [[2, 4]])


@pytest.mark.skipif("MAZEBENCH" not in os.environ, reason="MAZEBENCH does not name the built command")
@pytest.mark.parametrize("workload", ["random", "wilson", "htree", "caves:solvable"])
def test_the_command_writes_the_same_arrays(workload: str, tmp_path: Path) -> None:
    flags = (
        f"gen --workload {workload} --size 17x70 --count 9 --seed 5 --first 3 --ends random --distances --directions"
    )
    subprocess.run([os.environ["MAZEBENCH"], *flags.split(), "--out", tmp_path / "mazes.npz"], check=True)
    mazes = mazebfs.generate(workload, (17, 70), 9, seed=5, first=3, ends="random")
    ours = mazes._asdict() | {"steps": mazebfs.steps(*mazes)}
    ours |= {field.__name__: field(mazes.open, mazes.goal) for field in (mazebfs.distances, mazebfs.directions)}
    with numpy.load(tmp_path / "mazes.npz") as saved:
        assert saved.keys() == ours.keys()
        for name, array in ours.items():
            assert_array_equal(array, saved[name], strict=True)
