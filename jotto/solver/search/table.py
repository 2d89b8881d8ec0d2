"""Every feedback of a space worked out beforehand, and the lower bound that counting gives.

Of n secrets a guess finds at most one, and the next guess at most one in each group that is
left. The others take three or more. So, counting the win as two groups, the total is at least
3n - groups. Groups can be counted without their sizes: mark each feedback with a bit of its own,
and the win with two, and OR the secrets' marks together.

Of the nine codes in two places of a, b and c, the guess ab wins on one and leaves four groups. No
guess does better, so no strategy takes fewer than 3 x 9 - 6 guesses:

>>> from jotto.engine import Alphabet, Rules
>>> from jotto.solver.search.space import whole_space
>>> space = whole_space(Rules(Alphabet("abc"), 2, repeats=True))
>>> table = Table(space)
>>> counts = table.group_counts(table.everything)
>>> int(counts[space.guess_id("ab")]), 3 * 9 - int(counts.max())
(6, 21)

The marks are (secrets, guesses), and the counts (guesses,).
"""

from functools import cached_property
from operator import itemgetter

import numpy as np

from jotto.solver.candidates.codes import Masks, Sizes
from jotto.solver.candidates.scoring import BLOCK_BYTES, scorer
from jotto.solver.search.space import SearchSpace

Members = tuple[int, ...]
"""A group as plain numbers. Most groups are so small that NumPy would only slow them down."""
MAX_FEEDBACKS = 63
"""A mark is at most a machine word."""


class Table:
    def __init__(self, space: SearchSpace) -> None:
        self.space = space
        self.everything: Members = tuple(range(len(space.secrets)))
        self.candidates: list[int] = space.as_guess.tolist()
        self._ranks = np.zeros(int(space.feedback_numbers[-1]) + 1, np.uint8)
        self._ranks[space.feedback_numbers] = range(len(space.feedbacks))
        self._mark = np.min_scalar_type(2 ** len(space.feedbacks))
        self._score = scorer(space.rules, space.secret_features)
        self._rows: dict[int, bytes] = {}

    @property
    def most_bytes(self) -> int:
        """What it holds once every mark and row has been asked for."""
        return len(self.space.secrets) * len(self.space.guesses) * (self._mark.itemsize + 1)

    @cached_property
    def marks(self) -> Masks:
        """The mark of each secret's (rows) feedback on each guess (columns)."""
        space = self.space
        bits = 1 << self._ranks.astype(self._mark)
        bits[-1] *= 3
        marks = np.empty((len(space.secrets), len(space.guesses)), bits.dtype)
        score, step = scorer(space.rules, space.guess_features), 1 + 2**15 // len(space.guesses)
        for first in range(0, len(marks), step):
            given = score(space.secret_features[:, :, first : first + step])
            bits.take(given, out=marks[first : first + step], mode="clip")
        return marks

    def group_counts(self, group: Members) -> Sizes:
        """How many groups each guess makes of one group."""
        marks = self.marks
        self.space.work.spend(25_000 + marks[0].nbytes * (len(group) + 8) // 8)
        step = max(1, BLOCK_BYTES // marks[0].nbytes)
        seen = np.bitwise_or.reduce(marks.take(group[:step], axis=0), axis=0)
        for first in range(step, len(group), step):
            seen |= np.bitwise_or.reduce(marks.take(group[first : first + step], axis=0), axis=0)
        return bit_counts(seen)

    def best_candidate(self, group: Members) -> tuple[int, int]:
        """The first candidate that makes the most groups, and by how many they are too few."""
        self.space.work.spend(5000 + 100 * len(group) ** 2)
        feedback_of, best, most = itemgetter(*group), 0, 0
        for secret in group:
            groups = len(set(feedback_of(self._row(self.candidates[secret]))))
            if groups > most:
                best, most = secret, groups
            if most == len(group):
                break
        return self.candidates[best], len(group) - most

    def split(self, group: Members, guess: int) -> list[Members]:
        """The group, perhaps empty, that a guess leaves for each feedback but the win."""
        self.space.work.spend(30_000 + 80 * len(group))
        row = self._row(guess)
        groups: list[list[int]] = [[] for _ in self.space.feedbacks]
        for secret in group:
            groups[row[secret]].append(secret)
        return list(map(tuple, groups[:-1]))

    def _row(self, guess: int) -> bytes:
        """Each secret's feedback, as its rank among the feedbacks."""
        if guess not in self._rows:
            given = self._score(self.space.guess_features[:, :, guess])
            self._rows[guess] = self._ranks.take(given).tobytes()
        return self._rows[guess]


def bit_counts(marks: Masks) -> Sizes:
    """Counted by the byte, which NumPy does far faster, and summed by one multiplication."""
    counts: Sizes = np.bitwise_count(marks.view(np.uint8)).view(marks.dtype)
    counts *= (256**marks.itemsize - 1) // 255
    counts >>= 8 * (marks.itemsize - 1)
    return counts
