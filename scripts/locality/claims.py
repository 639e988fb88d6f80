"""The thesis's eight claims, each put as a range in which a ratio must lie."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from .samples import Ratio, Row, Samples, nodes, rate, speed, time

WITHIN_CORES, BEYOND_CORES = range(2, 13), range(13, 25)


@dataclass(frozen=True)
class Evidence:
    """What was measured at one depth, with the thesis's splitting."""

    depth: int
    samples: Samples
    trees: list[Row]

    def at(self, workers: int | range, tables: str = "K") -> Samples:
        return self.samples.where(workers=workers, tables=tables)

    def parallelism(self, span: str) -> Ratio:
        return Ratio.of_logs([math.log(int(tree["work"]) / int(tree[span])) for tree in self.trees])


@dataclass(frozen=True)
class Claim:
    number: int
    measure: str
    thesis: str
    ratio: Callable[[Evidence], Ratio]
    bounds: Callable[[int], tuple[float, float]]

    def verdict(self, evidence: list[Evidence]) -> str:
        """An interval decides if it is wholly inside the range, or wholly outside. The claim is
        decided if some depth's is, and no other's says the opposite."""
        decided = set()
        for each in evidence:
            ratio, (low, high) = self.ratio(each), self.bounds(each.depth)
            if low <= ratio.low and ratio.high <= high:
                decided.add("reproduced")
            elif ratio.high < low or high < ratio.low:
                decided.add("not reproduced")
        return decided.pop() if len(decided) == 1 else "undecided"


def between(low: float, high: float = math.inf) -> Callable[[int], tuple[float, float]]:
    return lambda _depth: (low, high)


def within_twofold(figures: dict[int, float]) -> Callable[[int], tuple[float, float]]:
    return lambda depth: (figures[depth] / 2, figures[depth] * 2)


def slowest_rate(evidence: Evidence) -> Ratio:
    names = {row["tables"] for row in evidence.samples.rows}
    rates = [evidence.at(12, name).over(evidence.at(1), rate) for name in names]
    return min(rates, key=lambda ratio: ratio.mean)


def slower(workers: int | range, these: str, those: str) -> Callable[[Evidence], Ratio]:
    return lambda evidence: evidence.at(workers, these).over(evidence.at(workers, those), time)


CLAIMS = [
    Claim(
        1,
        "Node rate of the slowest configuration, 12 workers ÷ 1",
        "Almost linear (over 9.6)",
        slowest_rate,
        between(9.6),
    ),
    Claim(
        2, "Nodes, 12 workers ÷ 1", "2 to 6", lambda e: e.at(12).over(e.at(1), nodes), between(2, 6)
    ),
    Claim(
        2,
        "Speed-up with 12 workers",
        "Often below 3",
        lambda e: e.at(12).over(e.at(1), speed),
        between(0, 3),
    ),
    Claim(
        3,
        "Time, GK ÷ WK and PK, 2 to 12 workers",
        "Above 1",
        slower(WITHIN_CORES, "GK", "WK PK"),
        between(1),
    ),
    Claim(
        3,
        "The same, 10 to 12 workers",
        "Up to 1.4 (over 1.2)",
        slower(range(10, 13), "GK", "WK PK"),
        between(1.2),
    ),
    Claim(
        4,
        "Time, GK/GB ÷ the other eight, 2 to 24 workers",
        "Most often worst (above 1)",
        slower(range(2, 25), "GK/GB", "WK PK WB PB"),
        between(1),
    ),
    Claim(
        5,
        "Time, GB ÷ WB and PB, 2 to 12 workers",
        "1 to 1.1",
        slower(WITHIN_CORES, "GB", "WB PB"),
        between(1, 1.1),
    ),
    Claim(
        5,
        "Time, PB ÷ WB, 13 to 24 workers",
        "A little above 1",
        slower(BEYOND_CORES, "PB", "WB"),
        between(1),
    ),
    Claim(
        6,
        "Time, PK and PB ÷ WK and WB, 13 to 24 workers",
        "No clear difference (0.9 to 1.1)",
        slower(BEYOND_CORES, "PK/PB", "WK/WB"),
        between(0.9, 1.1),
    ),
    Claim(
        7, "Nodes, 24 workers ÷ 12", "Above 1", lambda e: e.at(24).over(e.at(12), nodes), between(1)
    ),
    Claim(
        7,
        "Speed-up, 24 workers ÷ 12",
        "Below 1",
        lambda e: e.at(24).over(e.at(12), speed),
        between(0, 1),
    ),
    Claim(
        8,
        "Work ÷ span",
        "51.40 and 373.66 (within twofold)",
        lambda e: e.parallelism("span"),
        within_twofold({9: 51.40, 10: 373.66}),
    ),
    Claim(
        8,
        "The same with scheduling costs",
        "22.44 and 161.04 (within twofold)",
        lambda e: e.parallelism("burdened_span"),
        within_twofold({9: 22.44, 10: 161.04}),
    ),
]
