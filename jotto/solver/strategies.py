"""Playing a named strategy against every secret."""

from functools import partial

import numpy as np

from jotto.engine import InputError, RefusedError, Rules, Turn
from jotto.engine.phrases import counted
from jotto.solver.limits import Strategy, check_strategy, fits
from jotto.solver.search import book, measures
from jotto.solver.search.exact import ExactSearch, MeteredSearch, effort
from jotto.solver.search.progress import Meter, Progress
from jotto.solver.search.rollout import Rollout
from jotto.solver.search.space import Group, Played, SearchSpace, whole_space
from jotto.solver.search.trees import Policy, Tree, grow

BEST_WORK = 50 * 10**9
"""About a minute."""
QUICK_PROOF_SECRETS = 1500

MEASURES: dict[Strategy, measures.Measure] = {
    Strategy.KNUTH: measures.largest_group,
    Strategy.SIZE: measures.expected_group,
    Strategy.PARTS: measures.fewest_empty_groups,
    Strategy.ENTROPY: measures.information_left,
}


def play_all(
    rules: Rules,
    strategy: Strategy,
    *,
    opening: str | None = None,
    max_depth: int | None = None,
    progress: Progress | None = None,
) -> Tree:
    """Play every secret to the end, whatever the rules' limit on guesses."""
    check_strategy(rules, strategy)
    if max_depth is not None and strategy is not Strategy.OPTIMAL:
        raise InputError("Only the optimal strategy can keep to a depth. Add --strategy optimal.")
    opening = None if opening is None else _read_opening(rules, opening)
    space = whole_space(rules, opening, probes=strategy is not Strategy.FIRST)
    first, meter = None if opening is None else space.guess_id(opening), Meter(progress)
    if strategy is Strategy.FIRST:
        return grow(space, lambda group, _: int(space.as_guess[group[0]]), first, meter)
    if strategy in MEASURES:
        return grow(space, partial(_one_step, space, MEASURES[strategy]), first, meter)
    if strategy is Strategy.OPTIMAL:
        policy = _optimal(space, first, max_depth, meter)
    else:
        policy = _from_book(space, first) or _search(space, first, BEST_WORK, meter)
    return grow(space, policy, first, meter)


def _read_opening(rules: Rules, text: str) -> str:
    try:
        return rules.read_guess(text)
    except RefusedError as refusal:
        raise InputError(f"The --opening is no legal guess. {refusal}") from None


def _one_step(space: SearchSpace, measure: measures.Measure, group: Group, played: Played) -> int:
    """The guess that measures best; then one that could win; then the lowest."""
    candidate, confused = space.best_candidate(group)
    if not confused:
        return candidate
    guesses = space.worth_trying(group, played)
    sizes = space.group_sizes(group, guesses)
    values = measure(sizes)
    tied = np.flatnonzero(values == values.min())
    best = tied[sizes[-1, tied].argmax()]
    return int(best if guesses is None else guesses[best])


def _optimal(
    space: SearchSpace, opening: int | None, max_depth: int | None, meter: Meter
) -> Policy:
    exact = MeteredSearch(space, max_depth, meter)
    groups, played = space.opened(opening)
    if not all(exact.solvable(group, played) for group in meter.steps(groups, effort)):
        start = "" if opening is None else f" that opens with {space.word(opening)}"
        raise InputError(
            f"No strategy{start} finds every secret within {counted(max_depth or 0, 'guess')}. "
            "Raise --max-depth."
        )
    return exact.guess


def _from_book(space: SearchSpace, opening: int | None) -> Policy | None:
    def follow(group: Group, played: Played) -> str | None:
        secret = space.word(space.as_guess[group[0]])
        turns = [Turn(word, space.rules.reply(secret, word)) for word in map(space.word, played)]
        return book.follow(space.rules, turns)

    def policy(group: Group, played: Played) -> int:
        guess = follow(group, played)
        return int(space.as_guess[group[0]]) if guess is None else space.guess_id(guess)

    if opening is None:
        return policy if follow(space.everything, ()) else None
    groups = space.split(space.everything, opening).values()
    return policy if groups and follow(max(groups, key=len), (opening,)) else None


def search_afresh(rules: Rules, work: int) -> Tree:
    """What `best` would play with this much work and no stored tree."""
    space = whole_space(rules)
    return grow(space, _search(space, None, work, Meter()))


def _search(space: SearchSpace, opening: int | None, work: int, meter: Meter) -> Policy:
    """The best strategy that some work finds: the optimal one if a quarter of it proves that."""
    if len(space.secrets) <= QUICK_PROOF_SECRETS and fits(space.rules, Strategy.OPTIMAL):
        with space.allowing(work // 4, Meter()):
            exact, (groups, played) = ExactSearch(space), space.opened(opening)
            for group in groups:
                exact.solvable(group, played)
            return exact.guess
        work -= work // 4
    rollout = Rollout(space)
    with space.allowing(work, meter):
        rollout.improve(opening)
    return rollout.guess
