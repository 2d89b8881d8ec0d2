"""The page of statistics."""

from collections.abc import Iterable
from datetime import date
from functools import partial
from typing import ClassVar

from textual.containers import VerticalScroll
from textual.widget import Widget

from jotto.overview import Career, Overview
from jotto.play import statistics
from jotto.scene import values
from jotto.scene.home import History
from jotto.scene.statistics import AFRESH, NOTHING_YET, by_rules, friends, overview_facts, set_aside
from jotto.screen import charts
from jotto.screen.board import blocks
from jotto.screen.canvas import Block, Canvas, hanging, say, spread, stacked, wrapped
from jotto.screen.dialogs import Confirm
from jotto.screen.keys import key, legend
from jotto.screen.page import BACK, Bindings, Page
from jotto.teach.progress import weakest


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
        return "statistics", set_aside(self.figures)

    async def load(self) -> None:
        await self._fetch()
        self.shell.aside(self._rate)

    async def _fetch(self) -> None:
        self.figures = await self.shell.work(Overview(self.shell.lobby).figures)
        self.action_turn(0)

    async def _rate(self) -> None:
        overview = Overview(self.shell.lobby)
        if unrated := await self.shell.work_apart(overview.unrated):
            await self.shell.work_apart(partial(overview.rate, unrated))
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
        facts = dict(overview_facts(self.figures.glance).pairs)
        if not facts:
            return [say(NOTHING_YET)]
        if "Work on" in facts:
            facts["Work on"] += " Press l."
        return stacked(
            hanging(say(f"{label:9}", "accent"), say(text), width) for label, text in facts.items()
        )

    def _by_rules(self, width: int) -> Block:
        if not self.shown:
            return self._overview(width)
        every = self.figures.glance.by_rules
        shown = every[self.shown - 1]
        heading = say(shown.setup.title, "accent") + say(f"  {self.shown}/{len(every)}", "quiet")
        parts = [_figures(block, width) for block in by_rules(shown)]
        return [heading, *stacked(parts)]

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
            spread(say(name), say(score), width) for name, score in friends(self.figures).pairs
        ]
        return [say("Head to head", "accent"), *scores] if scores else []


def _figures(block: values.Block, width: int) -> Block:
    """Draw a block. A table has columns of one width, so that turning the page moves none."""
    if not isinstance(block, values.Table):
        return blocks.drawn([block], width)
    column = min(10, (width - 9) // 3)
    headings = "".join(heading.rjust(column) for heading in block.headings[1:])
    lines = [say(" " * 9 + headings, "quiet")]
    for row in block.rows:
        label, *figures = row.cells
        lines.append(say(f"{label:9}", "quiet") + say("".join(x.rjust(column) for x in figures)))
    return lines
