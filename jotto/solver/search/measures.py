"""Judging guesses by the groups that they leave, and the lower bounds that this gives."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from jotto.solver.candidates.codes import (
    BLOCK_BYTES,
    FeedbackNumbers,
    Flags,
    Ids,
    Masks,
    Sizes,
    scorer,
)
from jotto.solver.search.space import STEP, Group, SearchSpace

# Ways to judge a guess by the sizes of the groups that it leaves. Lower is better.
#
# Sizes have a row for each feedback, the win last, and a column for each guess. Logarithms are in
# whole numbers, so that every machine breaks ties alike.

Totals = NDArray[Any]
"""Whole numbers summed over secrets, such as the guesses that they take in all."""
Measure = Callable[[Totals], Totals]

NEVER = 2**40
"""The total of a group that cannot be solved within the depth allowed."""
FRACTION_BITS = 16
ONE = 2**FRACTION_BITS


def log2(numbers: Sizes) -> NDArray[np.int64]:
    """Return logarithms in units of 1/ONE, found a bit at a time by squaring. That of 0 is 0."""
    numbers = np.maximum(numbers.astype(np.int64), 1)
    logs: NDArray[np.int64] = np.frexp(numbers)[1].astype(np.int64) - 1
    scaled = (numbers << 30) >> logs
    for _ in range(FRACTION_BITS):
        scaled = scaled * scaled >> 30
        bit = scaled >> 31
        logs = 2 * logs + bit
        scaled = scaled >> bit
    return logs


def largest_group(sizes: Sizes) -> Sizes:
    largest: Sizes = sizes.max(axis=0)
    return largest


def expected_group(sizes: Sizes) -> Totals:
    squares: Totals = np.square(sizes, dtype=np.int64).sum(axis=0)
    return squares


def group_count(sizes: Sizes) -> Sizes:
    groups: Sizes = (sizes > 0).view(np.uint8).sum(axis=0, dtype=np.uint8)
    return groups


def fewest_empty_groups(sizes: Sizes) -> Sizes:
    return len(sizes) - group_count(sizes)


def information_left(sizes: Sizes) -> Totals:
    return _add_up(_information(_room(sizes)), sizes)


def guesses_left(sizes: Sizes, jots: bool) -> Totals:
    """Return the `estimate` for all the groups that each guess leaves."""
    return _add_up(_estimates(_room(sizes), jots), sizes[:-1])


def estimate(sizes: Sizes, jots: bool) -> Totals:
    """Return the guesses that groups of these sizes are likely to need in all, in units of 1/ONE.

    It is exact for one secret and for two. Each doubling after that adds 3/8 of a guess to the
    mean, and twice as much with jots, which tell less. Those shares gave the best strategies.
    """
    sizes = sizes.astype(np.int64)
    mean = 3 * ONE // 2 + (log2(sizes) - ONE) * (6 if jots else 3) // 8
    totals: Totals = sizes * np.where(sizes > 1, mean, ONE)
    return totals


class FullTree(NamedTuple):
    """The ideal strategy, in which every guess can win and has all its branches."""

    branches: int
    depth: int = NEVER

    def total(self, size: int) -> int:
        """Return the least total for a group, at any depth."""
        return sum(size - found for found in self.found(size))

    def totals(self, sizes: Sizes) -> Totals:
        """Return the least total for a group of each size."""
        return _least_totals(self, 1 << int(sizes.max(initial=0)).bit_length()).take(sizes)

    def summed(self, sizes: Sizes) -> Totals:
        """Sum `totals` down each column. Going a level of the tree at a time is faster."""
        totals = np.zeros(sizes.shape[1], np.int64)
        width = np.promote_types(sizes.dtype, np.uint16)
        for level, found in enumerate(self.found(int(sizes.max(initial=0)))):
            unfound = (sizes - np.minimum(sizes, found)).sum(axis=0, dtype=width)
            if level < self.depth:
                totals += unfound
            else:
                totals += np.where(unfound > 0, NEVER, 0)
        return totals

    def found(self, most: int) -> Iterator[int]:
        """Yield how many secrets are found within 0, 1, 2... guesses, while below `most`."""
        found = 0
        while found < most:
            yield found
            found = found * self.branches + 1


@lru_cache(maxsize=256)
def _least_totals(tree: FullTree, room: int) -> Totals:
    return tree.summed(np.arange(room)[None])


def _add_up(table: Totals, sizes: Sizes) -> Totals:
    totals: Totals = table.take(sizes[0])
    for row in sizes[1:]:
        totals += table.take(row)
    return totals


def _room(sizes: Sizes) -> int:
    """Return a power of two above every size, so that few tables are ever made."""
    return 1 << int(sizes[:, 0].sum()).bit_length()


@lru_cache(maxsize=32)
def _information(room: int) -> Totals:
    return np.arange(room) * log2(np.arange(room))


@lru_cache(maxsize=32)
def _estimates(room: int, jots: bool) -> Totals:
    return estimate(np.arange(room), jots)


Members = tuple[int, ...]
"""A group as plain numbers. Most groups are so small that NumPy would only slow them down."""
MAX_FEEDBACKS = 63
"""A mark is at most a machine word."""


class FeedbackTable:
    """Every feedback of a space worked out beforehand, and the lower bound that counting gives.

    Of n secrets a guess finds at most one, and the next guess at most one in each group that is
    left. The others take three or more. So, counting the win as two groups, the total is at least
    3n - groups. Groups can be counted without their sizes: mark each feedback with a bit of its
    own, and the win with two, and OR the secrets' marks together.

    Of the nine codes in two places of a, b and c, the guess ab wins on one and leaves four groups.
    No guess does better, so no strategy takes fewer than 3 x 9 - 6 guesses:

    >>> from jotto.engine import Alphabet, Rules
    >>> from jotto.solver.search.space import whole_space
    >>> space = whole_space(Rules(Alphabet("abc"), 2, repeats=True))
    >>> table = FeedbackTable(space)
    >>> counts = table.group_counts(table.everything)
    >>> int(counts[space.guess_id("ab")]), 3 * 9 - int(counts.max())
    (6, 21)

    The marks are (secrets, guesses), and the counts (guesses,).
    """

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
        score = scorer(space.rules, space.guess_features)
        step = 1 + 2**15 // len(space.guesses)
        for first in range(0, len(marks), step):
            given = score(space.secret_features[:, :, first : first + step])
            bits.take(given, out=marks[first : first + step], mode="clip")
        return marks

    def group_counts(self, group: Members) -> Sizes:
        """Return how many groups each guess makes of one group."""
        marks = self.marks
        self.space.work.spend(25_000 + marks[0].nbytes * (len(group) + 8) // 8)
        step = max(1, BLOCK_BYTES // marks[0].nbytes)
        seen = np.bitwise_or.reduce(marks.take(group[:step], axis=0), axis=0)
        for first in range(step, len(group), step):
            seen |= np.bitwise_or.reduce(marks.take(group[first : first + step], axis=0), axis=0)
        return bit_counts(seen)

    def best_candidate(self, group: Members) -> tuple[int, int]:
        """Return the first candidate with the most groups, and by how many they are too few."""
        self.space.work.spend(5000 + 100 * len(group) ** 2)
        feedback_of = itemgetter(*group)
        best = most = 0
        for secret in group:
            groups = len(set(feedback_of(self._row(self.candidates[secret]))))
            if groups > most:
                best = secret
                most = groups
            if most == len(group):
                break
        return self.candidates[best], len(group) - most

    def split(self, group: Members, guess: int) -> list[Members]:
        """Return the group, perhaps empty, that a guess leaves for each feedback but the win."""
        self.space.work.spend(30_000 + 80 * len(group))
        row = self._row(guess)
        groups: list[list[int]] = [[] for _ in self.space.feedbacks]
        for secret in group:
            groups[row[secret]].append(secret)
        return list(map(tuple, groups[:-1]))

    def _row(self, guess: int) -> bytes:
        """Return each secret's feedback, as its rank among the feedbacks."""
        if guess not in self._rows:
            given = self._score(self.space.guess_features[:, :, guess])
            self._rows[guess] = self._ranks.take(given).tobytes()
        return self._rows[guess]


