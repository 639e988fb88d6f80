"""The tables of the results page, each computed from the published samples."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable

from .claims import CLAIMS, Evidence
from .experiments import DISTINCT, WORK_SPAN, Study, read_csv
from .samples import Row, Samples, nodes, rate, speed, time

Table = list[list[str]]
PHASES = {"Openings": "start opening", "Middle games": "middlegame", "Endgames": "endgame"}
EXTRAS = ["IK/IB", "LWK/LWB", "WK/LGB", "LGK/LGB", "NK/WB", "WK/NB", "NK/NB"]
SCALING = ["Speed-up", "Node overhead", "Node rate"]
COUNTERS = ["Idle", "Wasted nodes", "Cutoffs by the first move", "Cutoffs by a killer"]


def load(study: Study, group: str) -> Samples:
    return Samples.load(study.folders(group))


def evidence(study: Study, splitting: str) -> list[Evidence]:
    samples, trees = load(study, "thesis"), Samples(read_csv(study.results / f"{WORK_SPAN}.csv"))
    return [
        Evidence(d, samples.where(depth=d), trees.where(depth=d, splitting=splitting).rows)
        for d in [9, 10]
    ]


def scaling(samples: Samples, serial: Samples, across: str = "seed") -> list[str]:
    return [str(samples.over(serial, measure, across)) for measure in [speed, nodes, rate]]


def worker_ns(row: Row) -> float:
    return int(row["workers"]) * time(row) * 1e9


def counters(samples: Samples) -> list[str]:
    def cutoffs(row: Row) -> float:
        return int(row["cutoffs"])

    return [
        samples.share("idle_ns", worker_ns),
        samples.share("wasted_nodes", nodes),
        samples.share("first_move_cutoffs", cutoffs),
        samples.share("killer_cutoffs", cutoffs),
    ]


def effects(samples: Samples, across: str = "seed") -> list[str]:
    """The time with each table global, against the same table worker-local."""
    plain = Samples([row for row in samples.rows if row["tables"] in DISTINCT.split(",")])
    pairs = [("GK", "WK"), ("GB", "WB"), ("GK/GB", "WK/WB")]
    return [
        plain.where(tables=a).over(plain.where(tables=b), time, across).percent() for a, b in pairs
    ]


EFFECTS = ["GK against WK", "GB against WB", "GK/GB against WK/WB"]


def claims(study: Study) -> Table:
    depths = evidence(study, "thesis")
    return [["Claim", "Measure", "The thesis", "Depth 9", "Depth 10", "Verdict"]] + [
        [str(c.number), c.measure, c.thesis, *(str(c.ratio(e)) for e in depths), c.verdict(depths)]
        for c in CLAIMS
    ]


def worst(study: Study) -> Table:
    samples = load(study, "thesis").where(depth=9)
    names = DISTINCT.split(",")
    slowest = Counter(
        max(names, key=lambda name: samples.where(workers=count).named(name).mean_log(time))
        for count in range(2, 25)
    )
    return [
        ["", *names],
        ["Worker counts at which it is slowest", *(str(slowest[n]) for n in names)],
    ]


def thesis_counters(study: Study) -> Table:
    samples = load(study, "thesis").where(depth=9)
    serial, table = samples.where(workers=1), [["Workers", "Tables", *SCALING[:2], *COUNTERS]]
    table.append(["1", "any", "1", "1", *counters(serial)])
    for workers, names in [(12, DISTINCT.split(",")), (24, ["GK/GB", "WK/WB", "PK/PB"])]:
        for name in names:
            cell = samples.where(workers=workers).named(name)
            table.append([str(workers), name, *scaling(cell, serial)[:2], *counters(cell)])
    return table


def phases(study: Study) -> Table:
    samples = load(study, "suite").where(workers=12)
    return [
        ["Positions", *EFFECTS],
        ["These 13", *effects(samples)],
        *([name, *effects(samples.where(position=words))] for name, words in PHASES.items()),
        ["Others like these 13", *effects(samples, "position")],
    ]


def suite(study: Study) -> Table:
    samples = load(study, "suite")
    serial, team = samples.where(workers=1), samples.where(workers=12)
    table = [
        [
            "Tables",
            "Speed-up",
            "Time against WK/WB",
            "Nodes against WK/WB",
            *COUNTERS[2:],
            "Waiting for locks",
        ]
    ]
    for name in [*DISTINCT.split(","), *EXTRAS]:
        cell, own = team.named(name), team.named("WK/WB")
        against = [
            "" if name == "WK/WB" else cell.over(own, m, "position").percent()
            for m in [time, nodes]
        ]
        waiting = cell.share("lock_wait_ns", worker_ns) if "L" in name else ""
        table.append(
            [
                name,
                str(cell.over(serial, speed, "position")),
                *against,
                *counters(cell)[2:],
                waiting,
            ]
        )
    return table


def strong_effects(study: Study) -> Table:
    samples = load(study, "strong").where(workers=12)
    return [
        ["Positions", *EFFECTS],
        ["These 13", *effects(samples)],
        ["Others like these 13", *effects(samples, "position")],
    ]


def strong(study: Study) -> Table:
    samples = load(study, "strong")
    serial, table = samples.where(workers=1), [["Tables", *SCALING[:2], *COUNTERS]]
    for name in DISTINCT.split(","):
        cell = samples.where(workers=12).named(name)
        table.append([name, *scaling(cell, serial)[:2], *counters(cell)])
    return table


def strong_real(study: Study) -> Table:
    shared, own = (load(study, "modern").named(name) for name in ["WK/GB", "WK/WB"])
    ratios = [shared.over(own, measure).percent() for measure in [time, nodes, rate]]
    return [["Real threads", "Time", "Nodes", "Node rate"], ["WK/GB against WK/WB", *ratios]]


def turns(study: Study) -> Table:
    rows = [
        [turn, *effects(Samples.load([study.results / f"turn-{turn}"]), "position")]
        for turn in ["64", "1"]
    ]
    return [["Nodes in a turn", *EFFECTS], *rows]


def many(study: Study) -> Table:
    samples = load(study, "many")
    serial, table = (
        samples.where(workers=1),
        [["Workers", "Scheduler", "Tables", *SCALING[:2], *COUNTERS]],
    )
    for workers in sorted({int(row["workers"]) for row in samples.rows} - {1}):
        team = samples.where(workers=workers)
        for scheduler, name in sorted(
            {(r["scheduler"], r["tables"]) for r in team.rows}, reverse=True
        ):
            cell = team.where(scheduler=scheduler).named(name)
            table.append(
                [
                    str(workers),
                    scheduler,
                    name,
                    *scaling(cell, serial, "position")[:2],
                    *counters(cell),
                ]
            )
    return table


def real(study: Study) -> Table:
    samples = load(study, "real")
    table = [["Depth", "Workers", *SCALING, "Time, unpinned against pinned"]]
    for depth, workers in [(9, 2), (9, 4), (9, 12), (9, 24), (10, 2)]:
        serial, team = (samples.where(depth=depth, workers=count) for count in [1, workers])
        unpinned = team.where(pin="off").over(team.where(pin="on"), time)
        table.append([str(depth), str(workers), *scaling(team, serial), unpinned.percent()])
    return table


def real_effects(study: Study) -> Table:
    samples = load(study, "real")
    table = [["Depth", "Workers", "Comparison", "Time", "Nodes", "Node rate"]]
    apart = [("GK", "WK PK"), ("GB", "WB PB")]
    for depth, label, workers, pairs in [
        (9, "2", range(2, 3), apart),
        (9, "4, 12, 24", range(4, 25), [*apart, ("PK", "WK"), ("PB", "WB")]),
        (9, "2 to 24", range(2, 25), [("GK/GB", "WK/WB PK/PB")]),
        (10, "2", range(2, 3), [("GK/GB", "WK/WB PK/PB")]),
    ]:
        team = samples.where(depth=depth, workers=workers)
        for these, those in pairs:
            ratios = [
                team.where(tables=these).over(team.where(tables=those), m)
                for m in [time, nodes, rate]
            ]
            comparison = f"{these} against {those.replace(' ', ' and ')}"
            table.append([str(depth), label, comparison, *(r.percent() for r in ratios)])
    return table


def real_locks(study: Study) -> Table:
    samples, counts = load(study, "locks"), [1, 2, 24]

    def cells(name: str) -> list[str]:
        teams = [samples.where(workers=count) for count in counts]
        return [t.named(name).over(t.named("WK/WB"), rate).percent() for t in teams]

    header = ["Node rate against WK/WB", "1 worker", "2 workers", "24 workers"]
    return [header] + [[name, *cells(name)] for name in ["LWK/LWB", "LPK/LPB", "LGK/LGB"]]


def tuned_span(study: Study) -> Table:
    return [["Depth", "Work ÷ span", "With scheduling costs"]] + [
        [str(e.depth), str(e.parallelism("span")), str(e.parallelism("burdened_span"))]
        for e in evidence(study, "tuned")
    ]


TABLES: list[Callable[[Study], Table]] = [
    claims,
    worst,
    thesis_counters,
    phases,
    suite,
    strong_effects,
    strong,
    strong_real,
    turns,
    many,
    real,
    real_effects,
    real_locks,
    tuned_span,
]


def fill(page: str, study: Study) -> str:
    """Replace the table that follows each `<!-- table: NAME -->`."""
    for make in TABLES:
        header, *rows = make(study)
        lines = "".join(
            f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *rows]
        )
        marker = f"<!-- table: {make.__name__} -->\n"
        page, found = re.subn(rf"{marker}(\|.*\n)*", marker + lines, page)
        if found != 1:
            raise LookupError(f"the page needs one `{marker.strip()}`")
    return page
