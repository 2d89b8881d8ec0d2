"""The board of a game that another machine hosts, where news comes while the player types."""

import asyncio
from contextlib import suppress

from jotto.scene.table import RemoteTable
from jotto.screen.board.page import BoardPage

CLOCK_SECONDS = 0.25


class GuestBoard(BoardPage):
    table: RemoteTable

    def __init__(self, table: RemoteTable, *, from_home: bool) -> None:
        super().__init__(table)
        self._is_from_home = from_home
        self._is_news_due = False
        self._clock_shown = ""

    @property
    def leads_home(self) -> bool:
        return self._is_from_home and self.scene.is_over

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # The screen has closed.
                loop.call_soon_threadsafe(self._expect_news)

        self.table.listen(wake)
        self.set_interval(CLOCK_SECONDS, self._watch_the_clock)

    def _expect_news(self) -> None:
        if self.is_attached and not self._is_news_due:
            self._is_news_due = True
            self.shell.queue(self._fetch_news)

    async def _fetch_news(self) -> None:
        self._is_news_due = False
        await self.receive(self.shell.work(self.table.news))

    def _watch_the_clock(self) -> None:
        if self._clock_shown != self.seconds_left:
            self._clock_shown = self.seconds_left
            self.shell.redraw()
