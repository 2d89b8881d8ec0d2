"""Strategies: in brief, as they pass between processes and into checkpoints, and in full."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from jotto.engine import Feedback, Rules
from jotto.solver.search.measures import NEVER
from jotto.solver.search.space import Group, Played, SearchSpace

FEWEST_PLANNED = 3
"""With one secret or two, any candidate is best."""


class Plan(NamedTuple):
    total: int
    guesses: tuple[str, ...] | None
    """The guess for a group, then the guesses for each of its children in the order of feedback.

    It is None where a search found nothing below `total`.
    """


NO_PLAN = Plan(NEVER, None)


@dataclass(frozen=True, eq=False)
class Node:
    """A group, and the guesses that led to it."""

    group: Group
    played: Played = ()

    def __len__(self) -> int:
        return len(self.group)

    @property
    def name(self) -> tuple[int, ...]:
        """A key for the node.

        One secret is enough, since the same guesses leave groups that share none.
        """
        return *self.played, int(self.group[0])

    def children(self, space: SearchSpace, guess: int) -> list["Node"]:
        groups = space.split(self.group, guess).values()
        return [Node(group, (*self.played, guess)) for group in groups]


def combine_plans(size: int, guess: str, children: Iterable[Plan]) -> Plan:
    """Return the plan for a group, from its guess and the plans for the children that it leaves."""
    plans = list(children)
    if any(plan.guesses is None for plan in plans):
        return NO_PLAN
    later = (guess for plan in plans for guess in plan.guesses or ())
    return Plan(size + sum(plan.total for plan in plans), (guess, *later))


def obvious_plan(size: int, depth: int) -> Plan:
    """Return the plan for a group of one secret or two."""
    return Plan(2 * size - 1, ()) if size <= depth else NO_PLAN


class Findings:
    """The best plan so far for each node, whichever search found it."""

    def __init__(self, depth: int = NEVER) -> None:
        self._depth = depth
        self._found: dict[tuple[int, ...], tuple[Plan, Sequence[Node]]] = {}

    def record(self, node: Node, plan: Plan, children: Sequence[Node] = ()) -> None:
        """Keep a plan if it is the best so far.

        Given its children, it improves whenever theirs do.
        """
        if plan.guesses is not None and plan.total < self.best(node).total:
            self._found[node.name] = plan, children

    def best(self, node: Node) -> Plan:
        if len(node) < FEWEST_PLANNED:
            return obvious_plan(len(node), self._depth - len(node.played))
        plan, children = self._found.get(node.name, (NO_PLAN, ()))
        if plan.guesses and children:
            again = combine_plans(len(node), plan.guesses[0], map(self.best, children))
            return again if again.total < plan.total else plan
        return plan


Policy = Callable[[Group, Played], int]
"""Chooses the guess for a group of secrets, after the guesses that led to it."""


class Tree(NamedTuple):
    """A whole strategy: a guess, and a tree for each feedback that it can get."""

    guess: str
    branches: dict[Feedback, "Tree"]
    secrets: int
    """How many secrets lead here."""
    proved: bool = False
    """Whether no strategy with the same opening and depth, where those were set, has less."""

    @property
    def histogram(self) -> dict[int, int]:
        """How many secrets take each number of guesses."""
        found: Counter[int] = Counter()
        level = [self]
        guesses = 1
        while level:
            below = [branch for tree in level for branch in tree.branches.values()]
            found[guesses] = sum(t.secrets for t in level) - sum(t.secrets for t in below)
            level = below
            guesses = guesses + 1
        return dict(+found)

    @property
    def total(self) -> int:
        return sum(guesses * secrets for guesses, secrets in self.histogram.items())

    @property
    def worst(self) -> int:
        return max(self.histogram)

    def as_json(self, rules: Rules, fewest: int = 1) -> dict[str, Any]:
        """Return the tree for JSON, leaving out the branches that fewer than `fewest` secrets
        reach.
        """
        branches = {
            feedback_key(rules, feedback): branch.as_json(rules, fewest)
            for feedback, branch in self.branches.items()
            if branch.secrets >= fewest
        }
        return {"guess": self.guess, "replies": branches}


def feedback_key(rules: Rules, feedback: Feedback) -> str:
    return f"{feedback.jots}" if rules.jots else f"{feedback.bulls},{feedback.cows}"


def grow(space: SearchSpace, policy: Policy, node: Node) -> Tree:
    """Play a policy against every secret of a node."""
    if len(node) == 1:
        return Tree(space.word(space.as_guess[node.group[0]]), {}, 1)
    return branch_out(space, policy, node, policy(node.group, node.played))


def branch_out(space: SearchSpace, policy: Policy, node: Node, guess: int) -> Tree:
    """Play a policy against every secret of a node, after a first guess that is given."""
    branches = {
        feedback: grow(space, policy, Node(child, (*node.played, guess)))
        for feedback, child in space.split(node.group, guess).items()
    }
    return Tree(space.word(guess), branches, len(node))


def unfold(space: SearchSpace, guesses: Iterable[str]) -> Tree:
    """Return the whole strategy, from its opening and then the guesses of a plan."""
    planned = iter(space.guess_ids(list(guesses)).tolist())

    def policy(group: Group, _: Played) -> int:
        return int(next(planned) if len(group) >= FEWEST_PLANNED else space.as_guess[group[0]])

    return branch_out(space, policy, Node(space.everything), next(planned))
