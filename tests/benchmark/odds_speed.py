"""Times whole `vttbridge odds` commands against `vttbridge roll`, in turns."""

import json
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.support.cli import Cli

ROUNDS = 3
MARGIN = 0.005
CASES = {
    "Odds of one Injury": (3, ()),
    "Odds of two rolls keep one": (3, ("--edition", "legacy", "--answer", "accept")),
    "Odds of an eight-Injury fight": (30, ("--injuries", 8)),
    "The same fight, legacy edition": (30, ("--injuries", 8, "--edition", "legacy")),
    "The same, accepting every Injury": (30, ("--injuries", 8, "--edition", "legacy", "--answer", "accept")),
}


def timed(cli, *arguments):
    start = time.perf_counter()
    output = cli.ok(*arguments, "--json")
    return time.perf_counter() - start, json.loads(output)


def measure() -> list[tuple[str, str, str, bool]]:
    """Each measure, its result, its target and whether that is met."""
    rolls, runs = [], {name: [] for name in CASES}
    with tempfile.TemporaryDirectory() as home:
        cli = Cli(Path(home))
        cli.ok("odds")
        for seed in range(ROUNDS):
            for name, (_, arguments) in CASES.items():
                rolls.append(timed(cli, "roll")[0])
                runs[name].append(timed(cli, "odds", "--seed", seed, *arguments))
    return [_judged(name, runs[name], median(rolls), limit) for name, (limit, _) in CASES.items()]


def _judged(name, runs, roll, limit):
    seconds = median(seconds for seconds, _ in runs)
    margin = max(report["simulation"]["margin"] if report["simulation"] else 0 for _, report in runs)
    result = f"{seconds / roll:.1f} times `roll` ({seconds:.2f} s against {roll:.2f} s)"
    target = f"under {limit} times"
    if margin:
        result += f", within {margin * 100:.2f} points"
        target += f", within {MARGIN * 100} points"
    return name, result, target, seconds < limit * roll and margin <= MARGIN


if __name__ == "__main__":
    for row in measure():
        print(*row, sep=" | ")
