"""The secrets and guesses of one search, and the one operation on them: grouping by feedback."""

from collections.abc import Sequence
from functools import cache, cached_property, lru_cache, partial
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jotto.budget import Work
from jotto.engine import Feedback, Rules
from jotto.solver.candidates.codes import (
    Codes,
    Features,
    FeedbackNumbers,
    Flags,
    Ids,
    Sizes,
    decode,
    encode,
    every_code,
    every_feedback,
    features,
    feedback_numbers,
    group_sizes,
    labels,
    score_all,
    without_repeats,
)

SECOND = 10**9
STEP = 60_000
"""What any step of a few NumPy calls takes, however small its arrays."""


MAX_PERMUTED = 6
"""Longer codes have too many orders of places to try them all."""


class Symmetry(NamedTuple):
    """Guesses that must be equally good, so that only one of them needs trying.

    Symbols not yet played are interchangeable. So are symbols that no candidate holds, and so are
    places that the guesses so far treat alike. None of this holds for words.

    Each guess gets a canonical name. Impossible symbols are merged into one, and an unplayed symbol
    is written as the place where it first occurs, so that ccd and ddc read the same. A move is an
    order of places with a renaming that together leave the guesses played as they are, and the name
    is the least under any move. Guesses with one name are a class, and the first of each class
    stands for it.

    Before any guess, the 27 codes of three symbols fall into three classes:

    >>> from jotto.solver.candidates.codes import every_code
    >>> guesses = every_code(symbols=3, length=3, repeats=True)
    >>> symmetry = symmetry_of(played=guesses[:0], alive=np.ones(3, bool))
    >>> guesses[representatives(guesses, symmetry)].tolist()
    [[0, 0, 0], [0, 0, 1], [0, 1, 2]]

    `places` is the guesses transposed, (length, guesses), and `names` is (guesses,).

    Many positions have the same one, so it is made of bytes that can key a cache.
    """

    merge: bytes
    """Each symbol's number, with the impossible symbols sharing one past the last."""
    unplayed: bytes
    moves: tuple[tuple[bytes, bytes], ...]
    """Orders of places, each with a renaming, besides the one that changes nothing."""

    @property
    def trivial(self) -> bool:
        """Whether every guess is in a class of its own."""
        return not self.moves and not any(self.unplayed) and len(set(self.merge)) == len(self.merge)


def symmetry_of(played: Codes | None, alive: Flags) -> Symmetry:
    """Find the symmetry from the symbols still possible, and from any guesses that are given."""
    dead = len(alive)
    merge = np.where(alive, np.arange(dead), dead).astype(np.uint8)
    unplayed = np.zeros(dead + 1, bool)
    if played is None:
        return Symmetry(merge.tobytes(), unplayed.tobytes(), ())
    unplayed[:dead] = alive
    unplayed[played] = False
    unplayed &= unplayed.sum() > 1
    return Symmetry(merge.tobytes(), unplayed.tobytes(), _moves(merge[played], dead)[1:])


def representatives(guesses: Codes, symmetry: Symmetry) -> Ids:
    """Return the first guess of each class."""
    unplayed = np.frombuffer(symmetry.unplayed, bool)
    # Renaming alone is cheap and leaves few guesses for the orders of places to work on.
    places = np.frombuffer(symmetry.merge, np.uint8)[guesses.T]
    names = _names(places, unplayed)
    chosen = _firsts(names)
    places = places.take(chosen, axis=1)
    names = names[chosen]
    for move in symmetry.moves:
        order, rename = (np.frombuffer(packed, np.uint8) for packed in move)
        names = np.minimum(names, _names(rename[places[order]], unplayed))
    return chosen[_firsts(names)].astype(np.int32)


def _firsts(names: Ids) -> Ids:
    return np.sort(np.unique(names, return_index=True)[1])


def _names(places: Codes, unplayed: Flags) -> Ids:
    """Return a number for each code (a column) that ignores which unplayed symbols it uses."""
    length = len(places)
    symbols = len(unplayed)
    names = np.zeros(places.shape[1], np.int64)
    for place, row in enumerate(places):
        digits = row
        if unplayed.any():
            first = np.full_like(row, symbols + place)
            for earlier in reversed(range(place)):
                first[places[earlier] == row] = symbols + earlier
            digits = np.where(unplayed[row], first, row)
        names = names * (symbols + length) + digits
    return names


