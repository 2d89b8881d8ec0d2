"""The parts of a review, for a screen to lay out, and the whole as plain lines and as JSON."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from jotto.english import counted, printable
from jotto.records import Origin
from jotto.teach.review.comments import FEW, comment, costliest_move, missed, scorers
from jotto.teach.review.verdicts import FAULTS, Review
from jotto.ui.guide import explain_repeats
from jotto.ui.json_lines import Json, setup_json, turn_json
from jotto.ui.terminal import table, wrap

REVIEW_KEY = (
    "Skill compares your guess with the best one. 100 means that it was as good, and 50 that it "
    "cost half a guess on average. Luck rates the feedback it drew, where 50 is average."
)
RECKONING = "Accuracy is the average skill. Par is what a careful player takes on this secret."


def review_heading(review: Review) -> str:
    record = review.record
    verdict = "solved in" if review.solved else "unsolved after"
    who = f"{record.breaker} against {record.maker}'s code; " if record.breaker else ""
    if record.challenge and record.origin is Origin.FRIEND:
        who = f"played by {record.player or 'a friend'}; "
    hints = f", with {counted(len(record.hints), 'hint')}" if record.hints else ""
    secret = review.rules.alphabet.write(record.secret or "")
    return printable(
        f"{record.id} ({record.setup.title}): {who}{secret}, "
        f"{verdict} {counted(len(review.turns), 'guess')}{hints}."
    )


def review_columns(review: Review) -> dict[str, list[object]]:
    """Return the columns of a review's table, by heading."""
    turns = review.turns
    write = review.rules.alphabet.write
    feedbacks = [each.turn.feedback for each in turns]
    columns: dict[str, list[object]] = {"Row": list(review.rows)}
    columns["Guess"] = [write(each.turn.guess) for each in turns]
    if review.rules.jots:
        columns["Jots"] = [feedback.jots for feedback in feedbacks]
    else:
        columns["B C"] = [f"{bulls} {cows}" for bulls, cows in feedbacks]
    columns["Before"] = [each.before for each in turns]
    columns["After"] = [each.after for each in turns]
    rated = review.rated
    columns["Skill"] = [each.skill if row in rated else "-" for row, each in enumerate(turns, 1)]
    columns["Luck"] = ["-" if each.luck is None else each.luck for each in turns]
    columns["Best"] = [_better(review, row) for row in review.rows]
    columns["Solver's game"] = [write(turn.guess) for turn in review.solver]
    return columns


def _better(review: Review, row: int) -> str:
    """Name the best guess, where the player's own was clearly worse."""
    choice = review.turns[row - 1].choice
    return review.rules.alphabet.write(choice) if choice and review.verdict(row) in FAULTS else "-"


def review_table(review: Review) -> list[str]:
    columns = review_columns(review)
    rows = zip_longest(*columns.values(), fillvalue="")
    return table(list(columns), rows) if review.turns else ["No guess was played."]


def review_scorers(review: Review, row: int) -> str:
    """Say which symbols scored, for where the tiles cannot show it. Empty for the winning row."""
    return "" if review.turns[row - 1].turn.solved else scorers(review, row)


def review_comment(review: Review, row: int) -> str:
    """Return all that is said of a row, as one paragraph. It may be empty."""
    return " ".join(comment(review, row))


def review_summary(review: Review) -> list[str]:
    """Return the figures, the costliest move and what it missed.

    Steps of an argument are indented.
    """
    if review.accuracy is None:
        return [f"Par is {counted(review.par, 'guess')}."]
    taken = f"; this game took {len(review.turns)}" if review.solved else ""
    figures = (
        f"Accuracy {review.accuracy} out of 100. Par is {counted(review.par, 'guess')}{taken}."
    )
    if costliest := costliest_move(review):
        argument = missed(review)
        return [figures, costliest, *argument[:1], *(f"  {step}" for step in argument[1:])]
    return [figures, "No guess cost much."] if len(review.rated) > 1 else [figures]


def review_key(review: Review) -> list[str]:
    """Say what the figures mean."""
    if not review.turns:
        return [RECKONING]
    counts = "Before and After count the secrets that fit the rows."
    if review.is_everyday:
        counts = "Before and After count the everyday words that fit the rows, and any of yours."
    elif review.rules.vocabulary:
        counts = "Before and After count the words of the dictionary that fit the rows."
    return [f"{counts} {REVIEW_KEY}", RECKONING]


