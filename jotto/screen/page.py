"""What every page has: a heading, a footer that lists its keys, and canvases to draw on."""

import inspect
from typing import TYPE_CHECKING, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.scroll_view import ScrollView
from textual.strip import Strip
from textual.widget import Widget

from jotto.screen import keys, text
from jotto.screen.keys import Action, Shortcut
from jotto.screen.text import Block

if TYPE_CHECKING:
    from jotto.screen.app import FullScreen


Target = tuple[str | int, ...]
LEAST = Size(40, 14)
STYLES = """
Screen { background: ansi_default; color: ansi_default; overflow: hidden; }
Screen > * {
    position: absolute; background: ansi_default; color: ansi_default; overflow: hidden auto;
    scrollbar-size-vertical: 1; scrollbar-color: #808080; scrollbar-background: ansi_default;
    scrollbar-background-hover: ansi_default; scrollbar-background-active: ansi_default;
}
"""


class Canvas(ScrollView, can_focus=False):
    """Lines that are drawn exactly as they are given, and scroll if there are too many."""

    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.lines: Block = []
        self.overflows, self._height = False, 0
        self.auto_links = False

    def show(self, lines: Block, region: Region) -> None:
        place(self, region)
        self.lines, self.virtual_size = lines, Size(0, len(lines))
        self.overflows = len(lines) > region.height
        self._height = region.height
        self.refresh()

    def reveal(self, lines: range) -> None:
        """Scroll from the top just as far as is needed to have these in view."""
        top = max(0, lines.stop - self._height)
        self.call_after_refresh(self.scroll_to, y=top, animate=False, immediate=True)

    def render_line(self, y: int) -> Strip:
        index, base = y + self.scroll_offset.y, self.rich_style
        segments = self.lines[index].render(self.app.console) if index < len(self.lines) else []
        return Strip(segments).adjust_cell_length(self.size.width, base).apply_style(base)

    def turn(self, key: str) -> None:
        half = max(1, self.size.height // 2)
        steps = {"up": -1, "down": 1, "pageup": -half, "pagedown": half}
        steps |= {"home": -len(self.lines), "end": len(self.lines)}
        self.scroll_relative(y=steps.get(key, 0), animate=False, immediate=True)


def place(widget: Widget, region: Region) -> None:
    styles = widget.styles
    styles.offset, styles.width, styles.height = region.offset, region.width, region.height
    widget.display = region.area > 0


class Page(Screen[None]):
    """Keys come one at a time, each after the last has had its effect. Then `draw` is called."""

    AUTO_FOCUS = ""
    floats = False
    """Whether the page beneath shows round it."""
    takes_text = False
    """Whether letters are typed here, and so must not be taken for the keys of another layout."""

    def __init__(self) -> None:
        super().__init__()
        self.header, self.footer, self.cover = Canvas(), Canvas(), Canvas()
        self.notice = Text()
        """What the last key came to. The next one clears it."""

    @property
    def shell(self) -> "FullScreen":
        return cast("FullScreen", self.app)

    def compose(self) -> ComposeResult:
        yield from (self.header, *self.parts(), self.footer, self.cover)

    def parts(self) -> list[Widget]:
        raise NotImplementedError

    def heading(self, width: int) -> tuple[str, str]:
        """The title, and how things stand."""
        raise NotImplementedError

    def lay_out(self, room: Region) -> None:
        raise NotImplementedError

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("Esc", "Back", ("escape",), self.shell.back)]

    def receiver(self) -> Widget | None:
        """The widget that has the focus."""
        return None

    def least_size(self) -> Size:
        return LEAST

    async def load(self) -> None:
        """Fetch what is shown, each time that the page comes to the top."""

    async def press(self, key: str) -> None:
        wanted = key if self.takes_text else keys.latin(key)
        action = next((each.action for each in self.shortcuts() if wanted in each.keys), None)
        await (run(action) if action else self.press_other(key))

    async def press_other(self, key: str) -> None:
        """The receiver's own keys. They are run from here so that they stay in order."""
        self.set_focus(self.receiver(), scroll_visible=False)
        if bound := self.active_bindings.get(key):
            await self.app.run_action(bound.binding.action, bound.node)

    async def paste(self, pasted: str) -> None:
        """Only some pages have a use for it."""

    async def click(self, target: Target, *, other_button: bool) -> None:
        if target[0] == "key":
            await self.press(str(target[1]))

    def on_resize(self) -> None:
        self.shell.redraw()

    def draw(self) -> None:
        (width, height), least = self.app.size, self.least_size()
        if width < least.width or height < least.height:
            plea = (
                f"jotto needs {least.width}x{least.height}, and has {width}x{height}. "
                "Enlarge the window, or press Ctrl-Q and play with --plain."
            )
            self.cover.show(text.wrapped([Text(plea)], width), Region(0, 0, width, height))
            return
        self.cover.display = False
        self.set_focus(self.receiver(), scroll_visible=False)
        overflowing = [canvas.overflows for canvas in self.query(Canvas)]
        self._draw(width, height)
        if overflowing != [canvas.overflows for canvas in self.query(Canvas)]:
            self._draw(width, height)  # The footer has a key for scrolling to add or to drop.

    def _draw(self, width: int, height: int) -> None:
        below = text.wrapped([self.notice], width - 2) if self.notice else []
        below += footer([*self.shortcuts(), Shortcut("^Q", "Quit", (keys.QUIT,))], width - 2)
        lines = [text.centred([line], width)[0] for line in below]
        if self.floats:  # The footer beneath must not show.
            beneath = cast(Page, self.app.screen_stack[-2]).footer.lines
            lines[:0] = [Text()] * (len(beneath) - len(lines))
        self.header.visible = not self.floats
        above = header(*self.heading(width), width, tall=height >= 20)
        self.header.show(above, Region(0, 0, width, len(above)))
        self.footer.show(lines, Region(0, height - len(lines), width, len(lines)))
        self.lay_out(Region(0, len(above), width, height - len(above) - len(lines)))


async def run(action: Action) -> None:
    if inspect.isawaitable(result := action()):
        await result


def header(title: str, status: str, width: int, *, tall: bool) -> Block:
    """What does not fit takes a second line or, failing that, the title loses its last parts."""
    brand, right = text.say(" jotto ", "lit"), text.say(f"{status} " if status else "", "strong")
    room = width - brand.cell_len - right.cell_len - 2
    if tall and status and len(title) > room:
        return [*header(title, "", width, tall=False), text.spread(Text(), right, width)]
    while len(title) > room and title:
        title = title[: max(0, title.rfind(","), title.rfind(":"))]
    return [text.spread(brand + text.say(f" {title}", "quiet"), right, width)]


def footer(shortcuts: list[Shortcut], width: int) -> Block:
    """Spare keys are listed as far as they need no line of their own."""
    listed = [each for each in shortcuts if each.label]
    least = len(_flowed([each for each in listed if not each.spare], width))
    while len(lines := _flowed(listed, width)) > least:
        listed.remove([each for each in listed if each.spare][-1])
    return lines


def _flowed(shortcuts: list[Shortcut], width: int) -> Block:
    lines = [Text()]
    for each in shortcuts:
        item = Text.assemble((each.shown, "accent"), (f" {each.label}", "quiet"))
        if lines[-1].cell_len + 2 + item.cell_len > width:
            lines.append(Text())
        if each.keys:
            text.clickable([item], "key", each.keys[0])
        lines[-1].append("  " if lines[-1] else "").append(item)
    return lines
