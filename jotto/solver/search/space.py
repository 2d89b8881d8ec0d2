"""The secrets and guesses of one search, and the one operation on them: grouping by feedback."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache

import numpy as np

from jotto.engine import Feedback, Rules
from jotto.solver.candidates.codes import (
    Codes,
    Ids,
    Sizes,
    decode,
    encode,
    every_code,
    labels,
    without_repeats,
)
from jotto.solver.candidates.scoring import (
    FeedbackNumbers,
    every_feedback,
    features,
    feedback_numbers,
    group_sizes,
    score_all,
)
from jotto.solver.search.progress import Meter
from jotto.solver.search.symmetry import Symmetry, representatives, symmetry_of

Group = Ids
"""Secrets that no turn has yet told apart, in ascending order."""
Played = tuple[int, ...]
"""The guesses that led to a group."""

# Work is counted, not timed, so that results repeat. A unit is roughly a nanosecond.
CALL_WORK = 60_000
SYMMETRY_SECRETS = 40
"""With fewer secrets, symmetries of the guesses played take longer to find than they save."""


class OutOfWorkError(Exception):
    """A search has used its allowance."""


class SearchSpace:
    """Secrets and guesses are known by their ids, which are their rows in the arrays given.

    Every secret must be among the guesses. `opening` is what was played before, and is given
    only when the guesses are all the legal codes, since only then are there symmetries to use.
    """

    def __init__(
        self, rules: Rules, secrets: Codes, guesses: Codes, opening: Codes | None = None
    ) -> None:
        self.rules, self.secrets, self.guesses = rules, secrets, guesses
        self.everything = np.arange(len(secrets), dtype=np.min_scalar_type(len(secrets)))
        self.feedbacks = every_feedback(rules.length, rules.jots)
        self.feedback_numbers = feedback_numbers(rules.length, rules.jots)
        self.work = 0
        self._allowance: tuple[int, Meter] | None = None
        self._opening = opening
        self._secrets, self._guesses = features(rules, secrets), features(rules, guesses)
        self._classes = lru_cache(maxsize=512)(self._find_classes)
        self._order = labels(guesses).argsort()
        self._names = labels(guesses)[self._order]
        self.as_guess = self._guess_ids(secrets)

    @contextmanager
    def allowing(self, work: int, meter: Meter) -> Iterator[None]:
        """Run a block until it ends or has done this much work."""
        self.work, self._allowance = 0, (work, meter)
        with suppress(OutOfWorkError):
            yield
        self._allowance = None

    def spend(self, work: int = 0) -> None:
        """Count the work of one step: this much, and what any few NumPy calls take."""
        self.work += work + CALL_WORK
        if self._allowance:
            allowed, meter = self._allowance
            if self.work > allowed:
                raise OutOfWorkError
            meter.reach(self.work / allowed)

    def word(self, guess: int) -> str:
        return decode(self.rules, self.guesses[guess])

    def guess_id(self, word: str) -> int:
        return int(self._guess_ids(encode(self.rules, [word]))[0])

    def _guess_ids(self, codes: Codes) -> Ids:
        return self._order[np.searchsorted(self._names, labels(codes))]

    def score(self, group: Group, guesses: Ids) -> FeedbackNumbers:
        """A row for each guess and a column for each secret."""
        return score_all(self.rules, self._secrets.take(group, 2), self._guesses.take(guesses, 2))

    def group_sizes(self, group: Group, guesses: Ids | None) -> Sizes:
        """A row for each feedback, the win last, and a column for each guess, or for all."""
        chosen = self._guesses if guesses is None else self._guesses.take(guesses, 2)
        self.spend(4 * CALL_WORK + chosen.shape[2] * grouping_work(self.rules, len(group)))
        return group_sizes(self.rules, self._secrets.take(group, 2), chosen)

    def split(self, group: Group, guess: int) -> dict[Feedback, Group]:
        """The groups that a guess leaves. A win leaves none."""
        self.spend(len(group) * 40)
        # Scoring is symmetric, and quickest with the single code in the secret's role.
        given = score_all(
            self.rules, self._guesses[:, :, guess, None], self._secrets.take(group, 2)
        )
        ordered = group[given[:, 0].argsort(kind="stable")]
        sizes = np.bincount(given[:, 0], minlength=int(self.feedback_numbers[-1]) + 1)
        groups, start = {}, 0
        for feedback, size in zip(
            self.feedbacks[:-1], sizes[self.feedback_numbers].tolist(), strict=False
        ):
            if size:
                groups[feedback] = ordered[start : start + size]
                start += size
        return groups

    def opened(self, opening: int | None) -> tuple[list[Group], Played]:
        """Where a search starts: with every secret, or with the groups that an opening leaves."""
        if opening is None:
            return [self.everything], ()
        return list(self.split(self.everything, opening).values()), (opening,)

    def best_candidate(self, group: Group) -> tuple[int, int]:
        """The first candidate that makes the most groups, and by how many they are too few.

        A group too large for any candidate to come within one of telling apart is not looked at.
        """
        candidates = self.as_guess[group]
        if not 2 < len(group) <= len(self.feedbacks) + 1:
            return int(candidates[0]), max(0, len(group) - len(self.feedbacks))
        self.spend()
        given = np.sort(self.score(group, candidates), axis=1)
        confused = (given[:, 1:] == given[:, :-1]).sum(axis=1)
        best = confused.argmin()
        return int(candidates[best]), int(confused[best])

    def worth_trying(self, group: Group, played: Played) -> Ids | None:
        """One guess of each symmetry class, or None for all the guesses."""
        if self._opening is None:
            return None
        seen = np.bincount(self.secrets[group].ravel(), minlength=len(self.rules.alphabet))
        history = None
        if len(group) >= SYMMETRY_SECRETS:
            self.spend()
            history = np.vstack([self._opening, self.guesses[list(played)]])
        return self._classes(symmetry_of(history, seen > 0))

    def _find_classes(self, symmetry: Symmetry) -> Ids | None:
        self.spend(len(self.guesses) * 200)
        classes = representatives(self.guesses, symmetry)
        return classes if len(classes) < len(self.guesses) else None


def whole_space(rules: Rules, opening: str | None = None, *, probes: bool = True) -> SearchSpace:
    """Every secret and guess, in the alphabet's order, which is the order that breaks ties."""
    if rules.vocabulary:
        secrets = _sorted(encode(rules, rules.vocabulary.secrets))
    else:
        secrets = every_code(len(rules.alphabet), rules.length, rules.repeats)
    if probes and not rules.vocabulary:
        return SearchSpace(rules, secrets, usual_guesses(rules), opening=encode(rules, []))
    guesses = usual_guesses(rules) if probes else secrets
    extra = encode(rules, [opening] if opening else [])
    return SearchSpace(rules, secrets, _sorted(np.vstack([guesses, extra])))


def _sorted(codes: Codes) -> Codes:
    return codes[np.unique(labels(codes), return_index=True)[1]]


def grouping_work(rules: Rules, secrets: int) -> int:
    """The work of grouping some secrets by one guess, and judging the groups."""
    feedbacks = len(every_feedback(rules.length, rules.jots))
    return (secrets + 24) * (rules.length**2 + 2 * feedbacks) // 20 + 4 * feedbacks


@lru_cache(maxsize=4)
def usual_guesses(rules: Rules) -> Codes:
    """Every legal code, or the words that are fit to suggest, commonest first."""
    if not rules.vocabulary:
        return every_code(len(rules.alphabet), rules.length, rules.guess_repeats)
    words = encode(rules, rules.vocabulary.secrets + rules.vocabulary.familiar)
    return words if rules.guess_repeats else without_repeats(words)
