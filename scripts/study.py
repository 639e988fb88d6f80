#!/usr/bin/env python3
"""Regenerate the study of table locality in results/locality: samples, plots and tables.

Everything takes about four CPU-hours. Stop it at any time; the same command goes on where it was.
Simulated parts give the published nodes and ticks on any machine. The parts with `real` in their
names need an idle one.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
from pathlib import Path

from locality.experiments import PARTS, Study
from locality.tables import fill

ROOT = Path(__file__).resolve().parent.parent

# The plots to publish from each group's report.
PLOTS = {
    "thesis": ["*"],
    "suite": ["*heat-map*"],
    "strong": ["*heat-map*"],
    "many": ["*speed-up"],
    "real": ["depth-9-*speed-up*", "depth-9-*node-rate*"],
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--engine", default="leiserchess", help="the program (default: leiserchess)"
    )
    parser.add_argument(
        "--work",
        type=Path,
        default=ROOT / "target/study",
        metavar="DIR",
        help="where runs are kept and resumed (default: target/study)",
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--only",
        nargs="+",
        choices=PARTS,
        metavar="PART",
        help=f"run and publish just these, without plots or tables: {', '.join(PARTS)}",
    )
    mode.add_argument(
        "--redraw", action="store_true", help="make plots and tables from the published samples"
    )
    mode.add_argument(
        "--check",
        action="store_true",
        help="fail unless the page's tables fit the published samples",
    )
    return parser.parse_args()


def regenerate(study: Study, args: argparse.Namespace) -> None:
    study.work.mkdir(parents=True, exist_ok=True)
    for part in [] if args.redraw else args.only or PARTS:
        print(f"== {part}", file=sys.stderr)
        study.run(part)
        study.publish(part)
    if not args.only:
        for group, patterns in PLOTS.items():
            study.plot(group, patterns)
        study.page.write_text(fill(study.page.read_text("utf-8"), study), "utf-8")


def main() -> int:
    args = parse_arguments()
    study = Study(args.engine, args.work, ROOT / "results/locality")
    try:
        if not args.check:
            regenerate(study, args)
        elif fill(page := study.page.read_text("utf-8"), study) != page:
            print(f"error: the tables of {study.page} are stale; use --redraw", file=sys.stderr)
            return 1
    except (OSError, LookupError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
