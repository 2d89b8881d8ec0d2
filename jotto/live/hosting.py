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
from functools import cached_property
from importlib import import_module
from threading import Thread
from typing import Self

from aiohttp import web

from jotto.engine import InputError, JottoError
from jotto.english import quote
from jotto.live import network
from jotto.live.class_files import TABLES, ClassFile
from jotto.live.client import Heard, RemoteSession
from jotto.live.desk import Desk, desk_of
from jotto.live.desk_door import DeskDoor
from jotto.live.duel import Duel
from jotto.live.hub import Hub, News, SeatNews
from jotto.live.log import RoomFile, RoomPlan
from jotto.live.names import screen_for
from jotto.live.network import from_here, read_address
from jotto.live.referee import Referee
from jotto.live.room import Room
from jotto.live.rounds import Rounds
from jotto.live.server import SECONDS_TO_CLOSE, Server
from jotto.live.trust import Told
from jotto.play import events as e
from jotto.play.events import Gathered, Phase, RoundEnded, Warned, split_command
from jotto.play.library import Library
from jotto.ui import rooms
from jotto.ui.json_lines import joined_json

SECONDS_IDLE = 5
COMMANDS = ":start, :next, :pause, :lock, :kick NAME, :release NAME, :desk or :quit"
MOST_NOTICES = 3


