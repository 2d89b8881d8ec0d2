"""The exact search beside that of the last release, and on two cores beside one."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.release import ROOT, VERSION, released
from benchmarks.turns import Entrant, race

Row = tuple[str, str, str, bool]

COMMANDS = {
    "4 by 9": "colour --colours 9 --strategy optimal",
    "English words": "word --strategy optimal",
    "5 by 7, best": "colour -n 5 --colours 7 --effort 1",
}
MOST_MEGABYTES = 700
ROUNDS = 3


class Round(NamedTuple):
    """Seconds for one job, for two, and for two separate searches: the most that two cores give."""

    one: float
    two: float
    apart: float
    trees: set[bytes]


def measure_release() -> Iterator[Row]:
    """Time by the clock for the whole command, on one core. The two take turns."""
    with released() as release:
        for name in "4 by 9", "English words":
            pairs = [[_on_one_core(name, code) for code in (ROOT, release)] for _ in range(ROUNDS)]
            ratios = [ours / theirs for ours, theirs in pairs]
            figure = f"{_spread(ratios)}: {median(ours for ours, _ in pairs):.0f} s"
            yield f"{name}, time beside {VERSION}", figure, "1", median(ratios) <= 1


def _on_one_core(game: str, code: Path) -> float:
    with tempfile.TemporaryDirectory() as home:
        command = [sys.executable, "-m", "jotto", "bench", *COMMANDS[game].split(), "--jobs", "1"]
        began = time.perf_counter()
        subprocess.check_output(command, cwd=code, env=os.environ | {"JOTTO_HOME": home})
        return time.perf_counter() - began


def measure_jobs() -> Iterator[Row]:
    """Time by the clock for the whole command. It needs two idle cores, and Linux or macOS."""
    import resource

    for name, command in COMMANDS.items():
        rounds = [_round(command.split()) for _ in range(ROUNDS)]
        gains = [each.one / each.two for each in rounds]
        one = median(each.one for each in rounds)
        two = median(each.two for each in rounds)
        figure = f"{_spread(gains)}: {two:.0f} s against {one:.0f} s"
        yield f"{name}, two jobs beside one", figure, "1.7 times", median(gains) >= 1.7
        most = [2 * each.one / each.apart for each in rounds]
        yield f"{name}, two separate searches at once", _spread(most), "none", True
        trees = len({tree for each in rounds for tree in each.trees})
        yield f"{name}, different trees", f"{trees}", "1", trees == 1
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    megabytes = peak / 10**6 * (1 if sys.platform == "darwin" else 1024)
    yield (
        "largest process",
        f"{megabytes:.0f} MB",
        f"{MOST_MEGABYTES} MB",
        megabytes < MOST_MEGABYTES,
    )


def _round(arguments: list[str]) -> Round:
    with tempfile.TemporaryDirectory() as folder:

        def bench(name: str, jobs: int) -> list[str]:
            home = Path(folder, name)
            jotto = ["env", f"JOTTO_HOME={home}", sys.executable, "-m", "jotto"]
            return [*jotto, "bench", *arguments, "--jobs", str(jobs), "--tree", f"{home}.json"]

        one, two, apart = race(
            Entrant([bench("one", 1)], turn=1),
            Entrant([bench("two", 2)], turn=1 / 1.7),
            Entrant([bench("left", 1), bench("right", 1)], turn=1),
        )
        return Round(one, two, apart, {tree.read_bytes() for tree in Path(folder).glob("*.json")})


def _spread(ratios: list[float]) -> str:
    return f"{median(ratios):.2f} times ({min(ratios):.2f} to {max(ratios):.2f})"
