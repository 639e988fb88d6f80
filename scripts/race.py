#!/usr/bin/env python3
"""Race leiserchess against other engines to a fixed depth, and print the time ratios.

An engine is one argument: the path of a program that speaks the text protocol, then any options
to set, as in "leiserchess threads=2 scheduler=rayon". Every search runs in a fresh process, and
is timed from `go` to `bestmove`. On each position the engines take turns in a seeded random
order, so that a machine whose speed drifts treats them alike. Unless its options say otherwise,
leiserchess uses the classic profile, whose depths mean what the course engines' do.

Each ratio is taken on one position in one round. The table has their geometric mean, with a 95%
interval across the positions.
"""

from __future__ import annotations

import argparse
import json
import math
import queue
import random
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import threading
import time
from dataclasses import dataclass, field
from pathlib import Path

Samples = dict[str, list[float]]


class RaceError(Exception):
    """A failure to report to the user in one line."""


@dataclass
class Engine:
    """A contender, and its results for each position, one for each round."""

    label: str
    program: str
    options: dict[str, str]
    seconds: Samples = field(default_factory=dict)
    nodes: Samples = field(default_factory=dict)

    @staticmethod
    def parse(spec: str) -> Engine:
        try:
            program, *settings = [spec] if Path(spec).is_file() else shlex.split(spec)
            options = dict(setting.split("=", 1) for setting in settings)
        except ValueError:
            raise RaceError(f"`{spec}` is not PROGRAM [NAME=VALUE ...]") from None
        found = shutil.which(program) or shutil.which(f"./{program}")
        if found is None:
            raise RaceError(f"`{program}` is not a program that can be run")
        return Engine(" ".join([Path(program).name, *settings]), found, options)


class Process:
    """A running engine."""

    def __init__(self, engine: Engine, timeout: float) -> None:
        self.label, self.timeout = engine.label, timeout
        self.lines: queue.Queue[tuple[float, str] | None] = queue.Queue()
        self.child = subprocess.Popen(
            [engine.program],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            errors="replace",
        )
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        for line in self.child.stdout or ():
            self.lines.put((time.perf_counter(), line.strip()))
        self.lines.put(None)

    def ask(self, commands: list[str], last: str) -> tuple[float, list[str]]:
        """Send commands. Return the seconds until the reply that starts with `last`, and all."""
        assert self.child.stdin is not None
        started, replies = time.perf_counter(), []
        try:
            self.child.stdin.write("".join(f"{command}\n" for command in commands))
            self.child.stdin.flush()
            while item := self.lines.get(timeout=self._time_left(started)):
                arrived, line = item
                if line.startswith("info string error"):
                    raise RaceError(f"{self.label}: {line.removeprefix('info string error: ')}")
                replies.append(line)
                if line.startswith(last):
                    return arrived - started, replies
        except queue.Empty:
            raise RaceError(f"{self.label} sent no `{last}` in {self.timeout:g} s") from None
        except BrokenPipeError:
            pass
        raise RaceError(f"{self.label} ended before it sent `{last}`")

    def _time_left(self, started: float) -> float:
        return max(0.0, started + self.timeout - time.perf_counter())

    def kill(self) -> None:
        self.child.kill()
        self.child.wait()


def search(engine: Engine, fen: str, seed: int, args: argparse.Namespace) -> tuple[float, int]:
    """Return the seconds and the last node count of one search."""
    process = Process(engine, args.timeout)
    try:
        _, greeting = process.ask(["uci"], "uciok")
        offered = {line.split()[2] for line in greeting if line.startswith("option name ")}
        usual = {"seed": str(seed), "profile": "classic"}
        options = {name: usual[name] for name in usual.keys() & offered} | engine.options
        setup = [f"setoption name {name} value {value}" for name, value in options.items()]
        process.ask([*setup, f'position fen "{fen}"', "isready"], "readyok")
        seconds, replies = process.ask([f"go depth {args.depth}"], "bestmove")
    finally:
        process.kill()
    counts = re.findall(r"\bnodes (\d+)", "\n".join(replies))
    return seconds, int(counts[-1]) if counts else 0


