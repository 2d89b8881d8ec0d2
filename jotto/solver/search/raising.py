"""Closing the gap between a guess's lower bound and the limit, for as little work as may be.

Showing that a child needs a little more than its bound is far easier than solving it. For one
group of 380 secrets and a total of 1,417, proving 1,385 takes a hundredth of the work of proving
all, and 1,401 a sixth. So what matters is how much is asked of each child.

Among small children the gap is shared out by size, since asking twice costs more than asking
badly. Large children are raised in steps, and the next step goes to the one whose last step was
cheapest for what it gained.
"""

import heapq
import math
from collections.abc import Callable, Sized
from typing import NamedTuple, TypeVar

from jotto.solver.search.work import Work

LARGE = 80
"""From this size, a look at the sizes of a child's own groups is a cheap first step."""
STEPPED = 120
"""Steps are taken if some child has this many secrets."""
PRICE = 2000
"""About the work, for each secret, of raising a small child's bound by one."""

Child = TypeVar("Child", bound=Sized)


class Bound(NamedTuple):
    """No strategy for a group has a lower total. If it is `exact`, one has just this."""

    total: int
    exact: bool = False


Solve = Callable[[Child, int], Bound]
"""Gives a child's least total if that is below a limit, or else a bound as high."""


def raise_bounds(
    children: list[tuple[Child, int]], gap: int, solve: Solve[Child], work: Work
) -> int:
    """How far the children's bounds rise: by the gap or more, or else to their exact totals."""
    children = sorted(children, key=lambda pair: len(pair[0]))
    sizes = [len(child) for child, _ in children]
    # A gap of a guess for every secret is seldom closed, so then steps would only repeat work.
    if sizes and sizes[-1] >= STEPPED and gap < sum(sizes):
        return _in_steps(children, gap, solve, work)
    rise = 0
    while children and rise < gap:
        gained, children = _by_size(children, gap - rise, solve)
        rise += gained
    return rise


def _by_size(
    children: list[tuple[Child, int]], gap: int, solve: Solve[Child]
) -> tuple[int, list[tuple[Child, int]]]:
    """One pass, smallest child first: how far the bounds rose, and who is left unsolved."""
    rise, unsolved, secrets = 0, [], sum(len(child) for child, _ in children)
    for child, lower in children:
        share = -(-(gap - rise) * len(child) // secrets)  # Rounded up.
        bound = solve(child, lower + share)
        rise, secrets = rise + bound.total - lower, secrets - len(child)
        if rise >= gap:
            break
        if not bound.exact:
            unsolved.append((child, bound.total))
    return rise, unsolved


def _in_steps(children: list[tuple[Child, int]], gap: int, solve: Solve[Child], work: Work) -> int:
    queue = [
        (PRICE * len(child) if len(child) < LARGE else 0, index, lower, 0)
        for index, (child, lower) in enumerate(children)
    ]
    heapq.heapify(queue)
    rise = 0
    while queue and rise < gap:
        _, index, lower, steps = heapq.heappop(queue)
        child, before = children[index][0], work.done
        step = _step(len(child), steps)
        if steps and (not queue or 3 * (gap - rise) < 4 * step):
            step = gap - rise
        bound = solve(child, lower + min(step, gap - rise))
        rise += bound.total - lower
        if not bound.exact:
            # Each step costs about twice the one before.
            price = 2 * (work.done - before) // (bound.total - lower)
            price = price if steps else PRICE * len(child) // 3
            heapq.heappush(queue, (price, index, bound.total, steps + 1))
    return rise


def _step(size: int, steps_taken: int) -> int:
    """A small child is solved outright. A large one gets a look, a long step, then short ones."""
    if size < LARGE:
        return size
    return (1, size // 8 + 1, math.isqrt(size))[min(steps_taken, 2)]
