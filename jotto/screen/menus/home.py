"""The home screen, from which everything can be reached, and its short lists."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from jotto.engine import JottoError, Outcome
from jotto.english import counted
from jotto.modes import Options
from jotto.overview import Career, Daily, DueList, LessonStatus, Overview
from jotto.play.challenge import Reply
from jotto.records import Summary
from jotto.screen import charts, tiles
from jotto.screen.board.help import HelpPage
from jotto.screen.board.page import BoardPage
from jotto.screen.board.review import open_review
from jotto.screen.canvas import Block, beside, centred, prose, say, stacked, wrapped
from jotto.screen.dialogs import Ask
from jotto.screen.keys import key
from jotto.screen.menu import MenuItem, MenuPage, in_groups
from jotto.screen.menus.forms import (
    ChallengeForm,
    DailyForm,
    MatchForm,
    NewGameForm,
    PuzzleForm,
    SettingsPage,
    SolveForm,
    StudyForm,
)
from jotto.screen.menus.history import History, StatisticsPage, Unfinished, how_it_stands, resume
from jotto.screen.page import Bindings, Document, Page
from jotto.ui import advice
from jotto.ui.reports import head_to_head_lines, reply_heading, reply_remarks, reply_verdict

LOGO = ("bull", "tile", "cow", "tile", "bull")
ABOUT_LINES = 4

RULES = 3
"""The most rules that part the menu's groups."""


class Home(MenuPage):
    BINDINGS: ClassVar[Bindings] = [
        key("escape", "back", "Esc", "Board"),
        key("f1,?", "help", "?", "Help"),
        key("q", "app.quit"),
    ]
    name_shown = "home"

    def __init__(
        self,
        board: BoardPage | None,
        join: Callable[[], Page] | None,
        host: Callable[[], Page] | None,
    ) -> None:
        """`board` is the page beneath, and the others give the pages for play across machines."""
        super().__init__()
        self._board, self._join, self._host = board, join, host
        self.unfinished: list[Summary] = []
        self.dailies: list[Daily] = []
        self.lessons: list[LessonStatus] = []
        self.due: list[DueList] = []
        self.figures: Career | None = None

    def heading(self, width: int) -> tuple[str, str]:
        today = self.shell.lobby.today()
        return self.name_shown, f"{today:%A} {today.day} {today:%B}"

    async def load(self) -> None:
        overview, work = Overview(self.shell.lobby), self.shell.work
        try:
            self.lessons = await work(overview.lessons)
            self.unfinished = await work(overview.unfinished)
            self.dailies = await work(overview.dailies)
            self.due = await work(overview.due)
        finally:  # Games can be played even if the history cannot be read.
            await super().load()
        self.shell.aside(self._load_figures)

    async def _load_figures(self) -> None:
        with suppress(JottoError):
            self.figures = await self.shell.work_apart(Overview(self.shell.lobby).figures)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._board) if action == "back" else super().check_action(action, parameters)

    async def action_help(self) -> None:
        await self.shell.open(HelpPage())

    def items(self) -> list[MenuItem]:
        return in_groups(self._to_continue(), self._today(), self._to_play(), self._to_look_at())

    def _to_continue(self) -> list[MenuItem]:
        board, others, entries = self._board, self.unfinished, []
        if board and board.scene.update.prompt:
            title, played = board.scene.setup.title, board.scene.board.round
            entries = [MenuItem("Continue", self.shell.back, title, about="Back to the board.")]
            others = [game for game in others if not (played and played.id.startswith(game.id))]
        elif others:
            latest, *others = others
            about = f"{counted(latest.guesses, 'guess')} so far."
            go_on = partial(resume, self, latest)
            entries = [MenuItem("Continue", go_on, latest.setup.title, about=about)]
        more = self._entry(
            "u", "Unfinished games", partial(Unfinished, others), "Every game is kept."
        )
        entries = [entry._replace(key="c") for entry in entries]
        return [*entries, more._replace(detail=f"{len(others):,}")] if others else entries

    def _today(self) -> list[MenuItem]:
        def entry(number: int, daily: Daily) -> MenuItem:
            begin = partial(self.shell.start, lambda x: x.daily(daily.mode, Options(), x.today()))
            state = how_it_stands(daily.game) if daily.game else ("new", "warm")
            about = "The same secret for everyone today."
            return MenuItem(f"Daily {daily.mode}", begin, *state, str(number), about)

        earlier = self._entry("d", "Earlier dailies", DailyForm, "Make up a missed day.")
        return [*(entry(*each) for each in enumerate(self.dailies, 1)), earlier]

    def _to_play(self) -> list[MenuItem]:
        entry, settings = self._entry, self.shell.lobby.settings
        computer = partial(MatchForm, settings.name or "Player", settings.skill)
        lessons = entry("l", "Lessons", Lessons, "Learn to reason, one idea at a time.")
        about = "One that another machine hosts."
        join = [entry("g", "Join a game", self._join, about)] if self._join else []
        about = "For a class or a party, who join in a browser."
        join += [entry("r", "Host a room", self._host, about)] if self._host else []
        return [
            entry("n", "New game", NewGameForm, "Words, numbers or colours, by your rules."),
            entry("p", "Puzzles", PuzzleForm, "Climb a rating: the rows are given, and one fits."),
            lessons._replace(detail=f"{sum(x.done for x in self.lessons)} of {len(self.lessons)}"),
            self._to_study(),
            entry("v", "Play the computer", computer, "A match or a race."),
            entry("f", "Play a friend", Friend, "At this keyboard, or by a challenge."),
            *join,
            entry("j", "Have jotto solve", SolveForm, "It breaks a code that you score."),
        ]

    def _to_study(self) -> MenuItem:
        if not self.due:
            return self._entry("w", "Study a word list", StudyForm, "Learn every word of a list.")
        entry = self._entry("w", "Study a word list", partial(DueLists, self.due), "Today's words.")
        return entry._replace(detail=f"{sum(each.words for each in self.due):,} due", ink="warm")

    def _to_look_at(self) -> list[MenuItem]:
        return [
            self._entry("s", "Statistics", StatisticsPage, "Your streak, ratings and trend."),
            self._entry("h", "History", History, "Every game, with its review."),
            self._entry("o", "Settings", SettingsPage, "Your name, motion, emoji and more."),
        ]

    def _entry(self, key: str, label: str, page: Callable[[], Page], about: str) -> MenuItem:
        return MenuItem(label, lambda: self.shell.open(page()), key=key, about=about)

    def lines_above(self, width: int) -> Block:
        """The logo, as large as leaves room for the whole menu."""
        spare = self.room.height - len(self.menu.items) - RULES
        size = tiles.MEDIUM if spare >= tiles.MEDIUM.height else tiles.SMALL
        if spare >= 12 and width > 60:
            size = tiles.LARGE
        letters = [tiles.filled(x, fill, size) for x, fill in zip("JOTTO", LOGO, strict=True)]
        logo = centred(beside(letters, size.gap), width)
        motto = centred([say("bulls, cows and a secret to find", "quiet")], width)
        return stacked([logo, motto]) if size is tiles.LARGE else logo

    def about_lines(self, width: int) -> Block:
        about = super().about_lines(width)
        lines = about + [say("")] * (ABOUT_LINES - len(about))
        if not self.figures:
            return lines
        streak = self.figures.glance.streak
        title = (
            say(f"Streak: {counted(streak, 'day')}", "warm")
            if streak
            else say("Solve a daily to start a streak.", "quiet")
        )
        calendar = charts.calendar(self.figures.glance.calendar, self.shell.lobby.today(), width)
        return [*lines, *calendar, say(""), *wrapped([title], width)]


