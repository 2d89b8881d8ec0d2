"""A strategy written out in full: a guess, and what to do after each feedback."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from jotto.engine import Feedback, Rules
from jotto.solver.search.progress import Meter
from jotto.solver.search.space import Group, Played, SearchSpace

Policy = Callable[[Group, Played], int]
"""Chooses the guess for a group of secrets, after the guesses that led to it."""


class Tree(NamedTuple):
    guess: str
    branches: dict[Feedback, "Tree"]
    secrets: int
    """How many secrets lead here."""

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


def grow(
    space: SearchSpace, policy: Policy, opening: int | None = None, meter: Meter | None = None
) -> Tree:
    """Play a policy against every secret."""
    steps = (meter or Meter()).steps

    def branch(group: Group, played: Played) -> Tree:
        if not played and opening is not None:
            guess = opening
        elif len(group) == 1:
            return Tree(space.word(space.as_guess[group[0]]), {}, 1)
        else:
            guess = policy(group, played)
        children = steps(list(space.split(group, guess).items()), lambda item: len(item[1]))
        branches = {feedback: branch(child, (*played, guess)) for feedback, child in children}
        return Tree(space.word(guess), branches, len(group))

    return branch(space.everything, ())
