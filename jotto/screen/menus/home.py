"""The home screen, from which everything can be reached."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from jotto.engine import JottoError
from jotto.english import counted
from jotto.modes import Options
from jotto.overview import Career, Daily, Overview, Taken
from jotto.records import Summary
from jotto.screen import charts, text, tiles
from jotto.screen.keys import Shortcut
from jotto.screen.menus import lists, starts
from jotto.screen.menus.help import Help
from jotto.screen.menus.menu import Entry, MenuPage
from jotto.screen.menus.settings import SettingsPage
from jotto.screen.menus.statistics import StatisticsPage
from jotto.screen.page import Page
from jotto.screen.text import Block, say

LOGO = ("bull", "tile", "cow", "tile", "bull")
ABOUT_LINES = 4


class Home(MenuPage):
    name_shown = "home"
    width = 44

    def __init__(self) -> None:
        super().__init__()
        self.unfinished: list[Summary] = []
        self.dailies: list[Daily] = []
        self.lessons: list[Taken] = []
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
        finally:  # Games can be played even if the history cannot be read.
            await super().load()
        self.shell.aside(self._load_figures)

    async def _load_figures(self) -> None:
        with suppress(JottoError):
            self.figures = await self.shell.work_apart(Overview(self.shell.lobby).figures)

    def shortcuts(self) -> list[Shortcut]:
        back = Shortcut("Esc", "Board", ("escape",), self.shell.back)
        return [
            *(each for each in super().shortcuts() if "escape" not in each.keys),
            *[back] * bool(self.shell.board),
            Shortcut("?", "Help", ("f1", "?"), lambda: self.shell.open(Help())),
            Shortcut("q", "", ("q",), self.shell.exit),
        ]

    def entries(self) -> list[Entry]:
        groups = [self._to_continue(), self._today(), self._to_play(), self._to_look_at()]
        entries = [x._replace(apart=not at) for group in groups for at, x in enumerate(group)]
        return [entries[0]._replace(apart=False), *entries[1:]]

    def _to_continue(self) -> list[Entry]:
        board, others, entries = self.shell.board, self.unfinished, []
        if board and board.scene.update.prompt:
            title, played = board.scene.setup.title, board.scene.round
            entries = [Entry("Continue", self.shell.back, title, about="Back to the board.")]
            others = [game for game in others if not (played and played.id.startswith(game.id))]
        elif others:
            latest, *others = others
            about = f"{counted(latest.guesses, 'guess')} so far."
            resume = partial(lists.resume, self, latest)
            entries = [Entry("Continue", resume, latest.setup.title, about=about)]
        more = self._entry(
            "u", "Unfinished games", partial(lists.Unfinished, others), "Every game is kept."
        )
        return [
            *(entry._replace(key="c") for entry in entries),
            *[more._replace(detail=f"{len(others):,}")] * bool(others),
        ]

    def _today(self) -> list[Entry]:
        def entry(number: int, daily: Daily) -> Entry:
            begin = partial(self.shell.start, lambda x: x.daily(daily.mode, Options(), x.today()))
            state = lists.result(daily.game) if daily.game else ("new", "warm")
            about = "The same secret for everyone today."
            return Entry(f"Daily {daily.mode}", begin, *state, str(number), about)

        earlier = self._entry(
            "d", "Earlier dailies", starts.EarlierDailies, "Make up a missed day."
        )
        return [*(entry(*each) for each in enumerate(self.dailies, 1)), earlier]

    def _to_play(self) -> list[Entry]:
        entry, settings = self._entry, self.shell.lobby.settings
        computer = partial(starts.MatchForm, settings.name or "Player", settings.skill)
        lessons = entry("l", "Lessons", lists.Lessons, "Learn to reason, one idea at a time.")
        join = Entry("Join a game", self._join, key="g", about="One that another machine hosts.")
        return [
            entry("n", "New game", starts.NewGame, "Words, numbers or colours, by your rules."),
            entry("p", "Puzzles", starts.Puzzles, "The rows are given, and one secret fits."),
            lessons._replace(detail=f"{sum(x.done for x in self.lessons)} of {len(self.lessons)}"),
            entry("w", "Study a word list", starts.Study, "Find every word of a list."),
            entry("v", "Play the computer", computer, "A match or a race."),
            entry("f", "Play a friend", lists.Friend, "At this keyboard, or by a challenge."),
            *[join] * bool(self.shell.join),
            entry("j", "Have jotto solve", starts.Solve, "It breaks a code that you score."),
        ]

    async def _join(self) -> None:
        from jotto.screen.remote.form import JoinForm

        await self.shell.open(JoinForm(self.shell.lobby.settings.name or ""))

    def _to_look_at(self) -> list[Entry]:
        return [
            self._entry("s", "Statistics", StatisticsPage, "Your calendar, accuracy and times."),
            self._entry("h", "History", lists.History, "Every game, with its review."),
            self._entry("o", "Settings", SettingsPage, "Your name, motion, emoji and more."),
        ]

    def _entry(self, key: str, label: str, page: Callable[[], Page], about: str) -> Entry:
        return Entry(label, lambda: self.shell.open(page()), key=key, about=about)

    def above(self, width: int, height: int) -> Block:
        size = (
            tiles.LARGE
            if height >= 9 and width > 60
            else tiles.MEDIUM
            if height >= 3
            else tiles.SMALL
        )
        letters = [tiles.filled(x, fill, size) for x, fill in zip("JOTTO", LOGO, strict=True)]
        logo = text.centred(text.beside(letters, size.gap), width)
        motto = text.centred([say("bulls, cows and a secret to find", "quiet")], width)
        if size is tiles.LARGE:
            return [*text.stacked([logo, motto]), say(""), say("")]
        return [*logo, say("")][:height] if height > 1 else []

    def beside(self, width: int) -> Block:
        about = super().beside(width)
        lines = about + [say("")] * (ABOUT_LINES - len(about))
        if not self.figures:
            return lines
        streak = max((each.streak for each in self.figures.by_rules), default=0)
        title = (
            say(f"Streak: {counted(streak, 'day')}", "warm")
            if streak
            else say("Solve a daily to start a streak.", "quiet")
        )
        calendar = charts.calendar(self.figures.calendar, self.shell.lobby.today(), width)
        return [*lines, *calendar, say(""), *text.wrapped([title], width)]
