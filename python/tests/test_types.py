"""What a type checker infers for each kind of call. mypy checks the assert_type lines, and pytest the values."""

from typing import assert_type

import mazebfs
import numpy
from numpy.typing import NDArray

Int32s = NDArray[numpy.int32]
ROOM = numpy.ones((2, 2), dtype=bool)
ROOMS = numpy.ones((3, 2, 2), dtype=bool)


def test_one_maze_has_one_answer() -> None:
    assert assert_type(mazebfs.steps(ROOM, (0, 0), (1, 1)), int) == 2
    assert assert_type(mazebfs.steps([[True, True]], [0, 0], [0, 1]), int) == 1
    assert assert_type(mazebfs.path(ROOM, (0, 0), (1, 1)), Int32s | None) is not None


def test_a_batch_has_an_answer_for_each_query() -> None:
    assert assert_type(mazebfs.steps(ROOMS, (0, 0), (1, 1)), Int32s).shape == (3,)
    assert assert_type(mazebfs.steps(ROOM, [(0, 0), (0, 1)], (1, 1)), Int32s).shape == (2,)
    assert assert_type(mazebfs.steps(*mazebfs.generate(count=4)), Int32s).shape == (4,)
    assert len(assert_type(mazebfs.path(ROOM, (0, 0), [(0, 1)]), list[Int32s | None])) == 1


def test_distances_are_of_the_type_asked_for() -> None:
    out: numpy.ndarray[tuple[int, int], numpy.dtype[numpy.int16]] = numpy.empty((2, 2), numpy.int16)
    assert assert_type(mazebfs.distances(ROOM, (0, 0)), Int32s).dtype == numpy.int32
    assert assert_type(mazebfs.distances(ROOM, (0, 0), dtype=numpy.int16), NDArray[numpy.int16]).dtype == numpy.int16
    assert assert_type(mazebfs.distances(ROOM, (0, 0), out=out), NDArray[numpy.int16]) is out
