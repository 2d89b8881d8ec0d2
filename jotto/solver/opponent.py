"""The computer as a codebreaker."""

from collections.abc import Sequence

from jotto.engine import Position, Skill, Turn
from jotto.solver.advice import suggest
from jotto.solver.candidates.codes import decode, noise
from jotto.solver.candidates.pools import Candidates, Tiers, fitting, nameable
from jotto.solver.search.next_guess import best_probe

OVERLOOKED_PERCENT = 50


def choose(position: Position, skill: Skill, seed: str) -> str | None:
    """The computer's move. None if the code is broken, or there is no guess that it may name.

    Easy overlooks some earlier turns, normal plays any likely code that fits them all, and perfect
    plays the solver's choice.
    """
    if skill is Skill.PERFECT:
        choice = suggest(position)
        return choice.guess if choice and not choice.blocked else None
    tiers, turns = Tiers(position), position.turns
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
        guess = _any_of(nameable(tiers.position, careless), seed)
        if guess not in played and position.may_name(guess):
            return guess
    return _any_of(candidates, seed)


def _heeded(turns: Sequence[Turn], seed: str) -> list[Turn]:
    """What a beginner bears in mind: the last turn, turns that scored nothing, and some others."""
    chances = noise(f"heed {seed}", 100, len(turns))
    return [
        turn
        for turn, chance in zip(turns, chances, strict=True)
        if turn == turns[-1] or not turn.feedback.jots or chance >= OVERLOOKED_PERCENT
    ]


def _any_of(candidates: Candidates, seed: str) -> str:
    return decode(candidates.rules, candidates.take(noise(seed, candidates.count, 1))[0])
