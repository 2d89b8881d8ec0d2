"""How many guesses good play takes on average, from a sample of the ways a game can go.

Good play looks one guess ahead, and so takes a little longer than the solver's best.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from jotto.engine import Feedback, Pool, Position, Rules, Turn
from jotto.solver.candidates.codes import Codes, decode, noise
from jotto.solver.candidates.pools import Candidates, CodeList, Tier, fitting, sample
from jotto.solver.candidates.scoring import features, group_sizes
from jotto.solver.limits import check_size
from jotto.solver.search.measures import guesses_left

GAMES = 120
"""How many ways through a game are followed."""
LISTABLE = 50_000
LARGE_GAMES = 4
"""How many are followed while the candidates are too many to list."""
PLANNED_ON = 500
TRIED = 150
"""Each guess is the best of this many candidates and as many probes."""


def par(position: Position) -> float:
    """To one decimal place, whatever the turns and the limit on guesses."""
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
