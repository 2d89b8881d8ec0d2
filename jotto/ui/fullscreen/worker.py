"""Runs a session off the screen's thread, so that keys are heard while the solver thinks."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from jotto.engine import JottoError
from jotto.play.events import Tried, Warned
from jotto.play.lobby import Debrief, Lobby
from jotto.play.session import Session
from jotto.play.update import Message, Update


class Opened(NamedTuple):
    """A new session has begun."""

    update: Update


Delivery = Update | Opened | Debrief | Exception


class Worker:
    def __init__(
        self, lobby: Lobby, session: Session, deliver: Callable[[Delivery], object]
    ) -> None:
        self._lobby, self._session, self._deliver = lobby, session, deliver
        self._thread = ThreadPoolExecutor(1)  # One, so that lines are played in order.
        self._blocking: deque[bool] = deque()

    @property
    def idle(self) -> bool:
        return not self._blocking

    @property
    def blocked(self) -> bool:
        """Whether work is under way that will change what the next key means."""
        return any(self._blocking)

    def open(self) -> Opened:
        return Opened(self._session.open())

    def send(self, line: str, *, blocking: bool) -> None:
        self._submit(lambda: self._session.send(line), blocking)

    def another(self, *, next_mode: bool) -> None:
        def work() -> Opened:
            self._session = self._lobby.another(self._session, next_mode=next_mode)
            return self.open()

        self._submit(work, blocking=True)

    def debrief(self) -> None:
        self._submit(lambda: self._lobby.debrief(self._session), blocking=False)

    def preview(self, text: str) -> Tried | None:
        return self._session.preview(text)

    def done(self) -> None:
        """The screen has taken a delivery."""
        self._blocking.popleft()

    def close(self) -> Update:
        """Let the lines that were typed be played and saved, then pause."""
        self._thread.shutdown()
        return self._session.pause()

    def _submit(self, work: Callable[[], Delivery], blocking: bool) -> None:
        def run() -> None:
            try:
                delivery = work()
            except JottoError as error:
                delivery = self._session.send("")._replace(messages=(Message(Warned(str(error))),))
            except Exception as error:  # Raised again on the screen's thread, which can stop.
                delivery = error
            self._deliver(delivery)

        self._blocking.append(blocking)
        self._thread.submit(run)
