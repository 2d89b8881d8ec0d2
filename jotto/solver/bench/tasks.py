"""The pieces that a long search is cut into, the processes that take them, and its progress."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from jotto.budget import OutOfWorkError, Work
from jotto.engine import JottoError
from jotto.solver.bench.checkpoint import Checkpoint, TaskResult
from jotto.solver.search.exact import Branch, ExactSearch
from jotto.solver.search.measures import FeedbackTable
from jotto.solver.search.plans import NO_PLAN, Node, Plan
from jotto.solver.search.rollout import Breadth, Pending, Rollout
from jotto.solver.search.space import SearchSpace

Item = TypeVar("Item")
Progress = Callable[[int, int, int | None], None]
"""Is told how much is done, of how much, and the lowest total so far."""

TICKS = 1000


class Meter:
    """Holds the stretch of the bar that is left for the step under way. It never moves back."""

    def __init__(self, progress: Progress | None = None) -> None:
        self._progress = progress
        self._start, self._end = 0.0, float(TICKS)
        self._shown = 0
        self._total: int | None = None

    @contextmanager
    def portion(self, share: float) -> Iterator[None]:
        """Run a block as a step of its own, which takes this share of what is left."""
        end = self._end
        self._end = self._start + (end - self._start) * share
        yield
        self.reach(1)
        self._start, self._end = self._end, end

    def steps(
        self, items: Sequence[Item], effort: Callable[[Item], int] = lambda _: 1
    ) -> Iterator[Item]:
        """Go through the items, which share what is left by their effort."""
        left = sum(map(effort, items))
        for item in items:
            with self.portion(effort(item) / left):
                yield item
            left -= effort(item)

    def reach(self, share: float) -> None:
        """Say how much of the step under way is done."""
        done = round(self._start + (self._end - self._start) * share)
        if done > self._shown:
            self._shown = done
            self._report()

    def rewind(self) -> None:
        """After steps were broken off, to go through them again."""
        self._start, self._end = 0.0, float(TICKS)

    def found(self, total: int) -> None:
        self._total = total
        self._report()

    def _report(self) -> None:
        if self._progress:
            self._progress(self._shown, TICKS, self._total)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back until the block ends. A process that it starts never gets one."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = []
    handler = signal.signal(signal.SIGINT, lambda *_: pressed.append(True))
    try:
        with _kept_from_new_processes():
            yield
    finally:
        signal.signal(signal.SIGINT, handler)
    if pressed:
        signal.raise_signal(signal.SIGINT)


@contextmanager
def _kept_from_new_processes() -> Iterator[None]:
    if sys.platform == "win32":
        from ctypes import windll

        # This is what a new process inherits. A press within the block is lost.
        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)


Result = TypeVar("Result")
MAX_WINDOWS_JOBS = 61

_worker_space: SearchSpace
_worker_drops: Any


def every_core() -> int:
    """How many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Processes:
    """With one job there are no other processes, and a function runs when it is waited for."""

    def __init__(self, make_space: Callable[[], SearchSpace], jobs: int) -> None:
        self._make_space = make_space
        self._jobs = min(jobs, MAX_WINDOWS_JOBS) if sys.platform == "win32" else jobs
        self._space = make_space() if jobs == 1 else None
        self._executor: ProcessPoolExecutor | None = None

    def begin(
        self,
        function: Callable[[SearchSpace], Result],
        done: Callable[[Result], None] | None = None,
    ) -> Callable[[], Result]:
        """Gives a way to wait for the result. `done` is told of it at once, from any thread."""
        if self._space:
            return partial(_run_here, self._space, function, done)
        # Making an executor unblocks Ctrl-C, so it is kept apart from starting a worker.
        with uninterrupted():
            executor = self._started()
        with _watching(), uninterrupted():
            future = executor.submit(_run_in_worker, function, self._drops.value)
        if done:
            future.add_done_callback(partial(_tell, done))
        return partial(_wait, future)

    def drop(self) -> None:
        """Have all that has been begun run out of work at its next step."""
        if self._executor:
            self._drops.value += 1

    def stop(self) -> None:
        """End the processes at once."""
        if self._executor:
            with uninterrupted():
                self._lifeline.close()
                self._executor.shutdown()
                self._executor = None

    def _started(self) -> ProcessPoolExecutor:
        if not self._executor:
            context = multiprocessing.get_context("spawn")  # The one way that every system has.
            other_end, self._lifeline = context.Pipe(duplex=False)
            self._drops = context.RawValue("i", 0)
            self._executor = ProcessPoolExecutor(
                self._jobs, context, _start_worker, (self._make_space, other_end, self._drops)
            )
        return self._executor


def _run_here(
    space: SearchSpace,
    function: Callable[[SearchSpace], Result],
    done: Callable[[Result], None] | None,
) -> Result:
    result = function(space)
    if done:
        done(result)
    return result


def _tell(done: Callable[[Result], None], future: Future[Result]) -> None:
    if not future.exception():
        done(future.result())


def _wait(future: Future[Result]) -> Result:
    with _watching():
        while True:
            with suppress(TimeoutError):  # Windows sees Ctrl-C only between waits.
                return future.result(timeout=0.5)


@contextmanager
def _watching() -> Iterator[None]:
    try:
        yield
    except BrokenExecutor:
        raise JottoError(
            "One of the search's processes was stopped, perhaps for want of memory. "
            "Run the command again with fewer --jobs."
        ) from None


def _start_worker(make_space: Callable[[], SearchSpace], lifeline: Any, drops: Any) -> None:
    global _worker_space, _worker_drops
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_when_cut, args=[lifeline], daemon=True).start()
    _worker_space, _worker_drops = make_space(), drops


def _exit_when_cut(lifeline: Any) -> None:
    """Nothing is ever sent, so this returns only when the pool stops or its process is killed."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)


def _run_in_worker(function: Callable[[SearchSpace], Result], drops: int) -> Result:
    _worker_space.work.wanted = lambda: _worker_drops.value == drops
    return function(_worker_space)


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

MOST_TABLES, MOST_TABLE_BYTES = 8, 128_000_000
_tables: dict[tuple[SearchSpace, tuple[int, ...]], FeedbackTable] = {}


def _table(space: SearchSpace, node: Node) -> FeedbackTable:
    """The latest are kept, since a proof goes round the same few nodes with rising limits."""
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
    space.work.done, space.work.allowed = 0, allowed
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
        self._pool, self._work, self._checkpoint, self._waited = pool, work, checkpoint, waited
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
            self._begun.popleft()()
        return take_in()

    def _take_in(self, wait: Callable[[], TaskResult], heed: Callable[[Plan], None]) -> Plan:
        outcome = wait()
        self._work.spend(outcome.work)  # This raises for any task that did not finish.
        heed(outcome.plan)
        self._waited()
        return outcome.plan
