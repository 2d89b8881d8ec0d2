"""A guess judged by all the feedback that it might have drawn."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from jotto.engine import Feedback, Position
from jotto.solver.candidates.codes import decode, encode
from jotto.solver.candidates.pools import Candidates
from jotto.solver.search.measures import ONE, estimate
from jotto.solver.search.totals import least_total

Split = dict[Feedback, int]


@dataclass(frozen=True)
class Prospects:
    """What a guess promised before it was scored."""

    can_win: bool
    worst: int
    """The most candidates that it could leave."""
    mean: float
    """How many it leaves on average."""
    new_symbols: int
    """How many of its symbols no earlier row had tried."""


class Rating(NamedTuple):
    skill: int
    cost: float
    """The guesses that it is likely to have lost, from 0 to 1. In the last row, the wins."""


class Judge:
    """Of guesses at one position, taking each of the candidates to be as likely as any other."""

    def __init__(self, position: Position, candidates: Candidates) -> None:
        self._position, self._rules, self._candidates = position, position.rules, candidates
        self._split = cache(self._find_split)

    def prospects(self, guess: str) -> Prospects:
        left = self._left(guess)
        tried = "".join(turn.guess for turn in self._position.turns)
        return Prospects(
            can_win=left != self._split(guess) or self._position.allows(guess),
            worst=max(left.values(), default=0),
            mean=sum(size * size for size in left.values()) / max(1, self._candidates.count),
            new_symbols=len(set(guess).difference(tried)),
        )

    def rate(self, guess: str, choice: str | None) -> Rating:
        """Beside the solver's choice or, where it has none that helps here, beside a candidate."""
        if not (count := self._candidates.count):
            return Rating(0, 0)
        if not (choice and self._saving(choice)):
            choice = decode(self._rules, self._candidates.take(np.array([0]))[0])
        saved, most = self._saving(guess), self._saving(choice)
        if saved and (lost := self._exact_loss(guess, choice)) is not None:
            # A guess that tells nothing loses one for each secret.
            saved, most = ONE * max(0, count - lost), ONE * count
        if saved >= most:
            return Rating(100, 0)
        return Rating(100 * saved // most, min(1, (most - saved) / ONE / count))

    def luck(self, guess: str, feedback: Feedback) -> int | None:
        split, left = self._split(guess), self._left(guess)
        if len(split) == 1 or feedback not in split:
            return None
        worse = sum(size for other, size in split.items() if left[other] > left[feedback])
        same = sum(size for other, size in split.items() if left[other] == left[feedback])
        return round((100 * worse + 50 * same) / self._candidates.count)

    def _find_split(self, guess: str) -> Split:
        code = encode(self._rules, [guess])[0]
        return self._candidates.split(code) if self._candidates.count else {}

    def _left(self, guess: str) -> Split:
        """How many secrets each feedback leaves to be found."""
        length = self._rules.length
        return {told: size * (told.bulls < length) for told, size in self._split(guess).items()}

    def _exact_loss(self, guess: str, choice: str) -> int | None:
        """The guesses that it loses over all the secrets, if perfect play follows either."""
        position, limit = self._position, self._rules.limit
        if guess == choice:
            return 0
        if limit and limit - len(position.turns) <= 2:  # The aim is then to win in time.
            return None
        if (own := least_total(position, self._candidates, guess)) is None:
            return None
        other = least_total(position, self._candidates, choice)
        return None if other is None else own - other

    def _saving(self, guess: str) -> int:
        """The guesses that it is likely to save, beside a guess that tells nothing."""
        rules, count = self._rules, self._candidates.count
        left = np.array([*self._left(guess).values()])
        if len(self._position.turns) + 1 == rules.limit:  # What the last row tells comes too late.
            return int(ONE * (count - left.sum()))
        return int(estimate(np.array([count]), rules.jots).sum() - estimate(left, rules.jots).sum())