@cache
def _orders(length: int) -> Codes:
    """Return the orders of the places, beginning with the one that changes nothing."""
    orders = list(permutations(range(length))) if length <= MAX_PERMUTED else [tuple(range(length))]
    return np.array(orders, np.uint8)


def _moves(history: Codes, dead: int) -> tuple[tuple[bytes, bytes], ...]:
    """Return each order of places that leaves the history as it is, with its renaming."""
    orders = _orders(history.shape[1])
    moved = history[:, orders].transpose(1, 0, 2).reshape(len(orders), -1)
    renames = np.tile(np.arange(dead + 1, dtype=np.uint8), (len(orders), 1))
    np.put_along_axis(renames, moved, history.reshape(1, -1), axis=1)
    renames[:, dead] = dead
    # A renaming that restores the history maps its symbols onto themselves, so is one to one.
    valid = (np.take_along_axis(renames, moved, axis=1) == history.ravel()).all(axis=1)
    return tuple(zip(map(bytes, orders[valid]), map(bytes, renames[valid]), strict=True))


Group = Ids
"""Secrets that no turn has yet told apart, in ascending order."""
Played = tuple[int, ...]
"""The guesses that led to a group."""

SYMMETRY_SECRETS = 40
"""With fewer secrets, symmetries of the guesses played take longer to find than they save."""
SYMMETRY_SYMBOLS = 3
"""Unless so many symbols have not been played."""


class SearchSpace:
    """The secrets and guesses of a search, each known by its row in the arrays given.

    Every secret must be among the guesses. `history` is what was played before, and is given
    only when the guesses stand for all the legal codes, since only then are there symmetries.
    """

    def __init__(
        self, rules: Rules, secrets: Codes, guesses: Codes, history: Codes | None = None
    ) -> None:
        self.rules = rules
        self.secrets = secrets
        self.guesses = guesses
        self.everything = np.arange(len(secrets), dtype=np.min_scalar_type(len(secrets)))
        self.feedbacks = every_feedback(rules.length, rules.jots)
        self.feedback_numbers = feedback_numbers(rules.length, rules.jots)
        self.work = Work()
        self._history = history
        self._classes = lru_cache(maxsize=512)(partial(_classes, guesses))

    @cached_property
    def secret_features(self) -> Features:
        return features(self.rules, self.secrets)

    @cached_property
    def guess_features(self) -> Features:
        return features(self.rules, self.guesses)

    @cached_property
    def as_guess(self) -> Ids:
        """Each secret's id as a guess."""
        return self._guess_ids(self.secrets)

    def within(self, group: Group, played: Played) -> "SearchSpace":
        """Return one group as a space of its own, which spends the same work.

        Of guesses that differ only in symbols that the group lacks, it keeps the first.
        """
        kept = None
        history = None
        if self._history is not None:
            kept = self._classes(symmetry_of(None, self._alive(group)))
            history = self._played(played)
        guesses = self.guesses if kept is None else self.guesses.take(kept, axis=0)
        space = SearchSpace(self.rules, self.secrets[group], guesses, history)
        space.work = self.work
        # These two are far quicker to cut down than to work out afresh.
        space.guess_features = self.guess_features
        space.as_guess = self.as_guess[group]
        if kept is not None:
            space.guess_features = space.guess_features.take(kept, axis=2)
            space.as_guess = np.searchsorted(kept, space.as_guess)
        return space

    def word(self, guess: int) -> str:
        return decode(self.rules, self.guesses[guess])

    def guess_id(self, word: str) -> int:
        return int(self.guess_ids([word])[0])

    def guess_ids(self, words: Sequence[str]) -> Ids:
        return self._guess_ids(encode(self.rules, words))

    def _guess_ids(self, codes: Codes) -> Ids:
        order, names = self._index
        return order[np.searchsorted(names, labels(codes))]

    @cached_property
    def _index(self) -> tuple[Ids, NDArray[np.void]]:
        order = labels(self.guesses).argsort()
        return order, labels(self.guesses)[order]

    def score(self, group: Group, guesses: Ids) -> FeedbackNumbers:
        """Score some guesses (rows) against a group's secrets (columns)."""
        secrets = self.secret_features.take(group, axis=2)
        return score_all(self.rules, secrets, self.guess_features.take(guesses, axis=2))

    def group_sizes(self, group: Group, guesses: Ids | None) -> Sizes:
        """Count a group's secrets by feedback (rows, the win last) for some or all guesses
        (columns).
        """
        chosen = self.guess_features if guesses is None else self.guess_features.take(guesses, 2)
        self.work.spend(3 * STEP + chosen.shape[2] * grouping_work(self.rules, len(group)))
        return group_sizes(self.rules, self.secret_features.take(group, 2), chosen)

    def split(self, group: Group, guess: int) -> dict[Feedback, Group]:
        """Return the groups that a guess leaves, in the order of their feedback.

        A win leaves none.
        """
        self.work.spend(STEP + len(group) * 40)
        # Scoring is symmetric, and quickest with the single code in the secret's role.
        given = score_all(
            self.rules, self.guess_features[:, :, guess, None], self.secret_features.take(group, 2)
        )
        ordered = group[given[:, 0].argsort(kind="stable")]
        sizes = np.bincount(given[:, 0], minlength=int(self.feedback_numbers[-1]) + 1)
        groups = {}
        start = 0
        for feedback, size in zip(
            self.feedbacks[:-1], sizes[self.feedback_numbers].tolist(), strict=False
        ):
            if size:
                groups[feedback] = ordered[start : start + size]
                start += size
        return groups

    def best_candidate(self, group: Group) -> tuple[int, int]:
        """Return the first candidate that makes the most groups, and by how many they are too few.

        A group too large for any candidate to come within one of telling apart is not looked at.
        """
        candidates = self.as_guess[group]
        if not 2 < len(group) <= len(self.feedbacks) + 1:
            return int(candidates[0]), max(0, len(group) - len(self.feedbacks))
        self.work.spend(STEP)
        given = np.sort(self.score(group, candidates), axis=1)
        confused = (given[:, 1:] == given[:, :-1]).sum(axis=1)
        best = confused.argmin()
        return int(candidates[best]), int(confused[best])

    def worth_trying(self, group: Group, played: Played) -> Ids | None:
        """Return one guess of each symmetry class, or None for all the guesses."""
        if self._history is None:
            return None
        self.work.spend(3 * STEP + 20 * len(self.guesses))
        symmetric = len(group) >= SYMMETRY_SECRETS or self.has_unplayed(played)
        history = self._played(played) if symmetric else None
        return self._classes(symmetry_of(history, self._alive(group)))

    def has_unplayed(self, played: Played) -> bool:
        """Say whether enough symbols are unplayed to make most guesses like some other."""
        if self._history is None:
            return False
        used = set(self._played(played).tobytes())
        return len(self.rules.alphabet) - len(used) >= SYMMETRY_SYMBOLS

    def _alive(self, group: Group) -> Flags:
        return np.bincount(self.secrets[group].ravel(), minlength=len(self.rules.alphabet)) > 0

    def _played(self, played: Played) -> Codes:
        assert self._history is not None
        return np.concatenate([self._history, self.guesses[list(played)]])


