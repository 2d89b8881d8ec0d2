"""A page of things to set, each from a list."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from jotto.screen.keys import Shortcut
from jotto.screen.menus.dialogs import Ask, Picker
from jotto.screen.menus.menu import Entry, MenuPage
from jotto.screen.page import run

SWITCH = {False: "no", True: "yes"}


class Setting(NamedTuple):
    label: str
    value: Any
    choices: Mapping[Any, str]
    """How each value is shown. Without any, the value is typed."""
    change: Callable[[Any], Awaitable[None] | None]
    about: str = ""


class Form(MenuPage):
    """What it is for comes first, so that Enter alone takes everything as it stands."""

    width = 40

    def actions(self) -> list[Entry]:
        return []

    def settings(self) -> list[Setting]:
        raise NotImplementedError

    def afterwards(self) -> list[Entry]:
        return []

    def entries(self) -> list[Entry]:
        entries = [
            Entry(x.label, partial(self._open, x), _shown(x), "", about=x.about)
            for x in self.settings()
        ]
        groups = [group for group in (self.actions(), entries, self.afterwards()) if group]
        return [
            entry._replace(apart=not index and group is not groups[0])
            for group in groups
            for index, entry in enumerate(group)
        ]

    def shortcuts(self) -> list[Shortcut]:
        return [
            Shortcut("←→", "Change", ("right", " "), partial(self._step, 1)),
            Shortcut("", "", ("left",), partial(self._step, -1)),
            *super().shortcuts(),
        ]

    async def _step(self, step: int) -> None:
        label = self.menu.chosen and self.menu.chosen.label
        if setting := next((x for x in self.settings() if x.label == label and x.choices), None):
            values = list(setting.choices)
            await self._change(setting, values[(_position(setting) + step) % len(values)])

    async def _open(self, setting: Setting) -> None:
        change = partial(self._change, setting)
        choices = [Entry(shown, partial(change, x)) for x, shown in setting.choices.items()]
        if choices:
            await self.shell.open(Picker(setting.label, choices, _position(setting)))
        else:
            await self.shell.open(Ask(setting.label, change, setting.value or ""))

    async def _change(self, setting: Setting, value: object) -> None:
        await run(partial(setting.change, value))
        self.menu.offer(self.entries(), self.menu.position)


def named(*values: object) -> dict[Any, str]:
    return {value: str(value) for value in values}


def _shown(setting: Setting) -> str:
    if not setting.choices:
        return setting.value or "…"
    return f"‹ {setting.choices.get(setting.value, setting.value)} ›"


def _position(setting: Setting) -> int:
    return list(setting.choices).index(setting.value) if setting.value in setting.choices else 0
