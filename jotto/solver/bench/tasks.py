"""The pieces that a long search is cut into.

A task starts with no memory of any other, so its plan and its work depend on nothing but its
arguments. That is why the number of processes changes no result, and why a checkpoint need only
list the tasks that are done.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from jotto.solver.bench.checkpoint import Checkpoint, Outcome
from jotto.solver.bench.pool import Pool
from jotto.solver.search.branching import Branch
from jotto.solver.search.exact import ExactSearch
from jotto.solver.search.plans import NO_PLAN, Node, Plan
from jotto.solver.search.rollout import Effort, Pending, Rollout
from jotto.solver.search.space import SearchSpace
from jotto.solver.search.table import Table
from jotto.solver.search.work import OutOfWorkError, Work


class PlayOut(NamedTuple):
    """Find a good plan for a node, within `depth` guesses from the start of the game."""

    node: Node
    depth: int
    effort: Effort

    @property
    def name(self) -> str:
        return f"play {self.node.name} {tuple(self.effort)}"

    def run(self, space: SearchSpace) -> Plan:
        return Rollout(space, self.depth).plan(self.node, self.effort)


class Solve(NamedTuple):
    """Find the best plan below a limit for a node, or for some branches of it."""

    node: Node
    depth: int
    limit: int
    branches: tuple[Branch, ...] = ()

    @property
    def name(self) -> str:
        return f"solve {self.node.name} {[branch.guess for branch in self.branches]} {self.limit}"

    def run(self, space: SearchSpace) -> Plan:
        table = _table(space, self.node)
        branches = [
            branch._replace(guess=table.space.guess_id(space.word(branch.guess)))
            for branch in self.branches
        ]
        return ExactSearch(table, self.depth - len(self.node.played)).plan(self.limit, branches)


Task = PlayOut | Solve

_last_table: dict[tuple[SearchSpace, tuple[int, ...]], Table] = {}


def _table(space: SearchSpace, node: Node) -> Table:
    """A node's branches come one after another, and its table can be most of a job's memory."""
    if (space, node.name) not in _last_table:
        _last_table.clear()
        _last_table[space, node.name] = Table(space.within(node.group, node.played))
    return _last_table[space, node.name]


def _perform(task: Task, allowed: int | None, space: SearchSpace) -> Outcome:
    space.work.done, space.work.allowed = 0, allowed
    try:
        space.work.spend(0)  # It may have been dropped while it waited.
        return Outcome(task.run(space), space.work.done)
    except OutOfWorkError:
        return Outcome(NO_PLAN, space.work.done, finished=False)


class Workers:
    """Runs tasks, and spends their work in the order in which they are waited for."""

    def __init__(
        self, pool: Pool, work: Work, checkpoint: Checkpoint, waited: Callable[[], None]
    ) -> None:
        self._pool, self._work, self._checkpoint, self._waited = pool, work, checkpoint, waited

    def begin(self, task: Task) -> Pending:
        if outcome := self._checkpoint.get(task.name):
            return partial(self._collect, lambda: outcome)
        perform = partial(_perform, task, self._work.left)
        keep = partial(self._checkpoint.add, task.name)
        return partial(self._collect, self._pool.begin(perform, keep))

    def drop(self) -> None:
        """Give up the tasks that have been begun."""
        self._pool.drop()
        _last_table.clear()

    def _collect(self, wait: Callable[[], Outcome]) -> Plan:
        outcome = wait()
        self._work.spend(outcome.work)  # This raises for any task that did not finish.
        self._waited()
        return outcome.plan
