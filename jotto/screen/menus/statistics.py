"""The page of statistics."""

from collections.abc import Callable, Iterable
from datetime import date
from functools import partial
from typing import ClassVar

from textual.containers import VerticalScroll
from textual.widget import Widget

from jotto.english import counted, times
from jotto.overview import Career, Overview
from jotto.play import statistics
from jotto.scene.home import History
from jotto.screen import charts
from jotto.screen.canvas import Block, Canvas, hanging, prose, say, spread, stacked, wrapped
from jotto.screen.dialogs import Confirm
from jotto.screen.keys import key, legend
from jotto.screen.page import BACK, Bindings, Page
from jotto.teach.course.lessons import LESSONS
from jotto.teach.progress import overview, weakest
from jotto.ui.reports import statistics_lines

AFRESH = "Start the figures afresh? Every game stays in the history, and this can be undone."
ROWS: dict[str, Callable[[statistics.Figures], str]] = {
    "Played": lambda x: f"{x.played:,}",
    "Solved": lambda x: f"{x.solved:,}",
    "Mean": lambda x: f"{x.mean:.1f}" if x.mean else "-",
    "Best": lambda x: f"{x.best or '-'}",
    "Time": lambda x: "{}:{:02}".format(*divmod(round(x.seconds), 60)) if x.seconds else "-",
    "Accuracy": lambda x: "-" if x.accuracy is None else f"{x.accuracy:.0f}",
}


class StatisticsPage(Page):
    """The overview, and behind it a table for each set of rules, beside a calendar."""

    BINDINGS: ClassVar[Bindings] = [
        key("l", "learn", "l", "Lesson"),
        key("right", "turn(1)", "←→", "By rules"),
        key("left", "turn(-1)"),
        key("enter,h", "games", "Enter", "Games"),
        key("a", "afresh", "a", "Afresh"),
        key("u", "count_all", "u", "Count all"),
        legend("↑↓", "scroll", "Scroll"),
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.figures = Career(statistics.glance([], [], None, date.min), 0, [])
        self.shown = 0
        """0 for the overview, and after it each set of rules."""
        self.columns = VerticalScroll(
            Canvas(lambda width: wrapped(self._by_rules(width), width), "by-rules"),
            Canvas(lambda width: wrapped(self._over_time(width), width), "over-time"),
            id="columns",
        )

    def parts(self) -> Iterable[Widget]:
        yield self.columns

    def receiver(self) -> Widget:
        return self.columns

    def heading(self, width: int) -> tuple[str, str]:
        aside = self.figures.set_aside
        return "statistics", f"{counted(aside, 'game')} set aside" if aside else ""

    async def load(self) -> None:
        await self._fetch()
        self.shell.aside(self._rate)

    async def _fetch(self) -> None:
        self.figures = await self.shell.work(Overview(self.shell.lobby).figures)
        self.action_turn(0)

    async def _rate(self) -> None:
        if await self.shell.work_apart(Overview(self.shell.lobby).rate):
            await self._fetch()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        wanted = {
            "turn": bool(self.figures.glance.by_rules),
            "learn": bool(weakest(self.figures.glance)),
            "count_all": bool(self.figures.set_aside),
            "scroll": self.columns.max_scroll_y > 0,
        }
        return wanted.get(action, True)

    async def action_learn(self) -> None:
        name, _ = weakest(self.figures.glance) or (None, 0)
        await self.shell.start(lambda lobby: lobby.learn(name))

    async def action_games(self) -> None:
        await self.shell.follow(History(self.shell.player))

    async def action_afresh(self) -> None:
        await self.shell.open(Confirm(AFRESH, self._start_afresh))

    async def action_count_all(self) -> None:
        await self._start_afresh(False)

    def action_turn(self, step: int) -> None:
        self.shown = (self.shown + step) % (len(self.figures.glance.by_rules) + 1)

    async def _start_afresh(self, afresh: bool = True) -> None:
        await self.shell.work(partial(Overview(self.shell.lobby).start_afresh, afresh))
        await self._fetch()

    def _overview(self, width: int) -> Block:
        glance = self.figures.glance
        if not (glance.played or glance.uncounted):
            return [say("Finish a game, and its figures appear here.")]
        lines = overview(glance)
        if found := weakest(glance):
            title = next(lesson.title for lesson in LESSONS if lesson.name == found[0])
            lines["Work on"] = f'"{title}", missed {times(found[1])} lately. Press l.'
        return stacked(
            hanging(say(f"{label:9}", "accent"), say(text), width) for label, text in lines.items()
        )

    def _by_rules(self, width: int) -> Block:
        every = self.figures.glance.by_rules
        if not self.shown:
            return self._overview(width)
        shown, count = every[self.shown - 1], f"  {self.shown}/{len(every)}"
        if shown.setup.grade:
            heading = say(shown.setup.title, "accent") + say(count, "quiet")
            return [heading, *prose(statistics_lines(shown))]
        groups = {"Unaided": shown.unaided, "Hinted": shown.hinted, "Dailies": shown.dailies}
        column = min(10, (width - 9) // 3)
        table = [say(" " * 9 + "".join(name.rjust(column) for name in groups), "quiet")] + [
            say(f"{label:9}", "quiet")
            + say("".join(cell(x).rjust(column) for x in groups.values()))
            for label, cell in ROWS.items()
        ]
        streak = f"Streak: {counted(shown.streak, 'day')}, longest {shown.longest_streak}"
        counted_ = shown.unaided if shown.unaided.solved else shown.hinted
        title = "Guesses, unaided" if counted_ is shown.unaided else "Guesses, with hints"
        bars = charts.histogram(counted_.histogram, width)
        return stacked(
            [
                [say(shown.setup.title, "accent") + say(count, "quiet"), *table],
                [say(streak, "warm")] if shown.longest_streak else [],
                [say(title, "accent"), *bars] if bars else [],
            ]
        )

    def _over_time(self, width: int) -> Block:
        accuracy = self.figures.glance.accuracy
        calendar = charts.calendar(self.figures.glance.calendar, self.shell.lobby.today(), width)
        title = say("Accuracy", "accent") + say(" game by game", "quiet")
        trend = (
            [title, *charts.trend(accuracy, width, 10 if self.app.size.height > 32 else 5)]
            if accuracy
            else []
        )
        return stacked([[say("Calendar", "accent"), *calendar], self._friends(width), trend])

    def _friends(self, width: int) -> Block:
        scores = [
            spread(say(x.name), say(f"won {x.won}, drew {x.drawn}, lost {x.lost}"), width)
            for x in self.figures.friends
        ]
        return [say("Head to head", "accent"), *scores] if scores else []
