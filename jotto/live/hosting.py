"""Opening a room or a hosted match, new or resumed, and running it.

The server has a thread of its own, so that no screen can hold up a player.
"""

import asyncio
import gc
import logging
import os
import queue
import secrets
import socket
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Thread
from typing import Self

from aiohttp import web

from jotto.engine import InputError, JottoError
from jotto.english import quote
from jotto.files import ROOMS, Output
from jotto.live import network
from jotto.live.client import RemoteSession
from jotto.live.hub import Hub, News, Removed
from jotto.live.log import RoomFile, RoomPlan, Terms, latest_room, new_code, same_room
from jotto.live.network import from_here, read_address
from jotto.live.referee import Referee
from jotto.live.room import Room, draw_secrets
from jotto.live.server import SECONDS_TO_CLOSE, Server
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import Gathered, Message, Phase, RoundEnded, Update, Warned, split_command
from jotto.play.library import Library
from jotto.records import new_id
from jotto.store.database import StorageError

SECONDS_IDLE = 5
COMMANDS = ":start, :next, :kick NAME or :quit"


class Hosting:
    def __init__(
        self,
        plan: RoomPlan,
        setup: Setup,
        file: RoomFile | None,
        listener: socket.socket,
        library: Library,
        results: Output | None = None,
    ) -> None:
        self.plan, self.setup, self._file, self._listener = plan, setup, file, listener
        self.news: queue.SimpleQueue[News] = queue.SimpleQueue()
        """For the host's screen, which the server's thread must never write to itself."""
        self.referee = Referee(plan.game(setup, library), file, self.news.put)
        self.game = self.referee.game
        if plan.terms.host:
            if not self.referee.seats:
                self.referee.join(plan.terms.host)
            self.game.arrive(plan.terms.host)  # Its own board opens once the guest is there.
        self.host_key = secrets.token_hex(10) if plan.terms.host else ""
        self.closed = False
        """Whether the host has ended the room for good."""
        self.results, self.results_failed = results, False
        self._hub = Hub(self.referee, self._tell, self.host_key)
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()
        self._thread = Thread(target=lambda: self._loop.run_until_complete(self._serve()))

    @property
    def urls(self) -> list[str]:
        return list(map(self.url_at, network.reachable(self.plan.bind)))

    def url_at(self, address: str) -> str:
        return network.room_url(address, self.plan.port, self.plan.code)

    @property
    def gathered(self) -> Gathered:
        return self._hub.gathered

    @property
    def last_round(self) -> RoundEnded | None:
        return self.game.last_round if isinstance(self.game, Room) else None

    @property
    def resumable(self) -> bool:
        over = self.closed or self.game.phase is Phase.OVER
        return bool(self._file) and (not over or self.results_failed)

    @property
    def _farewell(self) -> str | None:
        """What players are told when the server stops. Without one, they wait for its return."""
        if not self.plan.terms.host:
            return None if self.resumable and not self.closed else "The host has closed the room."
        if self.resumable:
            return "The host has left. If they resume the match, join it again."
        return "The match is over."

    def __enter__(self) -> Self:
        if self.last_round:
            self._tell(self.last_round)
        self.referee.save()
        gc.freeze()  # Or a collection would walk the word lists while players wait.
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        self._loop.close()
        self.referee.save()
        if self._file:
            self._file.close() if self.resumable else self._file.delete()

    def command(self, line: str) -> None:
        """One of the host's own. Raises InputError if it cannot be done."""
        if line.strip():
            asyncio.run_coroutine_threadsafe(self._command(line), self._loop).result()

    async def _command(self, line: str) -> None:
        self._hub.end_round_if_due()
        playing = self.game.phase is Phase.PLAYING
        match split_command(line):
            case ":next", "" if playing:
                self._hub.end_round()
            case ":start" | ":next", "":
                self._hub.begin_round()
            case ":kick", "":
                raise InputError("Say whom to remove, as in :kick Ann.")
            case ":kick", name:
                self._hub.remove(name)
            case ":quit", _:
                if playing:
                    self._hub.end_round(last=True)
                self.closed = True
            case _:
                raise InputError(f"{quote(line.strip())} is no command here. Use {COMMANDS}.")

    def _tell(self, news: News) -> None:
        self.referee.save()
        if isinstance(news, RoundEnded | Removed) and self.results and self.gathered.round:
            self._write_results(self.results)
        self.news.put(news)

    def _write_results(self, results: Output) -> None:
        try:
            results.write(self.referee.room.results())
            self.results_failed = False
        except JottoError as error:
            self.results_failed = True
            remedy = "The room is kept, for jotto host --resume --results FILE."
            if not self._file:
                remedy = "With --no-save, they are kept only while the room is open."
            self.news.put(Warned(f"The results are not saved. {error} {remedy}"))

    async def _serve(self) -> None:
        # A stranger's malformed request is nothing for a class to see on the projector.
        for name in () if os.environ.get("JOTTO_DEBUG") else ("aiohttp", "asyncio"):
            logging.getLogger(name).addHandler(logging.NullHandler())
        network.allow_many_connections()
        app = Server(self._hub, self.plan.code).app
        runner = web.AppRunner(
            app,
            access_log=None,
            keepalive_timeout=SECONDS_IDLE,
            shutdown_timeout=2 * SECONDS_TO_CLOSE,
        )
        await runner.setup()
        await web.SockSite(runner, self._listener, backlog=network.BACKLOG).start()
        chores = asyncio.gather(self._hub.keep_time(), self._hub.report_progress())
        await self._stopping.wait()
        chores.cancel()
        self._hub.close(self._farewell)
        await runner.cleanup()
        with suppress(asyncio.CancelledError):
            await chores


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
        plan = RoomPlan(
            terms=terms,
            secrets=secrets,
            id=new_id(),
            code=new_code(),
            bind=bind,
            port=listener.getsockname()[1],
            results=str(self.results) if self.results else None,
        )
        try:
            file = RoomFile.create(self._folder, plan, setup) if self.save else None
        except StorageError as error:
            hosting = Hosting(plan, setup, None, listener, self.library, results)
            hosting.news.put(Warned(f"Play goes on, but could not be resumed. {error}"))
            return hosting
        return Hosting(plan, setup, file, listener, self.library, results)

    def again(self, setup: Setup, terms: Terms) -> Hosting | None:
        found = same_room(self._folder, setup, terms, self.results) if self.save else None
        return self._resume(*found) if found else None

    def latest(self, *, match: bool) -> Hosting:
        return self._resume(*latest_room(self._folder, match=match))

    def _resume(self, plan: RoomPlan, setup: Setup, file: RoomFile) -> Hosting:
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
        plan = plan.replace(bind=bind, port=port, results=results)
        hosting = Hosting(plan, setup, file, listener, self.library)
        if results:
            is_own = _holds_only(Path(results), hosting.referee.room.results())
            hosting.results = Output(Path(results), "--results", force=self.force or is_own)
        file.replace_plan(plan)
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


class OwnSeat(RemoteSession):
    """The server's news comes among the game's events, so that only the view writes to a screen."""

    def __init__(self, hosting: Hosting, *, confirm: bool) -> None:
        address = read_address(hosting.url_at(from_here(hosting.plan.bind)))
        super().__init__(address, hosting.host_key, None, confirm=confirm)
        self._server_news = hosting.news
        self._warnings: list[Message] = []
        self._last_prompt = self.prompt

    def _update(self) -> Update:
        update = super()._update()
        news = [self._server_news.get() for _ in range(self._server_news.qsize())]
        joined = [Message(each) for each in news if isinstance(each, e.Joined)]
        self._warnings += [Message(each) for each in news if isinstance(each, e.Warned)]
        messages = [*joined, *update.messages]
        earlier, self._last_prompt = self._last_prompt, update.prompt
        # A move clears the board's remarks, so a warning waits to follow the one that caused it.
        if update.prompt != earlier or not all(isinstance(x, e.Gathered) for x in update.events):
            messages += self._warnings
            self._warnings = []
        return update._replace(messages=tuple(messages))
