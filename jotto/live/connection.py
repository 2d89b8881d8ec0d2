"""One player's connection, with the messages that wait to be written to it."""

import asyncio
from collections.abc import Awaitable, Callable

import msgspec

from jotto import formats
from jotto.live.hosted_game import RejectedError
from jotto.live.protocol import Rejected, Updated, Welcome
from jotto.live.views import Screen

MOST_UNREAD = 200
"""Messages that may wait for one player, who is then dropped and catches up on returning."""


class Connection:
    """A player's socket as the hub sees it: a queue of messages to write."""

    def __init__(self) -> None:
        self.protocol = 0
        self.screen: Screen | None = None
        """The player's scene. A program that speaks an earlier version is sent none."""
        self.wants_events = True
        self.closing = asyncio.Event()
        self._unread: asyncio.Queue[str | None] = asyncio.Queue()

    @property
    def behind(self) -> bool:
        """Whether messages are piling up unread."""
        return self._unread.qsize() > 1

    def send(self, message: Welcome | Rejected) -> None:
        self._queue(formats.dump(message))

    def send_view(
        self, view: object, stage: int, *, ack: int | None = None, reset: bool = False
    ) -> None:
        self._queue(msgspec.json.encode(Updated(ack, reset, stage, view)).decode())

    def reject(self, error: RejectedError) -> None:
        self.send(Rejected(error.reason, str(error), error.asked))
        self.close()

    def close(self) -> None:
        self._unread.put_nowait(None)
        self.closing.set()

    async def deliver(self, write: Callable[[str], Awaitable[None]]) -> None:
        """Write messages, until all that were sent before the close have gone."""
        while text := await self._unread.get():
            await write(text)

    def _queue(self, text: str) -> None:
        if self._unread.qsize() >= MOST_UNREAD:
            self.close()
        if not self.closing.is_set():
            self._unread.put_nowait(text)
