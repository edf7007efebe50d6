"""Arrays of any layout, broadcasting, and what is refused."""

from collections.abc import Callable
from typing import Any

import mazebfs
import numpy
import pytest
from numpy.testing import assert_array_equal
from numpy.typing import NDArray

Array = NDArray[Any]

ROOM = numpy.ones((3, 4), dtype=bool)
ROOMS = numpy.ones((5, 3, 4), dtype=bool)

LAYOUTS: dict[str, Callable[[Array], Any]] = {
    "slice": lambda grids: grids[1:, 2:-3, 5:-60],
    "steps": lambda grids: grids[::2, ::3, ::2],
    "reversed": lambda grids: grids[::-1, ::-1, ::-1],
    "upside down": lambda grids: grids[:, ::-1],
    "transposed": lambda grids: grids.transpose(0, 2, 1),
    "batch last": lambda grids: grids.T,
    "fortran": numpy.asfortranarray,
    "one column": lambda grids: grids[:, :, 7:8],
    "one map repeated": lambda grids: numpy.broadcast_to(grids[0], grids.shape),
    "one row repeated": lambda grids: numpy.broadcast_to(grids[:, :1], grids.shape),
    "one column repeated": lambda grids: numpy.broadcast_to(grids[:, :, :1], grids.shape),
    "read-only": lambda grids: numpy.frombuffer(grids.tobytes(), bool).reshape(grids.shape),
    "true as 2 or 128": lambda grids: (grids * numpy.array([2, 128] * 75, numpy.uint8)).view(bool),
    "lists": lambda grids: grids.tolist(),
    "list of arrays": list,
    "memoryview": lambda grids: grids.data,
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_layout_reads_as_a_fresh_copy_does(layout: str) -> None:
    rng = numpy.random.default_rng(1)
    grids, goals = (LAYOUTS[layout](rng.random((6, 40, 150)) < share) for share in (0.75, 0.05))
    fresh = [numpy.array(numpy.asarray(array).tolist()) for array in (grids, goals)]
    assert_array_equal(mazebfs.distances(grids, goals), mazebfs.distances(*fresh))
    assert_array_equal(mazebfs.distances(grids, grids) == 0, fresh[0])
    assert_array_equal(mazebfs.steps(grids, (0, 0), (9, 0)), mazebfs.steps(fresh[0], (0, 0), (9, 0)))


@pytest.mark.parametrize("dtype", ["i1", "u1", "i2", "i4", "u4", "i8", "u8", ">i4", ">i8"])
def test_ends_may_be_any_integers_in_any_layout(dtype: str) -> None:
    ends = numpy.array([[0, 1], [2, 0], [2, 3]], dtype)
    unaligned = numpy.frombuffer(b"x" + ends.tobytes(), dtype, offset=1).reshape(3, 2)
    for starts in (ends, numpy.asfortranarray(ends), ends[::-1].copy()[::-1], unaligned, ends.tolist()):
        assert mazebfs.steps(ROOM, starts, (2, 3)).tolist() == [4, 3, 0]
    for start in (ends[0], tuple(ends[0]), ends[0].tolist()):
        assert mazebfs.steps(ROOM, start, (2, 3)) == 4


def test_arguments_broadcast() -> None:
    assert mazebfs.steps(ROOMS, (0, 0), (2, 3)).tolist() == [5] * 5
    assert mazebfs.steps(ROOMS[:1], [(0, 0)], [(0, 1), (2, 2)]).tolist() == [1, 4]
    assert mazebfs.steps(ROOM, ((0, 0), (1, 1)), (1, 1)).tolist() == [2, 0]
    assert mazebfs.steps(ROOM, [(0, 0)], (2, 3)).tolist() == [5]
    numpy.testing.assert_equal(mazebfs.path(ROOM, (0, 0), [(0, 0), (0, 1)]), [[[0, 0]], [[0, 0], [0, 1]]])
    assert mazebfs.distances(ROOM, [(0, 0), (2, 3)])[:, 0, 0].tolist() == [0, 5]
    assert mazebfs.distances(ROOMS, ROOM).shape == mazebfs.directions(ROOM, ROOMS).shape == ROOMS.shape


def test_empty_arrays_give_empty_answers() -> None:
    mazes = mazebfs.generate(size=(3, 4), count=0)
    assert [part.shape for part in mazes] == [(0, 3, 4), (0, 2), (0, 2)]
    nothing: list[tuple[Any, ...]] = [mazes, (ROOM, [], []), (ROOMS[:0], (0, 0), (1, 1)), (ROOM[:0], [], [])]
    for queries in nothing:
        assert_array_equal(mazebfs.steps(*queries), numpy.empty(0, numpy.int32), strict=True)
        assert mazebfs.path(*queries) == []
    for field in (mazebfs.distances, mazebfs.directions):
        assert field(mazes.open, mazes.goal).shape == (0, 3, 4)
        for grids in (ROOM[:0], ROOM[:, :0], ROOMS[:, :0], ROOMS[:0]):
            assert field(grids, grids).shape == grids.shape


def test_answers_are_ordinary_arrays() -> None:
    for array in (*mazebfs.generate(), mazebfs.path(ROOM, (0, 0), (1, 1)), mazebfs.directions(ROOMS, (0, 0))):
        assert array is not None and array.flags.owndata and array.flags.writeable and array.flags.c_contiguous


REFUSALS: list[tuple[str, type[Exception], str]] = [
    ("steps(ROOM.astype(int), (0, 0), (1, 1))", TypeError, "grid == 0.*grid != 0"),
    ("distances([[0.0, 1.0]], (0, 0))", TypeError, "grid == 0"),
    ("distances(['.#', '..'], (0, 0))", TypeError, "must hold bools"),
    ("distances(None, (0, 0))", TypeError, "must hold bools"),
    ("distances([[True], [True, False]], (0, 0))", ValueError, "sequence"),
    ("distances(ROOM[0], (0, 0))", ValueError, r"rows x cols.*\(4,\)"),
    ("distances(ROOMS[None], (0, 0))", ValueError, "rows x cols"),
    ("distances(numpy.broadcast_to(True, (20000, 20000)), (0, 0))", ValueError, "limit of 268435456"),
    ("steps(ROOM, (3, 0), (0, 0))", ValueError, r"start \(3, 0\) is outside the 3x4"),
    ("steps(ROOM, (0, 0), (-1, -1))", ValueError, r"goal \(-1, -1\) is outside"),
    ("steps(ROOM, (0, 0), [0, 4])", ValueError, r"goal \(0, 4\) is outside"),
    ("steps(ROOM, (0, 10**30), (0, 0))", ValueError, "outside"),
    ("steps(ROOM, numpy.array([0, 2**64 - 1], 'u8'), (0, 0))", ValueError, "outside"),
    ("steps(ROOM, numpy.array([0, 2**32]), (0, 0))", ValueError, "outside"),
    ("path(ROOM, [(0, 0), (0, -1)], (0, 0))", ValueError, r"start\[1\] \(0, -1\) is outside"),
    ("steps(ROOM[:0], (0, 0), (0, 0))", ValueError, "outside the 0x4"),
    ("steps(ROOM, (0.0, 1.0), (0, 0))", TypeError, "start must hold integers"),
    ("steps(ROOM, (0, 0, 0), (0, 0))", ValueError, r"\(row, col\)"),
    ("steps(ROOM, 0, (0, 0))", ValueError, r"\(row, col\)"),
    ("steps(ROOM, (0, 0), ROOM)", ValueError, r"\(row, col\)"),
    ("steps(ROOMS, [(0, 0)] * 2, (0, 0))", ValueError, "open is a batch of 5 and start of 2"),
    ("steps(ROOM, [(0, 0)] * 2, [])", ValueError, "broadcast"),
    ("distances(ROOMS, ROOMS[:2])", ValueError, "broadcast"),
    ("distances(ROOM, ROOM.T)", ValueError, "mask of goals must be 3x4"),
    ("distances(ROOM, ROOM.astype(int))", ValueError, r"\(row, col\)"),
    ("path(ROOM, (0, 0), (0, 0), order='NSEW')", ValueError, "move order"),
    ("directions(ROOM, (0, 0), order='UDL')", ValueError, "move order"),
    ("steps(ROOM, (0, 0), (0, 0), threads=0)", ValueError, "at least 1"),
    ("distances(ROOM, numpy.nonzero(ROOM[:1, :2]))", TypeError, "goal is a tuple of two arrays.*numpy.argwhere"),
    ("steps(ROOM, numpy.nonzero(ROOM), (0, 0))", TypeError, "start is a tuple of two arrays.*numpy.argwhere"),
    ("distances(ROOM, (0, 0), dtype=float)", TypeError, "int32 or int16, not float64"),
    ("distances(ROOM, (0, 0), out=numpy.empty((3, 4), 'u2'))", TypeError, "int32 or int16, not uint16"),
    ("distances(ROOM, (0, 0), out=numpy.empty((3, 4), '>i4'))", TypeError, "int32 or int16"),
    ("distances(ROOM, (0, 0), out=[0] * 12)", TypeError, "ndarray"),
    ("directions(ROOM, (0, 0), out=numpy.empty((3, 4), 'i4'))", TypeError, "out must hold int8, not int32"),
    ("distances(ROOM, (0, 0), out=numpy.empty((1, 3, 4), 'i4'))", ValueError, r"shape \(3, 4\), not \(1, 3, 4\)"),
    ("distances(ROOM, (0, 0), out=numpy.empty((4, 3), 'i4').T)", ValueError, "C-contiguous"),
    ("distances(ROOM, (0, 0), out=numpy.frombuffer(bytes(48), 'i4').reshape(3, 4))", ValueError, "writeable"),
    ("distances(ROOM, (0, 0), out=numpy.empty(49, 'u1')[1:].view('i4').reshape(3, 4))", ValueError, "aligned"),
    ("directions(ROOM, (0, 0), out=ROOM.view('i1'))", ValueError, "share memory"),
    ("directions(ROOM.copy(), ROOM, out=ROOM.view('i1'))", ValueError, "share memory"),
    ("generate(threads=-1)", ValueError, "at least 1"),
    ("generate('labyrinth')", ValueError, "known ones are.*kruskal"),
    ("generate('open:min-steps=30', 5)", ValueError, "min-steps"),
    ("generate('open:min-steps=9', 5, 5000)", ValueError, "min-steps"),
    ("generate(ends='middle')", ValueError, "corners, random"),
    ("generate(size=0)", ValueError, "smallest size"),
    ("generate(size=(3, -4))", ValueError, "size must be from 0"),
    ("generate(size=(3, 4, 5))", ValueError, "size must be a side"),
    ("generate(size=2.5)", TypeError, "size must be an integer"),
    ("generate(size=10**5)", ValueError, "limit of 268435456"),
    ("generate(count=-1)", ValueError, "count must be"),
    ("generate(count=1e6)", TypeError, "count must be an integer"),
    ("generate(seed=2**64)", ValueError, "seed must be"),
    ("generate(count=2, first=2**64 - 1)", ValueError, r"first \+ count"),
    ("generate(count=10**14)", MemoryError, "allocate"),
    ("generate(count=2**63)", MemoryError, "memory"),
    ("distances(numpy.broadcast_to(ROOM, (10**16, 3, 4)), (0, 0))", MemoryError, "allocate"),
    ("path(numpy.broadcast_to(ROOM, (10**16, 3, 4)), (0, 0), (0, 0))", MemoryError, "^$"),
    ("steps(ROOM, numpy.broadcast_to([0, 0], (10**16, 2)), (0, 0))", MemoryError, "^$"),
]


@pytest.mark.parametrize(("call", "error", "saying"), REFUSALS, ids=[call for call, *_ in REFUSALS])
def test_bad_arguments_are_refused_with_their_cause(call: str, error: type[Exception], saying: str) -> None:
    with pytest.raises(error, match=saying):
        eval(f"mazebfs.{call}")
