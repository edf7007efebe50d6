#!/usr/bin/env python3
"""Remakes the records in results/, and the page, pictures and tables that are drawn from them.

    results/regenerate.py [--maps DIR] [PART...]

The parts are own, queues, work, textbook, headline, peers, maps, programs, python, floor, and accuracy or
one of its own: accuracy-quiet, -relinked, -programs and -busy. By default it does all, which takes about an hour with
the machine to itself. The part `none` only redraws. `work` needs valgrind.
`headline`, `maps` and `python` need a folder of Moving AI maps.
`programs` needs the five starters' tools. It and `python`
need a python3 with benches/python/requirements.txt and mazebfs.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterable
from pathlib import Path
from statistics import median
from typing import Any

Group = dict[str, dict[str, Any]]

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILT = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")).resolve() / "release"
MAIN = ["open", "sparse", "random", "critical", "kruskal", "backtracker", "serpentine"]
OURS = ["vecdeque", "ring", "bitset", "branchless", "wavefront", "sweep", "auto"]
PAIRS = [
    f"{queue}+{visited}"
    for queue in ("vecdeque", "ring", "array", "levels")
    for visited in ("bytes", "bitset", "stamps", "separate")
]
SHORT_NAMES = {"vecdeque+bytes": "vecdeque", "ring+bytes": "ring", "vecdeque+bitset": "bitset"}
PAIRED = ["open", "random", "kruskal", "backtracker", "serpentine"]
SETS = ["bytes", "bitset", "stamps", "separate"]
DENSITIES = ",".join(f"random:density={density}" for density in (0, 0.1, 0.2, 0.3, 0.35, 0.4, 0.45, 0.5))
THREADS = ",".join(str(1 << power) for power in range((os.cpu_count() or 1).bit_length()))

OWN_RUNS = {
    "suite": "--workload all --count 500 --threads 1",
    "density": f"--workload {DENSITIES} --count 500 --threads 1",
    "size": "--workload random:solvable --size 12,30,100,300,1000 --count 40 --threads 1 --verify certificate",
    "threads": f"--workload random --solver ring,auto --count 20000 --threads {THREADS} --verify certificate",
}
BY_SET = f"--threads 1 --verify certificate --solver {','.join(f'ring+{name}' for name in SETS)} --baseline ring+bytes"
QUEUE_RUNS = {
    "pairs": f"--workload {','.join(PAIRED)} --count 1000 --verify certificate"
    f" --solver {','.join(SHORT_NAMES.get(pair, pair) for pair in PAIRS)}",
    "sets": f"--workload sparse:solvable,random:density=0.6 --size 100,500 --count 160 {BY_SET}",
    "large": f"--workload sparse:solvable,random:density=0.6 --size 2000 --count 16 {BY_SET}",
    "huge": f"--workload sparse:solvable,random:density=0.6 --size 8000 --count 10 {BY_SET}",
}
TEXTBOOK = f"--textbook-only --workload {','.join(MAIN)}"
TEXTBOOK_RUNS = {
    "textbook": f"{TEXTBOOK} --solver {','.join(OURS)}",
    "avx2": f"{TEXTBOOK} --isa avx2",
}
HEADLINE_RUNS = 5
HEADLINE_MAPS = ["Berlin_0_256", "lak505d"]
TABLE_MAPS = ["Berlin_0_256", "lak505d", "riverrun"]


def run(line: str) -> str:
    path = f"{BUILT}{os.pathsep}{os.environ['PATH']}"
    return subprocess.check_output(shlex.split(line), cwd=HERE, env=os.environ | {"PATH": path}, encoding="utf-8")


def race_programs() -> None:
    with tempfile.TemporaryDirectory(dir=HERE) as scratch:
        folder = Path(scratch).name
        languages = ("c", "cpp", "rust", "java", "python")
        for language in languages:
            run(f"mazebench new {language} {folder}/{language}")
        python = "python3 -B ../starters/python/driver.py"
        libraries = ("mazebfs", "numba", "pyastar2d", "scipy", "tcod", "networkx")
        programs = {name: f"{python} ../benches/python/with_{name}.py" for name in libraries}
        entrants = shlex.join(f"--program={name}={command}" for name, command in programs.items())
        folders = " ".join(f"--dir={folder}/{language}" for language in languages)
        mazes = "--workload random --count 200 --threads 1"
        saved = run(f"mazebench run {mazes} --solver vecdeque,auto --baseline vecdeque {folders} {entrants} --json")
        # The starters' commands name their folders in full.
        (HERE / "programs.json").write_text(saved.replace(f"{scratch}/", "").replace(f"{folder}/", ""))


def race_peers(name: str, flags: str) -> None:
    line = f"cargo run -q --release -- {flags} --out ../../results/{name}.json"
    subprocess.run(shlex.split(line), cwd=ROOT / "benches/peers", stdout=subprocess.DEVNULL, check=True)


def copy_of_maps(folder: Path, name: str, maps: list[str]) -> str:
    """A copy keeps the paths of the machine out of the record. Returns its place, from benches/peers."""
    copy = ROOT / "target" / name
    copy.mkdir(parents=True, exist_ok=True)
    for file in (file for stem in maps for file in folder.glob(f"{stem}*")):
        shutil.copyfile(file, copy / file.name)
    return f"../../target/{name}"


def race_headline(maps: Path) -> None:
    """The runs of each kind are spread over the whole time, so that their range shows the machine's moods."""
    folder = copy_of_maps(maps, "headline-maps", HEADLINE_MAPS)
    kinds = {"corners": TEXTBOOK, "random": f"{TEXTBOOK} --ends random", "maps": f"--textbook-only --maps {folder}"}
    (HERE / "headline").mkdir(exist_ok=True)
    for number in range(1, HEADLINE_RUNS + 1):
        for kind, flags in kinds.items():
            race_peers(f"headline/{kind}-{number}", flags)


