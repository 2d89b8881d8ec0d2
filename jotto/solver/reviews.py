"""A game turn by turn, with the choice of each guess judged apart from its feedback."""

from dataclasses import dataclass

import numpy as np

from jotto.engine import Feedback, Pool, Position, Rules, Turn
from jotto.solver.advice import Suggestion, suggest
from jotto.solver.candidates.codes import distinct, encode
from jotto.solver.candidates.pools import Candidates, CodeList, Tier, Tiers, fitting, sample
from jotto.solver.limits import check_size
from jotto.solver.search.measures import estimate

Split = dict[Feedback, int]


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


def review(position: Position, secret: str) -> tuple[TurnReview, ...]:
    """The secret is only ever counted. The solver's choices are made without it."""
    check_size(position.rules)
    rows = range(1, len(position.turns) + 1)
    return tuple(_review_turn(position.before(row + 1), secret) for row in rows)


def _review_turn(position: Position, secret: str) -> TurnReview:
    """Review the last turn."""
    rules, turn, earlier = position.rules, position.turns[-1], position.before(len(position.turns))
    before, after, widened = _candidates(earlier, position, secret)
    choice, skill, luck = suggest(earlier), 0, None
    if before.count:
        ours = before.split(encode(rules, [turn.guess])[0])
        skill = _skill(_saving(rules, ours), _saving_to_match(before, choice))
        luck = _luck(rules, ours, turn.feedback)
    return TurnReview(
        turn,
        before.count,
        after.count,
        choice.guess if choice and not choice.blocked else None,
        tuple(rules.disagreements(turn.guess, earlier.turns)),
        skill,
        luck,
        widened,
    )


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


def _left(rules: Rules, split: Split) -> Split:
    """How many secrets each feedback leaves to be found."""
    return {feedback: size * (feedback.bulls < rules.length) for feedback, size in split.items()}


def _saving(rules: Rules, split: Split) -> int:
    """The guesses that a split is likely to save, beside a guess that tells nothing."""
    wasted = estimate(np.array([sum(split.values())]), rules.jots).sum()
    return int(wasted - estimate(np.array([*_left(rules, split).values()]), rules.jots).sum())


def _saving_to_match(candidates: Candidates, choice: Suggestion | None) -> int:
    """That of the solver's guess. Where it has none that helps here, that of a candidate."""
    rules = candidates.rules
    if choice and (saving := _saving(rules, candidates.split(encode(rules, [choice.guess])[0]))):
        return saving
    return _saving(rules, candidates.split(candidates.take(np.array([0]))[0]))


def _skill(saved: int, most: int) -> int:
    return 100 if saved >= most else 100 * saved // most


def _luck(rules: Rules, split: Split, feedback: Feedback) -> int | None:
    if len(split) == 1 or feedback not in split:
        return None
    left = _left(rules, split)
    worse = sum(size for other, size in split.items() if left[other] > left[feedback])
    same = sum(size for other, size in split.items() if left[other] == left[feedback])
    return round((100 * worse + 50 * same) / sum(split.values()))
