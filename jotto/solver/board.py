"""The secrets and guesses of one search, and the one operation on them: grouping by reply."""

from functools import lru_cache

import numpy as np

from jotto.engine import Feedback, Rules
from jotto.solver.codes import Codes, Numbers, decode, encode, every_code, labels, without_repeats
from jotto.solver.scoring import Scorer, every_feedback
from jotto.solver.symmetry import representatives

Played = tuple[int, ...]

# Work is counted in comparisons of one reply, about ten thousand million to the second.
SCORING_WORK = 8
CALL_WORK = 300_000
SYMMETRY_SECRETS = 40
"""With fewer secrets, trying every guess is quicker than finding the classes."""


class OutOfWorkError(Exception):
    """A search has used its allowance."""


class Board:
    """Secrets and guesses are numbered, and a group is an ascending array of secrets.

    Every secret must be among the guesses. `opening` is what was played before, and is given
    only when the guesses are all the legal codes, since only then are there symmetries to use.
    """

    def __init__(
        self, rules: Rules, secrets: Codes, guesses: Codes, opening: Codes | None = None
    ) -> None:
        self.rules, self.secrets, self.guesses = rules, secrets, guesses
        self.everything = np.arange(len(secrets), dtype=np.min_scalar_type(len(secrets)))
        self.feedback = every_feedback(rules.length, rules.jots)
        self.scorer = Scorer(rules, guesses)
        self.allowance = float("inf")
        self._opening = opening
        self._features = self.scorer.feature_rows(secrets)
        self._classes = lru_cache(maxsize=64)(self._find_classes)
        names = labels(guesses)
        order = names.argsort()
        self.as_guess = order[np.searchsorted(names[order], labels(secrets))]

    def spend(self, work: int) -> None:
        self.allowance -= work + CALL_WORK
        if self.allowance < 0:
            raise OutOfWorkError

    def word(self, guess: int) -> str:
        return decode(self.rules, self.guesses[guess])

    def number(self, word: str) -> int:
        return int((self.guesses == encode(self.rules, [word])).all(axis=1).argmax())

    def replies(self, group: Numbers, guesses: Numbers | None = None) -> Numbers:
        return self.scorer.replies(self._features.take(group, axis=1), guesses)

    def group_sizes(self, group: Numbers, guesses: Numbers | None) -> Numbers:
        columns = len(self.guesses if guesses is None else guesses)
        # Judging the sizes afterwards costs as much as counting 25 more secrets.
        self.spend((len(group) + 25) * columns * (len(self.feedback) + SCORING_WORK))
        return self.scorer.group_sizes(self._features.take(group, axis=1), guesses)

    def split(self, group: Numbers, guess: int) -> dict[Feedback, Numbers]:
        """The groups that a guess leaves. A win leaves none."""
        replies = self.replies(group, np.array([guess]))[:, 0]
        ordered = group[replies.argsort(kind="stable")]
        sizes = np.bincount(replies, minlength=int(self.scorer.numbers[-1]) + 1)
        groups, start = {}, 0
        for feedback, size in zip(
            self.feedback[:-1], sizes[self.scorer.numbers].tolist(), strict=False
        ):
            if size:
                groups[feedback] = ordered[start : start + size]
                start += size
        return groups

    def separator(self, group: Numbers) -> int | None:
        """The first candidate that tells all the others apart, which nothing can better."""
        if len(group) <= 2:
            return int(self.as_guess[group[0]])
        if len(group) > len(self.feedback):
            return None
        replies = np.sort(self.replies(group, self.as_guess[group]), axis=0)
        separates = (replies[1:] != replies[:-1]).all(axis=0)
        return int(self.as_guess[group[separates.argmax()]]) if separates.any() else None

    def worth_trying(self, group: Numbers, played: Played) -> Numbers | None:
        """One guess of each symmetry class, or None for all the guesses."""
        if self._opening is None or len(group) < SYMMETRY_SECRETS:
            return None
        seen = np.bincount(self.secrets[group].ravel(), minlength=len(self.rules.alphabet))
        return self._classes(played, (seen > 0).tobytes())

    def _find_classes(self, played: Played, alive: bytes) -> Numbers:
        assert self._opening is not None
        history = np.vstack([self._opening, self.guesses[list(played)]])
        self.spend(len(self.guesses) * 2000)
        return representatives(self.guesses, history, np.frombuffer(alive, bool))


@lru_cache(maxsize=4)
def usual_guesses(rules: Rules) -> Codes:
    """Every legal code, or the words that are fit to suggest, commonest first."""
    if not rules.vocabulary:
        return every_code(len(rules.alphabet), rules.length, rules.guess_repeats)
    words = encode(rules, rules.vocabulary.secrets + rules.vocabulary.familiar)
    return words if rules.guess_repeats else without_repeats(words)
