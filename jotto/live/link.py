"""The connection to a host. It runs on a thread of its own, and mends itself when it drops."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from queue import Queue
from threading import Thread
from typing import NamedTuple, TypeVar

import aiohttp

from jotto import __version__, formats
from jotto.engine import InputError, JottoError
from jotto.english import quote
from jotto.live.network import Address
from jotto.live.protocol import (
    LINES_A_SECOND,
    LINES_AT_ONCE,
    VERSION,
    Allowance,
    Hello,
    Rejected,
    TypedLine,
    Updated,
    Welcome,
    WireError,
    read_from_host,
)
from jotto.live.trust import BelievedView, ViewReader

LARGEST_MESSAGE = 2**20
MOST_UNREAD = 32

Expected = TypeVar("Expected", Welcome, Updated)

# These are in seconds.
ANSWER = 8.0  # For a host to answer.
HEARTBEAT = 10.0  # Between pings.
FIRST_WAIT, LONGEST_WAIT = 0.1, 2.0  # Between tries.
PATIENCE = 180.0  # Before giving up on a host.


class Seated(NamedTuple):
    """The host has given the player a seat."""

    token: str
    name: str
    afresh: bool
    """Whether it is a new seat, for which the unanswered lines were not meant."""


class Viewed(NamedTuple):
    """The host has sent an update."""

    view: BelievedView
    stage: int
    answers: bool
    """Whether it answers the oldest unanswered line."""
    is_reset: bool


class Dropped:
    """The connection is down, and is being tried again."""


class Closed:
    """The connection has ended for good."""


LinkNews = Seated | Viewed | Dropped | Closed | Exception
"""Nothing follows the last two."""


class TurnedAwayError(Exception):
    def __init__(self, reason: object) -> None:
        self.reason = reason


class Link:
    """Sends a player's lines to the host, and puts all that comes back in `reports`."""

    def __init__(self, address: Address, name: str, token: str | None) -> None:
        self.reports: Queue[LinkNews] = Queue()
        self.wake: Callable[[], object] = lambda: None
        self._address = address
        self._name = name
        self._token = token
        self._reader = ViewReader()
        self._seen = ""
        self._stage: int | None = None
        self._lines: deque[tuple[str, int]] = deque()
        """Each with the stage at which it was typed."""
        self._last = 0
        """The id of the last line that was answered."""
        self._in_flight = False
        """Whether the oldest line has been sent, and so must keep its id."""
        self._heard_at: float | None = None
        """When the link last worked."""
        self._up = False
        self._allowance = Allowance(LINES_AT_ONCE // 2, LINES_A_SECOND / 2)
        """Well within the host's, so that a long script is slowed and not turned out."""
        self._loop = asyncio.new_event_loop()
        self._stirred = asyncio.Event()
        self._task = self._loop.create_task(self._keep_up())
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def send(self, line: str, stage: int) -> None:
        self._soon(self._queue, line, stage)

    def close(self) -> None:
        self._soon(self._task.cancel)
        self._thread.join(0.3)

    def _soon(self, action: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # The loop has ended, and the reports say why.
            self._loop.call_soon_threadsafe(action, *arguments)

    def _queue(self, line: str, stage: int) -> None:
        self._lines.append((line, stage))
        self._stirred.set()

    def _report(self, report: LinkNews) -> None:
        self.reports.put(report)
        self.wake()

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._task)
            self._report(Closed())
        except asyncio.CancelledError:
            self._report(Closed())
        except Exception as error:
            self._report(error)
        finally:
            self._loop.close()

    async def _keep_up(self) -> None:
        """Connect, and connect again after every drop, until the host ends the game."""
        wait = FIRST_WAIT
        async with _client() as client:
            while True:
                began = time.monotonic()
                try:
                    await self._visit(client)
                except TurnedAwayError as rejection:
                    if rejection.reason == "closed" and self._heard_at:
                        return
                    self._accept(rejection)
                except (aiohttp.ClientError, OSError) as error:
                    if not self._heard_at or is_lasting(error):
                        raise unreachable(self._address, error) from None
                self._note_drop()
                lasted = time.monotonic() - began > HEARTBEAT
                wait = FIRST_WAIT if lasted else min(2 * wait, LONGEST_WAIT)
                # A whole class loses the link together, and should not come back together.
                await asyncio.sleep(wait * random.uniform(0.5, 1))

    def _accept(self, rejection: TurnedAwayError) -> None:
        """Raise the error for a rejection, unless another try may succeed."""
        # A seat that was lost since the last visit may have been released again.
        is_stale = rejection.reason in ("moved", "removed") and not self._heard_at
        if self._token and (is_stale or rejection.reason == "seat"):
            self._token = None
        elif not (rejection.reason == "rate" and self._heard_at):
            raise turned_away(rejection.reason, self._name)

    def _note_drop(self) -> None:
        if self._up:
            self._up = False
            self._heard_at = time.monotonic()
            self._report(Dropped())
        elif self._heard_at and time.monotonic() - self._heard_at > PATIENCE:
            raise host_lost(self._address)

    async def _visit(self, client: aiohttp.ClientSession) -> None:
        """Hold one connection for as long as it lasts. It ends only by raising."""
        hello = Hello(VERSION, "jotto", self._name, self._token, since=self._stage, seen=self._seen)
        async with (
            asyncio.timeout(ANSWER) as deadline,
            client.ws_connect(
                f"{self._address}/socket", heartbeat=HEARTBEAT, max_msg_size=LARGEST_MESSAGE
            ) as socket,
        ):
            await socket.send_str(formats.dump(hello))
            self._take_seat(await _receive(socket, Welcome))
            await self._take_update(socket)
            deadline.reschedule(None)
            self._up = True
            self._heard_at = time.monotonic()
            speaking = asyncio.create_task(self._speak(socket))
            try:
                while True:
                    await self._take_update(socket)
                    while self.reports.qsize() > MOST_UNREAD:
                        await asyncio.sleep(0.01)
            finally:
                speaking.cancel()

    async def _speak(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        """Send the lines one at a time, beginning with any that was left unanswered."""
        sent = None
        with suppress(aiohttp.ClientError, OSError):  # The reader finds that out too.
            while True:
                self._stirred.clear()
                if self._lines and sent != self._last + 1:
                    while not self._allowance.take():
                        await asyncio.sleep(1 / LINES_A_SECOND)
                    sent = self._last + 1
                    self._in_flight = True
                    await socket.send_str(formats.dump(TypedLine(sent, *self._lines[0])))
                await self._stirred.wait()

    def _take_seat(self, welcome: Welcome) -> None:
        afresh = welcome.seat != self._token
        if afresh:
            self._lines.clear()
            self._in_flight = False
        self._token = welcome.seat
        # A line that is in flight is sent again with the same id, so that it is played only once.
        self._last = min(welcome.last, self._last) if self._in_flight else welcome.last
        self._report(Seated(welcome.seat, welcome.name, afresh))

    async def _take_update(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        """Receive one update, note whether it answers the line in flight, and report it."""
        message = await _receive(socket, Updated)
        view = self._reader.read(message.view)
        self._stage = message.stage
        self._seen = view.scene.seen
        answers = self._in_flight and message.ack == self._last + 1
        if answers:
            self._lines.popleft()
            self._last = self._last + 1
            self._in_flight = False
            self._stirred.set()
        if not view.prompt:  # The host of a match waits to hear that its result has arrived.
            with suppress(aiohttp.ClientError, OSError):
                await socket.send_str(formats.dump(TypedLine(self._last, ":quit")))
        self._report(Viewed(view, message.stage, answers, message.reset))


def _client() -> aiohttp.ClientSession:
    """Return a client that goes to the address that the player gave, and nowhere else."""

    async def refuse(*_: object) -> None:
        raise RedirectedError

    tracing = aiohttp.TraceConfig()
    tracing.on_request_redirect.append(refuse)
    return aiohttp.ClientSession(
        trust_env=False, cookie_jar=aiohttp.DummyCookieJar(), trace_configs=[tracing]
    )


async def _receive(socket: aiohttp.ClientWebSocketResponse, expected: type[Expected]) -> Expected:
    """Return the host's next message, or raise an error if it is not of the expected kind."""
    received = await socket.receive()
    if isinstance(received.data, aiohttp.WebSocketError) or received.type is received.type.BINARY:
        raise WireError("a message too large or misshapen")
    if received.type is not aiohttp.WSMsgType.TEXT:
        raise ConnectionResetError
    message = read_from_host(received.data)
    if isinstance(message, Rejected):
        raise TurnedAwayError(message.reason)
    if not isinstance(message, expected):
        raise WireError("a message out of place")
    return message


BUSY = "The host has had too many tries. Wait a minute, check the address and join again."
REJECTIONS = {
    "version": f"The host has a different version of jotto from yours, {__version__}. "
    "Install the same on both machines, or open the address in a browser.",
    "full": "There is no seat left. If you had one, join by the name that you had.",
    "removed": "The host has removed you. When they let you back, join again with the same name.",
    "moved": "Your seat has moved to another device. Play there, or ask the host to release it.",
    "locked": "The host has locked the room. Ask them to unlock it, and then join again.",
    "replaced": "Your seat was taken up in another window. Play there, or join again here.",
    "rate": BUSY,
    "closed": "That game is over. Ask the host for the address of the next.",
}


class RedirectedError(aiohttp.ClientError):
    """No jotto sends its players elsewhere."""


def turned_away(reason: object, name: str) -> JottoError:
    if reason == "name":
        return InputError(
            f"The name {quote(name)} is taken or not allowed there. Join with another name, "
            "or if the seat is yours, join again once the host has let you in."
        )
    unknown = "The host turned you away. Ask them, or open the address in a browser."
    return JottoError(REJECTIONS.get(str(reason), unknown))


def is_lasting(error: Exception) -> bool:
    """Say whether something else has the address now, so that waiting for the host is no use."""
    return isinstance(error, RedirectedError) or _status(error) == HTTPStatus.NOT_FOUND


def unreachable(address: Address, error: Exception) -> JottoError:
    """Return the error that best explains why a first connection failed."""
    machine = address.machine
    check = "Check the address on the host's screen"
    if _status(error) in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        return JottoError(BUSY)
    if _status(error) == HTTPStatus.NOT_FOUND and _is_from_jotto(error):
        return JottoError(f"There is no room {address.room} at {machine}. {check}.")
    if _status(error) == HTTPStatus.FORBIDDEN and _is_from_jotto(error):
        return JottoError(f"The host does not go by {machine}. Type the numbers on its screen.")
    if isinstance(error, aiohttp.ClientSSLError):
        return JottoError(f"{machine} has no https that can be trusted. {check}.")
    if isinstance(error, aiohttp.ClientConnectorError | aiohttp.InvalidURL | TimeoutError):
        return JottoError(
            f"Nobody answers at {machine}. {check}, that the host is still running, "
            "and that you are both on the same network."
        )
    return JottoError(f"What answers at {machine} is not a jotto host. {check}.")


def host_lost(address: Address) -> JottoError:
    return JottoError(
        f"The host at {address.machine} has stopped answering, so the game may have ended. "
        "If it comes back, join again with the same name to return to your seat."
    )


def _is_from_jotto(error: Exception) -> bool:
    headers = error.headers if isinstance(error, aiohttp.ClientResponseError) else None
    return headers is not None and headers.get("Server") == "jotto"


def _status(error: Exception) -> int | None:
    return error.status if isinstance(error, aiohttp.ClientResponseError) else None
