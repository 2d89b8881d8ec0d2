"""The secrets that still fit the clues."""

from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jotto.engine import Feedback, InputError, Rules, Turn, Vocabulary
from jotto.solver.candidates.codes import Codes, Ids, encode, noise, tally, without_repeats
from jotto.solver.candidates.knowledge import Knowledge
from jotto.solver.candidates.meet_in_middle import MeetInMiddle
from jotto.solver.candidates.scoring import every_feedback, feedback_number, score_one
from jotto.solver.limits import check_size, countable


class Scope(IntEnum):
    """Where secrets are looked for. Each scope includes the ones before it."""

    LISTED = 0
    DICTIONARY = 1
    CODES = 2


class CodeList:
    """The words of a list that fit the turns. It answers the same questions as `MeetInMiddle`."""

    def __init__(self, rules: Rules, turns: Sequence[Turn], codes: Codes) -> None:
        for guess, feedback in turns:
            numbers = score_one(rules, codes, encode(rules, [guess])[0])
            codes = codes[numbers == feedback_number(rules.length, feedback)]
        self.rules, self.codes, self.count = rules, codes, len(codes)

    def take(self, ranks: Ids) -> Codes:
        return self.codes[ranks]

    def knowledge(self) -> Knowledge:
        return Knowledge.of(self.codes.T, list(tally(self.codes, len(self.rules.alphabet))))

    def split(self, guess: Codes) -> dict[Feedback, int]:
        length = self.rules.length
        numbers = score_one(self.rules, self.codes, guess)
        sizes = np.bincount(numbers, minlength=length * (length + 1) + 1)
        return {
            feedback: size
            for feedback in every_feedback(length, self.rules.jots)
            if (size := int(sizes[feedback_number(length, feedback)]))
        }


Candidates = MeetInMiddle | CodeList


class Position(NamedTuple):
    """The candidates of the narrowest scope that has any."""

    candidates: Candidates
    scope: Scope
    widened: bool


def scopes(rules: Rules) -> list[Scope]:
    """Where a legal secret can be, narrowest first."""
    if not rules.vocabulary:
        return [Scope.CODES]
    return [Scope.LISTED, Scope.DICTIONARY] + [Scope.CODES] * rules.any_word


def locate(rules: Rules, turns: Sequence[Turn]) -> Position:
    """Widen the search until something fits. If nothing does, the clues conflict."""
    check_size(rules)
    for scope in scopes(rules):
        candidates = fitting(rules, turns, scope)
        if candidates.count:
            break
    return Position(candidates, scope, bool(candidates.count) and scope != scopes(rules)[0])


def fitting(rules: Rules, turns: Sequence[Turn], scope: Scope) -> Candidates:
    if any(turn.feedback not in every_feedback(rules.length, rules.jots) for turn in turns):
        return CodeList(rules, (), encode(rules, []))
    if rules.vocabulary and scope is not Scope.CODES:
        return CodeList(rules, turns, _words(rules, rules.vocabulary, scope))
    if not countable(rules):
        raise InputError(
            "No word in the dictionary fits these clues, and the solver cannot go through every "
            "other code of this length. Check the clues, or play without --any-word."
        )
    return MeetInMiddle(rules, turns)


@lru_cache(maxsize=4)
def _words(rules: Rules, vocabulary: Vocabulary, scope: Scope) -> Codes:
    """Commonest first, as far as that is known."""
    if scope is Scope.LISTED:
        return encode(rules, vocabulary.secrets)
    known = vocabulary.secrets + vocabulary.familiar
    codes = encode(rules, [*known, *sorted(vocabulary.guesses.difference(known))])
    return codes if rules.repeats else without_repeats(codes)


def sample(candidates: Candidates, size: int) -> Codes:
    """All the candidates, or one from each of `size` equal stretches of them."""
    if candidates.count <= size:
        return candidates.take(np.arange(candidates.count))
    edges = np.arange(size + 1) * candidates.count // size
    return candidates.take(edges[:-1] + noise("sample", candidates.count, size) % np.diff(edges))
