"""Shortest paths, distance fields and seeded mazes on numpy grids.

>>> import mazebfs
>>> mazes = mazebfs.generate("kruskal", size=21, count=3)
>>> mazebfs.steps(mazes.open, mazes.start, mazes.goal).tolist()
[64, 64, 40]

Moves are up, down, left and right, each of cost 1. The functions share these arguments:

open
    A bool array, True where there is no wall: one maze of rows x cols, or a batch of N x rows x cols.
start, goal
    ``(row, col)``, counted from 0, or an N x 2 array of them. They broadcast with ``open``, so one map
    with N ends is N queries. An end on a wall has no path; one outside the grid is a ``ValueError``.
order
    The four letters ``UDLR`` in the order that breaks ties between shortest paths.
out
    A C-contiguous array of the result's shape, which is filled and returned. Reusing one saves the
    time that the system takes to provide fresh memory. After an error, what it holds means nothing.
threads
    The most threads that a batch may use. By default it uses all cores. It releases the GIL.
"""

import operator
from typing import Any, Literal, NamedTuple, TypeVar, overload

import numpy
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _core
from ._types import Cell, Cells, Grid, Grids

__all__ = ["Mazes", "directions", "distances", "generate", "path", "steps"]
__version__: str = _core.VERSION

_Distance = TypeVar("_Distance", numpy.int32, numpy.int16)


class Mazes(NamedTuple):
    """N mazes, in the order in which `steps` and `path` take them.

    >>> steps(*generate("open", size=(2, 5), count=2)).tolist()
    [5, 5]
    """

    open: numpy.ndarray[tuple[int, int, int], numpy.dtype[numpy.bool_]]
    """N x rows x cols, True where there is no wall."""
    start: numpy.ndarray[tuple[int, int], numpy.dtype[numpy.int32]]
    """N x 2: the row and the column of each start."""
    goal: numpy.ndarray[tuple[int, int], numpy.dtype[numpy.int32]]
    """N x 2: the row and the column of each goal."""


def generate(
    workload: str = "random",
    size: int | tuple[int, int] = 100,
    count: int = 1,
    *,
    seed: int = 1,
    first: int = 0,
    ends: Literal["corners", "random"] = "corners",
    threads: int | None = None,
) -> Mazes:
    """Draw the mazes numbered ``first`` to ``first + count - 1``: the same as ``mazebench gen`` draws.

    A maze depends only on its workload, size, ends, seed and number, in this release and later ones.
    ``workload`` is a kind of maze, such as ``"kruskal"``, ``"backtracker"``, ``"caves:solvable"`` or
    ``"random:density=0.35:min-steps=200"``; the error for an unknown one lists them all. ``size`` is a
    side, or ``(rows, cols)``.

    >>> mazes = generate("backtracker", size=(9, 15), count=100, seed=7)
    >>> mazes.open.shape, mazes.goal[0].tolist()
    ((100, 9, 15), [8, 14])
    >>> last = generate("backtracker", size=(9, 15), seed=7, first=99)
    >>> numpy.array_equal(last.open[0], mazes.open[99])
    True
    """
    sides = numpy.ravel(size).tolist()
    if len(sides) not in (1, 2):
        raise ValueError(f"size must be a side or (rows, cols), not {size!r}")
    spelled_size = "x".join(str(_unsigned("size", side)) for side in sides)
    seed, first, count = _unsigned("seed", seed), _unsigned("first", first), _unsigned("count", count)
    _unsigned("first + count", first + count)
    return Mazes(*_core.generate(workload, spelled_size, ends, (seed, first, count), threads))


def _unsigned(name: str, value: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r}") from None
    if not 0 <= number < 2**64:
        raise ValueError(f"{name} must be from 0 to the limit of 2**64 - 1, not {number}")
    return number


# A type checker knows the result from the number of axes that each argument has. Where it cannot see
# those, several overloads match, and it makes the result Any.


@overload
def steps(open: Grid, start: Cell, goal: Cell, *, threads: int | None = None) -> int: ...
@overload
def steps(open: Grids, start: ArrayLike, goal: ArrayLike, *, threads: int | None = None) -> NDArray[numpy.int32]: ...
@overload
def steps(open: ArrayLike, start: Cells, goal: ArrayLike, *, threads: int | None = None) -> NDArray[numpy.int32]: ...
@overload
def steps(open: ArrayLike, start: ArrayLike, goal: Cells, *, threads: int | None = None) -> NDArray[numpy.int32]: ...
def steps(open: object, start: object, goal: object, *, threads: int | None = None) -> object:
    """Count the moves of a shortest path, or give -1: an ``int``, or an int32 array for a batch.

    >>> grid = numpy.array([[0, 0, 1], [1, 0, 0]])
    >>> steps(grid == 0, (0, 0), (1, 2))
    3
    >>> steps(grid == 0, [(0, 1), (1, 2), (1, 0)], (1, 2)).tolist()
    [2, 0, -1]
    """
    return _core.steps(open, start, goal, threads)


