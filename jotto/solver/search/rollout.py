"""A search that tries only the most promising guesses, and more of them while work remains.

A group's guesses are ranked by an estimate from the sizes of the groups that they leave. A rollout
plays one out against every secret, always taking the top-ranked guess after it, which gives a real
total in place of the estimate. The guesses that roll out best are then played out with care, which
means that each group that they leave is searched in this same way. Small groups go to the exact
search instead, which is held to a few guesses for each. The efforts rise in steps, and the best
strategy so far is always at hand.

In four places of five symbols, the quickest effort is a little worse than the next:

>>> from jotto.engine import Alphabet, Rules
>>> from jotto.solver.search.space import whole_space
>>> space = whole_space(Rules(Alphabet("abcde"), 4, repeats=True))
>>> [Rollout(space).plan(Node(space.everything), effort).total for effort in EFFORTS[:2]]
[2471, 2465]

Sizes are (feedbacks, guesses) with the win last, and what ranks the guesses is (guesses,).
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from jotto.solver.search.exact import ExactSearch
from jotto.solver.search.measures import (
    MAX_FEEDBACKS,
    NEVER,
    FeedbackTable,
    group_count,
    guesses_left,
)
from jotto.solver.search.plans import (
    FEWEST_PLANNED,
    NO_PLAN,
    Findings,
    Node,
    Plan,
    combine_plans,
    obvious_plan,
)
from jotto.solver.search.space import STEP, SearchSpace


class Breadth(NamedTuple):
    """How many guesses are tried for each group."""

    quick: int
    """Played out quickly."""
    careful: int
    """Played out again with care."""
    width: int
    """By the exact search, for a small group."""


QUICK = Breadth(1, 0, 4)
EFFORTS = (
    QUICK,
    Breadth(1, 1, 16),
    Breadth(3, 1, 16),
    Breadth(8, 2, 32),
    Breadth(20, 3, 64),
    Breadth(40, 5, 128),
    Breadth(80, 8, 256),
)
JOTS_EFFORTS = (
    QUICK,
    *(Breadth(*pair, 0) for pair in [(4, 1), (10, 1), (20, 1), (40, 2), (40, 5)]),
)
"""Jots make deep trees, and a second finalist doubles the work at every level."""
MAX_GROUPS = 200_000
"""How many groups are remembered, at about a kilobyte each."""
MAX_MARKS = 40_000_000
"""The most secrets times guesses in the table for a small group."""
MANY = 1000
"""From so many secrets the estimate is close, and a guess that trails by 1% is not played out."""

Pending = Callable[[], Plan]
"""Gives a plan, once it has been found."""


class Rollout:
    """Finds good plans for secrets that must each be found within `depth` guesses."""

    def __init__(
        self, space: SearchSpace, depth: int = NEVER, findings: Findings | None = None
    ) -> None:
        self._space = space
        self._depth = depth
        self._findings = findings
        self._shortlists: dict[bytes, list[int]] = {}
        self._plans: dict[tuple[bytes, int, Breadth], Plan] = {}
        self._small = _largest_small_group(space)
        self.efforts = JOTS_EFFORTS if space.rules.jots else EFFORTS

    def plan(self, node: Node, effort: Breadth) -> Plan:
        return next(self.plans([node], effort))

    def plans(self, nodes: Sequence[Node], effort: Breadth) -> Iterator[Plan]:
        """Yield a plan for each node.

        All the searches are begun first, so they can run side by side.
        """
        keys = [(node.group.tobytes(), len(node.played), effort) for node in nodes]
        known = [self._plans.get(key) for key in keys]
        begun = [plan or self._begin(node, effort) for node, plan in zip(nodes, known, strict=True)]
        for node, key, search in zip(nodes, keys, begun, strict=True):
            plan = search if isinstance(search, Plan) else search()
            if len(self._plans) > MAX_GROUPS:
                self._plans.clear()
                self._shortlists.clear()
            self._plans[key] = plan
            if self._findings:
                self._findings.record(node, plan)
            yield plan

    def _begin(self, node: Node, effort: Breadth) -> Pending:
        return partial(self._search, node, effort)

    def _search(self, node: Node, effort: Breadth) -> Plan:
        """Return the best plan found for a node.

        A tiny group has an obvious plan, and a small one is searched exactly. Otherwise the most
        promising guesses are played out quickly, and the best of those again with more care.
        """
        space = self._space
        depth = self._depth - len(node.played)
        if len(node) < FEWEST_PLANNED or depth < 2:
            return obvious_plan(len(node), depth)
        # No guess beats a candidate that tells all the others apart, or failing that all but two.
        candidate, confused = space.best_candidate(node.group)
        if confused <= (1 if depth > 2 else 0):
            return Plan(2 * len(node) - 1 + confused, (space.word(candidate),))
        if len(node) <= self._small and (plan := self._search_exactly(node, depth, effort.width)):
            return plan
        plans = self._play_out(node, self.shortlist(node)[: effort.quick], QUICK)
        finalists = sorted(plans, key=lambda guess: plans[guess].total)[: effort.careful]
        careful = self._play_out(node, finalists, effort)
        return min([*plans.values(), *careful.values(), NO_PLAN], key=lambda plan: plan.total)

    def _search_exactly(self, node: Node, depth: int, width: int) -> Plan | None:
        """Try the exact search.

        Return None if it runs away, as it does when its bounds are weak.
        """
        space = self._space
        guesses = len(self._space.guesses)
        space.work.spend(8 * STEP + 3 * (len(node) + 20) * guesses)  # For the table.
        with space.work.allowing((len(node) + 8) * (width + 8) * (STEP + 5 * guesses)):
            return ExactSearch(
                FeedbackTable(space.within(node.group, node.played)), depth, width
            ).plan()
        self._small = len(node) // 2
        return None

    def _play_out(self, node: Node, guesses: list[int], effort: Breadth) -> dict[int, Plan]:
        families = [node.children(self._space, guess) for guess in guesses]
        later = self.plans([child for children in families for child in children], effort)
        plans = {}
        for guess, children in zip(guesses, families, strict=True):
            word = self._space.word(guess)
            plans[guess] = combine_plans(len(node), word, [next(later) for _ in children])
            if self._findings:
                self._findings.record(node, plans[guess], children)
        return plans

    def shortlist(self, node: Node) -> list[int]:
        """Return the guesses worth playing out, the most promising first."""
        key = node.group.tobytes()
        if key not in self._shortlists:
            self._shortlists[key] = _shortlist(self._space, node)
        return self._shortlists[key]


def _largest_small_group(space: SearchSpace) -> int:
    """Return the size up to which a group goes to the exact search.

    That does best within two guesses of the end, and needs room for its table.
    With jots its bounds are so weak that rollouts do more for the same work.
    """
    feedbacks = len(space.feedbacks)
    if feedbacks > MAX_FEEDBACKS or space.rules.jots:
        return 0
    reach = min(3 * feedbacks**2, max(feedbacks**2 // 3, len(space.secrets) // 4))
    return min(reach, MAX_MARKS // len(space.guesses))


def _shortlist(space: SearchSpace, node: Node) -> list[int]:
    """Return the guesses whose groups look quickest to finish, the best first."""
    guesses = space.worth_trying(node.group, node.played)
    sizes = space.group_sizes(node.group, guesses)
    counts = group_count(sizes[:-1])
    if counts.max() == 1:  # Anagrams, scored in jots: there is nothing for it but to try each.
        return [int(space.as_guess[node.group[0]])]
    # A guess that neither splits the group nor can win would be played for ever.
    useful = np.flatnonzero((counts > 1) | (sizes[-1] > 0))
    # With its column as the last digit, no guess ties with another.
    promise = guesses_left(sizes, space.rules.jots)[useful] * len(counts) + useful
    most = min(EFFORTS[-1].quick, len(promise))
    best = np.sort(np.partition(promise, most - 1)[:most])
    if len(node) >= MANY:
        best = best[best <= best[0] + best[0] // 100]
    best %= len(counts)
    ranked: list[int] = (best if guesses is None else guesses[best]).tolist()
    return ranked
