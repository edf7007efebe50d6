"""Forks, threads, Ctrl-C and a shortage of memory. Whatever could hang or abort runs in a child."""

import subprocess
import sys
import textwrap
from concurrent.futures import ThreadPoolExecutor

import mazebfs
import numpy
import pytest

needs_unix = pytest.mark.skipif(sys.platform == "win32", reason="it needs fork, or Unix's signals")
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's /proc")

# Each would run for many minutes. Nearly every `kruskal` maze has too short a path, and is drawn again.
ENDLESS = [
    "mazebfs.steps(corridors, (0, 0), (999, 999), threads=THREADS)",
    "mazebfs.path(shut_corridors, (0, 0), (999, 999), threads=THREADS)",
    "mazebfs.generate('kruskal:min-steps=80', 21, 10**6, threads=THREADS)",
]


def run(script: str) -> str:
    source = "import mazebfs, numpy\n" + textwrap.dedent(script)
    done = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


@needs_unix
def test_forked_workers_work_after_the_parent_and_while_it_is_busy() -> None:
    script = """
        import multiprocessing, threading

        def labels(seed):
            mazes = mazebfs.generate("random:min-steps=200", count=200, seed=seed, threads=2)
            fields = [field(mazes.open, mazes.goal, threads=2) for field in (mazebfs.distances, mazebfs.directions)]
            paths = mazebfs.path(*mazes, threads=2)
            return [int(part.sum()) for part in (mazebfs.steps(*mazes, threads=2), *fields, *paths)]

        expected = [labels(seed) for seed in range(4)]
        busy = threading.Thread(target=lambda: [labels(9) for _ in range(20)])
        busy.start()
        with multiprocessing.get_context("fork").Pool(2) as pool:
            print(pool.map(labels, range(4)) == expected)
    """
    assert run(script) == "True\n"


@needs_linux
def test_no_thread_outlives_a_call() -> None:
    # Linux lists a joined thread for a moment longer, with the flag PF_EXITING set.
    script = """
        import contextlib, os

        def running():
            found = set()
            for thread in os.listdir("/proc/self/task"):
                with contextlib.suppress(OSError), open(f"/proc/self/task/{thread}/stat") as stat:
                    if not int(stat.read().rpartition(")")[2].split()[6]) & 4:
                        found.add(thread)
            return found

        mazes, before, left = mazebfs.generate("kruskal", 301, 16, threads=1), running(), set()
        for _ in range(30):
            mazebfs.steps(*mazes, threads=4)
            left |= running() - before
        print(len(left))
    """
    assert run(script) == "0\n"


def test_threads_may_call_at_once() -> None:
    mazes = mazebfs.generate(count=240)
    parts = [slice(first, first + length) for first in range(0, 240, 10) for length in (1, 60)]
    steps, directions = mazebfs.steps(*mazes), mazebfs.directions(mazes.open, mazes.goal)

    def agrees(part: slice) -> bool:
        grids, starts, goals = (array[part] for array in mazes)
        same_steps = numpy.array_equal(mazebfs.steps(grids, starts, goals), steps[part])
        return same_steps and numpy.array_equal(mazebfs.directions(grids, goals), directions[part])

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(agrees, parts))


@needs_unix
@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_a_batch_that_has_released_the_gil(call: str, threads: int) -> None:
    # The signal comes from a Python thread, which can run only if the batch has let go of the GIL.
    script = f"""
        import os, signal, threading

        THREADS = {threads}
        corridor = mazebfs.generate("serpentine", 1000).open[0]
        corridors = numpy.broadcast_to(corridor, (10**6, 1000, 1000))
        shut_corridor = corridor.copy()
        shut_corridor[900] = False
        shut_corridors = numpy.broadcast_to(shut_corridor, corridors.shape)
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
            {call}
        except KeyboardInterrupt:
            print("stopped, and then", mazebfs.steps([[True, True]], (0, 0), (0, 1)))
    """
    assert run(script) == "stopped, and then 1\n"


@needs_linux
@pytest.mark.parametrize(
    "call",
    [
        "mazebfs.distances(large, (0, 0))",
        "mazebfs.directions(large, large)",
        "mazebfs.steps(large, (0, 0), [(1499, 1499)] * 4, threads=4)",
        "mazebfs.generate('kruskal', 1500, 2, threads=2)",
        "mazebfs.path(numpy.broadcast_to(small, (3000, 100, 100)), (0, 0), (99, 99), threads=2)",
    ],
)
def test_a_shortage_of_memory_is_a_memory_error_wherever_it_strikes(call: str) -> None:
    script = f"""
        import resource

        large, small = (mazebfs.generate("serpentine", side).open[0] for side in (1500, 100))
        hard = resource.getrlimit(resource.RLIMIT_AS)[1]
        for megabytes in (1, 4, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 1024):
            with open("/proc/self/statm") as sizes:
                used = int(sizes.read().split()[0]) * resource.getpagesize()
            resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20), hard))
            try:
                {call}
                print("answered")
            except MemoryError:
                print("refused")
            resource.setrlimit(resource.RLIMIT_AS, (hard, hard))
    """
    outcomes = run(script).split()
    assert (outcomes[0], outcomes[-1]) == ("refused", "answered")
