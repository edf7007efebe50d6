"""What the adapters share. The Python starter's driver runs each of them."""

from collections.abc import Sequence
from itertools import pairwise

import numpy
from numpy.typing import NDArray

Cell = tuple[int, int]
LETTERS = {(-1, 0): "U", (1, 0): "D", (0, -1): "L", (0, 1): "R"}


def as_array(grid: list[bytes]) -> NDArray[numpy.bool_]:
    return numpy.frombuffer(b"".join(grid), dtype=bool).reshape(len(grid), -1)


def edges(is_open: NDArray[numpy.bool_]) -> tuple[NDArray[numpy.intp], NDArray[numpy.intp]]:
    """Each pair of open neighbours once, by their indices row after row."""
    index = numpy.arange(is_open.size).reshape(is_open.shape)
    across = index[:, :-1][is_open[:, :-1] & is_open[:, 1:]]
    down = index[:-1][is_open[:-1] & is_open[1:]]
    return numpy.concatenate([across, down]), numpy.concatenate([across + 1, down + is_open.shape[1]])


def letters(cells: Sequence[Sequence[int]]) -> str:
    return "".join(LETTERS[to[0] - at[0], to[1] - at[1]] for at, to in pairwise(cells))
