"""What is left, what to guess next, and which turn may be wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from jotto.engine import Pool, Position, Turn
from jotto.solver.candidates.codes import decode
from jotto.solver.candidates.pools import Tier, Tiers, fitting, sample
from jotto.solver.candidates.sums import deduce_by_pairs
from jotto.solver.limits import check_size, countable
from jotto.solver.search.next_guess import best_probe, plan

FEW = 12


@dataclass(frozen=True)
class Survey:
    """Two are equal if their count, examples and `widened` are."""

    count: int
    """How many secrets fit. If that is 0 and `complete`, the turns conflict."""
    examples: tuple[str, ...]
    """The secrets themselves when they are few, without those that may not be named."""
    widened: bool
    """Whether no listed secret fits, but something else does."""
    listed: int = field(default=0, compare=False)
    """How many of them are listed secrets: all, where there is no vocabulary."""
    complete: bool = field(default=True, compare=False)
    """False where only the dictionary's words were counted, and the secret need not be one."""


@dataclass(frozen=True)
class Suggestion:
    guess: str
    remaining: int
    """The survey's count."""
    possible: bool
    """Whether the guess could be the secret. If not, it is a probe."""
    widened: bool
    blocked: bool
    """Whether the guess may not be named, which happens only when nothing else fits."""


def survey(position: Position) -> Survey:
    """How many secrets of the pool fit, and which if they are few."""
    rules, tiers = position.rules, Tiers(position)
    candidates = tiers[tiers.counted]
    few = list(sample(candidates, FEW)) if candidates.count <= FEW else []
    if tiers.counted is Tier.CODES:
        few.sort(key=bytes)
    examples = tuple(filter(position.may_name, (decode(rules, code) for code in few)))
    complete = tiers.covers_pool(tiers.counted)
    return Survey(candidates.count, examples, tiers.widened, tiers.listed, complete)


def suggest(position: Position) -> Suggestion | None:
    """A legal guess that has not been played, planned on the likeliest candidates.

    None if the code is broken, if nothing is known to fit, or if no legal guess would help.
    """
    tiers = Tiers(position)
    guess = None if any(turn.solved for turn in position.turns) else _next_guess(tiers)
    if guess is None:
        return None
    remaining, possible = tiers[tiers.counted].count, tiers.position.allows(guess)
    return Suggestion(guess, remaining, possible, tiers.widened, not position.may_name(guess))


def _next_guess(tiers: Tiers) -> str | None:
    position, widest = tiers.position, tiers.within_reach[-1]
    if likeliest := tiers.likeliest():
        tier, candidates = likeliest
        return (plan if tiers.playable(tier) else best_probe)(position, candidates)
    if tiers.covers_pool(widest) and tiers[widest].count:  # All that fits is blocked or banned.
        guess = plan(position, tiers[widest])
        return guess if position.rules.accepts(guess) else None
    return None


def suspects(position: Position) -> tuple[int, ...]:
    """The rows, counted from 1, without which some secret could fit."""
    check_size(position.rules)
    turns = position.turns
    return tuple(
        row + 1 for row in range(len(turns)) if _could_fit(position, turns[:row] + turns[row + 1 :])
    )


def _could_fit(position: Position, turns: Sequence[Turn]) -> bool:
    """A `LISTED` pool counts as wide as it can widen."""
    rules, pool = position.rules, position.pool
    if rules.vocabulary and fitting(rules, turns, Tier.DICTIONARY).count:
        return True
    if pool is Pool.DICTIONARY or (pool is Pool.LISTED and not rules.any_word):
        return False
    if countable(rules):
        return fitting(rules, turns, Tier.CODES).count > 0
    return deduce_by_pairs(rules, turns) is not None
