"""A strategy written out in full: a guess, and what to do after each reply."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from jotto.engine import Feedback, Rules
from jotto.solver.candidates.codes import Numbers
from jotto.solver.search.progress import Meter
from jotto.solver.search.space import Played, SearchSpace

Policy = Callable[[Numbers, Played], int]
"""Chooses the guess for a group of secrets, after the guesses that led to it."""


class Tree(NamedTuple):
    guess: str
    replies: dict[Feedback, "Tree"]
    secrets: int
    """How many secrets lead here."""

    def as_json(self, rules: Rules, fewest: int = 1) -> dict[str, Any]:
        """Without the branches that fewer secrets than `fewest` lead to."""
        replies = {
            reply_key(rules, reply): branch.as_json(rules, fewest)
            for reply, branch in self.replies.items()
            if branch.secrets >= fewest
        }
        return {"guess": self.guess, "replies": replies}


def reply_key(rules: Rules, reply: Feedback) -> str:
    return f"{reply.jots}" if rules.jots else f"{reply.bulls},{reply.cows}"


@dataclass(frozen=True)
class Result:
    """A strategy played against every secret."""

    tree: Tree

    @property
    def histogram(self) -> dict[int, int]:
        """How many secrets take each number of guesses."""
        found: Counter[int] = Counter()
        level, guesses = [self.tree], 1
        while level:
            below = [branch for tree in level for branch in tree.replies.values()]
            found[guesses] = sum(t.secrets for t in level) - sum(t.secrets for t in below)
            level, guesses = below, guesses + 1
        return dict(+found)

    @property
    def total(self) -> int:
        return sum(guesses * secrets for guesses, secrets in self.histogram.items())

    @property
    def worst(self) -> int:
        return max(self.histogram)


def grow(space: SearchSpace, policy: Policy, opening: int | None, meter: Meter) -> Tree:
    def branch(group: Numbers, played: Played) -> Tree:
        if not played and opening is not None:
            guess = opening
        elif len(group) == 1:
            return Tree(space.word(space.as_guess[group[0]]), {}, 1)
        else:
            guess = policy(group, played)
        parts = meter.steps(list(space.split(group, guess).items()), lambda item: len(item[1]))
        replies = {reply: branch(part, (*played, guess)) for reply, part in parts}
        return Tree(space.word(guess), replies, len(group))

    return branch(space.everything, ())
