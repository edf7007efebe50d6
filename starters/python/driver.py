"""Talks to mazebench, and times the search in the file that it is given. There is no need to edit this."""

from __future__ import annotations

import importlib
import os
import sys
import time
from pathlib import Path

DIGITS = bytes.maketrans(b"01", b"\0\1")


def read_maze() -> tuple[list[bytes], tuple[int, int], tuple[int, int]]:
    rows, _, start_row, start_col, goal_row, goal_col = map(int, sys.stdin.buffer.readline().split())
    grid = [sys.stdin.buffer.readline().translate(DIGITS, b"\n") for _ in range(rows)]
    return grid, (start_row, start_col), (goal_row, goal_col)


def main() -> None:
    # Replies keep stdout to themselves, and whatever the search prints goes to stderr.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    source = Path(sys.argv[1])
    sys.path.insert(0, str(source.parent))
    search = importlib.import_module(source.stem)
    print("mazebench 1", "canonical" if search.CANONICAL else "any", file=replies, flush=True)

    mazes, order = [], ""
    for request in sys.stdin.buffer:
        verb, first, second = request.decode().split()
        if verb == "load":
            mazes, order = [read_maze() for _ in range(int(first))], second
            print("ready", file=replies, flush=True)
        else:
            chosen = mazes[int(first) : int(first) + int(second)]
            began = time.perf_counter_ns()
            paths = [search.solve(*maze, order) for maze in chosen]
            spent = time.perf_counter_ns() - began
            answers = ("NO FOUND" if path is None else path for path in paths)
            print(spent, *answers, sep="\n", file=replies, flush=True)


if __name__ == "__main__":
    main()
