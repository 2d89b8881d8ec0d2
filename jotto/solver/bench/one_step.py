"""The strategies that choose each guess by a rule, without a search."""

from collections.abc import Callable
from functools import partial

import numpy as np

from jotto.solver.bench.pool import Pool
from jotto.solver.bench.progress import Meter
from jotto.solver.limits import Strategy
from jotto.solver.search import measures
from jotto.solver.search.plans import Node
from jotto.solver.search.space import Group, Played, SearchSpace
from jotto.solver.search.trees import Tree, grow

MEASURES: dict[Strategy, measures.Measure] = {
    Strategy.KNUTH: measures.largest_group,
    Strategy.SIZE: measures.expected_group,
    Strategy.PARTS: measures.fewest_empty_groups,
    Strategy.ENTROPY: measures.information_left,
}
TASKS = 16
"""A task is at most this part of the game."""


def play(
    space: SearchSpace, strategy: Strategy, opening: int | None, pool: Pool, meter: Meter
) -> Tree:
    """The top of the tree is grown here, and the rest is handed out."""
    secrets, played = len(space.secrets), 0

    def begin(node: Node, guess: int | None = None) -> Callable[[], Tree]:
        if guess is None and len(node) <= max(1, secrets // TASKS):
            return partial(count, pool.begin(partial(_subtree, strategy, node)))
        guess = _choose(space, strategy, node.group, node.played) if guess is None else guess
        begun = {
            feedback: begin(Node(child, (*node.played, guess)))
            for feedback, child in space.split(node.group, guess).items()
        }
        word = space.word(guess)
        return lambda: Tree(word, {feedback: wait() for feedback, wait in begun.items()}, len(node))

    def count(wait: Callable[[], Tree]) -> Tree:
        nonlocal played
        played += (tree := wait()).secrets
        meter.reach(played / secrets)
        return tree

    return begin(Node(space.everything), opening)()


def _subtree(strategy: Strategy, node: Node, space: SearchSpace) -> Tree:
    return grow(space, partial(_choose, space, strategy), node)


def _choose(space: SearchSpace, strategy: Strategy, group: Group, played: Played) -> int:
    """The guess that measures best; then one that could win; then the lowest."""
    if strategy is Strategy.FIRST:
        return int(space.as_guess[group[0]])
    candidate, confused = space.best_candidate(group)
    if not confused:
        return candidate
    guesses = space.worth_trying(group, played)
    sizes = space.group_sizes(group, guesses)
    values = MEASURES[strategy](sizes)
    tied = np.flatnonzero(values == values.min())
    best = tied[sizes[-1, tied].argmax()]
    return int(best if guesses is None else guesses[best])
