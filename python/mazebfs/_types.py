"""The kinds of argument that decide whether a call is for one maze or for a batch."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeAlias, TypeVar

import numpy

Shape_co = TypeVar("Shape_co", bound=tuple[int, ...], covariant=True)


class Shaped(Protocol[Shape_co]):
    """An array with a certain number of axes, or anything that numpy reads as one."""

    def __array__(self) -> numpy.ndarray[Shape_co, Any]: ...


Cell: TypeAlias = Sequence[int | numpy.integer[Any]] | Shaped[tuple[int]]
Cells: TypeAlias = Sequence[Cell] | Shaped[tuple[int, int]]
Grid: TypeAlias = Sequence[Sequence[bool | numpy.bool_]] | Shaped[tuple[int, int]]
Grids: TypeAlias = Sequence[Grid] | Shaped[tuple[int, int, int]]
