"""Opening a new room, or one that was left, at its old address."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from jotto.engine import InputError, JottoError
from jotto.files import ROOMS, Output
from jotto.modes import Setup
from jotto.play.events import Warned
from jotto.play.library import Library
from jotto.play.live.drawing import draw_secrets
from jotto.records import new_id
from jotto.store.database import StorageError
from jotto.store.rooms import RoomFile
from jotto.together.host import network
from jotto.together.host.hosting import Hosting
from jotto.together.host.plan import Plan, Terms, latest_room, new_code, same_room

LAST_PORT = 65535


@dataclass(frozen=True)
class Opener:
    library: Library
    bind: str | None = None
    port: int | None = None
    results: Path | None = None
    force: bool = False
    save: bool = True

    def __post_init__(self) -> None:
        if not 0 <= (self.port or 0) <= LAST_PORT:
            raise InputError(f"A port is 1 to {LAST_PORT}, or 0 for any; {self.port} will not do.")

    @property
    def _folder(self) -> Path:
        return self.library.home / ROOMS

    def fresh(self, setup: Setup, terms: Terms) -> Hosting:
        results = Output(self.results, "--results", force=self.force) if self.results else None
        secrets = () if terms.host else draw_secrets(setup.rules, terms.rounds, terms.chosen)
        bind = network.read_bind(network.EVERYWHERE if self.bind is None else self.bind)
        listener = network.listen(bind, self.port)
        plan = Plan(
            setup=setup,
            terms=terms,
            secrets=secrets,
            id=new_id(),
            code=new_code(),
            bind=bind,
            port=listener.getsockname()[1],
            results=str(self.results) if self.results else None,
        )
        try:
            file = plan.store(self._folder) if self.save else None
        except StorageError as error:
            hosting = Hosting(plan, None, listener, self.library, results)
            hosting.news.put(Warned(f"Play goes on, but could not be resumed. {error}"))
            return hosting
        return Hosting(plan, file, listener, self.library, results)

    def again(self, setup: Setup, terms: Terms) -> Hosting | None:
        found = same_room(self._folder, setup, terms, self.results) if self.save else None
        return found and self._resume(*found)

    def latest(self, *, match: bool) -> Hosting:
        return self._resume(*latest_room(self._folder, match=match))

    def _resume(self, plan: Plan, file: RoomFile) -> Hosting:
        bind = plan.bind if self.bind is None else network.read_bind(self.bind)
        results, port = str(self.results or "") or plan.results, self.port or plan.port
        try:
            listener = network.listen(bind, port)
        except JottoError as error:
            if self.port or isinstance(error, InputError):
                raise
            raise JottoError(
                f"The room to resume was on port {port}, which is in use. "
                "Free it, give another --port, or give --fresh for a new room."
            ) from None
        plan = replace(plan, bind=bind, port=port, results=results)
        hosting = Hosting(plan, file, listener, self.library)
        if results:
            is_own = _holds_only(Path(results), hosting.referee.room.results())
            hosting.results = Output(Path(results), "--results", force=self.force or is_own)
        file.replace_terms(plan.document())
        return hosting


def _holds_only(path: Path, table: bytes) -> bool:
    """Whether the file is a room's results, up to some round. Another class's marks are not."""
    with suppress(OSError):
        return (
            path.is_file()
            and path.stat().st_size <= len(table)
            and table.startswith(path.read_bytes())
        )
    return False
