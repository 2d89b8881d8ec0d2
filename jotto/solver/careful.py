"""Par: the guesses within which a careful player finds nine secrets in ten.

The careful player plans nothing. Each guess is any code that fits every row so far or, with words,
any familiar one. That takes a person thought but no calculation, so par can be reached.
"""

from functools import lru_cache
from itertools import count

import numpy as np

from jotto.engine import Rules, Turn
from jotto.solver.candidates.pools import Candidates, CodeList, Tier, any_of, fitting, sample
from jotto.solver.limits import check_size

GAMES = 200
LISTABLE = 50_000
LARGE_GAMES = 5
"""How many are played where the codes are too many to list."""
SHARE = 0.9


@lru_cache(maxsize=8)
def par(rules: Rules) -> int:
    """The same on every machine, whatever the limit on guesses and the order of the words."""
    check_size(rules)
    everything = fitting(rules, (), Tier.FAMILIAR if rules.vocabulary else Tier.CODES)
    if is_listable := everything.count <= LISTABLE:
        codes = sample(everything, everything.count)
        everything = CodeList(rules, (), codes[np.lexsort(codes.T)])
    games = GAMES if is_listable else LARGE_GAMES
    taken = sorted(_careful_game(everything, game) for game in range(games))
    return taken[int(SHARE * games)]


def _careful_game(candidates: Candidates, game: int) -> int:
    rules, secret, turns = candidates.rules, any_of(candidates, f"secret {game}"), list[Turn]()
    for row in count(1):
        if (guess := any_of(candidates, f"guess {game} {row}")) == secret:
            break
        turns.append(Turn(guess, rules.reply(secret, guess)))
        if isinstance(candidates, CodeList):
            candidates = CodeList(rules, turns[-1:], candidates.codes)
        else:
            candidates = fitting(rules, turns, Tier.CODES)
    return row
