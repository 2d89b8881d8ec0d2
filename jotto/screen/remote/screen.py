"""The board, with what a host sends unasked, and without what only a local game can do."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress

from jotto.play import events as e
from jotto.play.events import Update
from jotto.play.session import Remote
from jotto.screen.board import talk as local_talk
from jotto.screen.board.ending import Ending
from jotto.screen.board.screen import Board
from jotto.screen.board.typing_row import TypingRow
from jotto.screen.keys import Shortcut
from jotto.screen.remote import talk
from jotto.screen.remote.state import RemoteScene
from jotto.screen.text import Block, say, stacked, wrapped
from jotto.ui import narration

CLOCK_SECONDS = 0.25
IN_PASSING = (e.Gathered, e.Warned)
"""News that leaves the player's hands as they are."""


class RemoteBoard(Board):
    session: Remote
    scene: RemoteScene
    is_local = False

    def __init__(self, session: Remote, opening: Update, *, moving: bool) -> None:
        scene = RemoteScene(opening, session.name, paced=moving)
        super().__init__(session, opening, moving=moving, scene=scene)
        self._news_due = False
        self._clock: int | None = None
        self._interrupted: tuple[object, TypingRow] | None = None
        """The row that was being typed when the link dropped, and what it was typed for."""

    def on_mount(self) -> None:
        loop = asyncio.get_running_loop()

        def wake() -> None:
            with suppress(RuntimeError):  # The screen has closed.
                loop.call_soon_threadsafe(self._expect_news)

        self.session.listen(wake)
        self.set_interval(CLOCK_SECONDS, self._watch_the_clock)

    def _expect_news(self) -> None:
        if not self._news_due:
            self._news_due = True
            self.shell.queue(self._fetch_news)

    async def _fetch_news(self) -> None:
        self._news_due = False
        if not (news := await self.shell.work(self.session.news)):
            return
        unmoved = news.prompt == self.scene.update.prompt
        if unmoved and all(isinstance(event, IN_PASSING) for event in news.events):
            self.scene.take(news)
            self._follow()
        else:
            await self._receive(asyncio.sleep(0, news))

    async def _receive(self, coming: Awaitable[Update]) -> None:
        if self.scene.wanted is e.Wanted.GUESS:
            self._interrupted = self._occasion, self.hands.row
        await super()._receive(coming)
        if self._interrupted and self._interrupted[0] == self._occasion:
            self.hands.row = self._interrupted[1]
        if self.motion and self.motion.breaker not in ("", self.scene.you):
            self.motion = self.motion._replace(won=False)  # No confetti for a rival.
        if not self.scene.offers(":mark"):
            self.hands.noting = None

    @property
    def _occasion(self) -> object:
        scene = self.scene
        return scene.standing, scene.room and scene.room.round, scene.prompt

    def _watch_the_clock(self) -> None:
        if self._clock != self.scene.seconds:
            self._clock = self.scene.seconds
            self.shell.redraw()

    def heading(self, width: int) -> tuple[str, str]:
        title, status = super().heading(width)
        return title, status if self.scene.standing else talk.status(self.scene, width)

    def paragraphs(self) -> Block:
        scene = self.scene
        if scene.is_bare and not scene.result:
            return stacked([self.trouble(), talk.gathering(scene) * (not scene.over)])
        if scene.result:
            return stacked([self.trouble(), talk.secret(scene, scene.result), self.room()])
        if scene.over:
            return self.trouble()
        lines = [talk.waiting(scene), talk.rival_news(scene), super().paragraphs(), self.room()]
        return stacked(lines)

    def trouble(self) -> Block:
        failure = self.session.failure
        return [say(str(failure), "alert")] if failure else local_talk.warnings(self.scene)

    def room(self) -> Block:
        scene, (width, height) = self.scene, self.shell.size
        if result := scene.result:
            parts = talk.outcome(scene, result), talk.waiting(scene), talk.standings(scene, result)
            return stacked(parts)
        # While the player types, the keyboard needs the room, and the heading has the count.
        beside_the_keys = (height - 16) // 2 if width >= 70 else 0
        return talk.progress(scene, beside_the_keys if scene.wanted else height // 2)

    def new_ending(self) -> Ending:
        return RemoteEnding(self)

    def shortcuts(self) -> list[Shortcut]:
        scene = self.scene
        if scene.wanted:
            return [each for each in super().shortcuts() if each.label != "Home"]
        overflows = self.talk.overflows or self.table.overflows
        home = Shortcut("Esc", "Home", ("escape",), self.shell.go_home)
        return [
            *[Shortcut("Enter", "Next round", ("enter",), self.carry_on)] * bool(scene.pause),
            *[Shortcut("↑↓", "Scroll", ())] * overflows,
            *[home] * (scene.over and bool(self.shell.join)),
            *[Shortcut("", "", ("q",), self.shell.exit)] * scene.over,
            *[Shortcut(":", "More", (":",), self.list_commands)] * bool(scene.prompt),
            Shortcut("?", "Help", ("f1", "?"), self.show_help),
        ]

    def last_words(self, last: Update | None) -> list[str]:
        scene = self.scene
        while scene.pause:
            scene.carry_on()
        told = scene.finale if isinstance(scene.finale, e.MatchEnded) else scene.result
        return narration.sentences(scene.setup, told, saved=False) if told else []


class RemoteEnding(Ending):
    board: RemoteBoard
    scene: RemoteScene

    async def load(self) -> None:
        """The host has the records, so there is nothing to look up."""

    @property
    def _endings(self) -> list[e.Ended]:
        """In a room, the word's meaning comes only when the round is over for everyone."""
        result, endings = self.scene.result, self.scene.endings
        return [each._replace(gloss=result.gloss) for each in endings] if result else endings

    def lines(self, width: int) -> Block:
        scene = self.scene
        parts = [
            self.board.trouble(),
            self._banner() if not scene.result and self.ended.breaker in ("", scene.you) else [],
            self._finale(),
            *map(self._verdict, self._endings),
            self._score(width),
            [] if scene.result else talk.waiting(scene),
            self.board.room(),
        ]
        return wrapped(stacked(parts), width)
