"""Par: how many guesses a careful player usually takes to find one secret.

The careful player plans nothing. Each guess is any of the candidates that fit every row so far.
That takes a person thought but no calculation, so par can be reached. Luck differs from game to
game, so many are played, with fixed seeds, and par is their median.
"""

from itertools import count
from statistics import median_high

import numpy as np

from jotto.engine import Turn
from jotto.solver.candidates.pools import Candidates, CodeList, Tier, any_of, fitting, sample

GAMES = 101
LISTABLE = 50_000
LARGE_GAMES = 5
"""How many are played where the codes are too many to list."""
LEAST_PAR = 3
"""Fewer guesses than this are luck, whatever the secret."""


def par(candidates: Candidates, secret: str) -> int:
    """Return par for a secret among these candidates.

    It is the same on every machine, whatever the limit on guesses and the order of the candidates.
    """
    games = LARGE_GAMES
    if candidates.count <= LISTABLE:
        codes = sample(candidates, candidates.count)
        candidates = CodeList(candidates.rules, (), codes[np.lexsort(codes.T)])
        games = GAMES
    taken = [_careful_game(candidates, secret, game) for game in range(games)]
    return max(LEAST_PAR, median_high(taken))


def _careful_game(candidates: Candidates, secret: str, game: int) -> int:
    """Play one game, and return how many guesses it took."""
    rules = candidates.rules
    turns: list[Turn] = []
    for row in count(1):
        guess = any_of(candidates, f"guess {game} {row}")
        if guess == secret:
            break
        turns.append(Turn(guess, rules.reply(secret, guess)))
        if isinstance(candidates, CodeList):
            candidates = CodeList(rules, turns[-1:], candidates.codes)
        else:
            candidates = fitting(rules, turns, Tier.CODES)
    return row
