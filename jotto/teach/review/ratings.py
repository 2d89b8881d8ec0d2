"""The arithmetic of a review: how good each guess was, what it missed, and par."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from jotto.deduction.explainer import refute, unfold
from jotto.engine import Feedback, Pool, Position, Rules, Turn
from jotto.engine.steps import Fact, Step
from jotto.solver.advice import suggest
from jotto.solver.candidates.codes import (
    Codes,
    decode,
    distinct,
    encode,
    features,
    group_sizes,
    noise,
)
from jotto.solver.candidates.pools import Candidates, CodeList, Tier, Tiers, fitting, sample
from jotto.solver.limits import check_size
from jotto.solver.search.measures import ONE, estimate, guesses_left
from jotto.solver.search.next_guess import least_total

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


FEW = 8


@dataclass(frozen=True)
class TurnReview:
    turn: Turn
    before: int
    after: int
    choice: str | None
    """The solver's guess. None if it had none that may be named."""
    contradicts: tuple[int, ...]
    """The earlier rows, counted from 1, which showed that this guess was not the secret."""
    skill: int
    """From 0 for a guess that could tell nothing to 100 for one as good as the solver's."""
    luck: int | None
    """The share of secrets that would have left more, with ties halved. None without chance."""
    widened: bool
    """Whether no listed secret fits after this turn, so that the counts take in other words."""
    cost: float
    """The guesses that this one is likely to have lost, from 0 to 1. In the last row, the wins."""
    left: tuple[str, ...]
    """The candidates after this turn when they are few, without those that may not be named."""
    prospects: Prospects
    choice_prospects: Prospects | None


def rate_turns(position: Position, secret: str) -> tuple[TurnReview, ...]:
    """The secret is only ever counted. The solver's choices are made without it."""
    check_size(position.rules)
    rows = range(1, len(position.turns) + 1)
    return tuple(_review_turn(position.before(row + 1), secret) for row in rows)


def _review_turn(position: Position, secret: str) -> TurnReview:
    """Review the last turn."""
    rules, turn, earlier = position.rules, position.turns[-1], position.before(len(position.turns))
    before, after, widened = _candidates(earlier, position, secret)
    choice = found.guess if (found := suggest(earlier)) else None
    judge = Judge(earlier, before)
    rating = _rate_fairly(earlier, judge, turn.guess, choice)
    named = choice if choice and earlier.may_name(choice) else None
    return TurnReview(
        turn=turn,
        before=before.count,
        after=after.count,
        choice=named,
        contradicts=tuple(rules.disagreements(turn.guess, earlier.turns)),
        skill=rating.skill,
        luck=judge.luck(turn.guess, turn.feedback),
        widened=widened,
        cost=rating.cost,
        left=() if turn.solved else _few(position, after),
        prospects=judge.prospects(turn.guess),
        choice_prospects=judge.prospects(named) if named else None,
    )


def _rate_fairly(position: Position, judge: Judge, guess: str, choice: str | None) -> Rating:
    """The solver plans on the likeliest words. A player may do that, or plan on all that count."""
    ratings = [judge.rate(guess, choice)]
    if ratings[0].skill < 100 and position.rules.vocabulary and position.pool is not Pool.LISTED:
        if likeliest := Tiers(position).likeliest():
            ratings.append(Judge(position, likeliest[1]).rate(guess, choice))
        elif position.allows(guess):
            return Rating(100, 0)
    return Rating(max(each.skill for each in ratings), min(each.cost for each in ratings))


def _candidates(
    earlier: Position, later: Position, secret: str
) -> tuple[Candidates, Candidates, bool]:
    """Those before and after a turn, from one tier, and whether it has widened."""
    rules, tiers = later.rules, Tiers(later)
    if rules.vocabulary and later.pool is Pool.CODES:
        words = fitting(rules, (), Tier.DICTIONARY)
        codes = distinct(np.vstack([sample(words, words.count), encode(rules, [secret])]))
        before, after = (CodeList(rules, each.turns, codes) for each in (earlier, later))
        return before, after, after.count > 0 and not tiers.listed
    found = tiers[tiers.counted]
    if not found.count:
        tiers = Tiers(earlier)
    return fitting(rules, earlier.turns, tiers.counted), found, tiers.widened


