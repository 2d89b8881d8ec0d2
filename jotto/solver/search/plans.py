"""Strategies in brief, as they pass between processes and are kept in checkpoints."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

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
        """The groups that the same guesses leave have no secret in common."""
        return *self.played, int(self.group[0])

    def children(self, space: SearchSpace, guess: int) -> list["Node"]:
        groups = space.split(self.group, guess).values()
        return [Node(group, (*self.played, guess)) for group in groups]


def joined(size: int, guess: str, children: Iterable[Plan]) -> Plan:
    """The plan for a group, from its guess and the plans for the children that it leaves."""
    plans = list(children)
    if any(plan.guesses is None for plan in plans):
        return NO_PLAN
    later = (guess for plan in plans for guess in plan.guesses or ())
    return Plan(size + sum(plan.total for plan in plans), (guess, *later))


def obvious(size: int, depth: int) -> Plan:
    """The plan for a group of one secret or two."""
    return Plan(2 * size - 1, ()) if size <= depth else NO_PLAN


class Findings:
    """The best plan so far for each node, whichever search found it."""

    def __init__(self, depth: int = NEVER) -> None:
        self._depth = depth
        self._found: dict[tuple[int, ...], tuple[Plan, Sequence[Node]]] = {}

    def record(self, node: Node, plan: Plan, children: Sequence[Node] = ()) -> None:
        """Given the children of its guess, a plan gets better whenever one of theirs does."""
        if plan.guesses is not None and plan.total < self.best(node).total:
            self._found[node.name] = plan, children

    def best(self, node: Node) -> Plan:
        if len(node) < FEWEST_PLANNED:
            return obvious(len(node), self._depth - len(node.played))
        plan, children = self._found.get(node.name, (NO_PLAN, ()))
        if plan.guesses and children:
            again = joined(len(node), plan.guesses[0], map(self.best, children))
            return again if again.total < plan.total else plan
        return plan
