"""Timing long commands by the clock, on a machine whose speed drifts. For Linux and macOS.

Run one after the other, the same command can take a third longer the second time. So the entrants
take turns of about a second, each alone on the machine, and the drift falls on all alike.
"""

import os
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress


class Entrant:
    """Commands that run side by side. Entrants keep in step if `turn` is in scale with them."""

    def __init__(self, commands: Sequence[Sequence[str]], turn: float) -> None:
        self.seconds = 0.0
        self._commands = commands
        self._turn = turn
        self._processes: list[subprocess.Popen[bytes]] = []

    @property
    def finished(self) -> bool:
        return bool(self._processes) and all(p.poll() is not None for p in self._processes)

    def take_turn(self) -> None:
        started = time.perf_counter()
        self.signal(signal.SIGCONT)
        self._processes = self._processes or list(map(_start, self._commands))
        with suppress(subprocess.TimeoutExpired):
            for process in self._processes:
                if process.wait(started + self._turn - time.perf_counter()):
                    raise subprocess.CalledProcessError(process.returncode, process.args)
        self.signal(signal.SIGSTOP)
        self.seconds += time.perf_counter() - started

    def signal(self, number: int) -> None:
        """Send a signal to each command that is under way, and to the processes that it started."""
        for process in self._processes:
            if process.poll() is None:
                os.killpg(process.pid, number)


def race(*entrants: Entrant) -> list[float]:
    """Run the entrants, and return the seconds that each took."""
    try:
        while running := [entrant for entrant in entrants if not entrant.finished]:
            for entrant in running:
                entrant.take_turn()
    finally:
        for entrant in entrants:
            entrant.signal(signal.SIGKILL)
    return [entrant.seconds for entrant in entrants]


def _start(command: Sequence[str]) -> subprocess.Popen[bytes]:
    quiet = subprocess.DEVNULL
    return subprocess.Popen(command, stdout=quiet, stderr=quiet, start_new_session=True)