def _classes(guesses: Codes, symmetry: Symmetry) -> Ids | None:
    if symmetry.trivial:
        return None
    classes = representatives(guesses, symmetry)
    return classes if len(classes) < len(guesses) else None


def whole_space(rules: Rules, opening: str | None = None, *, probes: bool = True) -> SearchSpace:
    """Return every secret and guess in the alphabet's order, which is what breaks ties."""
    if rules.vocabulary:
        secrets = _sorted(encode(rules, rules.vocabulary.secrets))
    else:
        secrets = every_code(len(rules.alphabet), rules.length, rules.repeats)
    if probes and not rules.vocabulary:
        return SearchSpace(rules, secrets, usual_guesses(rules), history=encode(rules, []))
    guesses = usual_guesses(rules) if probes else secrets
    extra = encode(rules, [opening] if opening else [])
    return SearchSpace(rules, secrets, _sorted(np.vstack([guesses, extra])))


def _sorted(codes: Codes) -> Codes:
    return codes[np.unique(labels(codes), return_index=True)[1]]


def grouping_work(rules: Rules, secrets: int) -> int:
    """Return the work of grouping some secrets by one guess, and judging the groups."""
    feedbacks = len(every_feedback(rules.length, rules.jots))
    return (secrets + 24) * (rules.length**2 + 2 * feedbacks) // 20 + 4 * feedbacks


@lru_cache(maxsize=4)
def usual_guesses(rules: Rules) -> Codes:
    """Return every legal code, or the words that are fit to suggest, commonest first."""
    if not rules.vocabulary:
        return every_code(len(rules.alphabet), rules.length, rules.guess_repeats)
    words = encode(rules, rules.vocabulary.secrets + rules.vocabulary.familiar)
    return words if rules.guess_repeats else without_repeats(words)