@overload
def path(
    open: Grid, start: Cell, goal: Cell, *, order: str = "UDLR", threads: int | None = None
) -> NDArray[numpy.int32] | None: ...
@overload
def path(
    open: Grids, start: ArrayLike, goal: ArrayLike, *, order: str = "UDLR", threads: int | None = None
) -> list[NDArray[numpy.int32] | None]: ...
@overload
def path(
    open: ArrayLike, start: Cells, goal: ArrayLike, *, order: str = "UDLR", threads: int | None = None
) -> list[NDArray[numpy.int32] | None]: ...
@overload
def path(
    open: ArrayLike, start: ArrayLike, goal: Cells, *, order: str = "UDLR", threads: int | None = None
) -> list[NDArray[numpy.int32] | None]: ...
def path(open: object, start: object, goal: object, *, order: str = "UDLR", threads: int | None = None) -> object:
    """Find a shortest path: an int32 array of (steps + 1) x 2, or ``None``; a list of them for a batch.

    Each row is a cell, from the start to the goal. Of several shortest paths it is the one whose
    moves come first in ``order``, compared like words in a dictionary.

    >>> room = numpy.ones((2, 2), dtype=bool)
    >>> path(room, (0, 0), (1, 1)).tolist()
    [[0, 0], [1, 0], [1, 1]]
    >>> path(room, (0, 0), (1, 1), order="RLDU").tolist()
    [[0, 0], [0, 1], [1, 1]]
    """
    return _core.path(open, start, goal, order, threads)


@overload
def distances(
    open: ArrayLike, goal: ArrayLike, *, out: None = None, threads: int | None = None
) -> NDArray[numpy.int32]: ...
@overload
def distances(
    open: ArrayLike, goal: ArrayLike, *, dtype: DTypeLike = ..., out: NDArray[_Distance], threads: int | None = None
) -> NDArray[_Distance]: ...
@overload
def distances(
    open: ArrayLike, goal: ArrayLike, *, dtype: type[_Distance], out: None = None, threads: int | None = None
) -> NDArray[_Distance]: ...
@overload
def distances(
    open: ArrayLike,
    goal: ArrayLike,
    *,
    dtype: DTypeLike = ...,
    out: NDArray[Any] | None = None,
    threads: int | None = None,
) -> NDArray[Any]: ...
def distances(
    open: ArrayLike,
    goal: ArrayLike,
    *,
    dtype: DTypeLike = numpy.int32,
    out: NDArray[Any] | None = None,
    threads: int | None = None,
) -> NDArray[Any]:
    """Give each cell's number of moves to the goal, or -1, in the shape of the maze or the batch.

    For the nearest of several goals, ``goal`` is a bool mask in the shape of ``open``; goals on walls
    do not count. N pairs are not that, but N fields with a goal each.

    ``dtype`` is int32 or int16. A distance that does not fit is an ``OverflowError``. If ``out`` is given,
    its type is used instead.

    >>> grid = numpy.array([[2, 0, 0, 0, 2], [0, 1, 1, 1, 0]])
    >>> distances(grid != 1, (0, 0)).tolist()
    [[0, 1, 2, 3, 4], [1, -1, -1, -1, 5]]
    >>> distances(grid != 1, grid == 2).tolist()
    [[0, 1, 2, 1, 0], [1, -1, -1, -1, 1]]
    """
    return _core.distances(open, goal, dtype, out, threads)


def directions(
    open: ArrayLike,
    goal: ArrayLike,
    *,
    order: str = "UDLR",
    out: NDArray[numpy.int8] | None = None,
    threads: int | None = None,
) -> NDArray[numpy.int8]:
    """Give each cell's first move of ``order`` that leads one nearer the goal, as an index into ``order``.

    It is -1 on a goal, on a wall, and where there is no path. ``goal`` is as for `distances`. Following
    the directions to a single goal gives the cells of `path`.

    >>> grid = numpy.array([[0, 0, 2], [0, 1, 0]])
    >>> ["".join("UDLR."[move] for move in row) for row in directions(grid != 1, grid == 2)]
    ['RR.', 'U.U']
    """
    return _core.directions(open, goal, order, out, threads)
