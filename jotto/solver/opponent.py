"""The computer as a codebreaker."""

from collections.abc import Sequence

from jotto.engine import Rules, Skill, Turn
from jotto.solver.advice import is_blocked, mentionable
from jotto.solver.candidates.codes import decode, noise
from jotto.solver.candidates.pools import Candidates, fitting, locate
from jotto.solver.search.next_guess import plan

OVERLOOKED_PERCENT = 50


def choose(rules: Rules, turns: Sequence[Turn], skill: Skill, seed: str) -> str | None:
    """The computer's move. None if no code fits, or the code is already broken.

    Easy overlooks some earlier clues, normal plays any code that fits them all, and perfect
    plays the solver's choice.
    """
    candidates, scope, _ = locate(rules, turns)
    if not candidates.count or any(turn.solved for turn in turns):
        return None
    if skill is Skill.PERFECT:
        return plan(rules, turns, mentionable(candidates))
    played = [turn.guess for turn in turns]
    seed = " ".join([seed, *played])
    if skill is Skill.EASY:
        guess = _any_of(fitting(rules, _heeded(turns, seed), scope), seed)
        if guess not in played and not is_blocked(rules, guess):
            return guess
    return _any_of(candidates, seed)


def _heeded(turns: Sequence[Turn], seed: str) -> list[Turn]:
    """What a beginner bears in mind: the last row, rows that scored nothing, and some others."""
    chances = noise(f"heed {seed}", 100, len(turns))
    return [
        turn
        for turn, chance in zip(turns, chances, strict=True)
        if turn == turns[-1] or not turn.feedback.jots or chance >= OVERLOOKED_PERCENT
    ]


def _any_of(candidates: Candidates, seed: str) -> str:
    candidates = mentionable(candidates)
    return decode(candidates.rules, candidates.take(noise(seed, candidates.count, 1))[0])
