"""The overview of all that a player has played, in sentences and as JSON."""

from collections import Counter

from jotto.english import counted, listed, times
from jotto.play.statistics import RECENT, Glance
from jotto.teach.course.topics import LESSON_FOR

NOTHING_YET = "No finished game counts yet. Play one with jotto."


def weakest(glance: Glance) -> tuple[str, int] | None:
    """Return the lesson not yet done for what was missed most often, and how often that was."""
    lessons = (LESSON_FOR[each] for each in glance.missed.elements() if each in LESSON_FOR)
    waiting = Counter(lesson for lesson in lessons if lesson not in glance.lessons_done)
    return next(iter(waiting.most_common(1)), None)


def overview(glance: Glance) -> dict[str, str]:
    """Return a label and a sentence for each thing that there is to say."""
    ratings = listed(f"{mode} {rating}" for mode, rating in glance.ratings.items())
    others = f" {counted(glance.uncounted, 'other')} did not count." if glance.uncounted else ""
    lines = {
        "Played": f"{counted(glance.played, 'game')}, {glance.solved:,} solved.{others}",
        "Streak": f"{counted(glance.streak, 'day')} of dailies." if glance.streak else "None yet.",
        "Ratings": f"{ratings.capitalize()}." if ratings else "None yet.",
        "Trend": _trend(glance),
        "Accuracy": _accuracy(glance),
    }
    return {label: text for label, text in lines.items() if text}


def _trend(glance: Glance) -> str:
    favourite = glance.favourite
    if not favourite or (figures := favourite.unaided).solved < 2:
        return ""
    before = f", and {figures.earlier_mean:.1f} before" if figures.earlier_mean else ""
    lately = f"{figures.recent_mean:.1f} guesses in the last {len(figures.recent)}"
    return f"{lately}{before} ({favourite.setup.title})."


def _accuracy(glance: Glance) -> str:
    recent = glance.accuracy[-RECENT:]
    earlier = glance.accuracy[:-RECENT]
    if not recent:
        return ""
    before = f", and {sum(earlier) / len(earlier):.0f} before" if earlier else ""
    return f"{sum(recent) / len(recent):.0f} over {counted(len(recent), 'reviewed game')}{before}."


def overview_lines(glance: Glance) -> list[str]:
    if not (glance.played or glance.uncounted):
        return [NOTHING_YET]
    lines = overview(glance)
    lines["Streak"] += "" if glance.streak else " Start one: jotto daily"
    lines["Ratings"] += "" if glance.ratings else " Get one: jotto puzzle --rated"
    if found := weakest(glance):
        lesson, count = found
        lines["Work on"] = f"What you missed {times(count)} lately: jotto learn {lesson}"
    return [f"{label:9} {text}" for label, text in lines.items()]


def overview_json(glance: Glance) -> dict[str, object]:
    lesson, _ = weakest(glance) or (None, 0)
    return {
        "played": glance.played,
        "solved": glance.solved,
        "streak": glance.streak,
        "ratings": dict(glance.ratings),
        "weakest": lesson,
    }
