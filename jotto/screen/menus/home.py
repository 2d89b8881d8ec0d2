"""The home screen: its menu, under the logo and beside a calendar."""

from contextlib import suppress
from typing import ClassVar

from jotto.engine import JottoError
from jotto.english import counted
from jotto.overview import Career, Overview
from jotto.screen import charts, tiles
from jotto.screen.board.help import HelpPage
from jotto.screen.canvas import Block, beside, centred, say, stacked, wrapped
from jotto.screen.keys import key
from jotto.screen.menus.choices import MenuScreen
from jotto.screen.page import Bindings

LOGO = ("bull", "tile", "cow", "tile", "bull")
ABOUT_LINES = 4
RULES = 3
"""The most rules that part the menu's groups."""


class HomeScreen(MenuScreen):
    BINDINGS: ClassVar[Bindings] = [
        key("escape", "back", "Esc", "Board"),
        key("f1,?", "help", "?", "Help"),
        key("q", "app.quit"),
    ]
    figures: Career | None = None

    async def load(self) -> None:
        await super().load()
        self.shell.aside(self._load_figures)

    async def _load_figures(self) -> None:
        with suppress(JottoError):
            self.figures = await self.shell.work_apart(Overview(self.shell.lobby).figures)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "back":
            return self.page.player.table is not None
        return super().check_action(action, parameters)

    async def action_help(self) -> None:
        await self.shell.open(HelpPage())

    def lines_above(self, width: int) -> Block:
        """Return the logo, as large as leaves room for the whole menu."""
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
        title = say("Solve a daily to start a streak.", "quiet")
        if streak := self.figures.glance.streak:
            title = say(f"Streak: {counted(streak, 'day')}", "warm")
        calendar = charts.calendar(self.figures.glance.calendar, self.shell.lobby.today(), width)
        return [*lines, *calendar, say(""), *wrapped([title], width)]
