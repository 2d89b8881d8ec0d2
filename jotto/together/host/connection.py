"""One player's connection. Sending only queues, so that a slow player holds up nobody."""

import asyncio
import json
from collections.abc import Awaitable, Callable

from jotto.play.live.venue import RejectedError
from jotto.together.host.limits import MOST_UNREAD


class Connection:
    def __init__(self) -> None:
        self.client = ""
        self._unread: asyncio.Queue[str | None] = asyncio.Queue()
        self.closing = asyncio.Event()

    @property
    def behind(self) -> bool:
        return self._unread.qsize() > 1

    def send(self, **message: object) -> None:
        self._queue(dumps(message))

    def send_view(self, view: str, *, ack: int | None = None, reset: bool = False) -> None:
        """The view is JSON already, since many players may be sent the same."""
        self._queue(f'{dumps({"type": "update", "ack": ack, "reset": reset})[:-1]},"view":{view}}}')

    def reject(self, error: RejectedError) -> None:
        self.send(type="rejected", reason=error.reason, message=str(error))
        self.close()

    def close(self) -> None:
        self._unread.put_nowait(None)
        self.closing.set()

    async def deliver(self, write: Callable[[str], Awaitable[None]]) -> None:
        """Until all that was sent before the close has been written."""
        while text := await self._unread.get():
            await write(text)

    def _queue(self, text: str) -> None:
        if self._unread.qsize() >= MOST_UNREAD:
            self.close()
        if not self.closing.is_set():
            self._unread.put_nowait(text)


def dumps(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))
