"""The plain lists: games, lessons, and ways to play a friend."""

from functools import partial

from jotto.engine import Outcome
from jotto.english import counted
from jotto.overview import Overview, Taken
from jotto.records import FINISHED, PAUSED, Origin, Summary, local
from jotto.screen.menus import starts
from jotto.screen.menus.dialogs import Ask
from jotto.screen.menus.menu import Entry, MenuPage
from jotto.screen.menus.reply import ReplyPage
from jotto.screen.menus.review import open_review
from jotto.screen.page import Page
from jotto.screen.text import Block, say

AT_A_TIME = 100


def result(game: Summary) -> tuple[str, str]:
    """How it stands, and the ink for that."""
    if game.outcome == Outcome.SOLVED:
        return f"✓ in {game.guesses}", "good"
    if game.outcome == PAUSED:
        return f"… {counted(game.guesses, 'guess')}", "warm"
    return ("finished", "quiet") if game.outcome == FINISHED else ("✗ unsolved", "alert")


async def resume(page: Page, game: Summary) -> None:
    await page.shell.start(lambda lobby: lobby.resume(game.id))


class Games(MenuPage):
    width = 72

    def __init__(self, games: list[Summary] | None = None) -> None:
        super().__init__()
        self.games, self._shown = games or [], AT_A_TIME

    def heading(self, width: int) -> tuple[str, str]:
        return self.name_shown, counted(len(self.games), "game")

    def above(self, width: int, height: int) -> Block:
        return (
            super().above(width, height) if self.games else [say("  No game has been played yet.")]
        )

    def entries(self) -> list[Entry]:
        older = [Entry("Older games…", self._older)] * (len(self.games) > self._shown)
        return [*map(self._entry, self.games[: self._shown]), *older]

    def _entry(self, game: Summary) -> Entry:
        action = partial(resume if game.outcome == PAUSED else open_review, self, game)
        kind = "" if game.origin == Origin.RANDOM else f"{game.origin}: "
        return Entry(
            f"{game.day or local(game.started):%d %b}  {kind}{game.setup.title}",
            action,
            *result(game),
        )

    async def _older(self) -> None:
        self._shown += AT_A_TIME
        await super().load()


class Unfinished(Games):
    name_shown = "unfinished games"


class History(Games):
    name_shown = "history"

    async def load(self) -> None:
        games = await self.shell.work(Overview(self.shell.lobby).history)
        self.games = [game for game in games if game.guesses or game.outcome != PAUSED]
        await super().load()


class Lessons(MenuPage):
    name_shown = "lessons"
    width = 56

    def __init__(self) -> None:
        super().__init__()
        self.lessons: list[Taken] = []

    async def load(self) -> None:
        self.lessons = await self.shell.work(Overview(self.shell.lobby).lessons)
        undone = (at for at, lesson in enumerate(self.lessons) if not lesson.done)
        self.menu.offer(self.entries(), next(undone, 0))

    def entries(self) -> list[Entry]:
        return [
            Entry(f"{number:>2}. {x.title}", partial(self._learn, x.name), "✓" * x.done, "good")
            for number, x in enumerate(self.lessons, 1)
        ]

    async def _learn(self, name: str) -> None:
        await self.shell.start(lambda lobby: lobby.learn(name))


def _code(typed: str) -> str:
    """The whole command may have been pasted."""
    return typed.rpartition("--challenge")[2].rpartition("jotto reply")[2]


class Friend(MenuPage):
    name_shown = "play a friend"
    width = 38

    def entries(self) -> list[Entry]:
        open_, you = self.shell.open, self.shell.lobby.settings.name or "Player"
        return [
            Entry(
                "At this keyboard",
                lambda: open_(starts.MatchForm(you, None)),
                about="A match or a race. Secrets are typed unseen.",
            ),
            Entry(
                "Send a challenge",
                lambda: open_(starts.Challenge()),
                about="Choose a secret, and get a code to send.",
            ),
            Entry(
                "Take a challenge",
                lambda: open_(Ask("Type or paste the code", self._take)),
                about="Play the code that a friend has sent.",
            ),
            Entry(
                "Open a reply",
                lambda: open_(Ask("Type or paste the reply code", self._open_reply)),
                about="See how a friend played your challenge.",
            ),
        ]

    async def _take(self, typed: str) -> None:
        await self.shell.start(lambda lobby: lobby.challenge(_code(typed)))

    async def _open_reply(self, typed: str) -> None:
        opened = await self.shell.work(partial(Overview(self.shell.lobby).open_reply, _code(typed)))
        await self.shell.open(ReplyPage(opened))
