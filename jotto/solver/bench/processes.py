"""The worker processes of a long search, which stop cleanly at Ctrl-C or a kill."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from jotto.engine import JottoError
from jotto.solver.search.space import SearchSpace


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
    """Make the processes that are started within the block deaf to Ctrl-C."""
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
    """Return how many cores this process may use."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Processes:
    """A pool of worker processes, each with its own copy of the search space.

    With one job there are no other processes, and a function runs when it is waited for.
    """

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
        """Start a function, and return a way to wait for its result.

        `done` is told of the result at once, from any thread.
        """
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
    _worker_space = make_space()
    _worker_drops = drops


def _exit_when_cut(lifeline: Any) -> None:
    """End this worker when the pool stops or its process is killed. Nothing is ever sent."""
    with suppress(EOFError, OSError):
        lifeline.recv_bytes()
    os._exit(0)


def _run_in_worker(function: Callable[[SearchSpace], Result], drops: int) -> Result:
    _worker_space.work.wanted = lambda: _worker_drops.value == drops
    return function(_worker_space)
