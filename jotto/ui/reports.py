"""Reviews and statistics as lines, for the commands and for the end of a game."""

from collections.abc import Iterable

from jotto.engine import Outcome
from jotto.engine.phrases import counted, name_rows, printable
from jotto.play.review import Review
from jotto.play.statistics import Figures, Statistics
from jotto.ui.guide import explain_repeats
from jotto.ui.tables import bars, table

REVIEW_KEY = (
    "Skill rates the guess you chose, where 100 is as good as the solver's. "
    "Luck rates the feedback it drew, where 50 is average."
)


def review_columns(review: Review) -> dict[str, list[object]]:
    turns, jots = review.turns, review.record.game.rules.jots
    write = review.record.game.rules.alphabet.write
    feedback = [each.turn.feedback for each in turns]
    return {
        "Row": list(range(1, len(turns) + 1)),
        "Guess": [write(each.turn.guess) for each in turns],
        "Jots" if jots else "B C": [r.jots if jots else f"{r.bulls} {r.cows}" for r in feedback],
        "Before": [each.before for each in turns],
        "After": [each.after for each in turns],
        "Skill": [round(each.skill) for each in turns],
        "Luck": ["-" if each.luck is None else round(each.luck) for each in turns],
        "Solver": [write(each.choice or "-") for each in turns],
    }


def review_table(review: Review) -> list[str]:
    columns = review_columns(review)
    rows = zip(*columns.values(), strict=True)
    return table(list(columns), rows) if review.turns else ["No guess was played."]


def review_notes(review: Review) -> list[str]:
    game, notes, widened = review.record.game, [], False
    for row, each in enumerate(review.turns, 1):
        guess = each.turn.guess
        if each.widened and not widened:
            widened = True
            notes.append(f"Row {row}: from here on, no common word fits.")
        if each.contradicts:
            word = game.rules.alphabet.write(guess)
            notes.append(f"Row {row}: {word} could not win, given {name_rows(each.contradicts)}.")
        if explanation := explain_repeats(game.rules, game.secret or "", guess):
            notes.append(f"Row {row}: {explanation}")
    return notes


def review_heading(review: Review) -> str:
    record, game = review.record, review.record.game
    verdict = "solved in" if game.outcome is Outcome.SOLVED else "unsolved after"
    who = f"{record.breaker} against {record.maker}'s code; " if record.breaker else ""
    hints = f", with {counted(len(record.hints), 'hint')}" if record.hints else ""
    return printable(
        f"{record.id} ({record.setup.title}): {who}{game.rules.alphabet.write(game.secret or '')}, "
        f"{verdict} {counted(len(game.turns), 'guess')}{hints}."
    )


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
