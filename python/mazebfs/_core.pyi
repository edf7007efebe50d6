from typing import Any

import numpy
from numpy.typing import NDArray

__all__ = ["VERSION", "directions", "distances", "generate", "path", "steps"]

VERSION: str

def generate(
    workload: str, size: str, ends: str, numbers: tuple[int, int, int], threads: int | None
) -> list[NDArray[Any]]: ...
def steps(open: object, start: object, goal: object, threads: int | None) -> int | NDArray[numpy.int32]: ...
def path(
    open: object, start: object, goal: object, order: str, threads: int | None
) -> NDArray[numpy.int32] | list[NDArray[numpy.int32] | None] | None: ...
def distances(open: object, goal: object, number_type: object, out: object, threads: int | None) -> NDArray[Any]: ...
def directions(open: object, goal: object, order: str, out: object, threads: int | None) -> NDArray[numpy.int8]: ...