class DueLists(MenuPage):
    name_shown = "study"

    def __init__(self, due: list[DueList]) -> None:
        super().__init__()
        self.due = due

    def items(self) -> list[MenuItem]:
        lists = [
            MenuItem(x.name, partial(self._study, x), f"{x.words:,} due", "warm") for x in self.due
        ]
        return in_groups(lists, [MenuItem("Any list…", lambda: self.shell.open(StudyForm()))])

    async def _study(self, due: DueList) -> None:
        await self.shell.start(lambda lobby: lobby.study(due.options, clues=due.clues, due=True))


class Lessons(MenuPage):
    name_shown = "lessons"

    def __init__(self) -> None:
        super().__init__()
        self.lessons: list[LessonStatus] = []

    async def load(self) -> None:
        self.lessons = await self.shell.work(Overview(self.shell.lobby).lessons)
        undone = (at for at, lesson in enumerate(self.lessons) if not lesson.done)
        self.menu.offer(self.items(), next(undone, 0))

    def items(self) -> list[MenuItem]:
        return [
            MenuItem(
                f"{number:>2}. {x.title}",
                partial(self._learn, x.name),
                "✓" if x.done else "",
                "good",
            )
            for number, x in enumerate(self.lessons, 1)
        ]

    async def _learn(self, name: str) -> None:
        await self.shell.start(lambda lobby: lobby.learn(name))


def _code(typed: str) -> str:
    """The whole command may have been pasted."""
    return typed.rpartition("--challenge")[2].rpartition("jotto reply")[2]


class Friend(MenuPage):
    name_shown = "play a friend"

    def items(self) -> list[MenuItem]:
        open_, you = self.shell.open, self.shell.lobby.settings.name or "Player"
        return [
            MenuItem(
                "At this keyboard",
                lambda: open_(MatchForm(you, None)),
                about="A match or a race. Secrets are typed unseen.",
            ),
            MenuItem(
                "Send a challenge",
                lambda: open_(ChallengeForm()),
                about="Choose a secret, and get a code to send.",
            ),
            MenuItem(
                "Take a challenge",
                lambda: open_(Ask("Type or paste the code", self._take)),
                about="Play the code that a friend has sent.",
            ),
            MenuItem(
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


class ReplyPage(Document):
    """How a friend played a challenge, and how the two now stand."""

    BINDINGS: ClassVar[Bindings] = [key("r", "review", "r", "Review")]

    def __init__(self, reply: Reply) -> None:
        super().__init__()
        self.reply, self.game = reply, reply.game

    def heading(self, width: int) -> tuple[str, str]:
        return "reply", self.game.player

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "review":
            return self.reply.kept and bool(self.game.turns)
        return super().check_action(action, parameters)

    async def action_review(self) -> None:
        await open_review(self, Summary.of(self.game))

    def lines(self, width: int) -> Block:
        game, reply = self.game, self.reply
        score = head_to_head_lines(reply.head_to_head) if reply.head_to_head else []
        ink = "good" if game.outcome == Outcome.SOLVED else "strong"
        return stacked(
            [
                [say(reply_heading(game), "accent")],
                prose(advice.rows(game.setup.rules, game.turns)),
                [say(reply_verdict(game), ink), *prose(reply_remarks(reply), "warm")],
                prose(filter(None, [reply.trouble]), "alert"),
                [*prose(score[:1], "accent"), *prose(score[1:])],
            ]
        )
