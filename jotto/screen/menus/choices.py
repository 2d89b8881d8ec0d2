"""Draws any menu or form, and follows the step that a choice leads to."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import ClassVar

from textual.containers import Container, Vertical
from textual.widget import Widget

from jotto.scene.menus import Item, Menu, MenuPage, Step
from jotto.screen.canvas import Block, Canvas, say
from jotto.screen.dialogs import Ask, Picker
from jotto.screen.keys import key
from jotto.screen.menu import Choosing, MenuItem
from jotto.screen.page import Bindings


class MenuScreen(Choosing):
    """A list, with a title above it, and beside or below it what the choice is about."""

    BINDINGS: ClassVar[Bindings] = [
        key("right,space", "step(1)", "←→", "Change"),
        key("left", "step(-1)"),
    ]

    def __init__(self, page: MenuPage) -> None:
        super().__init__()
        self.page = page
        self.shown = Menu(page.title, ())

    def parts(self) -> Iterable[Widget]:
        choices = Container(self.menu, self.about, id="choices")
        yield Vertical(Canvas(self.lines_above, "above"), choices, id="column")

    def heading(self, width: int) -> tuple[str, str]:
        return self.shown.title, self.shown.status

    def lines_above(self, width: int) -> Block:
        return [say(f"  {self.shown.title.capitalize()}", "strong")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "step":
            return any(item.choices for item in self.shown.items)
        return super().check_action(action, parameters)

    async def load(self) -> None:
        await self.shell.work(self.page.load)
        await self._refresh()
        if self.shown.notice:
            self.tell(self.shown.notice, "warm")

    def items(self) -> list[MenuItem]:
        return [self._drawn(position, item) for position, item in enumerate(self.shown.items)]

    async def action_step(self, step: int) -> None:
        position = self.menu.position
        item = self.shown.items[position]
        if item.choices:
            value = item.choices[(_chosen(item) + step) % len(item.choices)]
            await self._change(position, value)

    async def _refresh(self) -> None:
        is_first = not self.shown.items
        self.shown = await self.shell.work(self.page.menu)
        self.menu.offer(self.items(), self.shown.start if is_first else self.menu.position)

    def _drawn(self, position: int, item: Item) -> MenuItem:
        detail = item.detail
        if item.choices:
            detail = f"‹ {detail} ›"
        elif item.is_typed:
            detail = detail or "…"
        choose = partial(self._choose, position, item)
        return MenuItem(
            item.label, choose, detail, item.ink, item.key, item.about, item.begins_a_group
        )

    async def _choose(self, position: int, item: Item) -> None:
        change = partial(self._change, position)
        if item.choices:
            choices = [MenuItem(value, partial(change, value)) for value in item.choices]
            await self.shell.open(Picker(item.label, choices, _chosen(item)))
        elif item.is_typed:
            await self.shell.open(Ask(item.label, change, item.detail))
        else:
            self.tell(item.busy, "quiet")
            self.shell.redraw()
            await self._take(partial(self.page.choose, position))

    async def _change(self, position: int, value: str) -> None:
        await self._take(partial(self.page.change, position, value))

    async def _take(self, choice: Callable[[], Step]) -> None:
        step = await self.shell.work(choice)
        self.tell("")
        await self._refresh()
        await self.shell.follow(step)


def _chosen(item: Item) -> int:
    return item.choices.index(item.detail) if item.detail in item.choices else 0
