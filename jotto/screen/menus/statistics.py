"""The player's figures: a calendar, accuracy over time, and a table for each set of rules."""

from collections.abc import Callable
from functools import partial

from jotto.english import counted
from jotto.overview import Career, Overview
from jotto.play import statistics
from jotto.screen import charts
from jotto.screen.keys import Shortcut
from jotto.screen.menus.dialogs import Confirm
from jotto.screen.menus.document import Document
from jotto.screen.menus.lists import History
from jotto.screen.text import Block, beside, fitted, say, spread, stacked, wrapped

AFRESH = "Start the figures afresh? Every game stays in the history, and this can be undone."
ROWS: dict[str, Callable[[statistics.Figures], str]] = {
    "Played": lambda x: f"{x.played:,}",
    "Solved": lambda x: f"{x.solved:,}",
    "Mean": lambda x: f"{x.mean:.1f}" if x.mean else "-",
    "Best": lambda x: f"{x.best or '-'}",
    "Time": lambda x: "{}:{:02}".format(*divmod(round(x.seconds), 60)) if x.seconds else "-",
    "Accuracy": lambda x: "-" if x.accuracy is None else f"{x.accuracy:.0f}",
}


class StatisticsPage(Document):
    width = 112

    def __init__(self) -> None:
        super().__init__()
        self.figures = Career([], {}, [], 0, [])
        self.shown = 0

    def heading(self, width: int) -> tuple[str, str]:
        aside = self.figures.set_aside
        return "statistics", f"{counted(aside, 'game')} set aside" if aside else ""

    async def load(self) -> None:
        await self._fetch()
        self.shell.aside(self._rate)

    async def _fetch(self) -> None:
        self.figures = await self.shell.work(Overview(self.shell.lobby).figures)
        self._turn(0)

    async def _rate(self) -> None:
        if await self.shell.work_apart(Overview(self.shell.lobby).rate):
            await self._fetch()

    def shortcuts(self) -> list[Shortcut]:
        open_, figures = self.shell.open, self.figures
        return [
            Shortcut(
                "←→", "Rules" * (len(figures.by_rules) > 1), ("right",), partial(self._turn, 1)
            ),
            Shortcut("", "", ("left",), partial(self._turn, -1)),
            Shortcut("Enter", "Games", ("enter", "h"), lambda: open_(History())),
            Shortcut("a", "Afresh", ("a",), lambda: open_(Confirm(AFRESH, self._start_afresh))),
            Shortcut(
                "u",
                "Count all" * bool(figures.set_aside),
                ("u",),
                partial(self._start_afresh, False),
            ),
            *super().shortcuts(),
        ]

    def _turn(self, step: int) -> None:
        self.shown = (self.shown + step) % max(1, len(self.figures.by_rules))

    async def _start_afresh(self, afresh: bool = True) -> None:
        await self.shell.work(partial(Overview(self.shell.lobby).start_afresh, afresh))
        await self._fetch()

    def lines(self, width: int) -> Block:
        two = width >= 72
        each = (width - 4) // 2 if two else width
        columns = [self._by_rules(each), self._over_time(each)]
        columns = [[fitted(line, each) for line in wrapped(column, each)] for column in columns]
        return beside(columns, 4) if two else stacked(columns)

    def _by_rules(self, width: int) -> Block:
        if not (every := self.figures.by_rules):
            return [say("Finish a game, and its figures appear here.")]
        shown = every[self.shown]
        count = f"  {self.shown + 1}/{len(every)}" * (len(every) > 1)
        groups = {"Daily": shown.dailies, "Free": shown.free_play, "Hinted": shown.hinted}
        column = min(10, (width - 9) // 3)
        table = [say(" " * 9 + "".join(name.rjust(column) for name in groups), "quiet")] + [
            say(f"{label:9}", "quiet")
            + say("".join(cell(x).rjust(column) for x in groups.values()))
            for label, cell in ROWS.items()
        ]
        streak = f"Streak: {counted(shown.streak, 'day')}, longest {shown.longest_streak}"
        counted_ = shown.unaided if shown.unaided.solved else shown.hinted
        title = "Guesses" if counted_ is shown.unaided else "Guesses, with hints"
        bars = charts.histogram(counted_.histogram, width)
        return stacked(
            [
                [say(shown.setup.title, "accent") + say(count, "quiet"), *table],
                [say(streak, "warm")] * bool(shown.longest_streak),
                [say(title, "accent"), *bars] if bars else [],
            ]
        )

    def _over_time(self, width: int) -> Block:
        accuracy = self.figures.accuracy
        calendar = charts.calendar(self.figures.calendar, self.shell.lobby.today(), width)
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
