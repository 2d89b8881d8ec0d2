"""A review as lines and as JSON."""

from collections.abc import Callable, Iterable, Sequence

from jotto.engine import Outcome
from jotto.engine.phrases import counted, name_rows, printable
from jotto.play.review import Review
from jotto.ui.guide import explain_repeats
from jotto.ui.json_events import Json, setup_json, turn_json
from jotto.ui.tables import table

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


def review_lines(reviews: Sequence[Review], wrap: Callable[[str], Iterable[str]]) -> list[str]:
    lines = []
    for each in reviews:
        notes = [line for note in review_notes(each) for line in wrap(note)]
        lines += [*wrap(review_heading(each)), "", *review_table(each), ""]
        lines += [*notes, ""] if notes else []
    return [*lines, *wrap(REVIEW_KEY)]


def review_json(review: Review) -> Json:
    record, game = review.record, review.record.game
    turns = [
        turn_json(game.rules, row, each.turn)
        | {
            "before": each.before,
            "after": each.after,
            "choice": each.choice,
            "contradicts": each.contradicts,
            "skill": each.skill,
            "luck": each.luck,
            "widened": each.widened,
            "explanation": explain_repeats(game.rules, game.secret or "", each.turn.guess),
        }
        for row, each in enumerate(review.turns, 1)
    ]
    return {
        "id": record.id,
        **setup_json(record.setup),
        **({"maker": record.maker, "breaker": record.breaker} if record.maker else {}),
        "outcome": record.outcome,
        "secret": game.secret,
        "hints": [{"turn": row, "kind": kind} for row, kind in record.hints],
        "turns": turns,
    }
