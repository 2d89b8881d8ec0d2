"""The web server: the page, its files, and a socket for each player who knows the room's code."""

import asyncio
import re
import secrets
from collections import Counter, defaultdict
from contextlib import suppress
from http import HTTPStatus
from pathlib import PurePath
from urllib.parse import urlsplit

from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from jotto.live.connection import Connection
from jotto.live.desk_door import DeskDoor, require_own_machine
from jotto.live.hosted_game import RejectedError, Rejection
from jotto.live.hub import Hub
from jotto.live.network import MOST_SOCKETS, is_local_name
from jotto.live.protocol import Allowance
from jotto.page_files import page_files

HEARTBEAT = 20
SECONDS_TO_CLOSE = 1
MOST_ADDRESSES = 10_000

# A whole class may share one address, so few limits go by that.
MOST_CONNECTIONS = min(600, MOST_SOCKETS)
LARGEST_MESSAGE = 16_384  # Bytes: the longest line, with every character escaped.
SECONDS_FOR_HELLO = 10
WRONG_CODES_AT_ONCE = 30
WRONG_CODES_A_SECOND = 1
SECONDS_HELD = 1.0
MOST_HELD = 256

KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'{}; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "jotto",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
}


class Doorman:
    """Makes wrong room codes wait, so that one cannot be found by trying.

    After many wrong codes from one address, the right one waits as long. There is then no gain in
    hanging up on a slow answer, and a class behind that address still gets in.
    """

    def __init__(self, code: str) -> None:
        self._code = code.encode()
        self._held = Counter[str]()
        self._wrong = defaultdict[str, Allowance](
            lambda: Allowance(WRONG_CODES_AT_ONCE, WRONG_CODES_A_SECOND)
        )

    async def admits(self, address: str, code: str) -> bool:
        """Say whether a room code is right, after any wait that its address has earned."""
        right = secrets.compare_digest(code.upper().encode(errors="replace"), self._code)
        if right and not (address in self._wrong and self._wrong[address].spent):
            return True
        if not right:
            if len(self._wrong) > MOST_ADDRESSES:
                self._wrong.clear()
            self._wrong[address].take()
        if self._held[address] >= MOST_HELD:
            text = "Too many wrong codes have come from your address. Try again in a moment."
            raise web.HTTPTooManyRequests(text=text, headers={"Retry-After": "2"})
        self._held[address] += 1
        try:
            await asyncio.sleep(SECONDS_HELD)
        finally:
            self._held -= Counter([address])
        return right


