"""A guess to play as an experiment, and what each of its scores would prove.

Good players replay an earlier row with one letter changed, since the change in the score can have
only one cause. Say that CRANE scored two. CRONE has O for A, so a three means that O is in and A is
out, and a one means the reverse. If one of the two letters is settled already, every score settles
the other. The same trick on the bulls finds a letter's place.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from jotto.deduction.findings import Clue, Known, Voice
from jotto.engine import Rules
from jotto.engine.steps import Fact, Reasoning
from jotto.english import counted_in_words, in_words, ordinal, sentences

RECENT_ROWS = 6
LEAST_WORTH = 0.5
"""An experiment whose result is easier to foresee than this, in bits, is not worth a guess."""
AMBIGUOUS = 0.7
"""How much an experiment is worth if one of its scores leaves two cases."""
REARRANGED = 0.8
"""How much it is worth if the letters move too, which is harder to follow."""
PLACE_TOO_SOON = 0.6
"""How much it is worth to place a symbol while several are still to be found."""


@dataclass(frozen=True)
class Experiment:
    """A guess that differs from a row in one symbol."""

    guess: str
    clue: Clue
    dropped: str
    added: str
    place: int | None
    """Where the two differ. None if the other symbols have moved as well."""


@dataclass(frozen=True)
class Inference:
    """What an experiment can prove."""

    experiment: Experiment
    question: Fact
    """What it is chiefly about."""
    outcome: Callable[[str], int]
    """Gives the change in the score, if a code is the secret."""
    lines: Sequence[str]
    is_decisive: bool = True


def best_experiment(
    rules: Rules, known: Known, guesses: Iterable[str] | None, secrets: Sequence[str]
) -> Inference | None:
    """Choose the experiment whose result is hardest to foresee, if these are the secrets.

    `guesses` are the words that may be suggested. Where any code may be played, it is None.
    """
    voice = Voice(rules)
    played = {clue.turn.guess for clue in known.clues}
    words = None if guesses is None else list(guesses)
    best = None
    best_worth = LEAST_WORTH
    worths: dict[object, float] = {}
    # To replay a poor row would waste most of its places.
    most = max((clue.jots for clue in known.clues), default=0)
    scoring = [clue for clue in known.clues if clue.jots == most > 0]
    for clue in reversed(scoring[-RECENT_ROWS:]):
        for experiment in _experiments(rules, clue, words):
            if experiment.guess in played or not _is_worth_suggesting(
                rules, known, experiment.guess
            ):
                continue
            inference = _on_symbols(voice, known, experiment) or _on_a_place(
                voice, known, experiment
            )
            if not inference:
                continue
            key = experiment.dropped, experiment.added, inference.question
            if key not in worths:
                worths[key] = _surprise(Counter(map(inference.outcome, secrets)))
            worth = worths[key] * _clarity(rules, inference)
            if worth > best_worth:
                best = inference
                best_worth = worth
    return best


def _clarity(rules: Rules, inference: Inference) -> float:
    """Return how much of an experiment's worth a person can use, from 0 to 1."""
    share = 1.0
    if not inference.is_decisive:
        share *= AMBIGUOUS
    if not inference.experiment.place:
        share *= REARRANGED
    if inference.question.place and inference.experiment.clue.jots < rules.length - 1:
        share *= PLACE_TOO_SOON
    return share


def as_hint(rules: Rules, inference: Inference) -> Reasoning:
    """Word an experiment: the guess to try, how it differs from a row, and what it would show."""
    voice = Voice(rules)
    experiment = inference.experiment
    row = voice.code(experiment.clue.turn.guess)
    added = voice.name(experiment.added)
    dropped = voice.name(experiment.dropped)
    if not experiment.place:
        change = f"it has the letters of {row}, with {added} for {dropped}"
    elif rules.alphabet.names:
        where = f"the {ordinal(experiment.place)} peg"
        change = f"it is row {experiment.clue.row} with {where} changed from {dropped} to {added}"
    else:
        change = f"it is {row} with {added} for {dropped}"
    lines = f"Try {voice.code(experiment.guess)} as a test.", sentences(change), *inference.lines
    return Reasoning(lines, rows=(experiment.clue.row,), guess=experiment.guess)


