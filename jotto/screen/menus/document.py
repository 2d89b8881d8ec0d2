"""A page that is read and scrolled."""

from textual.geometry import Region
from textual.widget import Widget

from jotto.screen.keys import Shortcut
from jotto.screen.page import Canvas, Page
from jotto.screen.text import Block, wrapped


class Document(Page):
    width = 76

    def __init__(self) -> None:
        super().__init__()
        self.body = Canvas()

    def parts(self) -> list[Widget]:
        return [self.body]

    def lines(self, width: int) -> Block:
        raise NotImplementedError

    def lay_out(self, room: Region) -> None:
        width = min(self.width, room.width - 2)
        lines = wrapped(self.lines(width), width)
        top = max(room.height > 14, (room.height - len(lines)) // 3)
        left = (room.width - width) // 2
        self.body.show(
            lines, Region(left, room.y + top, min(width + 2, room.width - left), room.height - top)
        )

    def shortcuts(self) -> list[Shortcut]:
        return [*[Shortcut("↑↓", "Scroll", ())] * self.body.overflows, *super().shortcuts()]

    async def press_other(self, key: str) -> None:
        self.body.turn(key)