def bit_counts(marks: Masks) -> Sizes:
    """Count the set bits of each mark.

    NumPy does it far faster by the byte, and one multiplication sums the bytes.
    """
    counts: Sizes = np.bitwise_count(marks.view(np.uint8)).view(marks.dtype)
    counts *= (256**marks.itemsize - 1) // 255
    counts >>= 8 * (marks.itemsize - 1)
    return counts


LARGEST_USEFUL = 70
"""In a larger child many secrets take four guesses, which this bound does not see."""
SMALLEST_FOR_PROBES = 8
"""Some probe nearly always tells a smaller child apart, so only candidates are worth a look."""
FIRST_TIER = 24
"""The fewest guesses in the first tier. Each tier after it has at least twice as many."""


class Sieve:
    """Raises the lower bounds of the children that many guesses leave of one group, all at once.

    A child of m secrets takes at least 3m - groups, where groups is the most that any next guess
    makes of it; see `FeedbackTable`. Finding that most could mean trying every guess on every
    child. But no guess makes more groups of a child than of its parent. So the next guesses are
    tried in tiers, those that split the parent best coming first, and what is left untried has a
    known ceiling. Say the top tier has all that make 13 or 14 groups of the parent, and the best of
    it makes 11 of a child. Then none makes more than 12. After the tier of 12, the most is known,
    from a tenth of the guesses or so.

    A guess drops out as soon as its children's bounds add up to the limit, and most drop out early.

        sizes, bounds    (feedbacks but the win, guesses)
        feedback         (guesses, secrets of the parent)
        members          (guesses x secrets of the parent,), sorted by guess and feedback
        the others       (children,), the largest first
    """

    def __init__(
        self,
        table: FeedbackTable,
        parent: Group,
        feedback: FeedbackNumbers,
        sizes: Sizes,
        bounds: Totals,
    ) -> None:
        self._work = table.space.work
        self._candidates = table.space.as_guess[parent]
        self._marks = table.marks.take(parent, axis=0)
        self._work.spend(3 * STEP + 12 * feedback.size + self._marks.nbytes // 4)
        self.bounds = bounds.copy()

        cells = np.flatnonzero((sizes > 2) & (sizes <= LARGEST_USEFUL))
        self._cells = cells[np.argsort(-sizes.take(cells).astype(np.int8), kind="stable")]
        self._sizes, self._guesses = sizes.take(self._cells), self._cells % len(feedback)
        # Each child is a stretch of this array, which holds places in the parent.
        self._members = feedback.argsort(axis=1, kind="stable").ravel()
        starts = sizes.cumsum(axis=0) - sizes + len(parent) * np.arange(len(feedback))
        self._starts = starts.take(self._cells)
        # The most groups that a next guess makes of each child is between these two.
        self._found, self._ceiling = np.zeros_like(self._sizes), self._sizes + 1

    @property
    def solved(self) -> Flags:
        """Where a bound is met, since a guess leaves at most one pair of the child together."""
        solved = np.zeros(self.bounds.shape, bool)
        solved.put(self._cells, (self._found == self._ceiling) & (self._found >= self._sizes))
        return solved

    def sift(self, limit: int) -> None:
        """Raise the bounds. Work on a guess stops when its bounds add up to the limit."""
        waiting = np.flatnonzero(self._sizes >= SMALLEST_FOR_PROBES)
        for tier, (guesses, rest) in enumerate(self._tiers()):
            waiting = self._hopeful(waiting[self._found[waiting] < self._ceiling[waiting]], limit)
            self._try(guesses, waiting, rest)
            if not tier:
                # Only a candidate can make more groups than there are secrets.
                small = self._hopeful(np.flatnonzero(self._sizes <= len(self.bounds)), limit)
                self._try(self._candidates, small, self._sizes[small])
            if not len(waiting):
                break

    def _hopeful(self, children: Ids, limit: int) -> Ids:
        hopeful: Flags = self.bounds.sum(axis=0) < limit
        return children[hopeful[self._guesses[children]]]

    def _tiers(self) -> Iterator[tuple[Ids, int]]:
        """Next guesses, each lot with the most groups that any later one makes of the parent."""
        counts = bit_counts(np.bitwise_or.reduce(self._marks, axis=0))
        above = int(counts.max()) + 1
        wanted = FIRST_TIER
        for count in reversed(range(1, above)):
            tier = (counts >= count) & (counts < above)
            if np.count_nonzero(tier) >= (wanted if count > 1 else 1):
                yield np.flatnonzero(tier), count - 1
                above = count
                wanted = 2 * wanted

    def _try(self, guesses: Ids, children: Ids, rest: Sizes | int) -> None:
        """Try next guesses on some children, of which the rest make at most so many groups."""
        if not len(children):
            return
        found = np.maximum(self._found[children], self._most_groups(guesses, children))
        ceiling = np.minimum(self._ceiling[children], np.maximum(found, rest))
        self._found[children] = found
        self._ceiling[children] = ceiling
        cells = self._cells[children]
        bounds = 3 * self._sizes[children] - ceiling
        self.bounds.put(cells, np.maximum(self.bounds.take(cells), bounds))

    def _most_groups(self, guesses: Ids, children: Ids) -> Sizes:
        """Return, for each child, the most groups that any of these guesses splits it into."""
        marks = self._marks.take(guesses, axis=1)
        sizes = self._sizes[children]
        starts = self._starts[children]
        width = marks[0].nbytes
        self._work.spend(2 * STEP + marks.size + (width + 100) * int((sizes + 4).sum()) // 7)
        most = np.empty_like(sizes)
        first = 0
        while first < len(sizes):
            largest = int(sizes[first])
            block = slice(first, first + max(1, BLOCK_BYTES // (largest * width)))
            # The smaller children of a block repeat their last member, which changes nothing.
            offsets = np.minimum(np.arange(largest)[:, None], sizes[block] - 1)
            rows = self._members.take(starts[block] + offsets)
            seen = np.bitwise_or.reduce(marks.take(rows, axis=0), axis=0)
            most[block] = bit_counts(seen).max(axis=1)
            first = block.stop
        return most
