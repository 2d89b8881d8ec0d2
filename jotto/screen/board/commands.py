"""The list of a session's commands, which the colon opens."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from jotto.play.events import command_names
from jotto.screen.dialogs import Ask, OnAnswer
from jotto.screen.keys import COMMAND_KEYS, key
from jotto.screen.menu import MenuItem
from jotto.screen.page import Bindings


class CommandList(Ask):
    """Everything that can be done just now, to pick or to type."""

    BINDINGS: ClassVar[Bindings] = [key("up", "step(-1)"), key("down", "step(1)")]

    def __init__(self, typed: str, commands: Mapping[str, str], answer: OnAnswer) -> None:
        super().__init__("", answer, typed)
        self.commands = {usage: about for usage, about in commands.items() if usage != ":board"}
        self._picked = False

    def items(self) -> list[MenuItem]:
        typed = self.field.value.lower().split()[:1] or [":"]
        return [
            MenuItem(
                usage, partial(self._pick, usage), key_of(usage), "accent", about=_sentence(about)
            )
            for usage, about in self.commands.items()
            if usage.startswith(typed[0])
        ]

    async def action_submit(self) -> None:
        """Send the chosen command, or a line that has been typed out in full."""
        typed = self.field.value
        whole = " " in typed or typed in command_names(self.commands)
        if self.menu.chosen and (self._picked or not whole):
            await self.action_choose()
        else:
            await self.close(partial(self.answer, ":" + typed.lstrip(": ")))

    def action_step(self, step: int) -> None:
        self._picked = True
        (self.menu.action_cursor_up if step < 0 else self.menu.action_cursor_down)()

    async def press(self, pressed: str) -> None:
        before = self.field.value
        await super().press(pressed)
        if self.is_active and self.field.value != before:
            self._picked = False
            await (self.load() if self.field.value else self.shell.back())

    async def paste(self, pasted: str) -> None:
        await super().paste(pasted)
        await self.load()

    async def _pick(self, usage: str) -> None:
        name, *arguments = usage.split()
        if arguments:
            self.field.fill(" ".join([name, *filter(str.islower, arguments[:1]), ""]))
            self._picked = False
        else:
            await self.close(partial(self.answer, name))


def key_of(usage: str) -> str:
    """Say how the key of a command is shown; empty if it has none."""
    binding = COMMAND_KEYS.get(usage.split()[0])
    return (binding.key_display or "") if binding else ""


def _sentence(phrase: str) -> str:
    return f"{phrase[0].upper()}{phrase[1:]}."