def read_positions(path: Path | None, ours: Engine) -> list[str]:
    """Return the file's FENs, or else those of our benchmark suite."""
    if path is None:
        command = [ours.program, "bench", "--depth", "1", "--json"]
        try:
            reply = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, timeout=30, check=True
            )
            return [position["fen"] for position in json.loads(reply.stdout)["positions"]]
        except (subprocess.SubprocessError, ValueError, KeyError):
            raise RaceError(f"{ours.label} gave no suite; use --positions") from None
    fens = []
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    for number, line in enumerate(lines, 1):
        text = line.split("#")[0]
        if match := re.search(r"((?:\w+/){7}\w+)\s+([WwBb])\b", text):
            fens.append(f"{match[1]} {match[2].upper()}")
        elif text.strip(' \t,;"') and not re.search(r"\bfen\b", text, re.IGNORECASE):
            raise RaceError(f"{path}, line {number}: there is no FEN")
    if not fens:
        raise RaceError(f"{path} has no positions")
    return fens


def run_round(engines: list[Engine], fens: list[str], seed: int, args: argparse.Namespace) -> None:
    order = random.Random(seed)
    for fen in fens:
        for engine in order.sample(engines, len(engines)):
            seconds, nodes = search(engine, fen, seed, args)
            engine.seconds.setdefault(fen, []).append(seconds)
            engine.nodes.setdefault(fen, []).append(max(nodes, 1))


def t_quantile(freedom: int) -> float:
    """Return Student's two-sided 95% quantile. The series is within 1% from 5 degrees on."""
    z = statistics.NormalDist().inv_cdf(0.975)
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)


def ratio(theirs: Samples, ours: Samples) -> str:
    """Return the geometric mean of the paired ratios, and its interval across positions."""
    logs = [
        math.log(statistics.geometric_mean(theirs[fen]) / statistics.geometric_mean(ours[fen]))
        for fen in ours
    ]
    mean = statistics.mean(logs)
    if len(logs) < 6:
        return f"{math.exp(mean):.3f}"
    margin = t_quantile(len(logs) - 1) * statistics.stdev(logs) / math.sqrt(len(logs))
    return f"{math.exp(mean):.3f} [{math.exp(mean - margin):.3f}, {math.exp(mean + margin):.3f}]"


def print_table(engines: list[Engine]) -> None:
    ours, width = engines[0], max(len(engine.label) for engine in engines)
    print(f"{'engine':<{width}}  seconds  {'time / ours':<26}  nodes / ours")
    for engine in engines:
        seconds = statistics.geometric_mean(sum(engine.seconds.values(), []))
        # Other programs count other things as nodes.
        nodes = ratio(engine.nodes, ours.nodes) if engine.program == ours.program else "-"
        times = ratio(engine.seconds, ours.seconds)
        print(f"{engine.label:<{width}}  {seconds:7.3f}  {times:<26}  {nodes}")


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", nargs="+", metavar="ENGINE", help="an engine to race against")
    parser.add_argument(
        "--ours",
        default="leiserchess",
        metavar="ENGINE",
        help="the baseline (default: leiserchess)",
    )
    parser.add_argument("--depth", type=positive, default=7, help="default: 7")
    parser.add_argument(
        "--rounds", type=positive, default=3, help="passes over the positions (default: 3)"
    )
    parser.add_argument(
        "--positions", type=Path, metavar="FILE", help="a FEN a line (default: the suite)"
    )
    parser.add_argument(
        "--seed",
        type=positive,
        default=6172,
        help="the first round's seed, for engines that have one",
    )
    parser.add_argument(
        "--timeout",
        type=positive,
        default=900,
        metavar="SECONDS",
        help="for each reply (default: 900)",
    )
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    try:
        engines = [Engine.parse(spec) for spec in [args.ours, *args.rivals]]
        fens = read_positions(args.positions, engines[0])
        for index in range(args.rounds):
            print(f"round {index + 1} of {args.rounds}", file=sys.stderr)
            run_round(engines, fens, args.seed + index, args)
    except (RaceError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    print(f"{len(set(fens))} positions to depth {args.depth}, {args.rounds} rounds; geometric means")
    print_table(engines)
    return 0


if __name__ == "__main__":
    sys.exit(main())
