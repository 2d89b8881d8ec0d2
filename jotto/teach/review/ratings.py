"""The arithmetic of a review: how good each guess was, and what it missed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import takewhile
from statistics import fmean
from typing import NamedTuple

import numpy as np

from jotto.deduction.everyday import Everyday
from jotto.deduction.explainer import refute, unfold
from jotto.engine import Feedback, Pool, Position, Turn
from jotto.engine.steps import Fact, Step, Technique
from jotto.solver.advice import suggest
from jotto.solver.candidates.codes import (
    decode,
    encode,
)
from jotto.solver.candidates.pools import Candidates, Tier, Tiers, fitting, nameable, sample
from jotto.solver.limits import check_size
from jotto.solver.search.measures import ONE, estimate
from jotto.solver.search.next_guess import least_total, plan

SAMPLED = 300
DOUBT = 0.25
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
    doubtful: str = ""
    """Its symbols that a good many of the candidates had, and a good many lacked."""
    unlikely: str = ""
    """Those that few had."""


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
        codes = self._sample or [guess]
        shares = {symbol: fmean(symbol in code for code in codes) for symbol in guess}
        return Prospects(
            can_win=left != self._split(guess) or self._position.allows(guess),
            worst=max(left.values(), default=0),
            mean=sum(size * size for size in left.values()) / max(1, self._candidates.count),
            new_symbols=len(set(guess).difference(tried)),
            doubtful="".join(s for s, share in shares.items() if DOUBT <= share <= 1 - DOUBT),
            unlikely="".join(s for s, share in shares.items() if share < DOUBT / 2),
        )

    @cached_property
    def _sample(self) -> list[str]:
        return [decode(self._rules, code) for code in sample(self._candidates, SAMPLED)]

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


MOST_LEFT = 300
UNLISTED_SKILL = 60
"""The least for a word that fits every row and cannot be the secret, since no player can tell."""
LONGEST_GAME = 30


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
    """Whether no listed secret fits after this turn."""
    cost: float
    """The guesses that this one is likely to have lost, from 0 to 1. In the last row, the wins."""
    left: tuple[str, ...]
    """The likeliest of the candidates after this turn, without those that may not be named."""
    prospects: Prospects
    choice_prospects: Prospects | None


def rate_turns(
    position: Position, secret: str, everyday: Everyday | None = None
) -> tuple[TurnReview, ...]:
    """The secret is only ever counted. The solver's choices are made without it."""
    check_size(position.rules)
    counted = everyday and _to_count(position, secret, everyday)
    rows = range(1, len(position.turns) + 1)
    return tuple(_review_turn(position.before(row + 1), everyday, counted) for row in rows)


def _to_count(position: Position, secret: str, everyday: Everyday) -> Everyday:
    """The words that this player could take for the secret.

    They are the everyday words, and any other that the player thought of and that fitted the rows.
    If the secret turns out to be none of those, they are all that the dictionary has.
    """
    rules, anything = position.rules, replace(position, pool=Pool.DICTIONARY)
    unlikely = everyday.rare if position.pool is Pool.LISTED else ()
    own = [
        guess
        for row, (guess, _) in enumerate(position.turns, 1)
        if guess not in unlikely and anything.before(row).allows(guess)
    ]
    if secret in everyday.words:
        return everyday.including(own)
    legal = fitting(rules, (), Tier.DICTIONARY)
    return everyday.including(
        [*own, *(decode(rules, c) for c in sample(legal, legal.count)), secret]
    )


def _review_turn(
    position: Position, everyday: Everyday | None, counted: Everyday | None
) -> TurnReview:
    """Review the last turn."""
    rules, turn, earlier = position.rules, position.turns[-1], position.before(len(position.turns))
    before, after = (
        counted.candidates(each.turns) if counted else fitting(rules, each.turns, Tier.CODES)
        for each in (earlier, position)
    )
    choice, judge = _choice(earlier, everyday), Judge(earlier, before)
    rating = judge.rate(turn.guess, choice)
    if everyday and rating.skill < 100:
        rating = _fairest(earlier, turn.guess, rating)
    named = choice if choice and earlier.may_name(choice) else None
    return TurnReview(
        turn=turn,
        before=before.count,
        after=after.count,
        choice=named,
        contradicts=tuple(rules.disagreements(turn.guess, earlier.turns)),
        skill=rating.skill,
        luck=judge.luck(turn.guess, turn.feedback),
        widened=bool(everyday) and after.count > 0 and not Tiers(position).listed,
        cost=rating.cost,
        left=() if turn.solved else _likeliest(position, after),
        prospects=judge.prospects(turn.guess),
        choice_prospects=judge.prospects(named) if named else None,
    )


def _choice(position: Position, everyday: Everyday | None) -> str | None:
    """With words it is planned on the everyday ones, since no player sees the list of secrets."""
    if everyday and (words := nameable(position, everyday.candidates(position.turns))).count:
        return plan(position, words)
    return found.guess if (found := suggest(position)) else None


def _fairest(position: Position, guess: str, rating: Rating) -> Rating:
    """A guess is as good as it looks to anyone: to a hint, or to one who plans on every word."""
    tiers, ratings = Tiers(position), [rating]
    choice = found.guess if (found := suggest(position)) else None
    views = [likeliest[1]] if (likeliest := tiers.likeliest()) else []
    if position.pool is not Pool.LISTED:
        views.append(tiers[tiers.counted])
    ratings += [Judge(position, candidates).rate(guess, choice) for candidates in views]
    if replace(position, pool=Pool.DICTIONARY).allows(guess) and not position.allows(guess):
        ratings.append(Rating(UNLISTED_SKILL, 1 - UNLISTED_SKILL / 100))
    return Rating(max(each.skill for each in ratings), min(each.cost for each in ratings))


def _likeliest(position: Position, candidates: Candidates) -> tuple[str, ...]:
    codes = list(candidates.take(np.arange(min(MOST_LEFT, candidates.count))))
    if not position.rules.vocabulary:
        codes.sort(key=bytes)
    return tuple(filter(position.may_name, (decode(position.rules, code) for code in codes)))


def solvers_game(position: Position, secret: str) -> tuple[Turn, ...]:
    """The guesses that hints would have given from the start. It may end unsolved."""
    position = position.before(1)
    while len(position.turns) < (position.rules.limit or LONGEST_GAME):
        if not (choice := suggest(position)) or (choice.blocked and choice.guess != secret):
            break
        turn = Turn(choice.guess, position.rules.reply(secret, choice.guess))
        position = replace(position, turns=(*position.turns, turn))
    return position.turns


MOST_STEPS = 2
HARDEST = list(Technique).index(Technique.COMPARE_ROWS)
"""Nobody is told that they missed a longer or a harder argument than this."""


@dataclass(frozen=True)
class Oversight:
    fact: Fact
    """It is true of the secret and false of the guess."""
    steps: tuple[Step, ...]

    @property
    def rows(self) -> tuple[int, ...]:
        return tuple(sorted({row for step in self.steps for row in step.rows}))


def oversight(position: Position, guess: str, better: str | None = None) -> Oversight | None:
    """The plainest fact that a guess ignored and the better one heeds, if a few steps show one."""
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
    """Playing a symbol that is out wastes a place, so that is worth one more step to show."""
    harmless = found.fact.most is None
    return len(found.steps) + harmless, harmless, sum(len(step.text) for step in found.steps)
