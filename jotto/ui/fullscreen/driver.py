"""Textual's link to the terminal, made proof against a flood of keys and a closed window."""

import os
import sys
from collections.abc import Callable

from textual import events
from textual.driver import Driver
from textual.message import Message


def hung_up() -> bool:
    return not (sys.__stdin__ and os.isatty(sys.__stdin__.fileno()))


def guarded(base: type[Driver], admits: Callable[[events.Key], bool]) -> type[Driver]:
    """`admits` is asked on the thread that reads the keys, before they cost the screen anything."""

    class Guarded(base):  # type: ignore[valid-type,misc]
        def send_message(self, message: Message) -> None:
            if not isinstance(message, events.Key) or admits(message):
                super().send_message(message)

        def write(self, data: str) -> None:
            if not hung_up():  # The thread that writes would die, and its queue fill up.
                super().write(data)

    return Guarded
