#!/usr/bin/env python3
"""How well a race measures outside programs on this machine, by trials whose answers are known.

`scripts/accuracy programs` and `scripts/accuracy busy` run it. It needs a C compiler.
"""

import json
import shlex
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

MAZES = ["--workload", "random", "--count", "1000", "--verify", "certificate"]
# Wraps the starter's search, to wait for EXTRA times as long again. That is read as it runs, so every
# value gets the same code.
SLOWED = """
static long long driver_now(void);
static volatile double extra = EXTRA;
static int solve(const Maze *maze, const char *order, char *path) {
    long long began = driver_now();
    int length = search(maze, order, path);
    long long until = began + (driver_now() - began) * (1 + extra);
    while (driver_now() < until) {}
    return length;
}
"""
# Code that is never run, and that moves the search by an odd number of 16 bytes.
PADDING = '__attribute__((cold)) void unused(void) { __asm__(".skip 1030"); }\n'

Ratios = dict[str, list[float]]


class Outcome(NamedTuple):
    """A race's exit code under a gate of 5%, and each entrant's time a maze and interval of speed."""

    code: int
    ns: dict[str, float]
    lows: dict[str, float]
    highs: dict[str, float]


def race(seed: int, *flags: str) -> Outcome:
    command = ["mazebench", "run", "--json", *MAZES, f"--seed={seed}", "--fail-above=5", *flags]
    done = subprocess.run(command, capture_output=True, check=False)
    rows = json.loads(done.stdout)["results"]
    assert all(row["mismatches"] == 0 for row in rows), done.stderr
    fields = ("ns_per_maze", "speed_low", "speed_high")
    return Outcome(done.returncode, *({row["solver"]: row[field] for row in rows} for field in fields))


def starter(folder: Path, extra: float, padding: str = "") -> str:
    """The flag that enters a slowed C starter. It is built once, here."""
    subprocess.run(["mazebench", "new", "c", folder], check=True, capture_output=True)
    source, build = folder / "bfs.c", folder / "build"
    slowed = SLOWED.replace("EXTRA", str(extra))
    source.write_text(padding + source.read_text().replace("int solve(", "int search(") + slowed)
    commands = subprocess.check_output([build], encoding="utf-8")
    build.write_text(f"#!/bin/sh\nprintf %s {shlex.quote(commands)}\n")
    return f"--dir={folder}"


def quiet_trials(folder: Path, runs: int, ratios: Ratios) -> str:
    plain, padded = starter(folder / "old", 0), starter(folder / "new", 0, PADDING)
    five, ten = starter(folder / "five", 0.05), starter(folder / "ten", 0.1)
    # Each is a race of the same code under the names `old` and `new`.
    twins: list[Outcome] = []
    catches = 0
    for seed in range(runs):
        twins.append(race(seed, plain, padded))
        ratios["A C program against itself, padded"].append(twins[-1].ns["new"] / twins[-1].ns["old"])
        code, ns, _, highs = race(seed, plain, five, ten)
        catches += code == 1 and highs["ten"] < 1 / 1.05
        ratios["Made 5% slower"].append(ns["five"] / ns["old"])
        for name, command in [
            ("One build of that program", str(folder / "old/bfs")),
            ("`auto` under `serve`", "mazebench serve auto"),
            ("`vecdeque` under `serve`", "mazebench serve vecdeque"),
        ]:
            twins.append(race(seed, f"--program=old={command}", f"--program=new={command}", "--baseline=old"))
            ns = twins[-1].ns
            ratios[f"{name}, against itself"].append(ns["new"] / ns["old"])
        ratios["`vecdeque` under `serve`, against itself in process"].append(ns["old"] / ns["vecdeque"])
    held = sum(twin.lows["new"] <= 1 <= twin.highs["new"] for twin in twins)
    passed, failed = (sum(twin.code == code for twin in twins) for code in (0, 1))
    return (
        f"In {len(twins)} races of a program against itself, the interval held 1 in {held}. `--fail-above 5` passed"
        f" {passed} of them and failed {failed}. It failed a C program made 10% slower in {catches} runs of {runs}."
    )


def busy_trials(folder: Path, runs: int, ratios: Ratios) -> str:
    entrants = [starter(folder / name, extra) for name, extra in [("plain", 0), ("twin", 0), ("three", 0.03)]]
    found = 0
    for seed in range(runs):
        _, ns, _, highs = race(seed, *entrants, "--max-time=0.001")
        ratios["A C program against itself, on a busy machine"].append(ns["twin"] / ns["plain"])
        ratios["Made 3% slower"].append(ns["three"] / ns["plain"])
        found += highs["three"] < 1
    return f"The 3% was found in {found} runs of {runs}."


def main() -> None:
    trials, runs = {"quiet": quiet_trials, "busy": busy_trials}[sys.argv[1]], int(sys.argv[2])
    ratios: Ratios = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        summary = trials(Path(folder), runs, ratios)
    print(f"| Percent slower, in {runs} runs of 1,000 `random` mazes | least | median | most |")
    print("| --- | --: | --: | --: |")
    for trial, all_runs in ratios.items():
        figures = " | ".join(f"{100 * (pick(all_runs) - 1):.2f}" for pick in (min, statistics.median, max))
        print(f"| {trial} | {figures} |")
    print(f"\n{summary}")


if __name__ == "__main__":
    main()
