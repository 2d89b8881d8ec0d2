"""Statistics as lines, for the commands and for the end of a game."""

from collections.abc import Iterable

from jotto.play.statistics import Figures, Statistics
from jotto.ui.tables import bars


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
    if statistics.longest_streak:
        lines.append(f"Daily streak {statistics.streak}, longest {statistics.longest_streak}.")
    return lines


def _figures(label: str, figures: Figures) -> str:
    guesses = f", mean {figures.mean:.2f}, best {figures.best}" if figures.solved else ""
    return f"{label} {figures.played:,}, solved {figures.solved:,}{guesses}."


def _trend(figures: Figures) -> Iterable[str]:
    if figures.solved > 1:
        line = f"Last {len(figures.recent)} solved: {' '.join(map(str, figures.recent))}"
        if figures.earlier_mean is not None:
            line += f" (mean {figures.recent_mean:.1f}, before {figures.earlier_mean:.1f})"
        yield line