def record(name: str) -> Any:
    return json.loads((HERE / f"{name}.json").read_text())


def groups(name: str) -> dict[tuple[str, int], Group]:
    """For each workload and thread count, each solver's row."""
    found: dict[tuple[str, int], Group] = {}
    for row in record(name)["results"]:
        found.setdefault((row["workload"], row["threads"]), {})[row["solver"]] = row
    return found


def by_workload(name: str) -> dict[str, Group]:
    return {workload: group for (workload, _), group in groups(name).items()}


def times(ratio: float) -> str:
    return f"{ratio:.{2 if ratio < 3 else 1 if ratio < 20 else 0}f}"


def speed(row: dict[str, Any]) -> str:
    """Against the baseline of its race, with the reach of its 95% interval."""
    return f"{times(row['speed'])} ±{max(row['speed_high'] / row['speed'] - 1, 0.01):.0%}"


def table(header: list[str], rows: Iterable[list[str]]) -> str:
    lines = [header, ["---"] + ["--:"] * (len(header) - 1), *rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def against_peers(name: str) -> str:
    def line(workload: str, group: Group) -> list[str]:
        best = max((row for solver, row in group.items() if solver not in OURS), key=lambda row: row["speed"])
        lead = times(group["auto"]["speed"] / best["speed"])
        return [f"`{workload}`", best["solver"], speed(best) if best["speed"] > 1 else "1", speed(group["auto"]), lead]

    header = ["", "best peer", "its speed", "speed of `auto`", "`auto` over it"]
    return table(header, (line(*entry) for entry in by_workload(name).items()))


def against_vecdeque(pair: str, workload: str) -> str:
    row = by_workload("pairs")[workload][SHORT_NAMES.get(pair, pair)]
    return "1" if row["solver"] == row["baseline"] else speed(row)


def sets_by_size(workload: str) -> str:
    rows = [row for name in ("sets", "large", "huge") for row in record(name)["results"] if row["workload"] == workload]

    def line(side: int) -> list[str]:
        found = {row["visited"]: row for row in rows if row["rows"] == side}
        return [f"{side:,}", *(speed(found[name]) for name in SETS[1:])]

    header = [f"`{workload}`, side", *(f"`{name}`" for name in SETS[1:])]
    return table(header, map(line, sorted({row["rows"] for row in rows})))


def headline() -> str:
    def cells(kind: str, workload: str) -> list[str]:
        runs = [by_workload(f"headline/{kind}-{number}")[workload]["auto"] for number in range(1, HEADLINE_RUNS + 1)]
        speeds, micros = sorted(row["speed"] for row in runs), median(row["ns_per_maze"] for row in runs) / 1000
        return [f"**{times(median(speeds))}** ({times(speeds[0])} to {times(speeds[-1])})", f"{micros:.1f}"]

    rows = [[f"`{name}`", *cells("corners", name), *cells("random", name)] for name in MAIN]
    rows += [[f"The map `{name}`", "", "", *cells("maps", name)] for name in HEADLINE_MAPS]
    return table(["", "corner to corner", "µs", "random ends", "µs"], rows)


def machine(name: str) -> str:
    return "Measured on a shared {cpu}, {cores} cores, {isa}, {os}, {rustc}.\n".format(**record(name)["machine"])


def tables() -> dict[str, str]:
    def speeds(name: str, solver: str) -> list[str]:
        return [speed(by_workload(name)[workload][solver]) for workload in MAIN]

    def micros(solver: str) -> list[str]:
        return [f"{by_workload('textbook')[workload][solver]['ns_per_maze'] / 1000:.1f}" for workload in MAIN]

    def scaling(threads: int, solver: str) -> str:
        one, many = (groups("threads")["random", count][solver]["mazes_per_second"] for count in (1, threads))
        return f"{many:,.0f} ({many / one:.2f}x)"

    def text(name: str) -> str:
        group = next(part for part in run(f"mazebench report {name}.json").split("\n\n") if part.startswith("random "))
        return f"```text\n{group.strip()}\n```\n"

    solvers = [[f"`{solver}`", *speeds("textbook", solver)] for solver in OURS]
    solvers.append(["`auto`, AVX2", *speeds("avx2", "auto")])
    threads = ([str(count), scaling(count, "ring"), scaling(count, "auto")] for _, count in groups("threads"))
    return {
        "machine": machine("suite"),
        "first": text("suite"),
        "programs": text("programs"),
        "headline": headline(),
        "solvers": table(["", *MAIN], [*solvers, ["`textbook`, µs a maze", *micros("textbook")]]),
        "peers": against_peers("peers"),
        "maps": against_peers("maps"),
        "pairs": table(
            ["", *PAIRED], ([f"`{pair}`", *(against_vecdeque(pair, name) for name in PAIRED)] for pair in PAIRS)
        ),
        "sets": sets_by_size("sparse:solvable"),
        "setting-up": sets_by_size("random:density=0.6"),
        "threads": table(["threads", "`ring`", "`auto`"], threads),
    }


def draw() -> None:
    records = " ".join(f"{name}.json" for name in [*QUEUE_RUNS, *OWN_RUNS, *TEXTBOOK_RUNS, "peers", "maps", "programs"])
    run(f"mazebench report {records} --out index.html")
    for axis in ("density", "size"):
        page = run(f"mazebench report {axis}.json --as html")
        chart = re.findall(rf'<svg [^>]*data-axis="{axis}".*?</svg>', page, re.DOTALL)[0]
        (ROOT / f"docs/{axis}.svg").write_text(chart + "\n", encoding="utf-8")
    run("mazebench gen --workload wilson --size 31x99 --seed 3 --image ../docs/wilson.png")
    run("mazebench gen --workload caves:solvable --size 40x100 --image ../docs/caves.svg")
    for name, block in tables().items():
        fill(name, block)


def fill(name: str, block: str) -> None:
    """Puts `block` into each place of that name in the manual."""
    opening = f"<!-- results: {name} -->"
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        before, found, rest = page.read_text(encoding="utf-8").partition(opening)
        if found:
            page.write_text(f"{before}{opening}\n{block}{rest[rest.index('<!-- end -->') :]}", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--maps", type=Path)
    parser.add_argument("parts", nargs="*")
    flags = parser.parse_args()

    def wants(part: str) -> bool:
        return not flags.parts or part in flags.parts

    run("cargo build -q --release --locked --bin mazebench --example accuracy")
    if wants("own"):
        for name, line in OWN_RUNS.items():
            run(f"mazebench run {line} --out {name}.json")
    if wants("queues"):
        for name, line in QUEUE_RUNS.items():
            run(f"mazebench run {line} --out {name}.json")
    if wants("work"):
        fill("work", run("../scripts/count_work.py"))
    if wants("textbook"):
        for name, line in TEXTBOOK_RUNS.items():
            race_peers(name, line)
    if wants("headline") and flags.maps:
        race_headline(flags.maps)
    if wants("peers"):
        race_peers("peers", "--count 300")
    if wants("maps") and flags.maps:
        race_peers("maps", f"--maps {copy_of_maps(flags.maps, 'maps', [''])} --count 60 --solver vecdeque,auto")
    if wants("programs"):
        race_programs()
    if wants("python"):
        fill("python", run("python3 -B ../benches/python/speed.py"))
    if wants("python") and flags.maps:
        maps = shlex.join(str(flags.maps.resolve() / f"{name}.map") for name in TABLE_MAPS)
        fill("python-tables", run(f"python3 -B ../benches/python/tables.py {maps}"))
    if wants("floor"):
        worst = run("cargo bench -q --bench floor -- 300").splitlines()[:7]
        fill("floor", "\n".join(["```text", *worst, "```\n"]))
    for part in ("quiet", "relinked", "programs", "busy"):
        if wants("accuracy") or wants(f"accuracy-{part}"):
            fill(f"accuracy-{part}", run(f"../scripts/accuracy {part}").strip() + "\n")
    draw()


if __name__ == "__main__":
    main()
