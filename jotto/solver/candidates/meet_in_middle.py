"""The codes that fit some clues, counted exactly without being listed.

A code is a left half and a right half. Bulls add up across halves, so the halves that go
together can be given the same key. Jots depend only on each half's bag: its symbols, in any
order. The codes that fit are the pairs of halves with equal keys and bags that suit each other.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jotto.engine import Feedback, Rules, Turn
from jotto.solver.candidates.codes import Codes, Flags, Numbers, encode, every_code, tally
from jotto.solver.candidates.knowledge import Knowledge
from jotto.solver.candidates.scoring import bulls_of, every_feedback

CELLS_AT_ONCE = 2**20


class Side(NamedTuple):
    """Halves, each with its key and the number of its bag."""

    halves: Codes
    keys: Numbers
    bags: Numbers
    contents: Codes
    """How many of each symbol (rows) each bag (columns) holds."""

    def take(self, rows: Numbers) -> "Side":
        return Side(self.halves.take(rows, 0), self.keys[rows], self.bags[rows], self.contents)

    def only(self, bags: Flags) -> "Side":
        """The halves in these bags, which are numbered afresh."""
        if bags.all():
            return self
        kept = self.take(np.flatnonzero(bags[self.bags]))
        numbers, contents = np.cumsum(bags) - 1, self.contents.compress(bags, axis=1)
        return kept._replace(bags=numbers[kept.bags], contents=contents)

    def census(self, keys: int, rows: Flags | slice = slice(None)) -> NDArray[np.float32]:
        """How many halves have each key (rows) and bag (columns). Floats multiply fastest."""
        bags = self.contents.shape[1]
        counts = np.bincount(self.keys[rows] * bags + self.bags[rows], minlength=keys * bags)
        return counts.reshape(keys, bags).astype(np.float32)


@lru_cache(maxsize=4)
def _every_half(symbols: int, length: int, repeats: bool) -> Side:
    halves = every_code(symbols, length, repeats)
    numbers = np.sort(halves, axis=1) @ symbols ** np.arange(length)
    _, first, bags = np.unique(numbers, return_index=True, return_inverse=True)
    return Side(halves, np.zeros_like(bags), bags, tally(halves[first], symbols))


class MeetInMiddle:
    """Every code that fits the turns, whether or not it is a word."""

    def __init__(self, rules: Rules, turns: Sequence[Turn]) -> None:
        self.rules = rules
        clues = [(encode(rules, [guess])[0], feedback) for guess, feedback in turns]
        left, right, suits = _match_bags(rules, clues)
        keys = 1
        for guess, feedback in clues:
            if not rules.jots or feedback.bulls:
                left, right, keys = _match_bulls(guess, feedback.bulls, left, right, keys)
            elif feedback.cows == rules.length:
                left, right, keys = _rule_out(guess, left, right, keys)
        self._left, self._right, self._keys = left, right, keys
        self._suits = suits.astype(np.float32)
        self._right_census = self._right.census(self._keys)
        partners = self._right_census @ self._suits.T
        self._partners = partners[self._left.keys, self._left.bags].astype(np.int64)
        self.count = int(self._partners.sum())

    def take(self, ranks: Numbers) -> Codes:
        """The codes with these ranks, each below `count`, in a fixed order of all that fit."""
        right = self._right
        order = np.lexsort((right.bags, right.keys))
        census = self._right_census.astype(np.int32)
        starts = (np.cumsum(census) - census.ravel()).reshape(census.shape)
        ends = np.cumsum(self._partners)
        codes = []
        for some in np.array_split(ranks, 1 + len(ranks) * census.shape[1] // CELLS_AT_ONCE):
            lefts = np.searchsorted(ends, some, side="right")
            keys, remaining = self._left.keys[lefts], ends[lefts] - some
            suited = census[keys] * (self._suits[self._left.bags[lefts]] > 0)
            passed = np.cumsum(suited, axis=1, dtype=np.int32)
            bags = (passed < remaining[:, None].astype(np.int32)).sum(axis=1)
            rights = order[starts[keys, bags] + passed[np.arange(len(some)), bags] - remaining]
            codes.append(np.hstack([self._left.halves[lefts], right.halves[rights]]))
        return np.vstack(codes)

    def knowledge(self) -> Knowledge:
        left, right = self._left, self._right
        left_census = left.census(self._keys)
        fitting = (left_census @ self._suits)[right.keys, right.bags] > 0
        places = [*left.halves[self._partners > 0].T, *right.halves[fitting].T]
        pairs = left_census.T @ self._right_census
        pairs *= self._suits
        ours, theirs = _one_hot(left.contents), _one_hot(right.contents)
        partners = (ours.reshape(-1, len(pairs)) @ pairs).reshape(*ours.shape[:2], -1)
        # Whether some code has a symbol so often on the left and so often on the right.
        found = partners @ theirs.transpose(0, 2, 1)
        return Knowledge.of(places, [np.add(*np.nonzero(symbol)) for symbol in found])

    def split(self, guess: Codes) -> dict[Feedback, int]:
        """How many of the codes give each reply to a guess."""
        length, left, right = self.rules.length, self._left, self._right
        ours = bulls_of(left.halves, guess)
        theirs = bulls_of(right.halves, guess[left.halves.shape[1] :])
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


def _match_bags(rules: Rules, clues: list[tuple[Codes, Feedback]]) -> tuple[Side, Side, Flags]:
    """The two sides, and which of their bags together score the right jots."""
    left, right = (
        _every_half(len(rules.alphabet), length, rules.repeats)
        for length in (rules.length // 2, (rules.length + 1) // 2)
    )
    suits = np.ones((left.contents.shape[1], right.contents.shape[1]), bool)
    if not rules.repeats:
        suits &= left.contents.T.astype(np.float32) @ right.contents.astype(np.float32) == 0
    for guess, feedback in clues:
        suits &= _jots(left, right, guess) == feedback.jots
        rows, columns = np.logical_or.reduce(suits, 1), np.logical_or.reduce(suits, 0)
        if suits.size > 2 * rows.sum() * columns.sum():
            left, right = left.only(rows), right.only(columns)
            suits = suits[rows].compress(columns, axis=1)
    return left, right, suits


def _match_bulls(
    guess: Codes, bulls: int, left: Side, right: Side, keys: int
) -> tuple[Side, Side, int]:
    """Split each key by the bulls that the left has and the right lacks. Drop the unpartnered."""
    middle, kinds = left.halves.shape[1], len(guess) + 2
    ours = left.keys * kinds + bulls_of(left.halves, guess)
    lacks = bulls - bulls_of(right.halves, guess[middle:]).astype(np.intp)
    theirs = right.keys * kinds + np.where(lacks < 0, kinds - 1, lacks)
    shared = np.minimum(*(np.bincount(side, minlength=keys * kinds) for side in (ours, theirs))) > 0
    numbers = np.cumsum(shared) - 1
    left = left._replace(keys=numbers[ours]).take(np.flatnonzero(shared[ours]))
    right = right._replace(keys=numbers[theirs]).take(np.flatnonzero(shared[theirs]))
    return left, right, int(shared.sum())


def _jots(left: Side, right: Side, guess: Codes) -> Codes:
    """The jots that a guess scores against each pair of bags."""
    wanted = tally(guess[None], len(left.contents))[:, 0]
    played = np.flatnonzero(wanted)
    ours = np.minimum(left.contents[played], wanted[played, None])
    jots = np.repeat(ours.sum(axis=0, dtype=np.uint8)[:, None], right.contents.shape[1], axis=1)
    for symbol, found in zip(played, ours, strict=True):
        still_wanted = np.arange(wanted[symbol] + 1, dtype=np.uint8)[::-1, None]
        jots += np.minimum(right.contents[symbol], still_wanted)[found]
    return jots


def _rule_out(code: Codes, left: Side, right: Side, keys: int) -> tuple[Side, Side, int]:
    """Give the code's left half a key of its own, shared by all its partners but one."""
    middle = left.halves.shape[1]
    ours = (left.halves == code[:middle]).all(axis=1)
    if not ours.any():
        return left, right, keys
    partners = (right.keys == left.keys[ours][0]) & (right.halves != code[middle:]).any(axis=1)
    rows = np.concatenate([np.arange(len(right.keys)), np.flatnonzero(partners)])
    right_keys = np.concatenate([right.keys, np.full(partners.sum(), keys)])
    left = left._replace(keys=np.where(ours, keys, left.keys))
    return left, right.take(rows)._replace(keys=right_keys), keys + 1


def _one_hot(contents: Codes) -> NDArray[np.float32]:
    """By symbol, number and bag: whether the bag holds that number of the symbol."""
    rows: Flags = contents[:, None] == np.arange(int(contents.max()) + 1)[:, None]
    return rows.astype(np.float32)
