"""The codes that fit some turns, counted exactly without being listed.

A code is a left half and a right half, so 10^8 codes are only twice 10^4 halves. Bulls add up
across halves: a left half's key is the bulls that it has in each turn, a right half's is the bulls
that it lacks, and only equal keys can be joined. Jots depend only on each half's bag, which is its
symbols in any order, so a table says which bags suit each other. The codes that fit are the pairs
of halves with equal keys and suited bags, and products of matrices count them.

Say that ab scored 0 bulls and 1 cow, in two places of a, b and c. The left halves that have no
bull are b and c, and the right halves that lack none are a and c. Of those bags, b with a would
score two jots and c with c none, which leaves two codes:

>>> from jotto.engine import Alphabet
>>> from jotto.solver.candidates.codes import decode
>>> rules = Rules(Alphabet("abc"), 2, repeats=True)
>>> fit = MeetInMiddle(rules, [Turn("ab", Feedback(0, 1))])
>>> [decode(rules, code) for code in fit.take(np.arange(fit.count))]
['bc', 'ca']

    suits       (left bags, right bags)    whether the two score the right jots in every turn
    census      (keys, bags)               how many halves of one side have that key and bag
    partners    (left halves,)             how many right halves complete each; the sum is the count
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jotto.engine import Feedback, Rules, Turn
from jotto.solver.candidates.codes import (
    Codes,
    Flags,
    Ids,
    Possibilities,
    Sizes,
    bulls_of,
    encode,
    every_code,
    every_feedback,
    tally,
)

CELLS_AT_ONCE = 2**20


class Halves(NamedTuple):
    """The left halves or the right halves that are still in play."""

    codes: Codes
    """Shape (halves, places in a half)."""
    keys: Ids
    """Shape (halves,). A half can only be joined to one with the same key."""
    bags: Ids
    """Shape (halves,). Each half's column of `contents`."""
    contents: Sizes
    """How many of each symbol (rows) each bag (columns) holds."""

    def take(self, rows: Ids) -> "Halves":
        return Halves(self.codes.take(rows, 0), self.keys[rows], self.bags[rows], self.contents)

    def only(self, bags: Flags) -> "Halves":
        """Return the halves in these bags, which are numbered afresh."""
        if bags.all():
            return self
        kept = self.take(np.flatnonzero(bags[self.bags]))
        numbers = np.cumsum(bags) - 1
        contents = self.contents.compress(bags, axis=1)
        return kept._replace(bags=numbers[kept.bags], contents=contents)

    def census(self, keys: int, rows: Flags | slice = slice(None)) -> NDArray[np.float32]:
        """Return how many halves have each key (rows) and bag (columns).

        Floats multiply fastest.
        """
        bags = self.contents.shape[1]
        counts = np.bincount(self.keys[rows] * bags + self.bags[rows], minlength=keys * bags)
        return counts.reshape(keys, bags).astype(np.float32)


@lru_cache(maxsize=4)
def _every_half(symbols: int, length: int, repeats: bool) -> Halves:
    halves = every_code(symbols, length, repeats)
    numbers = np.sort(halves, axis=1) @ symbols ** np.arange(length)
    _, first, bags = np.unique(numbers, return_index=True, return_inverse=True)
    return Halves(halves, np.zeros_like(bags), bags, tally(halves[first], symbols))


