"""How long `jotto dict build` takes, and how much memory."""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from string import ascii_lowercase

import openpyxl

from benchmarks.release import ROOT, VERSION, released

LINES = 300_000
ROWS = 100_000
ROUNDS = 3


def measure() -> Iterator[tuple[str, str, str, bool]]:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        short = home / "short.txt"
        long = home / "long.txt"
        _write_counts(short, LINES)
        _write_counts(long, 10 * LINES)
        # Short runs on both sides of the long one, so that a change in load affects both figures.
        runs = [
            timed_build(home, "--from", str(file)) for file in (short, short, long, short, short)
        ]
        longer, most = runs.pop(2)
        seconds, megabytes = (statistics.mean(figures) for figures in zip(*runs, strict=True))
        figure = f"{seconds:.1f} s, {megabytes:.0f} MB"
        yield f"Import {LINES:,} lines", figure, "5 s, 300 MB", seconds < 5 and megabytes < 300
        figure = f"{longer / seconds:.1f} times as long, {most:.0f} MB"
        yield f"Import {10 * LINES:,} lines", figure, "12 times", longer <= 12 * seconds

        workbook = Path(scratch, "counts.xlsx")
        _write_workbook(workbook)
        seconds, megabytes = timed_build(home, "--from", str(workbook))
        figure = f"{seconds:.1f} s, {megabytes:.0f} MB"
        met = seconds < 10 and megabytes < 300
        yield f"Import {ROWS:,} rows of a workbook", figure, "10 s, 300 MB", met
        yield from _vocabulary(home)


def _vocabulary(home: Path) -> Iterator[tuple[str, str, str, bool]]:
    def timed(rows: int, code: Path = ROOT) -> tuple[float, float]:
        return timed_build(
            home / code.name, "--from", str(home / f"{rows}.csv"), "--column", "1", code=code
        )

    for rows in ROWS, 10 * ROWS:
        _write_vocabulary(home / f"{rows}.csv", rows)
    with released() as release:
        pairs = [(timed(ROWS), timed(ROWS, release)) for _ in range(ROUNDS)]
    ratio = statistics.median(ours[0] / theirs[0] for ours, theirs in pairs)
    seconds, megabytes = sorted(ours for ours, _ in pairs)[ROUNDS // 2]
    what = f"Import {ROWS:,} entries with articles"
    yield f"{what}, time to {VERSION}", f"{ratio:.2f}: {seconds:.1f} s", "1", ratio <= 1
    ratio = statistics.median(ours[1] / theirs[1] for ours, theirs in pairs)
    yield f"{what}, memory to {VERSION}", f"{ratio:.2f}: {megabytes:.0f} MB", "1", ratio <= 1
    longer, most = timed(10 * ROWS)
    figure = f"{longer / seconds:.1f} times as long, {most:.0f} MB"
    yield f"Import {10 * ROWS:,} of them", figure, "11 times", longer <= 11 * seconds


def _counted_words(number: int) -> Iterator[tuple[str, int]]:
    """Random words with random counts: nearly every one is new, and none is in order."""
    chance = random.Random(number)
    for _ in range(number):
        word = "".join(chance.choices(ascii_lowercase, k=chance.randint(5, 10)))
        yield word, chance.randint(1, 10**6)


def _write_counts(file: Path, lines: int) -> None:
    with file.open("w", encoding="utf-8") as out:
        out.writelines(f"{word} {count}\n" for word, count in _counted_words(lines))


def _write_vocabulary(file: Path, rows: int) -> None:
    """Write a list in which every entry has an article and a plural to trim, and a meaning."""
    with file.open("w", encoding="utf-8") as out:
        out.write("German;English\n")
        out.writelines(f"der {word.title()}, -e;the {word}\n" for word, _ in _counted_words(rows))


def _write_workbook(file: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in _counted_words(ROWS):
        sheet.append(row)
    book.save(file)


def timed_build(home: Path, *options: str, code: Path = ROOT) -> tuple[float, float]:
    """Run a build, and return the whole command's seconds and peak megabytes."""
    command = [sys.executable, "-m", "jotto", "dict", "build", "measured", "--force", *options]
    start = time.perf_counter()
    environment = os.environ | {"JOTTO_HOME": str(home)}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=environment, cwd=code) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - start, usage.ru_maxrss * bytes_per_unit / 10**6
