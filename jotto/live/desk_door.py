"""Serves the teacher's desk, to the host's own machine alone and only with its secret.

The secret comes in the part of the link after the #, which a browser sends to nobody. The page
takes it out of the address bar at once, since that may be on the wall, and gives it to its socket.
"""

import asyncio
import ipaddress
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

import msgspec
from aiohttp import WSMsgType, web

from jotto.engine import JottoError
from jotto.formats import Value
from jotto.live.desk import Desk

SECONDS_FOR_THE_SECRET = 5
REDRAWN_EVERY = 0.2
LARGEST_MESSAGE = 4096
NOT_THE_HOST = 4403
"""The code with which a socket is closed if its secret is wrong."""
CLOSED_FOR_GOOD = 4410


class DeskMessage(Value, frozen=True):
    """What the desk's page sends: first its secret, and then lines or the names of files."""

    secret: str = ""
    line: str = ""
    download: str = ""


@dataclass
class DeskDoor:
    """The socket through which the desk's page is drawn and gives its commands."""

    desk: Callable[[], Desk]
    obey: Callable[[str], None]
    """Does one of the host's commands, or raises JottoError."""
    table: Callable[[str], bytes]
    """Returns the file for `--report` or `--results`."""
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    _sockets: set[web.WebSocketResponse] = field(default_factory=set)

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        """Serve one socket of the desk, once it has given the secret."""
        require_own_machine(request)
        socket = web.WebSocketResponse(timeout=1, max_msg_size=LARGEST_MESSAGE, compress=False)
        await socket.prepare(request)
        if not await self._is_the_host(socket):
            await socket.close(code=NOT_THE_HOST)
            return socket
        self._sockets.add(socket)
        drawing = asyncio.create_task(self._keep_drawing(socket))
        try:
            with suppress(ConnectionError, msgspec.DecodeError):
                async for received in socket:
                    if received.type is WSMsgType.TEXT:
                        message = msgspec.json.decode(received.data, type=DeskMessage)
                        await self._answer(socket, message)
        finally:
            drawing.cancel()
            self._sockets.discard(socket)
        return socket

    async def close(self, *, for_good: bool) -> None:
        for socket in list(self._sockets):
            await socket.close(code=CLOSED_FOR_GOOD if for_good else 1001)

    async def _is_the_host(self, socket: web.WebSocketResponse) -> bool:
        with suppress(TimeoutError, TypeError, ValueError):
            text = await socket.receive_str(timeout=SECONDS_FOR_THE_SECRET)
            given = msgspec.json.decode(text, type=DeskMessage).secret
            return secrets.compare_digest(given.encode(), self.secret.encode())
        return False

    async def _answer(self, socket: web.WebSocketResponse, message: DeskMessage) -> None:
        try:
            if message.download:
                text = self.table(message.download).decode()
                await socket.send_json(
                    {"file": f"{message.download.lstrip('-')}.csv", "text": text}
                )
            else:
                self.obey(message.line)
                await socket.send_str(_drawn(self.desk()))
        except JottoError as error:
            await socket.send_json({"refusal": str(error)})

    async def _keep_drawing(self, socket: web.WebSocketResponse) -> None:
        """Send the desk whenever it changes. The page counts the clock down for itself."""
        sent = None
        with suppress(ConnectionError):
            while True:
                desk = self.desk()
                gist = desk.replace(clock=desk.clock and desk.clock.replace(seconds=0))
                if gist != sent:
                    sent = gist
                    await socket.send_str(_drawn(desk))
                await asyncio.sleep(REDRAWN_EVERY)


def _drawn(desk: Desk) -> str:
    return msgspec.json.encode({"desk": desk}).decode()


def require_own_machine(request: web.Request) -> None:
    """Answer a request from any other machine as if there were no desk."""
    transport = request.transport
    caller = transport.get_extra_info("peername") if transport else None
    own = transport.get_extra_info("sockname") if transport else None
    if not (caller and own and is_same_machine(caller[0], own[0])):
        raise web.HTTPNotFound


def is_same_machine(caller: str, own: str) -> bool:
    """Say whether a caller's address is this machine's: the loopback, or the one that it called."""
    address = ipaddress.ip_address(caller.partition("%")[0])
    unmapped = getattr(address, "ipv4_mapped", None) or address
    return unmapped.is_loopback or caller == own
