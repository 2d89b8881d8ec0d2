"""The exact search beside that of release 1.0.0, and on two cores beside one.

The release is taken from git, and its limit on the size of a game is lifted.
"""

import io
import json
import subprocess
import sys
import tarfile
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.turns import Entrant, race
from jotto.cli.launch import library
from jotto.modes import Mode, Options
from jotto.solver import Strategy
from jotto.solver.bench.strategies import Bench

Row = tuple[str, str, str, bool]

RELEASE = "730d85a"
GAMES = {"4 by 9": (Mode.COLOUR, Options(colours=9)), "English words": (Mode.WORD, Options())}
COMMANDS = {
    "4 by 9": "colour --colours 9 --strategy optimal",
    "English words": "word --strategy optimal",
    "5 by 7, best": "colour -n 5 --colours 7 --effort 1",
}
MOST_MEGABYTES = 700
ROUNDS = 3

RELEASED_SEARCH = """
import json, sys, time
from jotto import Alphabet, Rules, Vocabulary
from jotto.solver import strategies
symbols, length, repeats, secrets, familiar = json.load(sys.stdin)
words = Vocabulary(tuple(secrets), familiar=tuple(familiar)) if secrets else None
rules = Rules(Alphabet(symbols), length, repeats=repeats, vocabulary=words)
strategies.check_strategy = lambda *_: None
started = time.process_time()
total = strategies.play_all(rules, strategies.Strategy.OPTIMAL).total
print(json.dumps([total, time.process_time() - started]))
"""


class Round(NamedTuple):
    """Seconds for one job, for two, and for two separate searches: the most that two cores give."""

    one: float
    two: float
    apart: float
    trees: set[bytes]


def measure_release() -> Iterator[Row]:
    """CPU time on one core, for the very same secrets and guesses."""
    root = Path(__file__).parents[2]
    archive = subprocess.check_output(["git", "archive", RELEASE, "jotto"], cwd=root)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        for name, (mode, options) in GAMES.items():
            rules = library().set_up(mode, options, own_changes=False).rules
            words = rules.vocabulary
            game = [rules.alphabet.symbols, rules.length, rules.repeats]
            game += [words.secrets, words.familiar] if words else [[], []]
            command = [sys.executable, "-c", RELEASED_SEARCH]
            output = subprocess.check_output(command, input=json.dumps(game), text=True, cwd=folder)
            their_total, theirs = json.loads(output)
            started = time.process_time()
            total = Bench(rules, Strategy.OPTIMAL).run().total
            ours = time.process_time() - started
            yield f"{name}, total", f"{total}", f"1.0.0's {their_total}", total == their_total
            figure = f"{theirs / ours:.2f} times: {ours:.0f} s against {theirs:.0f} s"
            yield f"{name}, one core beside 1.0.0", figure, "2 times", theirs >= 2 * ours


def measure_jobs() -> Iterator[Row]:
    """Time by the clock for the whole command. It needs two idle cores, and Linux or macOS."""
    import resource

    for name, command in COMMANDS.items():
        rounds = [_round(command.split()) for _ in range(ROUNDS)]
        gains = [each.one / each.two for each in rounds]
        one, two = median(each.one for each in rounds), median(each.two for each in rounds)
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
