"""A list to choose from, and the page that is built round one."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from jotto.screen import text
from jotto.screen.keys import Action, Shortcut
from jotto.screen.page import Canvas, Page, place, run
from jotto.screen.text import Block, say

SIDE = 30


class Entry(NamedTuple):
    label: str
    action: Action
    detail: str = ""
    ink: str = "quiet"
    """The detail's."""
    key: str = ""
    about: str = ""
    apart: bool = False
    """Whether it begins a group."""


class Menu(OptionList, inherit_css=False):
    """A pointer shows the choice, since a coloured bar needs colour."""

    COMPONENT_CLASSES = OptionList.COMPONENT_CLASSES
    DEFAULT_CSS = "Menu { text-wrap: nowrap; text-overflow: clip; }"

    def __init__(self) -> None:
        super().__init__(markup=False)
        self._listed: list[Entry | None] = []
        self._columns = 0

    @property
    def entries(self) -> list[Entry]:
        return [entry for entry in self._listed if entry]

    @property
    def chosen(self) -> Entry | None:
        return None if self.highlighted is None else self._listed[self.highlighted]

    @property
    def position(self) -> int:
        return sum(map(bool, self._listed[: self.highlighted or 0]))

    def offer(self, entries: Sequence[Entry], position: int = 0, *, airy: bool = False) -> None:
        self.clear_options()
        self._listed = [x for entry in entries for x in (*[None] * (entry.apart and airy), entry)]
        self.add_options(Option(self._prompt(x, False), disabled=not x) for x in self._listed)
        choices = [index for index, entry in enumerate(self._listed) if entry]
        self.highlighted = choices[min(position, len(choices) - 1)] if choices else None

    def fit(self, region: Region) -> None:
        place(self, region)
        entries = self.entries
        airy = len(entries) + sum(entry.apart for entry in entries) <= region.height
        spaced = airy and any(entry.apart for entry in entries)
        if (region.width - 2, spaced) != (self._columns, None in self._listed):
            self._columns = region.width - 2
            self.offer(entries, self.position, airy=airy)
            self.call_after_refresh(self.scroll_to_highlight)

    def watch_highlighted(self, old: int | None, new: int | None) -> None:  # type: ignore[override]
        for index in (old, new):
            if index is not None and index < self.option_count:
                self.replace_option_prompt_at_index(
                    index, self._prompt(self._listed[index], index == new)
                )
        super().watch_highlighted(new)

    def _prompt(self, entry: Entry | None, chosen: bool) -> Text:
        if not entry:
            return Text(" ")
        keyed = any(each and each.key for each in self._listed[:20])
        key = say(f"{entry.key:2} " if keyed else "", "accent" if chosen else "quiet")
        label = say("▸ " if chosen else "  ", "accent") + key + say(entry.label, "accent" * chosen)
        detail = say(entry.detail, entry.ink or "accent" * chosen)
        detail.truncate(
            max(self._columns // 3, self._columns - label.cell_len - 2), overflow="ellipsis"
        )
        return text.spread(label, detail, self._columns)


class MenuPage(Page):
    """A list, with something above it, and beside or below it what the choice is about."""

    name_shown = ""
    width = 46

    def __init__(self) -> None:
        super().__init__()
        self.menu, self.top, self.side = Menu(), Canvas(), Canvas()

    def parts(self) -> list[Widget]:
        return [self.top, self.menu, self.side]

    def heading(self, width: int) -> tuple[str, str]:
        return self.name_shown, ""

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def above(self, width: int, height: int) -> Block:
        """`height` is what the list can spare."""
        return [say(f"  {self.name_shown.capitalize()}", "strong"), Text()] if height > 2 else []

    def beside(self, width: int) -> Block:
        return text.wrapped(
            [say(self.menu.chosen.about if self.menu.chosen else "", "quiet")], width
        )

    async def load(self) -> None:
        self.menu.offer(self.entries(), self.menu.position)

    def receiver(self) -> Widget:
        return self.menu

    def shortcuts(self) -> list[Shortcut]:
        keyed = [Shortcut("", "", (x.key,), x.action) for x in self.menu.entries if x.key]
        choosing = [
            Shortcut("↑↓", "Move", (), spare=True),
            Shortcut("Enter", "Choose", ("enter",), self.choose),
        ]
        return [*choosing * bool(self.menu.chosen), *keyed, *super().shortcuts()]

    async def choose(self) -> None:
        if entry := self.menu.chosen:
            await run(entry.action)

    def on_option_list_option_selected(self) -> None:
        self.shell.queue(self.choose)

    def lay_out(self, room: Region) -> None:
        entries = self.menu.entries
        width = min(self.width, room.width)
        described = any(entry.about for entry in entries)
        wide = described and room.width >= width + SIDE + 4
        side = min(SIDE + 12, room.width - width - 6) if wide else 0
        whole = width + side + 3 * wide
        needed = len(entries) + sum(entry.apart for entry in entries)
        below = 0 if wide or not described else 2 + (room.height > needed + 3)
        top = self.above(whole, room.height - needed - below)
        used = len(top) + max(needed + below, 14 * wide)
        y = room.y + max(0, (room.height - used + 1) // 3)
        left = (room.width - whole) // 2
        self.top.show(top, Region(left, y, whole, len(top)))
        y += len(top) + (not top and room.height > 16)
        height = min(needed, room.bottom - y - below)
        self.menu.fit(Region(left, y, width, height))
        if wide:
            region = Region(left + width + 3, y, side, room.bottom - y)
            self.side.show(self.beside(side)[: region.height], region)
        else:
            region = Region(
                left + 2,
                y + height + (below > 2),
                width - 2,
                room.bottom - y - height - (below > 2),
            )
            self.side.show(MenuPage.beside(self, region.width)[: region.height], region)
