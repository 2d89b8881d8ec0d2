"""Runs a session off the screen's thread, so that keys are heard while the solver thinks."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from jotto.engine import JottoError
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.lobby import Debrief, Lobby
from jotto.play.session import Session


@dataclass(frozen=True)
class Update:
    """What came of one piece of work."""

    events: list[e.Event] = field(default_factory=list)
    prompt: e.Prompt | None = None
    commands: Mapping[str, str] = field(default_factory=dict)
    fresh: Setup | None = None
    """Set when a new session has begun."""
    debrief: Debrief | None = None
    failure: Exception | None = None


class Link:
    def __init__(self, lobby: Lobby, session: Session, deliver: Callable[[Update], object]) -> None:
        self._lobby = lobby
        self._session = session
        self._deliver = deliver
        self._worker = ThreadPoolExecutor(1)  # One, so that lines are played in order.
        self._blocking: deque[bool] = deque()

    @property
    def idle(self) -> bool:
        return not self._blocking

    @property
    def blocked(self) -> bool:
        """Whether work is under way that will change what the next key means."""
        return any(self._blocking)

    def open(self) -> Update:
        return replace(self._update(self._session.open()), fresh=self._session.activity.setup)

    def send(self, line: str, *, blocking: bool) -> None:
        self._submit(lambda: self._update(self._session.send(line)), blocking)

    def another(self, *, next_mode: bool) -> None:
        def work() -> Update:
            self._session = self._lobby.another(self._session, next_mode=next_mode)
            return self.open()

        self._submit(work, blocking=True)

    def debrief(self) -> None:
        self._submit(lambda: Update(debrief=self._lobby.debrief(self._session)), blocking=False)

    def preview(self, entry: str) -> str | None:
        return self._session.preview(entry)

    def done(self) -> None:
        """The screen has taken an update."""
        self._blocking.popleft()

    def close(self) -> list[e.Event]:
        """Let the lines that were typed be played and saved, then pause."""
        self._worker.shutdown()
        return self._session.pause()

    def _update(self, happening: Iterable[e.Event]) -> Update:
        events = list(happening)
        return Update(events, self._session.prompt, self._session.activity.commands)

    def _submit(self, work: Callable[[], Update], blocking: bool) -> None:
        def run() -> None:
            try:
                update = work()
            except JottoError as error:
                update = self._update([e.Warned(str(error))])
            except Exception as error:  # Raised again on the screen's thread, which can stop.
                update = Update(failure=error)
            self._deliver(update)

        self._blocking.append(blocking)
        self._worker.submit(run)
