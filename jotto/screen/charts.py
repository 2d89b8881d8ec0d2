"""Figures as pictures."""

import math
from collections.abc import Mapping, Sequence
from datetime import date, timedelta

from rich.text import Text

from jotto.play.statistics import Day
from jotto.screen.canvas import Block

EIGHTHS = " ▁▂▃▄▅▆▇█"
MOST_BARS = 10
# Three lines of half blocks for each letter of the words that a banner can say.
LETTERS = {
    "S": ("█▀▀", "▀▀█", "▀▀▀"),
    "O": ("█▀█", "█ █", "▀▀▀"),
    "L": ("█  ", "█  ", "▀▀▀"),
    "V": ("█ █", "█ █", " ▀ "),
    "E": ("█▀▀", "█▀ ", "▀▀▀"),
    "D": ("█▀▄", "█ █", "▀▀ "),
    "!": ("█", "▀", "▀"),
}


def banner(word: str, ink: str) -> Block:
    lines = zip(*(LETTERS[letter] for letter in word), strict=True)
    return [Text.assemble((" ".join(line), ink)) for line in lines]


def meter(share: int, width: int) -> Text:
    """Draw a figure out of 100 as a bar."""
    full = round(width * share / 100)
    return Text.assemble(("━" * full, _ink_for(share)), ("┄" * (width - full), "faint"))


def _ink_for(share: int) -> str:
    if share >= 85:
        return "good"
    return "warm" if share >= 60 else "alert"


def histogram(counts: Mapping[int, int], width: int, latest: int | None = None) -> Block:
    """Draw a bar for each number of guesses. The longest games share the last."""
    if not counts:
        return []
    last = min(max(counts), min(counts) + MOST_BARS - 1)
    bars = {guesses: counts.get(guesses, 0) for guesses in range(min(counts), last)}
    bars[last] = sum(count for guesses, count in counts.items() if guesses >= last)
    tallest = max(bars.values())
    room = width - len(f"99+  {tallest:,}")
    lines = []
    for guesses, count in bars.items():
        label = f"{guesses:>2}{'+' if guesses == last < max(counts) else ' '} "
        ink = "good" if latest and guesses == min(latest, last) else "accent"
        bar = "▆" * math.ceil(room * count / tallest) + " " if count else ""
        lines.append(Text.assemble((label, "quiet"), (bar, ink), (f"{count:,}", "quiet")))
    return lines


def trend(shares: Sequence[int], width: int, height: int) -> Block:
    """Draw a column for each of the latest figures, which are out of 100."""
    pitch = 2 if 2 * len(shares) <= width - 4 else 1
    levels = [max(1, round(share * height * 8 / 100)) for share in shares[4 - width :]]
    labels = {height - 1: "100 ", 0: "  0 "}
    return [
        Text.assemble(
            (labels.get(line, "    "), "quiet"),
            ("".join(EIGHTHS[max(0, min(8, x - 8 * line))].ljust(pitch) for x in levels), "accent"),
        )
        for line in reversed(range(height))
    ]


def calendar(days: Mapping[date, Day], today: date, width: int) -> Block:
    """Draw a column for each week, up to this one."""
    weeks = min(26, (width - 3) // 2)
    mondays = [today - timedelta(today.weekday() + 7 * ago) for ago in reversed(range(weeks))]
    months = "   "
    for index, monday in enumerate(mondays):
        if monday.day <= 7 and index < weeks - 1:
            months = months.ljust(3 + 2 * index) + f"{monday:%b}"
    lines = [Text.assemble((months, "quiet"))]
    for weekday, name in enumerate(("Mo", "", "We", "", "Fr", "", "Su")):
        dates = [monday + timedelta(weekday) for monday in mondays]
        cells = [_day(days.get(each)) for each in dates if each <= today]
        lines.append(Text.assemble((f"{name:3}", "quiet"), *cells))
    return [
        *lines,
        Text.assemble(
            "   ", _day(Day(1, 1)), ("daily  ", "quiet"), _day(Day(1, 0)), ("played", "quiet")
        ),
    ]


def _day(day: Day | None) -> tuple[str, str]:
    if not day:
        return "· ", "faint"
    return ("■ ", "good") if day.dailies else ("□ ", "accent")
