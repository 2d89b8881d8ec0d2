"""Feedback that a person types."""

import re
from collections.abc import Iterable

from jotto.engine.errors import InputError, Reason, RefusedError
from jotto.engine.phrases import counted, quote
from jotto.engine.rules import Rules
from jotto.engine.scoring import Feedback, Turn

WINNING_WORDS = ("yes", "solved")


def how_to_score(rules: Rules) -> str:
    if rules.jots:
        return 'the number of jots, or "yes" if that is the secret'
    return 'bulls then cows, such as "1 0"'


def read_feedback(rules: Rules, guess: str, text: str) -> Feedback:
    """Feedback typed as "1 2", "1,2", "12" or "yes", or as one count of jots, if it can occur."""
    words = text.lower().replace(",", " ").split()
    if not rules.jots and rules.length < 10 and [len(word) for word in words] == [2]:
        words = list(words[0])
    if len(words) == 1 and words[0] in WINNING_WORDS:
        feedback = Feedback(rules.length, 0)
    elif len(words) == 2 - rules.jots and all(re.fullmatch("[0-9]{1,3}", word) for word in words):
        feedback = Feedback(0 if rules.jots else int(words[0]), int(words[-1]))
    else:
        raise RefusedError(Reason.FEEDBACK, f"Type {how_to_score(rules)}.")
    if reason := _impossibility(rules, guess, feedback):
        raise RefusedError(Reason.FEEDBACK, f"{rules.describe(feedback)} cannot occur: {reason}.")
    return feedback


def read_turns(rules: Rules, texts: Iterable[str]) -> tuple[Turn, ...]:
    """Turns from a game elsewhere, each written as GUESS=B,C."""
    turns: dict[str, Feedback] = {}
    for text in texts:
        typed, _, feedback = text.partition("=")
        try:
            if (guess := rules.read_code(typed)) in turns:
                raise RefusedError(Reason.ALREADY_GUESSED, "That guess is given twice.")
            turns[guess] = read_feedback(rules, guess, feedback)
        except RefusedError as refusal:
            cause = refusal if feedback else f"Write it as GUESS={'N' if rules.jots else 'B,C'}."
            raise InputError(f"{quote(text)} is refused. {cause}") from None
    return tuple(map(Turn._make, turns.items()))


def _impossibility(rules: Rules, guess: str, feedback: Feedback) -> str | None:
    noun, kinds = rules.alphabet.noun, len(set(guess))
    if feedback.jots > rules.length:
        return f"a code has only {counted(rules.length, noun)}"
    if not rules.jots and feedback == (rules.length - 1, 1):
        return f"the last {noun} would have no other place to go"
    if not rules.jots and feedback.cows and kinds == 1:
        return f"a guess of one {noun} throughout can only score bulls"
    if rules.repeats:
        return None
    if feedback.jots > kinds:
        return f"the secret has no {noun} twice, so this guess can match at most {kinds}"
    least = rules.length + kinds - len(rules.alphabet)
    if feedback.jots < least:
        return f"with so few {noun}s to choose from, this guess must match at least {least}"
    return None
