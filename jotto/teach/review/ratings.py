"""The arithmetic of a review: how good each guess was, and what it missed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

import numpy as np

from jotto.deduction.everyday import Everyday
from jotto.deduction.explainer import refute, unfold
from jotto.deduction.suggesting import coachs_candidates, coachs_guess
from jotto.engine import Feedback, Position, Turn
from jotto.engine.steps import Fact, Step, Technique
from jotto.solver.candidates.codes import (
    decode,
    encode,
)
from jotto.solver.candidates.pools import Candidates, sample
from jotto.solver.limits import check_size
from jotto.solver.search.measures import ONE, estimate
from jotto.solver.search.next_guess import least_total

SAMPLED = 300
MOST_CONFUSED = 6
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
    shares: Mapping[str, float]
    """For each of its symbols, the share of the candidates that had it."""
    confused: tuple[str, ...] = ()
    """The largest group of candidates that it would give one score, if they are few."""
    confused_score: Feedback | None = None


class Rating(NamedTuple):
    skill: int
    cost: float
    """The guesses that it is likely to have lost, from 0 to 1. In the last row, the wins."""


class GuessRater:
    """Rates guesses at one position, taking each candidate to be as likely as any other."""

    def __init__(self, position: Position, candidates: Candidates) -> None:
        self._position = position
        self._rules = position.rules
        self._candidates = candidates
        self._split = cache(self._find_split)

    def prospects(self, guess: str) -> Prospects:
        """Return what a guess could be expected to do, before its score was known."""
        left = self._left(guess)
        tried = "".join(turn.guess for turn in self._position.turns)
        codes = self._sample or [guess]
        shares = {symbol: fmean(symbol in code for code in codes) for symbol in guess}
        score = max(left, key=left.__getitem__, default=None)
        confused: tuple[str, ...] = ()
        if score and left[score] <= MOST_CONFUSED and len(codes) == self._candidates.count:
            same = (code for code in codes if self._rules.reply(code, guess) == score)
            confused = tuple(sorted(filter(self._position.may_name, same)))
        return Prospects(
            can_win=left != self._split(guess),
            worst=max(left.values(), default=0),
            mean=sum(size * size for size in left.values()) / max(1, self._candidates.count),
            new_symbols=len(set(guess).difference(tried)),
            shares=shares,
            confused=confused,
            confused_score=score,
        )

    @cached_property
    def _sample(self) -> list[str]:
        return [decode(self._rules, code) for code in sample(self._candidates, SAMPLED)]

    def rate(self, guess: str, choice: str | None) -> Rating:
        """Rate a guess beside the coach's choice or, where it has none, beside a candidate."""
        count = self._candidates.count
        if not count:
            return Rating(0, 0)
        if not (choice and self._saving(choice)):
            choice = decode(self._rules, self._candidates.take(np.array([0]))[0])
        lost = self._exact_loss(guess, choice)
        if lost is not None:
            # No guess loses more than one that tells nothing, which loses one for each secret.
            lost = max(0, min(lost, count))
            return Rating(100 * (count - lost) // count, lost / count)
        saved = self._saving(guess)
        most = self._saving(choice)
        if saved >= most:
            return Rating(100, 0)
        return Rating(100 * saved // most, min(1, (most - saved) / ONE / count))

    def luck(self, guess: str, feedback: Feedback) -> int | None:
        split = self._split(guess)
        left = self._left(guess)
        if len(split) == 1 or feedback not in split:
            return None
        worse = sum(size for other, size in split.items() if left[other] > left[feedback])
        same = sum(size for other, size in split.items() if left[other] == left[feedback])
        return round((100 * worse + 50 * same) / self._candidates.count)

    def _find_split(self, guess: str) -> Split:
        code = encode(self._rules, [guess])[0]
        return self._candidates.split(code) if self._candidates.count else {}

    def _left(self, guess: str) -> Split:
        """Return how many secrets each feedback leaves to be found."""
        length = self._rules.length
        return {
            told: 0 if told.bulls == length else size for told, size in self._split(guess).items()
        }

    def _exact_loss(self, guess: str, choice: str) -> int | None:
        """Return the guesses that it loses over all the secrets, if perfect play follows either."""
        position = self._position
        limit = self._rules.limit
        if guess == choice:
            return 0
        if limit and limit - len(position.turns) <= 2:  # The aim is then to win in time.
            return None
        own = least_total(position, self._candidates, guess)
        if own is None:
            return None
        other = least_total(position, self._candidates, choice)
        return None if other is None else own - other

    def _saving(self, guess: str) -> int:
        """Return the guesses that it is likely to save, beside a guess that tells nothing."""
        rules = self._rules
        count = self._candidates.count
        left = np.array([*self._left(guess).values()])
        if len(self._position.turns) + 1 == rules.limit:  # What the last row tells comes too late.
            return int(ONE * (count - left.sum()))
        return int(estimate(np.array([count]), rules.jots).sum() - estimate(left, rules.jots).sum())


MOST_LEFT = 300
LONGEST_GAME = 30


@dataclass(frozen=True)
class TurnReview:
    """The figures for one row of a review."""

    turn: Turn
    before: int
    after: int
    choice: str | None
    """The best guess, or the player's own if none was better. None if it may not be named."""
    contradicts: tuple[int, ...]
    """The earlier rows, counted from 1, which showed that this guess was not the secret."""
    skill: int
    """From 0 for a guess that could tell nothing to 100 for one as good as the solver's."""
    luck: int | None
    """The share of secrets that would have left more, with ties halved. None without chance."""
    widened: bool
    """Whether the counts are of the whole dictionary, since the secret is no everyday word."""
    cost: float
    """The guesses that this one is likely to have lost, from 0 to 1. In the last row, the wins."""
    left: tuple[str, ...]
    """The likeliest of the candidates after this turn, without those that may not be named."""
    prospects: Prospects
    choice_prospects: Prospects | None


def rate_turns(
    position: Position, secret: str, everyday: Everyday | None = None
) -> tuple[TurnReview, ...]:
    """Rate each guess on the words or codes that fitted the rows before it.

    The secret only decides whether the everyday words are enough. No choice is made with it.
    """
    words = everyday.in_review(position.turns, secret) if everyday else None
    if words:
        position = replace(position, rules=words.rules)
    else:
        check_size(position.rules)
    rows = range(1, len(position.turns) + 1)
    return tuple(_review_last_turn(position.before(row + 1), words) for row in rows)


def _review_last_turn(position: Position, words: Everyday | None) -> TurnReview:
    """Rate the last turn of a position against the coach's own guess."""
    turn = position.turns[-1]
    earlier = position.before(len(position.turns))
    after = coachs_candidates(position, words)
    before = coachs_candidates(earlier, words)
    rater = GuessRater(earlier, before)
    choice = coachs_guess(earlier, words)
    rating = rater.rate(turn.guess, choice)
    if rating.skill == 100:
        choice = turn.guess
    return TurnReview(
        turn=turn,
        before=before.count,
        after=after.count,
        choice=choice,
        contradicts=tuple(position.rules.disagreements(turn.guess, earlier.turns)),
        skill=rating.skill,
        luck=rater.luck(turn.guess, turn.feedback),
        widened=bool(words and words.is_widened),
        cost=rating.cost,
        left=() if turn.solved else _likeliest(position, after),
        prospects=rater.prospects(turn.guess),
        choice_prospects=rater.prospects(choice) if choice else None,
    )


def _likeliest(position: Position, candidates: Candidates) -> tuple[str, ...]:
    codes = list(candidates.take(np.arange(min(MOST_LEFT, candidates.count))))
    if not position.rules.vocabulary:
        codes.sort(key=bytes)
    return tuple(filter(position.may_name, (decode(position.rules, code) for code in codes)))


def solvers_game(position: Position, secret: str, everyday: Everyday | None) -> tuple[Turn, ...]:
    """Play the guesses that hints would have given from the start. The game may end unsolved."""
    position = position.before(1)
    while len(position.turns) < (position.rules.limit or LONGEST_GAME):
        words = everyday.in_play(position.turns) if everyday else None
        guess = coachs_guess(position, words)
        if not guess:
            break
        turn = Turn(guess, position.rules.reply(secret, guess))
        position = replace(position, turns=(*position.turns, turn))
        if turn.solved:
            break
    return position.turns


MOST_STEPS = 2
HARDEST = list(Technique).index(Technique.COMPARE_ROWS)
"""Nobody is told that they missed a longer or a harder argument than this."""


@dataclass(frozen=True)
class Oversight:
    """A fact that the rows had shown and that a guess ignored, with its proof."""

    fact: Fact
    """It is true of the secret and false of the guess."""
    steps: tuple[Step, ...]

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(sorted({row for step in self.steps for row in step.rows}))


def oversight(position: Position, guess: str, better: str | None = None) -> Oversight | None:
    """Find the plainest fact that a guess ignored and the better one heeds.

    There is none unless a few steps show it.
    """
    facts = (fact for fact in _against(position, guess) if not better or fact.holds_of(better))
    found = (Oversight(fact, refute(position, _denial(fact))) for fact in facts)
    return min(filter(_is_plain, found), key=_difficulty, default=None)


def _is_plain(found: Oversight) -> bool:
    hardest = max((list(Technique).index(step.technique) for step in found.steps), default=0)
    return bool(found.rows) and len(found.steps) <= MOST_STEPS and hardest <= HARDEST


def _against(position: Position, guess: str) -> Iterator[Fact]:
    for step in takewhile(_direct, unfold(position)):
        yield from (fact for fact in step.facts if not fact.holds_of(guess))


def _direct(step: Step) -> bool:
    return not (step.dictionary or step.suppose or step.conflict)


def _denial(fact: Fact) -> Fact:
    if fact.place is not None:
        return Fact(fact.symbol, place=fact.place, there=not fact.there)
    if fact.most is not None:
        return Fact(fact.symbol, least=fact.most + 1)
    return Fact(fact.symbol, most=(fact.least or 0) - 1)


def _difficulty(found: Oversight) -> tuple[int, bool, int]:
    """Return a key by which the oversight that is best to point out sorts first.

    Playing a symbol that is out wastes a place, so that is worth one more step to show.
    """
    is_harmless = found.fact.most is None
    steps = len(found.steps) + 1 if is_harmless else len(found.steps)
    return steps, is_harmless, sum(len(step.text) for step in found.steps)
