"""A strategy written out in full: a guess, and what to do after each feedback."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from jotto.engine import Feedback, Rules
from jotto.solver.search.plans import FEWEST_PLANNED, Node
from jotto.solver.search.space import Group, Played, SearchSpace

Policy = Callable[[Group, Played], int]
"""Chooses the guess for a group of secrets, after the guesses that led to it."""


class Tree(NamedTuple):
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
        level, guesses = [self], 1
        while level:
            below = [branch for tree in level for branch in tree.branches.values()]
            found[guesses] = sum(t.secrets for t in level) - sum(t.secrets for t in below)
            level, guesses = below, guesses + 1
        return dict(+found)

    @property
    def total(self) -> int:
        return sum(guesses * secrets for guesses, secrets in self.histogram.items())

    @property
    def worst(self) -> int:
        return max(self.histogram)

    def as_json(self, rules: Rules, fewest: int = 1) -> dict[str, Any]:
        """Without the branches that fewer secrets than `fewest` lead to."""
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
    """The same, from a first guess that is given."""
    branches = {
        feedback: grow(space, policy, Node(child, (*node.played, guess)))
        for feedback, child in space.split(node.group, guess).items()
    }
    return Tree(space.word(guess), branches, len(node))


def unfold(space: SearchSpace, guesses: Iterable[str]) -> Tree:
    """The whole strategy, from its opening and then the guesses of a plan."""
    planned = iter(space.guess_ids(list(guesses)).tolist())

    def policy(group: Group, _: Played) -> int:
        return int(next(planned) if len(group) >= FEWEST_PLANNED else space.as_guess[group[0]])

    return branch_out(space, policy, Node(space.everything), next(planned))
