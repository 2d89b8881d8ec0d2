"""A running host. Its server has a thread of its own, so that no screen can hold up a player."""

import asyncio
import gc
import logging
import os
import queue
import secrets
import socket
from contextlib import suppress
from threading import Thread
from typing import Self

from aiohttp import web

from jotto.engine import InputError, JottoError
from jotto.engine.phrases import quote
from jotto.files import Output
from jotto.play.events import Gathered, Phase, RoundEnded, Warned
from jotto.play.library import Library
from jotto.play.live.room import Room
from jotto.play.update import split_command
from jotto.store.rooms import RoomFile
from jotto.together.host import network
from jotto.together.host.hub import Hub, News, Removed
from jotto.together.host.plan import Plan
from jotto.together.host.referee import Referee
from jotto.together.host.server import SECONDS_TO_CLOSE, Server

SECONDS_IDLE = 5
COMMANDS = ":start, :next, :kick NAME or :quit"


class Hosting:
    def __init__(
        self,
        plan: Plan,
        file: RoomFile | None,
        listener: socket.socket,
        library: Library,
        results: Output | None = None,
    ) -> None:
        self.plan, self._file, self._listener = plan, file, listener
        self.news: queue.SimpleQueue[News] = queue.SimpleQueue()
        """For the host's screen, which the server's thread must never write to itself."""
        self.referee = Referee(plan.venue(library), file, self.news.put)
        self.venue = self.referee.venue
        if plan.terms.host:
            if not self.referee.seats:
                self.referee.join(plan.terms.host)
            self.venue.arrive(plan.terms.host)  # Its own board opens once the guest is there.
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
        return self.venue.last_round if isinstance(self.venue, Room) else None

    @property
    def resumable(self) -> bool:
        over = self.closed or self.venue.phase is Phase.OVER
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
        playing = self.venue.phase is Phase.PLAYING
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
