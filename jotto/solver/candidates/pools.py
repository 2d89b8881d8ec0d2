"""The candidates of a position: the secrets of its pool that still fit its turns."""

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache, lru_cache, partial

import numpy as np

from jotto.engine import Feedback, InputError, Pool, Position, Rules, Turn, Vocabulary
from jotto.solver.candidates.codes import (
    Codes,
    Ids,
    Possibilities,
    can_occur,
    decode,
    encode,
    every_feedback,
    feedback_number,
    noise,
    score_one,
    spelled,
    tally,
    without,
    without_repeats,
)
from jotto.solver.candidates.meet_in_middle import MeetInMiddle
from jotto.solver.limits import check_size, countable

# The pool says what is possible, and every count and claim rests on it. Tiers say only what is
# likely: a person who chooses a word mostly chooses a common one, so guesses are planned on those.

MAX_SAMPLE = 1500
"""No guess is planned on more candidates than this."""


class Tier(IntEnum):
    """From the likeliest secrets to the least likely. Each tier includes the ones before it."""

    LISTED = 0
    FAMILIAR = 1
    DICTIONARY = 2
    CODES = 3


class CodeList:
    """The codes of a list that fit the turns. It answers the same questions as `MeetInMiddle`."""

    def __init__(self, rules: Rules, turns: Sequence[Turn], codes: Codes) -> None:
        for guess, feedback in turns:
            numbers = score_one(rules, codes, encode(rules, [guess])[0])
            codes = codes[numbers == feedback_number(rules.length, feedback)]
        self.rules = rules
        self.codes = codes
        self.count = len(codes)

    def take(self, ranks: Ids) -> Codes:
        return self.codes[ranks]

    def knowledge(self) -> Possibilities:
        return Possibilities.of(self.codes.T, list(tally(self.codes, len(self.rules.alphabet))))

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


class Tiers:
    """The candidates of one position, tier by tier. Each tier is worked out on first use.

    If no listed secret fits a `LISTED` position, then jotto did not draw the secret after all,
    and `position` is the same one with a wider pool.
    """

    def __init__(self, position: Position) -> None:
        check_size(position.rules)
        self._fitting = cache(partial(fitting, position.rules, position.turns))
        self.position = replace(position, pool=self._widen(position))

    def __getitem__(self, tier: Tier) -> Candidates:
        return self._fitting(tier)

    def _widen(self, position: Position) -> Pool:
        if position.pool is not Pool.LISTED or self[Tier.LISTED].count:
            return position.pool
        if position.rules.any_word and not self[Tier.DICTIONARY].count:
            return Pool.CODES if self[Tier.CODES].count else Pool.DICTIONARY
        return Pool.DICTIONARY

    @property
    def within_reach(self) -> list[Tier]:
        """The tiers of the pool that can be counted, likeliest first."""
        rules = self.position.rules
        pool = self.position.pool
        if not rules.vocabulary:
            return [Tier.CODES]
        if pool is Pool.LISTED:
            return [Tier.LISTED]
        tiers = [Tier.LISTED, Tier.FAMILIAR, Tier.DICTIONARY]
        if pool is Pool.CODES and countable(rules):
            tiers.append(Tier.CODES)
        return tiers

    @property
    def counted(self) -> Tier:
        """The tier that counts are of. It is the whole pool, but only words while any word fits."""
        if self.position.rules.vocabulary and self.position.pool is Pool.CODES:
            return Tier.DICTIONARY if self[Tier.DICTIONARY].count else self.within_reach[-1]
        return self.within_reach[-1]

    @property
    def widened(self) -> bool:
        """Whether no listed secret fits, but something else does."""
        return not self.listed and self[self.counted].count > 0

    @property
    def listed(self) -> int:
        """How many listed secrets fit. Without a vocabulary every code is one."""
        return self[self.within_reach[0]].count

    def covers_pool(self, tier: Tier) -> bool:
        """Say whether the secret must be in a tier, which is the counted one or the widest."""
        return tier is Tier.CODES or self.position.pool is not Pool.CODES

    def playable(self, tier: Tier) -> bool:
        """Say whether the tier's candidates are legal guesses."""
        rules = self.position.rules
        return tier is not Tier.CODES or rules.any_word or not rules.vocabulary

    def likeliest(self) -> tuple[Tier, Candidates] | None:
        """Return the first tier with candidates that may be named, and those."""
        for tier in self.within_reach:
            candidates = nameable(self.position, self[tier])
            if candidates.count:
                return tier, candidates
        return None


def fitting(rules: Rules, turns: Sequence[Turn], tier: Tier) -> Candidates:
    """Return the codes of one tier that fit the turns."""
    if not all(can_occur(rules, turn.feedback) for turn in turns):
        return CodeList(rules, (), encode(rules, []))
    if rules.vocabulary and tier is not Tier.CODES:
        return CodeList(rules, turns, _words(rules, rules.vocabulary, tier))
    if not countable(rules):
        raise InputError(
            "No word in the dictionary fits these clues, and the solver cannot go through every "
            "other code of this length. Check the clues, or play without --any-word."
        )
    return MeetInMiddle(rules, turns)


@lru_cache(maxsize=8)
def _words(rules: Rules, vocabulary: Vocabulary, tier: Tier) -> Codes:
    """Return a tier's words as codes, the commonest first as far as that is known."""
    words = vocabulary.secrets
    if tier >= Tier.FAMILIAR:
        words += vocabulary.familiar
    if tier >= Tier.DICTIONARY:
        words += tuple(sorted(vocabulary.guesses.difference(words)))
    codes = encode(rules, words)
    return codes if rules.repeats else without_repeats(codes)


def nameable(position: Position, candidates: Candidates) -> Candidates:
    """Leave out the blocked and banned words. Codes too many to list may come back as a sample."""
    rules = position.rules
    unwanted = position.banned | (rules.vocabulary.blocked if rules.vocabulary else frozenset())
    if isinstance(candidates, CodeList):
        return CodeList(rules, (), without(rules, candidates.codes, unwanted))
    fit = [word for word in spelled(rules, unwanted) if position.allows(word)]
    if not fit:
        return candidates
    return CodeList(rules, (), without(rules, sample(candidates, MAX_SAMPLE + len(fit)), fit))


def sample(candidates: Candidates, size: int) -> Codes:
    """Return all the candidates, or one from each of `size` equal stretches of them."""
    if not candidates.count:
        return encode(candidates.rules, [])
    if candidates.count <= size:
        return candidates.take(np.arange(candidates.count))
    edges = np.arange(size + 1, dtype=np.int64) * candidates.count // size
    return candidates.take(edges[:-1] + noise("sample", candidates.count, size) % np.diff(edges))


def any_of(candidates: Candidates, seed: str) -> str:
    return decode(candidates.rules, candidates.take(noise(seed, candidates.count, 1))[0])
