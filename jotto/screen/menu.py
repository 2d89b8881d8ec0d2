"""A list to choose from, and what every page that has one does with it."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.table import Table
from textual.widget import Widget
from textual.widgets import OptionList

from jotto.screen.canvas import Block, Canvas, say, wrapped
from jotto.screen.keys import Action, key, latin, legend
from jotto.screen.page import BACK, Bindings, Page, run


class MenuItem(NamedTuple):
    label: str
    action: Action
    detail: str = ""
    """What is shown at the right of its line, in `ink`."""
    ink: str = "quiet"
    key: str = ""
    about: str = ""
    apart: bool = False
    """Whether it begins a group."""


class MenuList(OptionList):
    """A pointer shows the choice, since a coloured bar needs colour."""

    def __init__(self) -> None:
        super().__init__(markup=False)
        self.items: Sequence[MenuItem] = ()

    @property
    def chosen(self) -> MenuItem | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    @property
    def position(self) -> int:
        return self.highlighted or 0

    def offer(self, items: Sequence[MenuItem], position: int = 0) -> None:
        self.clear_options()
        self.items = items
        lines: list[Table | None] = []
        for item in items:
            if item.apart and lines:
                lines.append(None)  # Textual draws a rule.
            lines.append(self._line(item, chosen=False))
        self.add_options(lines)
        self.highlighted = min(position, len(items) - 1) if items else None

    def watch_highlighted(self, old: int | None, new: int | None) -> None:  # type: ignore[override]
        for index in (old, new):
            if index is not None and index < self.option_count:
                line = self._line(self.items[index], chosen=index == new)
                self.replace_option_prompt_at_index(index, line)
        super().watch_highlighted(new)

    def _line(self, item: MenuItem, *, chosen: bool) -> Table:
        """Draw one item: a pointer, its key, its label and, at the right, its detail."""
        ink = "accent" if chosen else ""
        label = say("▸ " if chosen else "  ", ink)
        if any(each.key for each in self.items[:20]):
            label += say(f"{item.key:2} ", ink or "quiet")
        label += say(item.label, ink)
        line = Table.grid(expand=True, padding=(0, 1))
        line.add_column(no_wrap=True, ratio=1)
        line.add_column(no_wrap=True, justify="right", max_width=max(12, self.app.size.width // 3))
        line.add_row(label, say(item.detail, item.ink or ink))
        return line


class Choosing(Page):
    """What a page with a menu and a dialog with one have in common."""

    BINDINGS: ClassVar[Bindings] = [
        key("enter", "choose", "Enter", "Choose"),
        legend("↑↓", "move", "Move"),
        BACK,
    ]

    def __init__(self) -> None:
        super().__init__()
        self.menu, self.about = MenuList(), Canvas(self.about_lines, "about")

    def items(self) -> list[MenuItem]:
        raise NotImplementedError

    def about_lines(self, width: int) -> Block:
        return wrapped([say(self.menu.chosen.about if self.menu.chosen else "", "quiet")], width)

    async def load(self) -> None:
        self.menu.offer(self.items(), self.menu.position)

    def receiver(self) -> Widget:
        return self.menu

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self.menu.items) if action in ("choose", "move") else True

    def is_spare(self, action: str) -> bool:
        return action == "move"

    async def press_unbound(self, pressed: str) -> None:
        if item := next((each for each in self.menu.items if each.key == latin(pressed)), None):
            await run(item.action)

    async def action_choose(self) -> None:
        if item := self.menu.chosen:
            await run(item.action)

    def on_option_list_option_selected(self) -> None:
        self.shell.queue(self.action_choose)

    def draw(self) -> None:
        self.about.display = any(item.about for item in self.menu.items)
        super().draw()
