"""Boxes that float over a page: a choice, a question, a line of text, the commands."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial

from rich.text import Text
from textual.geometry import Region
from textual.widget import Widget

from jotto.engine import InputError
from jotto.screen import text
from jotto.screen.board.commands import KEYED
from jotto.screen.field import Field
from jotto.screen.keys import Action, Shortcut
from jotto.screen.menus.menu import Entry, MenuPage
from jotto.screen.page import place, run
from jotto.screen.text import say

Reply = Callable[[str], Awaitable[None] | None]


class Dialog(MenuPage):
    """It closes before it acts."""

    floats = True

    def __init__(self, question: str, choices: Sequence[Entry] = (), position: int = 0) -> None:
        super().__init__()
        self.question, self._choices, self._position = question, choices, position
        self.field: Field | None = None
        self.styles.background = "transparent"

    def parts(self) -> list[Widget]:
        return [*super().parts(), *filter(None, [self.field])]

    def entries(self) -> list[Entry]:
        return [x._replace(action=partial(self.close, x.action)) for x in self._choices]

    async def load(self) -> None:
        self.menu.offer(self.entries(), self._position)

    def receiver(self) -> Widget:
        return self.field or self.menu

    async def close(self, action: Action) -> None:
        await self.shell.back()
        await run(action)

    def lay_out(self, room: Region) -> None:
        width = min(self.width + 4, room.width)
        inner = width - 4
        question = text.wrapped([say(self.question, "strong")] * bool(self.question), inner)
        about = 2 * any(entry.about for entry in self.menu.entries)
        spaced = room.height > 14 and bool(question)
        above = len(question) + spaced + bool(self.field)
        listed = max(0, min(len(self.menu.entries), room.height - 2 - above - about))
        height = 2 + above + listed + about
        box = Region((room.width - width) // 2, room.y + (room.height - height) // 3, width, height)
        inside = [*question, *[Text()] * (height - 2 - len(question))]
        edge = say("│", "accent")
        sides = [Text.assemble(edge, " ", text.fitted(line, inner), " ", edge) for line in inside]
        top, bottom = (say(f"{a}{'─' * (width - 2)}{b}", "accent") for a, b in ("╭╮", "╰╯"))
        self.top.show([top, *sides, bottom], box)
        x, y = box.x + 2, box.y + 1 + above
        if self.field:
            place(self.field, Region(x, y - 1, inner, 1))
        self.menu.fit(Region(x, y, inner + 1, listed))
        self.side.show(self.beside(inner)[:about], Region(x, y + listed, inner, about))


class Picker(Dialog):
    width = 26


class Confirm(Dialog):
    width = 34

    def __init__(self, question: str, action: Action) -> None:
        super().__init__(
            question, [Entry("Yes", action, key="y"), Entry("No", lambda: None, key="n")], 1
        )


class Ask(Dialog):
    """A reply that raises InputError is asked for again."""

    takes_text = True

    def __init__(
        self, question: str, reply: Reply, value: str = "", *, hidden: bool = False
    ) -> None:
        super().__init__(question)
        self.reply = reply
        self.field: Field = Field(value, hidden=hidden)

    def shortcuts(self) -> list[Shortcut]:
        done = Shortcut("Enter", "Done", ("enter",), self.submit)
        return [done, Shortcut("Esc", "Cancel", ("escape",), self.shell.back)]

    async def submit(self) -> None:
        value = self.field.value.strip()
        try:
            await self.close(partial(self.reply, value))
        except InputError:
            hidden = self.field.password
            await self.shell.open(
                Ask(self.question, self.reply, "" if hidden else value, hidden=hidden)
            )
            raise

    async def press_other(self, key: str) -> None:
        if len(key) == 1:
            self.field.write(key)
        else:
            await super().press_other(key)

    async def paste(self, pasted: str) -> None:
        self.field.write(pasted)


class Commands(Ask):
    """Everything that can be done just now, to pick or to type."""

    def __init__(self, typed: str, commands: Mapping[str, str], reply: Reply) -> None:
        super().__init__("", reply, typed)
        self.commands = {usage: about for usage, about in commands.items() if usage != ":board"}
        self._picked = False

    def entries(self) -> list[Entry]:
        typed = self.field.value.lower().split()[:1] or [":"]
        return [
            Entry(usage, partial(self._pick, usage), _key(usage), "accent", about=_sentence(about))
            for usage, about in self.commands.items()
            if usage.startswith(typed[0])
        ]

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("↑↓", "Move", (), spare=True), *super().shortcuts()]

    async def submit(self) -> None:
        """A line that has been typed out is sent as it is."""
        whole = " " in self.field.value or any(
            x.split()[0] == self.field.value for x in self.commands
        )
        if self.menu.chosen and (self._picked or not whole):
            await self.choose()
        else:
            await self.close(partial(self.reply, ":" + self.field.value.lstrip(": ")))

    async def _pick(self, usage: str) -> None:
        name, *arguments = usage.split()
        if arguments:
            self.field.fill(" ".join([name, *filter(str.islower, arguments[:1]), ""]))
            self._picked = False
        else:
            await self.close(partial(self.reply, name))

    async def press_other(self, key: str) -> None:
        self._picked = key in ("up", "down")
        if self._picked:
            (self.menu.action_cursor_up if key == "up" else self.menu.action_cursor_down)()
            return
        await super().press_other(key)
        await (self.load() if self.field.value else self.shell.back())

    async def paste(self, pasted: str) -> None:
        await super().paste(pasted)
        await self.load()


def _key(usage: str) -> str:
    keyed = KEYED.get(usage.split()[0])
    return keyed.shown if keyed else ""


def _sentence(phrase: str) -> str:
    return f"{phrase[0].upper()}{phrase[1:]}."
