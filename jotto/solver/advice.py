"""What is left, what to guess next, and which clue may be wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from jotto.engine import Rules, Turn
from jotto.solver.candidates.codes import decode, encode, labels
from jotto.solver.candidates.pools import Candidates, CodeList, fitting, locate, sample, scopes
from jotto.solver.limits import check_size
from jotto.solver.search.next_guess import plan

FEW = 12


@dataclass(frozen=True)
class Survey:
    count: int
    """How many secrets fit: 0 if the clues conflict."""
    examples: tuple[str, ...]
    """The secrets themselves when they are few, without blocked words."""
    widened: bool
    """Whether no listed secret fits, so that these come from the whole dictionary."""


@dataclass(frozen=True)
class Suggestion:
    guess: str
    remaining: int
    possible: bool
    """Whether the guess could be the secret. If not, it is a probe."""
    widened: bool
    blocked: bool
    """Whether the guess is a blocked word, which happens only when nothing else fits."""


def survey(rules: Rules, turns: Sequence[Turn]) -> Survey:
    candidates, _, widened = locate(rules, turns)
    few = sample(candidates, FEW) if 0 < candidates.count <= FEW else ()
    words = [decode(rules, code) for code in few]
    if not rules.vocabulary:
        words.sort(key=lambda word: encode(rules, [word]).tobytes())
    return Survey(candidates.count, tuple(w for w in words if not is_blocked(rules, w)), widened)


def suggest(rules: Rules, turns: Sequence[Turn]) -> Suggestion | None:
    """The solver's next guess. None if no code fits, or the code is already broken."""
    candidates, _, widened = locate(rules, turns)
    if not candidates.count or any(turn.solved for turn in turns):
        return None
    guess = plan(rules, turns, mentionable(candidates))
    possible = not rules.disagreements(guess, turns) and _among(guess, candidates)
    return Suggestion(guess, candidates.count, possible, widened, is_blocked(rules, guess))


def suspects(rules: Rules, turns: Sequence[Turn]) -> tuple[int, ...]:
    """The rows, counted from 1, without which some legal secret would fit."""
    check_size(rules)
    return tuple(
        row + 1
        for row in range(len(turns))
        if fitting(rules, [*turns[:row], *turns[row + 1 :]], scopes(rules)[-1]).count
    )


def is_blocked(rules: Rules, word: str) -> bool:
    return rules.vocabulary is not None and word in rules.vocabulary.blocked


def mentionable(candidates: Candidates) -> Candidates:
    """The candidates that are not blocked words, unless all of them are."""
    rules = candidates.rules
    if not (isinstance(candidates, CodeList) and rules.vocabulary):
        return candidates
    blocked = encode(rules, list(rules.vocabulary.blocked))
    fine = ~np.isin(labels(candidates.codes), labels(blocked))
    return CodeList(rules, (), candidates.codes[fine]) if fine.any() else candidates


def _among(guess: str, candidates: Candidates) -> bool:
    """Whether a guess that fits the clues is also the right kind of code."""
    rules = candidates.rules
    if isinstance(candidates, CodeList):
        return bool((candidates.codes == encode(rules, [guess])).all(axis=1).any())
    return rules.repeats or len(set(guess)) == len(guess)
