"""Running a room or a hosted match.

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
from importlib import import_module
from threading import Thread
from typing import Self

from aiohttp import web

from jotto.engine import InputError, JottoError
from jotto.english import quote
from jotto.files import Output
from jotto.live import network, results
from jotto.live.client import RemoteSession
from jotto.live.duel import Duel
from jotto.live.hub import Hub, News, SeatNews
from jotto.live.log import RoomFile, RoomPlan
from jotto.live.names import screen_for
from jotto.live.network import from_here, read_address
from jotto.live.referee import Referee
from jotto.live.room import Room
from jotto.live.rounds import Rounds
from jotto.live.server import SECONDS_TO_CLOSE, Server
from jotto.play import events as e
from jotto.play.events import Gathered, Message, Phase, RoundEnded, Update, Warned, split_command
from jotto.play.library import Library

SECONDS_IDLE = 5
COMMANDS = ":start, :next, :pause, :lock, :kick NAME, :release NAME or :quit"
TABLES = {"--results": results.results_table, "--report": results.report_table}


class Hosting:
    def __init__(
        self, plan: RoomPlan, rounds: Rounds, file: RoomFile | None, library: Library
    ) -> None:
        """It needs a `listener` before it is entered."""
        self.plan, self._file, terms = plan, file, plan.terms
        self.listener: socket.socket | None = None
        self.outputs: dict[str, Output] = {}
        """The teacher's files, by their options."""
        self.unwritten: set[str] = set()
        self.resumed = self.closed = False
        """Closed is when the host has ended the room for good."""
        self.news: queue.SimpleQueue[News] = queue.SimpleQueue()
        """For the host's screen, which the server's thread must never write to itself."""
        if terms.host or terms.clues:
            # The solver needs it. Later it would hold players up, and on Windows it cannot load
            # at all while a thread waits for piped input.
            import_module("numpy")
        self.game = (Duel if terms.host else Room)(plan.id, rounds, library)
        is_rude = (
            screen_for(rounds.setup(), library) if not (terms.host or terms.any_name) else None
        )
        self.referee = Referee(self.game, file, self.news.put, is_rude)
        if terms.host:
            if not self.referee.seats:
                self.referee.join(terms.host)
            self.game.arrive(terms.host)  # Its own board opens once the guest is there.
        self.host_key = secrets.token_hex(10) if terms.host else ""
        self._hub = Hub(self.referee, self._tell, self.host_key)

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
        return bool(self._file) and (not over or bool(self.unwritten))

    @property
    def uninformed_guest(self) -> str | None:
        """The guest of a finished match, until they have seen how it ended."""
        guest = self.referee.seats[-1].name
        return (
            None
            if self.game.phase is not Phase.OVER or self._hub.has_seen_the_end(guest)
            else guest
        )

    @property
    def _farewell(self) -> str | None:
        """What players are told when the server stops. Without one, they wait for its return."""
        if self.resumable and not self.closed:
            return None
        return f"The host has closed the {'match' if self.plan.terms.host else 'room'}."

    def __enter__(self) -> Self:
        self._write_tables()
        if self.last_round:
            self.news.put(self.last_round)
        self.referee.save()
        gc.freeze()  # Or a collection would walk the word lists while players wait.
        # The usual loop on Windows stops listening for good when one caller hangs up early.
        self._loop, self._stopping = asyncio.SelectorEventLoop(), asyncio.Event()
        self._thread = Thread(target=lambda: self._loop.run_until_complete(self._serve()))
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        self._loop.close()
        self.referee.save()
        if self.unwritten:
            self._write_tables()
        if self._file:
            self._file.close() if self.resumable else self._file.delete()

    def command(self, line: str) -> None:
        """One of the host's own. Raises InputError if it cannot be done."""
        if line.strip():
            asyncio.run_coroutine_threadsafe(self._command(line), self._loop).result()

    async def _command(self, line: str) -> None:
        hub = self._hub
        hub.end_round_if_due()
        playing = self.game.phase is Phase.PLAYING
        match split_command(line):
            case ":next", "" if playing:
                hub.end_round()
            case ":start" | ":next", "":
                hub.begin_round()
            case ":pause" | ":lock" as command, "":
                hub.pause() if command == ":pause" else hub.lock()
            case ":kick" | ":release" as command, name:
                if not name:
                    raise InputError(f"Give a name, as in {command} Ann.")
                hub.remove(name) if command == ":kick" else hub.release(name)
            case ":quit", _:
                if playing:
                    hub.end_round(last=True)
                self.closed = True
            case _:
                raise InputError(f"{quote(line.strip())} is no command here. Use {COMMANDS}.")

    def _tell(self, news: News) -> None:
        self.referee.save()
        changes_points = isinstance(news, SeatNews) and news.what in ("removed", "restored")
        if changes_points or isinstance(news, RoundEnded):
            self._write_tables()
        self.news.put(news)

    def _write_tables(self) -> None:
        if not (played := self.outputs and self.referee.room.played()):
            return
        for option, output in self.outputs.items():
            try:
                output.write(TABLES[option](played))
                self.unwritten.discard(option)
            except JottoError as error:
                self.unwritten.add(option)
                remedy = f"The room is kept, for jotto host --resume {option} FILE."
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
        assert self.listener
        await web.SockSite(runner, self.listener, backlog=network.BACKLOG).start()
        chores = asyncio.gather(self._hub.keep_time(), self._hub.report_progress())
        await self._stopping.wait()
        chores.cancel()
        self._hub.close(self._farewell)
        await runner.cleanup()
        with suppress(asyncio.CancelledError):
            await chores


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
