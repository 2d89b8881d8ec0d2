"""Opening a new room, or one that was left, at its old address."""

from dataclasses import dataclass, replace
from pathlib import Path

from jotto.engine import InputError, JottoError
from jotto.modes import Setup
from jotto.play.events import Warned
from jotto.play.library import Library
from jotto.play.live.room import draw_secrets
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
    results: str | None = None
    save: bool = True

    def __post_init__(self) -> None:
        if not 0 <= (self.port or 0) <= LAST_PORT:
            raise InputError(f"A port is 1 to {LAST_PORT}, or 0 for any; {self.port} will not do.")

    @property
    def _folder(self) -> Path:
        return self.library.home / "rooms"

    def fresh(self, setup: Setup, terms: Terms) -> Hosting:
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
            results=self.results,
        )
        try:
            file = plan.store(self._folder) if self.save else None
        except StorageError as error:
            hosting = Hosting(plan, None, listener, self.library)
            hosting.news.put(Warned(f"Play goes on, but could not be resumed. {error}"))
            return hosting
        return Hosting(plan, file, listener, self.library)

    def again(self, setup: Setup, terms: Terms) -> Hosting | None:
        found = same_room(self._folder, setup, terms) if self.save else None
        return found and self._resume(*found)

    def latest(self, *, match: bool) -> Hosting:
        return self._resume(*latest_room(self._folder, match=match))

    def _resume(self, plan: Plan, file: RoomFile) -> Hosting:
        bind = plan.bind if self.bind is None else network.read_bind(self.bind)
        results, port = self.results or plan.results, self.port or plan.port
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
        file.replace_terms(plan.document())
        return Hosting(plan, file, listener, self.library)
