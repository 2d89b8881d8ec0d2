"""A game turn by turn, with the choice of each guess judged apart from its feedback."""

from dataclasses import dataclass

import numpy as np

from jotto.engine import Pool, Position, Turn
from jotto.solver.advice import suggest
from jotto.solver.candidates.codes import decode, distinct, encode
from jotto.solver.candidates.pools import Candidates, CodeList, Tier, Tiers, fitting, sample
from jotto.solver.coaching.ratings import Judge, Prospects, Rating
from jotto.solver.limits import check_size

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


def review(position: Position, secret: str) -> tuple[TurnReview, ...]:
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