def _experiments(rules: Rules, clue: Clue, words: Sequence[str] | None) -> Iterator[Experiment]:
    """Yield the guesses that differ from a row in one symbol, the commonest words first."""
    row = clue.turn.guess
    if words is None:
        for place, dropped in enumerate(row, 1):
            for added in rules.alphabet.symbols.replace(dropped, ""):
                guess = row[: place - 1] + added + row[place:]
                yield Experiment(guess, clue, dropped, added, place)
        return
    letters = Counter(row)
    for word in words:
        if sum(letter not in letters for letter in word) > 1:
            continue
        lost = letters - Counter(word)
        gained = Counter(word) - letters
        if lost.total() == 1:
            places = [at for at, letter in enumerate(word, 1) if letter != row[at - 1]]
            only_place = places[0] if len(places) == 1 else None
            yield Experiment(word, clue, "".join(lost), "".join(gained), only_place)


def _is_worth_suggesting(rules: Rules, known: Known, guess: str) -> bool:
    """Say whether an experiment is legal, and plain enough to learn from."""
    # The rules may allow more repeats, but a guess that has several tests too little.
    most_repeats = 1 if rules.guess_repeats else 0
    if len(guess) - len(set(guess)) > most_repeats:
        return False
    turns = [clue.turn for clue in known.clues]
    return not (rules.strict and rules.disagreements(guess, turns))


def _on_symbols(voice: Voice, known: Known, experiment: Experiment) -> Inference | None:
    """Say what the total of bulls and cows will prove, if either symbol is still in doubt."""
    row = experiment.clue.turn.guess
    dropped = experiment.dropped
    added = experiment.added
    was_in = _presence(known, dropped)
    is_in = _presence(known, added)
    if added in row or (row.count(dropped) > 1 and was_in is not False):
        return None  # The other copy would hide the change.
    if None not in (was_in, is_in):
        return None

    def outcome(secret: str) -> int:
        return int(added in secret) - int(dropped in secret)

    old = voice.name(dropped)
    new = voice.name(added)
    total = experiment.clue.jots
    score = "it scores {}" if voice.rules.jots else "its bulls and cows add up to {}"
    if was_in is None and is_in is None:
        lines = [
            f"If {score.format(_total(total + 1))}, {new} is in and {old} is out.",
            f"If {_total(total - 1)}, {old} is in and {new} is out.",
            f"If {_total(total)} again, both are in or both are out.",
        ]
        return Inference(experiment, Fact(added, least=1), outcome, lines, is_decisive=False)
    if is_in is None:
        settled = voice.that([dropped], "in" if was_in else "out")
        doubtful = added
        if_out = total - 1 if was_in else total
        if_in = if_out + 1
    else:
        settled = voice.that([added], "in" if is_in else "out")
        doubtful = dropped
        if_out = total + 1 if is_in else total
        if_in = if_out - 1
    name = voice.name(doubtful)
    lines = [
        sentences(f"{settled}, so only {name} is being tested"),
        f"If {score.format(_total(if_in))}, {name} is in. If {_total(if_out)}, it is out.",
    ]
    return Inference(experiment, Fact(doubtful, least=1), outcome, lines)


def _on_a_place(voice: Voice, known: Known, experiment: Experiment) -> Inference | None:
    """Say what the bulls will prove, if either symbol may go in the place that has changed."""
    place = experiment.place
    bulls = experiment.clue.bulls
    if place is None or bulls is None:
        return None
    dropped = experiment.dropped
    added = experiment.added
    may_lose = bool(known.grid.at(dropped, place) & known.open)
    may_gain = bool(known.grid.at(added, place) & known.open)
    if not (may_lose or may_gain) or known.grid.in_place[place] & known.yes:
        return None

    def outcome(secret: str) -> int:
        return {added: 1, dropped: -1}.get(secret[place - 1], 0)

    where = ordinal(place)
    lines = []
    if may_gain:
        lines.append(
            f"If it has {counted_in_words(bulls + 1, 'bull')}, {voice.name(added)} goes {where}."
        )
    if may_lose:
        lines.append(
            f"If it has {counted_in_words(bulls - 1, 'bull')}, {voice.name(dropped)} goes {where}."
        )
    neither = "neither does" if may_gain and may_lose else "it does not"
    lines.append(f"If it has {counted_in_words(bulls, 'bull')} again, {neither}.")
    return Inference(experiment, Fact(added if may_gain else dropped, place=place), outcome, lines)


def _presence(known: Known, symbol: str) -> bool | None:
    """Say whether a symbol is known to be in or out. None if it is in doubt."""
    cell = known.grid.copies(symbol, 1)
    return None if cell & known.open else bool(cell & known.yes)


def _surprise(outcomes: Counter[int]) -> float:
    """Return the entropy of an experiment's result, which is 0 if that is certain."""
    total = outcomes.total()
    return sum(count / total * math.log2(total / count) for count in outcomes.values())


def _total(count: int) -> str:
    """Return a score in words. "If no, it is out" would be read as "if not"."""
    return in_words(count) if count else "zero"