def _few(position: Position, candidates: Candidates) -> tuple[str, ...]:
    codes = list(sample(candidates, FEW)) if candidates.count <= FEW else []
    if not position.rules.vocabulary:
        codes.sort(key=bytes)
    return tuple(filter(position.may_name, (decode(position.rules, code) for code in codes)))


MOST_STEPS = 3
"""Nobody is told that they missed a longer argument than this."""


@dataclass(frozen=True)
class Oversight:
    fact: Fact
    """It is true of the secret and false of the guess."""
    steps: tuple[Step, ...]

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(sorted({row for step in self.steps for row in step.rows}))


def oversight(position: Position, guess: str) -> Oversight | None:
    """The plainest fact against a guess. None if the rows show none in a few direct steps."""
    found = (Oversight(fact, refute(position, _denial(fact))) for fact in _against(position, guess))
    short = (each for each in found if each.rows and len(each.steps) <= MOST_STEPS)
    return min(short, key=_difficulty, default=None)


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
    """Playing a symbol that is out wastes a place, so that is worth one more step to show."""
    harmless = found.fact.most is None
    return len(found.steps) + harmless, harmless, sum(len(step.text) for step in found.steps)


GAMES = 120
"""How many ways through a game are followed."""
LISTABLE = 50_000
LARGE_GAMES = 4
"""How many are followed while the candidates are too many to list."""
PLANNED_ON = 500
TRIED = 150
"""Each guess is the best of this many candidates and as many probes."""


def par(position: Position) -> float:
    """How many guesses good play takes on average, from a sample of the ways a game can go.

    Good play looks one guess ahead, and so takes a little longer than the solver's best.

    To one decimal place, whatever the turns and the limit on guesses.
    """
    check_size(position.rules)
    return _par(position.rules, Tier.LISTED if position.pool is Pool.LISTED else Tier.DICTIONARY)


@lru_cache(maxsize=8)
def _par(rules: Rules, tier: Tier) -> float:
    everything = fitting(rules, (), tier)
    return round(_mean(everything, (), sample(everything, TRIED), GAMES), 1)


def _mean(candidates: Candidates, turns: Sequence[Turn], probes: Codes, games: int) -> float:
    rules, count = candidates.rules, candidates.count
    if count <= 2:
        return (count + 1) / 2
    if count <= LISTABLE and not isinstance(candidates, CodeList):
        candidates = CodeList(rules, (), sample(candidates, count))
    guess = _good_guess(candidates, probes)
    groups = dict(candidates.split(guess))
    groups.pop(Feedback(rules.length, 0), None)
    if len(groups) == 1:  # Like anagrams under jots, these can only be tried one by one.
        return (count + 1) / 2
    total = sum(size * (size + 1) / 2 for size in groups.values() if size <= 2)
    large = {told: size for told, size in groups.items() if size > 2}
    followed = _follow(large, games if count <= LISTABLE else max(1, games * LARGE_GAMES // GAMES))
    for told, times in followed.items():
        share = times / followed.total()
        later = (*turns, Turn(decode(rules, guess), told))
        mean = _mean(_narrowed(candidates, later), later, probes, max(1, round(games * share)))
        total += share * sum(large.values()) * mean
    return 1 + total / count


def _good_guess(candidates: Candidates, probes: Codes) -> Codes:
    rules = candidates.rules
    guesses = np.vstack([sample(candidates, TRIED), probes])
    secrets = sample(candidates, PLANNED_ON)
    sizes = group_sizes(rules, features(rules, secrets), features(rules, guesses))
    guess: Codes = guesses[guesses_left(sizes, rules.jots).argmin()]
    return guess


def _follow(groups: dict[Feedback, int], games: int) -> Counter[Feedback]:
    """How many of the games go to each group: evenly spaced over the groups' secrets."""
    if not groups:
        return Counter()
    order = sorted(groups, key=groups.__getitem__)
    ends = np.cumsum([groups[told] for told in order])
    secrets = int(ends[-1])
    ranks = (np.arange(games) * secrets + noise(f"par {secrets}", secrets, 1)) // games
    return Counter(order[index] for index in np.searchsorted(ends, ranks, side="right"))


def _narrowed(candidates: Candidates, turns: Sequence[Turn]) -> Candidates:
    if isinstance(candidates, CodeList):
        return CodeList(candidates.rules, turns[-1:], candidates.codes)
    return fitting(candidates.rules, turns, Tier.CODES)
