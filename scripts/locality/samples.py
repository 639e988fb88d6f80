"""Published samples, and paired ratios between them."""

from __future__ import annotations

import math
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from .experiments import read_csv

Row = dict[str, str]
Measure = Callable[[Row], float]


def time(row: Row) -> float:
    """Virtual time if the sample is simulated."""
    return int(row["ticks"]) / 1e9 if row["ticks"] else float(row["seconds"])


def speed(row: Row) -> float:
    return 1 / time(row)


def nodes(row: Row) -> float:
    return int(row["nodes"])


def rate(row: Row) -> float:
    return nodes(row) / time(row)


def student_975(freedom: int) -> float:
    """The t for which |T| < t with probability 0.95.

    With t = √freedom tan θ, the density of θ is proportional to cos^(freedom - 1) θ.
    """
    steps = 20_000
    angles = [(step + 0.5) * math.pi / 2 / steps for step in range(steps)]
    weights = [math.cos(angle) ** (freedom - 1) for angle in angles]
    left = 0.95 * sum(weights)
    for angle, weight in zip(angles, weights, strict=True):
        left -= weight
        if left <= 0:
            return math.sqrt(freedom) * math.tan(angle)
    raise AssertionError("the weights add up to more than 95% of themselves")


@dataclass(frozen=True)
class Ratio:
    """A geometric mean with its 95% Student interval."""

    mean: float
    low: float
    high: float

    @staticmethod
    def of_logs(logs: list[float]) -> Ratio:
        mean = statistics.fmean(logs)
        margin = student_975(len(logs) - 1) * statistics.stdev(logs) / math.sqrt(len(logs))
        return Ratio(*map(math.exp, [mean, mean - margin, mean + margin]))

    def __str__(self) -> str:
        digits = 2 if self.mean < 10 else 1 if self.mean < 100 else 0
        return f"{self.mean:.{digits}f} [{self.low:.{digits}f}, {self.high:.{digits}f}]"

    def percent(self) -> str:
        mean, low, high = (f"{100 * (x - 1):+.1f}" for x in [self.mean, self.low, self.high])
        return f"{mean}% [{low}, {high}]".replace("-", "−")


@dataclass(frozen=True)
class Samples:
    rows: list[Row]

    @staticmethod
    def load(folders: Iterable[Path]) -> Samples:
        return Samples([row for folder in folders for row in read_csv(folder / "runs.csv")])

    def where(self, **wanted: int | str | range) -> Samples:
        """Keep the rows whose cell is that number, is in that range, or has one of those words."""

        def matches(cell: str, value: int | str | range) -> bool:
            if isinstance(value, str):
                return any(word in cell for word in value.split())
            return int(cell) in value if isinstance(value, range) else int(cell) == value

        rows = [r for r in self.rows if all(matches(r[name], v) for name, v in wanted.items())]
        if not rows:
            raise LookupError(f"there are no samples with {wanted}")
        return Samples(rows)

    def named(self, tables: str) -> Samples:
        """Keep just this configuration; `where` would take LGK/LGB for a GK."""
        return Samples([row for row in self.rows if row["tables"] == tables])

    def mean_log(self, measure: Measure) -> float:
        return statistics.fmean(math.log(measure(row)) for row in self.rows)

    def over(self, reference: Samples, measure: Measure) -> Ratio:
        """Pair by position and seed. As in `leiserchess report`, one observation is a position if
        there are at least eight, and otherwise a position with a seed."""
        ours, theirs = self._units(), reference._units()
        logs = {
            unit: ours[unit].mean_log(measure) - theirs[unit].mean_log(measure)
            for unit in ours
            if unit in theirs
        }
        by_position = defaultdict(list)
        for (position, _), log in logs.items():
            by_position[position].append(log)
        if len(by_position) >= 8:
            return Ratio.of_logs([statistics.fmean(each) for each in by_position.values()])
        return Ratio.of_logs(list(logs.values()))

    def share(self, part: str, whole: Measure) -> str:
        """A counter as a share of something, averaged over the samples."""
        return f"{statistics.fmean(int(row[part]) / whole(row) for row in self.rows):.1%}"

    def _units(self) -> dict[tuple[str, str], Samples]:
        units = defaultdict(list)
        for row in self.rows:
            units[row["position"], row["seed"]].append(row)
        return {unit: Samples(rows) for unit, rows in units.items()}
