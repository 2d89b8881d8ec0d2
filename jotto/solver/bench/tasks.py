"""The pieces that a long search is cut into, and the order in which their results are taken in."""

from collections import deque
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

from jotto.budget import OutOfWorkError, Work
from jotto.solver.bench.checkpoint import Checkpoint, TaskResult
from jotto.solver.bench.processes import (
    Processes,
)
from jotto.solver.search.exact import Branch, ExactSearch
from jotto.solver.search.measures import FeedbackTable
from jotto.solver.search.plans import NO_PLAN, Node, Plan
from jotto.solver.search.rollout import Breadth, Pending, Rollout
from jotto.solver.search.space import SearchSpace

# The pieces that a long search is cut into.
#
# A task starts with no memory of any other, so its plan and its work depend on nothing but its
# arguments. That is why the number of processes changes no result, and why a checkpoint need only
# list the tasks that are done.


class PlayOut(NamedTuple):
    """Find a good plan for a node, within `depth` guesses from the start of the game."""

    node: Node
    depth: int
    effort: Breadth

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

MOST_TABLES = 8
MOST_TABLE_BYTES = 128_000_000
_tables: dict[tuple[SearchSpace, tuple[int, ...]], FeedbackTable] = {}


def _table(space: SearchSpace, node: Node) -> FeedbackTable:
    """Return a node's feedback table.

    The latest are cached, since a proof goes round the same few nodes with rising limits.
    """
    key = space, node.name
    table = (
        _tables.pop(key) if key in _tables else FeedbackTable(space.within(node.group, node.played))
    )
    room = MOST_TABLE_BYTES - table.most_bytes
    while _tables and (
        len(_tables) >= MOST_TABLES or sum(kept.most_bytes for kept in _tables.values()) > room
    ):
        del _tables[next(iter(_tables))]
    _tables[key] = table
    return table


def _perform(task: Task, allowed: float, space: SearchSpace) -> TaskResult:
    space.work.done = 0
    space.work.allowed = allowed
    try:
        space.work.spend(0)  # It may have been dropped while it waited.
        return TaskResult(task.run(space), space.work.done)
    except OutOfWorkError:
        return TaskResult(NO_PLAN, space.work.done, finished=False)


class Workers:
    """Runs tasks, and takes each one in: spends its work, and hands its plan to `heed`.

    Waiting for a task takes in all that were begun before it. That is the order in which they run,
    so little has been done in vain when the work runs out.
    """

    def __init__(
        self, pool: Processes, work: Work, checkpoint: Checkpoint, waited: Callable[[], None]
    ) -> None:
        self._pool = pool
        self._work = work
        self._checkpoint = checkpoint
        self._waited = waited
        self._begun: deque[Pending] = deque()

    def begin(self, task: Task, heed: Callable[[Plan], None]) -> Pending:
        take_in = cache(partial(self._take_in, self._start(task), heed))
        self._begun.append(take_in)
        return partial(self._wait, take_in)

    def drop(self) -> None:
        """Give up the tasks that have been begun."""
        self._pool.drop()
        self._begun.clear()
        _tables.clear()

    def _start(self, task: Task) -> Callable[[], TaskResult]:
        if outcome := self._checkpoint.get(task.name):
            return lambda: outcome
        perform = partial(_perform, task, self._work.left)
        return self._pool.begin(perform, partial(self._checkpoint.add, task.name))

    def _wait(self, take_in: Pending) -> Plan:
        while take_in in self._begun:
            take_in_oldest = self._begun.popleft()
            take_in_oldest()
        return take_in()

    def _take_in(self, wait: Callable[[], TaskResult], heed: Callable[[Plan], None]) -> Plan:
        outcome = wait()
        self._work.spend(outcome.work)  # This raises for any task that did not finish.
        heed(outcome.plan)
        self._waited()
        return outcome.plan
