#!/usr/bin/env python3
"""How well a race measures outside programs on this machine, by trials whose answers are known.

It needs the machine to itself for about three minutes, a C compiler, and `mazebench` on the PATH.
"""

import json
import statistics
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path

RUNS = 10
MAZES = ["--workload", "random", "--count", "1000", "--verify", "certificate"]
# Wraps the starter's search, to wait for EXTRA times as long again.
SLOWED = """
static long long driver_now(void);
static int solve(const Maze *maze, const char *order, char *path) {
    long long began = driver_now();
    int length = search(maze, order, path);
    long long until = began + (driver_now() - began) * (1 + EXTRA);
    while (driver_now() < until) {}
    return length;
}
"""


def race(programs: dict[str, str], *flags: str) -> tuple[bool, dict[str, float]]:
    """Whether the gate at 5% failed, and each entrant's time a maze. The first is the baseline."""
    entrants = [f"--program={name}={command}" for name, command in programs.items()]
    gate = ["--baseline", next(iter(programs)), "--fail-above", "5"]
    command = ["mazebench", "run", "--json", *MAZES, *entrants, *gate, *flags]
    done = subprocess.run(command, capture_output=True, check=False)
    rows = json.loads(done.stdout)["results"]
    assert all(row["mismatches"] == 0 for row in rows), done.stderr
    return done.returncode == 1, {row["solver"]: row["ns_per_maze"] for row in rows}


def slowed(folder: Path, extra: float) -> str:
    subprocess.run(["mazebench", "new", "c", folder], check=True, capture_output=True)
    source, program = folder / "bfs.c", folder / "bfs"
    source.write_text(source.read_text().replace("int solve(", "int search(") + SLOWED)
    subprocess.run(["cc", "-O2", f"-DEXTRA={extra}", "-o", program, folder / "driver.c"], check=True)
    return str(program)


def main() -> None:
    percents: dict[str, list[float]] = defaultdict(list)
    false_alarms = catches = 0
    with tempfile.TemporaryDirectory() as folder:
        plain, five, ten = (slowed(Path(folder, str(extra)), extra) for extra in (0.0, 0.05, 0.1))
        for seed in range(RUNS):
            served = "mazebench serve vecdeque"
            _, ns = race({"plain": plain, "twin": plain, "five": five, "served": served}, f"--seed={seed}")
            for trial, name, other in [
                ("A C program against itself", "twin", "plain"),
                ("Made 5% slower", "five", "plain"),
                ("`vecdeque` under `serve`, against itself in process", "served", "vecdeque"),
            ]:
                percents[trial].append(100 * (ns[name] / ns[other] - 1))
            catches += race({"old": plain, "new": ten}, f"--seed={seed}")[0]
        for seed in range(2 * RUNS):
            for solver in ("auto", "ring"):
                served = f"mazebench serve {solver}"
                has_failed, ns = race({"old": served, "new": served}, f"--seed={seed}")
                false_alarms += has_failed
                percents[f"`{solver}` under `serve`, against itself"].append(100 * (ns["new"] / ns["old"] - 1))

    print("| Percent slower, on 1,000 `random` mazes | runs | least | median | most |")
    print("| --- | --: | --: | --: | --: |")
    for trial, all_runs in percents.items():
        figures = " | ".join(f"{pick(all_runs):.2f}" for pick in (min, statistics.median, max))
        print(f"| {trial} | {len(all_runs)} | {figures} |")
    print(f"\n`--fail-above 5` raised a false alarm in {false_alarms} of the {4 * RUNS} runs under `serve`,", end=" ")
    print(f"and caught a C program made 10% slower in {catches} runs of {RUNS}.")


if __name__ == "__main__":
    main()