class Hosting:
    """A room or a match with its server, which runs while this is entered as a context."""

    def __init__(
        self, plan: RoomPlan, rounds: Rounds, file: RoomFile | None, library: Library
    ) -> None:
        """Set the game up, replaying its file. Give it a `listener` before it is entered."""
        terms = plan.terms
        self.plan = plan
        self._file = file
        self.listener: socket.socket | None = None
        self.files: list[ClassFile] = []
        self.unwritten: set[str] = set()
        self.resumed = False
        self.closed = False
        """Whether the host has ended the room for good."""
        self.news: queue.SimpleQueue[News] = queue.SimpleQueue()
        """For the host's screen, which the server's thread must never write to itself."""
        self._warnings: list[str] = []
        if terms.host or terms.clues:
            # The solver needs it. Later it would hold players up, and on Windows it cannot load
            # at all while a thread waits for piped input.
            import_module("numpy")
        self.game = (Duel if terms.host else Room)(plan.id, rounds, library)
        has_screened_names = not (terms.host or terms.any_name)
        is_rude = screen_for(rounds.setup(), library) if has_screened_names else None
        self.referee = Referee(self.game, file, self.warn, is_rude)
        if terms.host:
            if not self.referee.seats:
                self.referee.join(terms.host)
            self.game.arrive(terms.host)  # Its own board opens once the guest is there.
        self.host_key = secrets.token_hex(10) if terms.host else ""
        self._hub = Hub(self.referee, self._tell, self.host_key)
        self._desk = None if terms.host else DeskDoor(self._desk_now, self._obey, self._table)

    @cached_property
    def urls(self) -> list[str]:
        return list(map(self.url_at, network.reachable(self.plan.bind)))

    @property
    def desk_url(self) -> str | None:
        """The link that opens a room's desk. It holds the secret, and so is never shown unasked."""
        if not self._desk:
            return None
        page = network.room_url(from_here(self.plan.bind), self.plan.port, "desk")
        return f"{page}#{self._desk.secret}"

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
        if self.game.phase is Phase.OVER and not self._hub.has_seen_the_end(guest):
            return guest
        return None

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
        self._loop = asyncio.SelectorEventLoop()
        self._stopping = asyncio.Event()
        self._thread = Thread(target=lambda: self._loop.run_until_complete(self._serve()))
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Stop the server, and delete the room's file unless the room can be resumed."""
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()
        self._loop.close()
        self.referee.save()
        if self.unwritten:
            self._write_tables()
        if self._file and self.resumable:
            self._file.close()
        elif self._file:
            self._file.delete()

    def warn(self, warning: Warned) -> None:
        """Tell the host of some trouble, in the terminal and on the desk."""
        self._warnings = [*dict.fromkeys([*self._warnings, warning.message])][-MOST_NOTICES:]
        self.news.put(warning)

    def command(self, line: str) -> None:
        """Do one of the host's commands, from any thread, or raise InputError."""

        async def obey() -> None:
            self._obey(line)

        if line.strip():
            asyncio.run_coroutine_threadsafe(obey(), self._loop).result()

    def _obey(self, line: str) -> None:
        """Carry out one of the host's commands. It must be called on the server's thread."""
        hub = self._hub
        hub.end_round_if_due()
        is_playing = self.game.phase is Phase.PLAYING
        command, name = split_command(line)
        on_the_room = {
            ":start": hub.begin_round,
            ":next": hub.end_round if is_playing else hub.begin_round,
            ":end": self._end_any_round,
            ":pause": hub.pause,
            ":lock": hub.lock,
        }
        on_a_seat = {":kick": hub.remove, ":release": hub.release, ":refuse": hub.refuse}
        if command in on_the_room and not name:
            on_the_room[command]()
        elif command in on_a_seat and name:
            on_a_seat[command](name)
        elif command in on_a_seat:
            raise InputError(f"Give a name, as in {command} Ann.")
        elif command == ":quit":
            self._end_any_round(last=True)
            self.closed = True
        else:
            raise InputError(f"{quote(line.strip())} is no command here. Use {COMMANDS}.")

    def _end_any_round(self, *, last: bool = False) -> None:
        if self.game.phase is Phase.PLAYING:
            self._hub.end_round(last=last)

    def _desk_now(self) -> Desk:
        return desk_of(self._hub, self.urls, self._warnings)

    def _table(self, option: str) -> bytes:
        if option not in TABLES:
            raise InputError("There is no such table.")
        return TABLES[option](self.referee.room.played())

    def _tell(self, news: News) -> None:
        self.referee.save()
        changes_points = isinstance(news, SeatNews) and news.what in ("removed", "restored")
        if changes_points or isinstance(news, RoundEnded):
            self._write_tables()
        self.news.put(news)

    def _write_tables(self) -> None:
        """Write the teacher's files, once a round has been played, and warn of any that fail."""
        played = self.referee.room.played() if self.files else []
        if not played:
            return
        for file in self.files:
            try:
                if moved := file.write(played):
                    self.warn(Warned(moved))
                self.unwritten.discard(file.option)
            except JottoError as error:
                self.unwritten.add(file.option)
                remedy = f"The room is kept, for jotto host --resume {file.option} FILE."
                if not self._file:
                    remedy = "With --no-save, they are kept only while the room is open."
                self.warn(Warned(f"The results are not saved. {error} {remedy}"))

    async def _serve(self) -> None:
        """Run the server until it is told to stop, and then close every connection."""
        # A stranger's malformed request is nothing for a class to see on the wall.
        if not os.environ.get("JOTTO_DEBUG"):
            for name in ("aiohttp", "asyncio"):
                logging.getLogger(name).addHandler(logging.NullHandler())
        network.allow_many_connections()
        app = Server(self._hub, self.plan.code, self._desk).app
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
        if self._desk:
            await self._desk.close(for_good=self._farewell is not None)
        await runner.cleanup()
        with suppress(asyncio.CancelledError):
            await chores


class OwnSeat(RemoteSession):
    """The seat of the player who hosts a match.

    The server's news comes among the game's events, so that only the view writes to a screen.
    """

    def __init__(self, hosting: Hosting, *, confirm: bool) -> None:
        address = read_address(hosting.url_at(from_here(hosting.plan.bind)))
        super().__init__(address, hosting.host_key, None, confirm=confirm)
        self._server_news = hosting.news
        self._held_warnings: list[str] = []
        self._last_prompt = self.prompt

    def _tell(self) -> Heard:
        """Return what has been heard, with the server's news of arrivals and trouble added."""
        heard = super()._tell()
        joined = []
        for _ in range(self._server_news.qsize()):
            news = self._server_news.get()
            if isinstance(news, e.Joined):
                joined.append(Told("joined", (rooms.arrival(news),), printed=joined_json(news)))
            elif isinstance(news, Warned):
                self._held_warnings.append(news.message)
        earlier = self._last_prompt
        self._last_prompt = self.prompt
        # A move clears the board's remarks, so a warning waits to follow the one that caused it.
        if self.prompt != earlier or any(told.event != "room" for told in heard.events):
            heard.warnings.extend(self._held_warnings)
            self._held_warnings = []
        return heard._replace(events=[*joined, *heard.events])