class Server:
    """The routes of a hosted game."""

    def __init__(self, hub: Hub, code: str, desk: DeskDoor | None = None) -> None:
        self._hub = hub
        self._doorman = Doorman(code)
        self._connections: set[Connection] = set()
        self._files = page_files()
        self._files["no-room.html"] = self._files["code.html"].replace(b" hidden>", b">")
        self.app = web.Application(middlewares=[_own_site_only], client_max_size=1024)
        self.app.on_response_prepare.append(_add_headers)
        self.app.on_shutdown.append(self._hang_up)
        if desk:
            self.app.add_routes(
                [web.get("/desk", self._desk), web.get("/desk/socket", desk.connect)]
            )
        self.app.add_routes(
            [
                web.get("/", self._ask_for_the_code),
                web.get("/favicon.ico", _no_icon),
                web.get("/page/{name}", self._file),
                web.get("/{code}", self._page),
                web.get("/{code}/", self._page),
                web.get("/{code}/socket", self._socket),
            ]
        )

    async def _ask_for_the_code(self, request: web.Request) -> web.Response:
        if code := re.sub("[^A-Za-z0-9]", "", request.query.get("code", "")):
            raise web.HTTPSeeOther(f"/{code}")
        return self._serve("code.html", HTTPStatus.NOT_FOUND)

    async def _page(self, request: web.Request) -> web.Response:
        if await self._doorman.admits(request.remote or "", request.match_info["code"]):
            return self._serve("room.html")
        return self._serve("no-room.html", HTTPStatus.NOT_FOUND)

    async def _desk(self, request: web.Request) -> web.Response:
        require_own_machine(request)
        return self._serve("desk.html")

    async def _file(self, request: web.Request) -> web.Response:
        return self._serve(request.match_info["name"])

    def _serve(self, name: str, status: int = HTTPStatus.OK) -> web.Response:
        if name not in self._files:
            raise web.HTTPNotFound
        body = self._files[name]
        kind = KINDS[PurePath(name).suffix]
        response = web.Response(body=body, status=status, content_type=kind, charset="utf-8")
        response.force_close()  # Each browser would keep six sockets, and there are few to be had.
        return response

    async def _socket(self, request: web.Request) -> web.WebSocketResponse:
        """Serve one player's socket, if their room code is right."""
        if not await self._doorman.admits(request.remote or "", request.match_info["code"]):
            raise web.HTTPNotFound
        if len(self._connections) >= MOST_CONNECTIONS:
            raise web.HTTPServiceUnavailable(text="The host has too many connections just now.")
        socket = web.WebSocketResponse(
            timeout=SECONDS_TO_CLOSE,
            heartbeat=HEARTBEAT,
            max_msg_size=LARGEST_MESSAGE,
            compress=False,  # It would take a third of a megabyte for each player.
        )
        connection = Connection()
        self._connections.add(connection)
        try:
            await socket.prepare(request)
            await self._converse(socket, connection)
        finally:
            self._connections.discard(connection)
            self._hub.drop(connection)
            if request.transport and request.transport.get_write_buffer_size():
                request.transport.abort()  # Closing would wait for a player who reads nothing.
        return socket

    async def _converse(self, socket: web.WebSocketResponse, connection: Connection) -> None:
        """Read and write a player's messages until either end closes the connection."""

        async def write(text: str) -> None:
            self._hub.referee.save()
            await socket.send_str(text)

        reading = asyncio.create_task(self._read(socket, connection))
        writing = asyncio.create_task(connection.deliver(write))
        try:
            await connection.closing.wait()
            self._hub.drop(connection)
            with suppress(TimeoutError, ConnectionError):
                async with asyncio.timeout(SECONDS_TO_CLOSE):
                    await writing
                    await socket.close()
        finally:
            for task in reading, writing:
                task.cancel()

    async def _read(self, socket: web.WebSocketResponse, connection: Connection) -> None:
        """Pass a player's messages to the hub. The first must come within a few seconds."""
        try:
            async with asyncio.timeout(SECONDS_FOR_HELLO) as patience:
                async for message in socket:
                    if connection.closing.is_set() or message.type is WSMsgType.ERROR:
                        break
                    self._hub.receive(
                        connection, message.data if message.type is WSMsgType.TEXT else ""
                    )
                    patience.reschedule(None)
                    if connection.behind:  # One who sends many at once takes turns with the rest.
                        await asyncio.sleep(0)
        except TimeoutError:
            connection.reject(RejectedError(Rejection.RATE, "No greeting came. Join again."))
        except ConnectionError:
            pass
        finally:
            connection.close()

    async def _hang_up(self, _: web.Application) -> None:
        for connection in self._connections:
            connection.close()


@web.middleware
async def _own_site_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse a request that a page on some other site has made the browser send."""
    if not is_local_name(_host_name(request) or "no.name"):
        raise web.HTTPForbidden(text="Use the address in numbers that the host's screen shows.")
    origin = request.headers.get("Origin")
    if origin is not None and origin.lower() != f"http://{request.host}".lower():
        raise web.HTTPForbidden(text="Only the room's own page may connect to it.")
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    # Older Safari does not count a socket to the same host as 'self'.
    plain = re.fullmatch("[A-Za-z0-9.:-]+", request.headers.get("Host", ""))
    policy = POLICY.format(f" ws://{request.host}" if plain else "")
    response.headers.update(HEADERS | {"Content-Security-Policy": policy})


def _host_name(request: web.Request) -> str | None:
    with suppress(ValueError):
        return urlsplit(f"//{request.headers.get('Host', '')}").hostname
    return None


async def _no_icon(_: web.Request) -> web.Response:
    return web.Response(status=204)