class MeetInMiddle:
    """Every code that fits the turns, whether or not it is a word."""

    def __init__(self, rules: Rules, turns: Sequence[Turn]) -> None:
        self.rules = rules
        encoded = [(encode(rules, [guess])[0], feedback) for guess, feedback in turns]
        left, right, suits = _match_bags(rules, encoded)
        keys = 1
        for guess, feedback in encoded:
            if not rules.jots or feedback.bulls:
                left, right, keys = _match_bulls(guess, feedback.bulls, left, right, keys)
            elif feedback.cows == rules.length:
                left, right, keys = _rule_out(guess, left, right, keys)
        self._left = left
        self._right = right
        self._keys = keys
        self._suits = suits.astype(np.float32)
        self._right_census = self._right.census(self._keys)
        partners = self._right_census @ self._suits.T
        self._partners = partners[self._left.keys, self._left.bags].astype(np.int64)
        self.count = int(self._partners.sum())

    def take(self, ranks: Ids) -> Codes:
        """Return the codes with these ranks, each below `count`, in a fixed order of all that fit.

        The order is by left half, then by the right half's bag. So running totals of partners
        give a rank's left half, and running totals over the bags that suit it give the right.
        """
        right = self._right
        order = np.lexsort((right.bags, right.keys))
        census = self._right_census.astype(np.int32)
        # By key and bag: where those right halves start in `order`.
        starts = (np.cumsum(census) - census.ravel()).reshape(census.shape)
        ends = np.cumsum(self._partners)
        codes = []
        for some in np.array_split(ranks, 1 + len(ranks) * census.shape[1] // CELLS_AT_ONCE):
            lefts = np.searchsorted(ends, some, side="right")
            keys = self._left.keys[lefts]
            remaining = ends[lefts] - some
            # By rank and right bag: how many partners the left half has there, and up to there.
            suits = self._suits[self._left.bags[lefts]] > 0
            suited = np.where(suits, census[keys], 0)
            passed = np.cumsum(suited, axis=1, dtype=np.int32)
            bags = (passed < remaining[:, None].astype(np.int32)).sum(axis=1)
            rights = order[starts[keys, bags] + passed[np.arange(len(some)), bags] - remaining]
            codes.append(np.hstack([self._left.codes[lefts], right.codes[rights]]))
        return np.vstack(codes)

    def knowledge(self) -> Possibilities:
        """Return what is still possible among the codes.

        The places come from the halves that have a partner, and the copies from the pairs of bags.
        """
        left = self._left
        right = self._right
        left_census = left.census(self._keys)
        partnered = (left_census @ self._suits)[right.keys, right.bags] > 0
        places = [*left.codes[self._partners > 0].T, *right.codes[partnered].T]
        # By left bag and right bag: how many codes fit.
        pairs = left_census.T @ self._right_census
        pairs *= self._suits
        ours = _one_hot(left.contents)
        theirs = _one_hot(right.contents)
        # By symbol, copies on the left and right bag: how many codes fit.
        partners = (ours.reshape(-1, len(pairs)) @ pairs).reshape(*ours.shape[:2], -1)
        # By symbol, copies on the left and copies on the right: how many codes fit.
        found = partners @ theirs.transpose(0, 2, 1)
        return Possibilities.of(places, [np.add(*np.nonzero(symbol)) for symbol in found])

    def split(self, guess: Codes) -> dict[Feedback, int]:
        """Return how many of the codes give each feedback to a guess.

        The halves are counted apart for each number of bulls, and the pairs of bags by their jots.
        """
        length = self.rules.length
        left = self._left
        right = self._right
        ours = bulls_of(left.codes, guess)
        theirs = bulls_of(right.codes, guess[left.codes.shape[1] :])
        suited = np.flatnonzero(self._suits)
        jots = _jots(left, right, guess).ravel()[suited]
        sizes = np.zeros((length + 1, length + 1))
        for some in np.unique(ours).tolist():
            census = left.census(self._keys, ours == some).T
            for more in np.unique(theirs).tolist():
                pairs = (census @ right.census(self._keys, theirs == more)).ravel()[suited]
                bulls = some + more if some + more == length or not self.rules.jots else 0
                sizes[bulls] += np.bincount(jots, pairs, length + 1)
        return {
            feedback: size
            for feedback in every_feedback(length, self.rules.jots)
            if (size := int(sizes[feedback.bulls, feedback.jots]))
        }


def _match_bags(rules: Rules, turns: list[tuple[Codes, Feedback]]) -> tuple[Halves, Halves, Flags]:
    """Return the two sides, and which of their bags together score the right jots."""
    left, right = (
        _every_half(len(rules.alphabet), length, rules.repeats)
        for length in (rules.length // 2, (rules.length + 1) // 2)
    )
    suits = np.ones((left.contents.shape[1], right.contents.shape[1]), bool)
    if not rules.repeats:
        suits &= left.contents.T.astype(np.float32) @ right.contents.astype(np.float32) == 0
    for guess, feedback in turns:
        suits &= _jots(left, right, guess) == feedback.jots
        rows = np.logical_or.reduce(suits, 1)
        columns = np.logical_or.reduce(suits, 0)
        if suits.size > 2 * rows.sum() * columns.sum():
            left = left.only(rows)
            right = right.only(columns)
            suits = suits[rows].compress(columns, axis=1)
    return left, right, suits


def _match_bulls(
    guess: Codes, bulls: int, left: Halves, right: Halves, keys: int
) -> tuple[Halves, Halves, int]:
    """Split each key by the bulls that the left has and the right lacks. Drop the unpartnered."""
    middle = left.codes.shape[1]
    kinds = len(guess) + 2
    ours = left.keys * kinds + bulls_of(left.codes, guess)
    lacks = bulls - bulls_of(right.codes, guess[middle:]).astype(np.intp)
    theirs = right.keys * kinds + np.where(lacks < 0, kinds - 1, lacks)
    shared = np.minimum(*(np.bincount(side, minlength=keys * kinds) for side in (ours, theirs))) > 0
    numbers = np.cumsum(shared) - 1
    left = left._replace(keys=numbers[ours]).take(np.flatnonzero(shared[ours]))
    right = right._replace(keys=numbers[theirs]).take(np.flatnonzero(shared[theirs]))
    return left, right, int(shared.sum())


def _jots(left: Halves, right: Halves, guess: Codes) -> Sizes:
    """Return the jots that a guess scores against each pair of bags."""
    wanted = tally(guess[None], len(left.contents))[:, 0]
    played = np.flatnonzero(wanted)
    ours = np.minimum(left.contents[played], wanted[played, None])
    jots = np.repeat(ours.sum(axis=0, dtype=np.uint8)[:, None], right.contents.shape[1], axis=1)
    for symbol, found in zip(played, ours, strict=True):
        still_wanted = np.arange(wanted[symbol] + 1, dtype=np.uint8)[::-1, None]
        jots += np.minimum(right.contents[symbol], still_wanted)[found]
    return jots


def _rule_out(code: Codes, left: Halves, right: Halves, keys: int) -> tuple[Halves, Halves, int]:
    """Drop one code, which in jots can match every symbol of itself and yet not have won.

    Its left half gets a key of its own, shared by copies of all its partners but one.
    """
    middle = left.codes.shape[1]
    ours = (left.codes == code[:middle]).all(axis=1)
    if not ours.any():
        return left, right, keys
    partners = (right.keys == left.keys[ours][0]) & (right.codes != code[middle:]).any(axis=1)
    rows = np.concatenate([np.arange(len(right.keys)), np.flatnonzero(partners)])
    right_keys = np.concatenate([right.keys, np.full(partners.sum(), keys)])
    left = left._replace(keys=np.where(ours, keys, left.keys))
    return left, right.take(rows)._replace(keys=right_keys), keys + 1


def _one_hot(contents: Sizes) -> NDArray[np.float32]:
    """Return, by symbol, number and bag, whether the bag holds that number of the symbol."""
    rows: Flags = contents[:, None] == np.arange(int(contents.max()) + 1)[:, None]
    return rows.astype(np.float32)
