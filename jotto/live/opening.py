"""Opening a room or a hosted match: a new one, or one that was left unfinished."""

import socket
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from jotto.engine import InputError, JottoError
from jotto.english import counted, listed
from jotto.files import ROOMS
from jotto.live import network
from jotto.live.class_files import TABLES, class_files, refuse_earlier_files
from jotto.live.hosting import Hosting
from jotto.live.log import LeftRoom, RoomFile, RoomPlan, latest_room, new_code, same_rooms
from jotto.live.rounds import Rounds
from jotto.play.events import Phase, Warned
from jotto.play.library import Library
from jotto.records import new_id
from jotto.store.database import StorageError

LAST_PORT = 65535
MOST_NAMED = 3


@dataclass(frozen=True)
class Opener:
    """The choices about a server and its files, from which a game is opened."""

    library: Library
    bind: str | None = None
    port: int | None = None
    files: Mapping[str, Path] = field(default_factory=dict)
    """The teacher's, by their options."""
    force: bool = False
    save: bool = True

    def __post_init__(self) -> None:
        if not 0 <= (self.port or 0) <= LAST_PORT:
            raise InputError(f"A port is 1 to {LAST_PORT}, or 0 for any; {self.port} will not do.")

    @property
    def _folder(self) -> Path:
        return self.library.home / ROOMS

    @property
    def _named(self) -> list[str | None]:
        return [str(self.files[option]) if option in self.files else None for option in TABLES]

    def fresh(self, rounds: Rounds) -> Hosting:
        """Open a new room or match."""
        files = class_files(self.files, force=self.force)
        if not self.force:
            refuse_earlier_files(self.files)
        bind = network.read_bind(network.EVERYWHERE if self.bind is None else self.bind)
        listener = network.listen(bind, self.port)
        results, report = self._named
        plan = RoomPlan(
            terms=rounds.terms,
            secrets=rounds.secrets,
            id=new_id(),
            code=new_code(),
            bind=bind,
            port=listener.getsockname()[1],
            results=results,
            report=report,
        )
        file = None
        warnings = []
        try:
            file = (
                RoomFile.create(self._folder, plan, rounds.setups.values()) if self.save else None
            )
        except StorageError as error:
            warnings = [Warned(f"Play goes on, but could not be resumed. {error}")]
        hosting = Hosting(plan, rounds, file, self.library)
        hosting.listener = listener
        hosting.files = files
        for warning in warnings:
            hosting.warn(warning)
        return hosting

    def again(self, rounds: Rounds, agrees: Callable[[str], bool] = bool) -> Hosting | None:
        """Resume what the same command left, if the host `agrees` that it is the same class."""
        for left in same_rooms(self._folder, rounds, self._named) if self.save else ():
            hosting = Hosting(left.plan, left.rounds, left.file, self.library)
            if hosting.game.phase is Phase.OVER:
                left.file.close()
                continue
            has_guests = any(seat.name != left.plan.terms.host for seat in hosting.referee.seats)
            if not has_guests or agrees(_description(hosting, left.age)):
                return self._resume(hosting, left)
            left.file.close()
            break
        return None

    def latest(self, *, match: bool) -> Hosting:
        """Resume the room or match that was left most recently."""
        left = latest_room(self._folder, match=match)
        return self._resume(Hosting(left.plan, left.rounds, left.file, self.library), left)

    def _resume(self, hosting: Hosting, left: LeftRoom) -> Hosting:
        """Make a saved room ready to run, at its old address and with its old files by default."""
        plan = left.plan
        results, report = self._named
        bind = plan.bind if self.bind is None else network.read_bind(self.bind)
        results = results or plan.results
        report = report or plan.report
        port = self.port or plan.port
        try:
            named = zip(TABLES, (results, report), strict=True)
            paths = {option: Path(name) for option, name in named if name}
            hosting.files = class_files(paths, force=self.force)
            hosting.listener = self._listen_again(bind, port)
        except JottoError:
            left.file.close()
            raise
        hosting.plan = plan.replace(bind=bind, port=port, results=results, report=report)
        hosting.resumed = True
        left.file.replace_plan(hosting.plan)
        return hosting

    def _listen_again(self, bind: str, port: int) -> socket.socket:
        try:
            return network.listen(bind, port)
        except JottoError as error:
            if self.port or isinstance(error, InputError):
                raise
            raise JottoError(
                f"The room to resume was on port {port}, which is in use. "
                "Free it, give another --port, or give --fresh for a new room."
            ) from None


def _description(hosting: Hosting, age: float) -> str:
    room = hosting.gathered
    names = [place.name for place in room.places]
    if len(names) > MOST_NAMED + 1:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} others"]
    stage = f"in round {room.round}" if room.round else "before it began"
    ago = counted(round(age / 60), "minute") if age >= 60 else "a moment"
    return f"This game was stopped {ago} ago {stage}, with {listed(names)}."
