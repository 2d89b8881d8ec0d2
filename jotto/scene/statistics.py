"""The statistics, as plain values for a view to draw."""

from collections.abc import Mapping
from datetime import date, timedelta

from jotto.english import counted, times
from jotto.overview import Career
from jotto.play.statistics import Day, Figures, Glance, Statistics
from jotto.scene.sections import Calendar, CalendarDay, Facts
from jotto.scene.values import Bars, Block, Ink, Table, TableRow, prose
from jotto.teach.course.lessons import LESSONS
from jotto.teach.progress import overview, weakest
from jotto.ui.reports import statistics_lines

AFRESH = "Start the figures afresh? Every game stays in the history, and this can be undone."
NOTHING_YET = "Finish a game, and its figures appear here."
WEEKS = 17


def overview_facts(glance: Glance) -> Facts:
    """Return the figures for all games together. There are none until a game is finished."""
    if not (glance.played or glance.uncounted):
        return Facts(())
    facts = overview(glance)
    if found := weakest(glance):
        name, misses = found
        title = next(lesson.title for lesson in LESSONS if lesson.name == name)
        facts["Work on"] = f'"{title}", missed {times(misses)} lately.'
    return Facts(tuple(facts.items()))


def set_aside(career: Career) -> str:
    return f"{counted(career.set_aside, 'game')} set aside" if career.set_aside else ""


def friends(career: Career) -> Facts:
    scores = ((x.name, f"won {x.won}, drew {x.drawn}, lost {x.lost}") for x in career.friends)
    return Facts(tuple(scores))


def by_rules(statistics: Statistics) -> list[Block]:
    """Return the figures for one set of rules."""
    if statistics.setup.grade:
        return prose(*statistics_lines(statistics))
    blocks: list[Block] = [_table(statistics)]
    if statistics.longest_streak:
        streak = counted(statistics.streak, "day")
        blocks += prose(f"Streak: {streak}, longest {statistics.longest_streak}", ink=Ink.WARM)
    if statistics.unaided.solved:
        blocks += [*prose("Guesses, unaided", ink=Ink.ACCENT), Bars(statistics.unaided.histogram)]
    elif statistics.hinted.solved:
        blocks += [*prose("Guesses, with hints", ink=Ink.ACCENT), Bars(statistics.hinted.histogram)]
    return blocks


def _table(statistics: Statistics) -> Table:
    columns = [_column(x) for x in (statistics.unaided, statistics.hinted, statistics.dailies)]
    rows = (TableRow((label, *(column[label] for column in columns))) for label in columns[0])
    return Table("", ("Games", "Unaided", "Hinted", "Dailies"), tuple(rows))


def _column(figures: Figures) -> dict[str, str]:
    """Return the figures of one column of the table, by the names of its rows."""
    minutes, seconds = divmod(round(figures.seconds or 0), 60)
    column = {"Played": f"{figures.played:,}", "Solved": f"{figures.solved:,}"}
    column["Mean"] = f"{figures.mean:.1f}" if figures.mean else "-"
    column["Best"] = str(figures.best) if figures.best else "-"
    column["Time"] = f"{minutes}:{seconds:02}" if figures.seconds else "-"
    column["Accuracy"] = "-" if figures.accuracy is None else f"{figures.accuracy:.0f}"
    return column


def calendar(played: Mapping[date, Day], today: date) -> Calendar:
    """Return the last weeks, up to today."""
    first = today - timedelta(days=today.weekday(), weeks=WEEKS - 1)
    dates = [first + timedelta(offset) for offset in range((today - first).days + 1)]
    days = [CalendarDay(f"{day:%a} {day.day} {day:%b}", day_mark(played.get(day))) for day in dates]
    weeks = (tuple(days[monday : monday + 7]) for monday in range(0, len(days), 7))
    count = sum(1 for day in days if day.mark)
    return Calendar(tuple(weeks), f"Played on {counted(count, 'day')} in the last {WEEKS} weeks.")


def day_mark(day: Day | None) -> str:
    if not day:
        return ""
    return "daily" if day.dailies else "played"
