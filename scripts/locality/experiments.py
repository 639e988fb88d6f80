"""What the study runs, and how its samples reach the results folder."""

from __future__ import annotations

import csv
import json
import shutil
import subprocess
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

THESIS = "--preset thesis --simulate 12"
SUITE = "--positions suite --depth 8"
# With a core for each worker, P is the same thing as W.
DISTINCT = "GK/GB,GK/WB,WK/GB,WK/WB"
MANY = f"{SUITE} --simulate 256 --workers 1,16,64,256 --repeats 1"
STRONG = "--profile strong --positions suite --depth 10 --repeats 10"
PILOT = f"{THESIS} --positions suite --depth 6 --workers 12 --repeats 4 --tables {DISTINCT}"

# The arguments of each sweep. Sweeps with the same first word are reported together, and as they
# share the default seed, their samples pair up.
SWEEPS = {
    "thesis-depth-9": f"{THESIS} --depth 9 --workers 1-24",
    "thesis-depth-10": f"{THESIS} --depth 10 --workers 1,12,24",
    "suite-serial": f"{SUITE} --simulate 12 --workers 1 --tables WK/WB --repeats 10",
    "suite-shared": f"{SUITE} --simulate 12 --workers 12 --tables {DISTINCT},IK/IB --repeats 10",
    "suite-extras": f"{SUITE} --simulate 12 --workers 12 --repeats 3"
    " --tables NK/WB,WK/NB,NK/NB,LGK/LGB,WK/LGB,LWK/LWB",
    "strong-serial": f"{STRONG} --simulate 12 --workers 1 --tables WK/WB",
    "strong-shared": f"{STRONG} --simulate 12 --workers 12 --tables {DISTINCT}",
    "many-steal": f"{MANY} --tables GK/GB,WK/GB",
    "many-lazy": f"{MANY} --tables WK/WB --scheduler lazy-smp",
    "turn-64": f"{PILOT} --set simulate_turn=64",
    "turn-1": f"{PILOT} --set simulate_turn=1",
    "real-depth-9": "--depth 9 --workers 1,2,4,12,24 --pin on,off --repeats 3",
    "real-depth-10": "--depth 10 --workers 1,2 --tables GK/GB,WK/WB,PK/PB --pin on,off --repeats 3",
    "modern-real": f"{STRONG} --workers 2 --tables WK/WB,WK/GB",
    "locks-real": "--depth 8 --workers 1,2,24 --repeats 6 --tables WK/WB,LGK/LGB,LWK/LWB,LPK/LPB",
}

WORK_SPAN = "work-span"
SPLITTINGS = {"thesis": "--set split_depth=1 --set split_pv=0", "tuned": ""}
PARTS = [*SWEEPS, WORK_SPAN]


def group_of(sweep: str) -> str:
    return sweep.split("-")[0]


@dataclass(frozen=True)
class Study:
    """The program, the folder in which runs are resumed, and the folder that is published."""

    engine: str
    work: Path
    results: Path

    @property
    def page(self) -> Path:
        return self.results / "README.md"

    def run(self, part: str) -> None:
        if part == WORK_SPAN:
            self._measure_work_and_span()
        else:
            self._call(f"sweep {SWEEPS[part]} --out", self.work / part)

    def publish(self, part: str) -> None:
        """Copy a finished part to the results. The thesis's two sweeps become one file."""
        if part == WORK_SPAN:
            shutil.copy(self.work / f"{WORK_SPAN}.csv", self.results)
        elif group_of(part) == "thesis":
            folder = self.results / "thesis"
            folder.mkdir(exist_ok=True)
            shutil.copy(self.work / part / "manifest.json", folder / f"{part}.json")
            halves = [
                self.work / name / "runs.csv" for name in SWEEPS if group_of(name) == "thesis"
            ]
            if all(half.exists() for half in halves):
                merge(halves, folder / "runs.csv")
        else:
            (self.results / part).mkdir(exist_ok=True)
            for name in ["manifest.json", "runs.csv"]:
                shutil.copy(self.work / part / name, self.results / part)

    def folders(self, group: str) -> list[Path]:
        names = ["thesis"] if group == "thesis" else [n for n in SWEEPS if group_of(n) == group]
        return [self.results / name for name in names]

    def plot(self, group: str, patterns: list[str]) -> None:
        """Publish those plots of the group's report whose names match."""
        report, plots = self.work / f"report-{group}", self.results / "plots"
        self._call("report", *self.folders(group), "--out", report)
        plots.mkdir(exist_ok=True)
        for pattern in patterns:
            for picture in report.glob(f"{pattern}.svg"):
                shutil.copy(picture, plots / f"{group}-{picture.name}")

    def _measure_work_and_span(self) -> None:
        path = self.work / f"{WORK_SPAN}.csv"
        if path.exists():
            return
        rows = []
        for splitting, settings in SPLITTINGS.items():
            for depth in [9, 10]:
                for seed in range(1, 7):
                    limits = f"--depth {depth} --seed {seed} {settings}"
                    reply = self._call(f"search --profile classic --work-span --json {limits}")
                    tree = json.loads(reply)["work_span"]
                    measures = {name: tree[name] for name in ["work", "span", "burdened_span"]}
                    rows.append({"splitting": splitting, "depth": depth, "seed": seed} | measures)
        write_csv(path, list(rows[0]), rows)

    def _call(self, words: str, *paths: Path | str) -> bytes:
        command = [self.engine, *words.split(), *map(str, paths)]
        return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


def read_csv(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def write_csv(path: Path, columns: list[str], rows: Iterable[Mapping[str, object]]) -> None:
    unfinished = path.with_suffix(".tmp")
    with unfinished.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, columns, extrasaction="ignore", lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    unfinished.replace(path)


def merge(parts: list[Path], whole: Path) -> None:
    """Join files of samples, with the columns that all of them have."""
    rows = [row for part in parts for row in read_csv(part)]
    write_csv(whole, [column for column in rows[0] if all(column in row for row in rows)], rows)