def words_left(review: Review, row: int) -> list[str]:
    """Return a heading, and then what still fitted after a row."""
    each = review.turns[row - 1]
    write = review.rules.alphabet.write
    if each.turn.solved:
        return [f"Row {row} was the secret."]
    order = ", the commonest first" if review.is_everyday and each.after > 1 else ""
    more = f" and {each.after - len(each.left):,} more" if each.after > len(each.left) else ""
    heading = f"After row {row}, {counted(each.after, review.noun)} still fitted{order}:"
    return [heading, " ".join(map(write, each.left)) + more]


def review_retry(review: Review) -> str | None:
    row = review.costliest
    command = f"jotto review {review.record.id} --retry {row}"
    return f"Try again from row {row}: {command}" if row else None


def _to_browse(review: Review) -> str | None:
    rows = [row for row in review.rows if review.turns[row - 1].after > FEW]
    command = f"jotto review {review.record.id} --left"
    return f"See what was left after a row: {command} {rows[-1]}" if rows else None


def review_scope(review: Review) -> list[str]:
    """Say so, if the counts are not of the everyday words."""
    if review.is_everyday or not review.rules.vocabulary:
        return []
    return ["The secret is no everyday word, so the counts take in the whole dictionary."]


def review_lines(reviews: Sequence[Review], *, with_key: bool = True) -> list[str]:
    """Lay out a game or the rounds of a match, as `jotto review` prints them."""
    blocks = []
    for review in reviews:
        blocks += [
            _wrapped([review_heading(review), *review_scope(review)]),
            review_table(review),
            _wrapped(text for row in review.rows for text in _row_paragraphs(review, row)),
            _wrapped(review_summary(review)),
        ]
    if with_key:
        blocks.append(_wrapped(review_key(max(reviews, key=lambda review: len(review.turns)))))
    commands = [_to_browse(reviews[0])] if reviews else []
    commands += [review_retry(review) for review in reviews]
    blocks.append([command for command in commands if command])
    lines: list[str] = []
    for block in filter(None, blocks):
        if lines:
            lines.append("")
        lines += block
    return lines


def _row_paragraphs(review: Review, row: int) -> list[str]:
    guess = review.rules.alphabet.write(review.turns[row - 1].turn.guess)
    first, *rest = filter(None, (review_scorers(review, row), *comment(review, row)))
    return [f"Row {row}, {guess}. {first}", *(f"  {text}" for text in rest)]


def _wrapped(paragraphs: Iterable[str]) -> list[str]:
    """Wrap paragraphs for the terminal. Each keeps its indent on every line."""
    lines = []
    for paragraph in paragraphs:
        indent = paragraph.removesuffix(paragraph.lstrip())
        text = paragraph.lstrip()
        while text:
            first, *rest = wrap(indent + text)
            lines.append(first)
            text = " ".join(rest)
    return lines


def review_json(review: Review) -> Json:
    record = review.record
    roles = {"maker": record.maker, "breaker": record.breaker} if record.maker else {}
    return {
        "id": record.id,
        **setup_json(record.setup),
        **roles,
        "outcome": record.outcome,
        "secret": record.secret,
        "hints": [{"turn": row, "kind": kind} for row, kind in record.hints],
        "turns": [_row_json(review, row) for row in review.rows],
        "accuracy": review.accuracy,
        "par": float(review.par),
        "solver": [turn.guess for turn in review.solver],
        "costliest": review.costliest,
        "missed": _missed_json(review),
    }


def _row_json(review: Review, row: int) -> Json:
    each = review.turns[row - 1]
    return turn_json(review.rules, row, each.turn) | {
        "before": each.before,
        "after": each.after,
        "choice": each.choice,
        "contradicts": each.contradicts,
        "skill": each.skill,
        "luck": each.luck,
        "widened": each.widened,
        "explanation": explain_repeats(review.rules, review.record.secret or "", each.turn.guess),
        "credits": review.credits(row),
        "left": each.left if each.after <= FEW else (),
        "verdict": review.verdict(row),
        "suggested": review.was_suggested(row),
        "cost": round(each.cost, 2),
        "comment": review_comment(review, row),
    }


def _missed_json(review: Review) -> Json | None:
    lines = missed(review)
    if not lines:
        return None
    found = review.oversight
    return {
        "text": " ".join(lines),
        "fact": found.fact.as_json() if found else None,
        "steps": [step.as_json() for step in found.steps] if found else [],
    }
