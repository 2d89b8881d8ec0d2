"""The solver's answers about a position: what is left, what to guess, and what may be wrong."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from jotto.engine import Pool, Position, Skill, Turn
from jotto.solver.candidates.codes import Possibilities, decode, noise
from jotto.solver.candidates.pairwise import deduce_by_pairs
from jotto.solver.candidates.pools import MAX_SAMPLE, Tier, Tiers, any_of, fitting, nameable, sample
from jotto.solver.limits import check_size, countable
from jotto.solver.search.next_guess import best_probe, plan

FEW = 12


@dataclass(frozen=True)
class Survey:
    """How many secrets fit some turns. Two are equal if their count, examples and `widened` are."""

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
    """The solver's next guess."""

    guess: str
    remaining: int
    """The survey's count."""
    possible: bool
    """Whether the guess could be the secret. If not, it is a probe."""
    widened: bool
    blocked: bool
    """Whether the guess may not be named, which happens only when nothing else fits."""


def survey(position: Position) -> Survey:
    """Return how many secrets of the pool fit, and which if they are few."""
    rules = position.rules
    tiers = Tiers(position)
    candidates = tiers[tiers.counted]
    few = list(sample(candidates, FEW)) if candidates.count <= FEW else []
    if tiers.counted is Tier.CODES:
        few.sort(key=bytes)
    examples = tuple(filter(position.may_name, (decode(rules, code) for code in few)))
    complete = tiers.covers_pool(tiers.counted)
    return Survey(candidates.count, examples, tiers.widened, tiers.listed, complete)


def some_codes(position: Position) -> list[str]:
    """Return the codes that fit, whether or not they are words, or an even sample of them."""
    check_size(position.rules)
    codes = sample(fitting(position.rules, position.turns, Tier.CODES), MAX_SAMPLE)
    return [decode(position.rules, code) for code in codes]


def suggest(position: Position) -> Suggestion | None:
    """Suggest a legal guess that has not been played, planned on the likeliest candidates.

    It is None if the code is broken, if nothing is known to fit, or if no legal guess would help.
    """
    tiers = Tiers(position)
    guess = None if any(turn.solved for turn in position.turns) else _next_guess(tiers)
    if guess is None:
        return None
    remaining = tiers[tiers.counted].count
    possible = tiers.position.allows(guess)
    return Suggestion(guess, remaining, possible, tiers.widened, not position.may_name(guess))


def _next_guess(tiers: Tiers) -> str | None:
    """Choose a guess for the likeliest candidates, or return None if none may be named."""
    position = tiers.position
    widest = tiers.within_reach[-1]
    if likeliest := tiers.likeliest():
        tier, candidates = likeliest
        if tiers.playable(tier):
            return plan(position, candidates)
        return best_probe(position, candidates)
    if tiers.covers_pool(widest) and tiers[widest].count:  # All that fits is blocked or banned.
        guess = plan(position, tiers[widest])
        return guess if position.rules.accepts(guess) else None
    return None


def suspects(position: Position) -> tuple[int, ...]:
    """Return the rows, counted from 1, without which some secret could fit."""
    check_size(position.rules)
    turns = position.turns
    return tuple(
        row + 1 for row in range(len(turns)) if _could_fit(position, turns[:row] + turns[row + 1 :])
    )


def _could_fit(position: Position, turns: Sequence[Turn]) -> bool:
    """Say whether any secret fits these turns, in the widest pool that the position could have."""
    rules = position.rules
    pool = position.pool
    if rules.vocabulary and fitting(rules, turns, Tier.DICTIONARY).count:
        return True
    if pool is Pool.DICTIONARY or (pool is Pool.LISTED and not rules.any_word):
        return False
    if countable(rules):
        return fitting(rules, turns, Tier.CODES).count > 0
    return deduce_by_pairs(rules, turns) is not None


@dataclass(frozen=True)
class Proven:
    present: frozenset[str]
    absent: frozenset[str]


def proven(position: Position) -> Proven:
    """Return the symbols that are in, and out of, every secret that fits.

    There are none if the turns conflict.
    """
    known = _knowledge(position)
    symbols = position.rules.alphabet.symbols
    if not known:
        return Proven(frozenset(), frozenset())
    return Proven(
        frozenset(s for s, least in zip(symbols, known.least, strict=True) if least),
        frozenset(s for s, most in zip(symbols, known.most, strict=True) if not most),
    )


def _knowledge(position: Position) -> Possibilities | None:
    """Return what holds of every secret that fits, or None if there are no turns or they conflict.

    It may rest on the dictionary, but never on the listed secrets, which no player sees.
    """
    rules = position.rules
    turns = position.turns
    if not turns:
        return None
    if position.pool is Pool.CODES and not countable(rules):
        return deduce_by_pairs(rules, turns)
    candidates = fitting(
        rules, turns, Tier.CODES if position.pool is Pool.CODES else Tier.DICTIONARY
    )
    return candidates.knowledge() if candidates.count else None


OVERLOOKED_PERCENT = 50


def choose(position: Position, skill: Skill, seed: str) -> str | None:
    """Choose the computer's move. It is None if the code is broken, or no guess may be named.

    Easy overlooks some earlier turns, normal plays any likely code that fits them all, and perfect
    plays the solver's choice.
    """
    if skill is Skill.PERFECT:
        choice = suggest(position)
        return choice.guess if choice and not choice.blocked else None
    tiers = Tiers(position)
    turns = position.turns
    likeliest = tiers.likeliest()
    if not likeliest or any(turn.solved for turn in turns):
        return None
    tier, candidates = likeliest
    if not tiers.playable(tier):
        return best_probe(position, candidates)
    played = [turn.guess for turn in turns]
    seed = " ".join([seed, *played])
    if skill is Skill.EASY and not position.rules.strict:
        careless = fitting(position.rules, _heeded(turns, seed), tier)
        guess = any_of(nameable(tiers.position, careless), seed)
        if guess not in played and position.may_name(guess):
            return guess
    return any_of(candidates, seed)


def _heeded(turns: Sequence[Turn], seed: str) -> list[Turn]:
    """Return what a beginner bears in mind: the last turn, empty scores, and some others."""
    chances = noise(f"heed {seed}", 100, len(turns))
    return [
        turn
        for turn, chance in zip(turns, chances, strict=True)
        if turn == turns[-1] or not turn.feedback.jots or chance >= OVERLOOKED_PERCENT
    ]
