"""Statistics as lines, for the commands and for the end of a game."""

from calendar import day_abbr
from collections.abc import Iterator, Mapping
from datetime import date, timedelta

from jotto.play.statistics import RECENT, Day, Figures, Statistics
from jotto.ui.tables import bars

WEEKS = 4
CALENDAR_KEY = "* a daily solved, + another game played"


def statistics_lines(statistics: Statistics, bar_width: int = 30) -> list[str]:
    unaided, hinted = statistics.unaided, statistics.hinted
    lines = []
    if unaided.played:
        lines += [
            _figures("Played", unaided),
            *bars(unaided.histogram, bar_width),
            *_trend(unaided),
        ]
    if hinted.played:
        lines.append(_figures("With hints: played", hinted))
        if not unaided.solved:
            lines += bars(hinted.histogram, bar_width)
    if statistics.dailies.played:
        lines.append(_figures("Dailies: played", statistics.dailies))
        if statistics.free_play.played:
            lines.append(_figures("Free play: played", statistics.free_play))
    if statistics.longest_streak:
        lines.append(f"Daily streak {statistics.streak}, longest {statistics.longest_streak}.")
    return lines


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{rest} s"


def calendar_lines(days: Mapping[date, Day], today: date) -> list[str]:
    """The last few weeks, if anything was played in them."""
    first = today - timedelta(today.weekday() + 7 * (WEEKS - 1))
    shown = [first + timedelta(offset) for offset in range((today - first).days + 1)]
    if not days.keys() & shown:
        return []
    signs = {day: "*" if played.dailies else "+" for day, played in days.items()}
    cells = [f"{day.day:>3}{signs.get(day, ' ')}" for day in shown]
    weeks = ("".join(cells[at : at + 7]).rstrip() for at in range(0, len(cells), 7))
    return [
        f"{first.day} {first:%b} to {today.day} {today:%b}",
        " ".join(day_abbr),
        *weeks,
        CALENDAR_KEY,
    ]


def _figures(label: str, figures: Figures) -> str:
    guesses = f", mean {figures.mean:.2f}, best {figures.best}" if figures.solved else ""
    time = f", usually in {duration(figures.seconds)}" if figures.seconds else ""
    return f"{label} {figures.played:,}, solved {figures.solved:,}{guesses}{time}."


def _trend(figures: Figures) -> Iterator[str]:
    if figures.accuracies:
        recent = " ".join(map(str, figures.accuracies[-RECENT:]))
        yield f"Accuracy: {recent} (mean {figures.accuracy:.0f})"
    if figures.solved > 1:
        line = f"Last {len(figures.recent)} solved: {' '.join(map(str, figures.recent))}"
        if figures.earlier_mean is not None:
            line += f" (mean {figures.recent_mean:.1f}, before {figures.earlier_mean:.1f})"
        yield line
