"""Textual's link to the terminal, made proof against a flood of keys and a closed window."""

import os
import sys
import time

from textual import events
from textual.driver import Driver
from textual.message import Message

from jotto.screen import keys

MOST_KEYS, KEYS_A_SECOND = 4000, 100


class Flooded(Message):
    """Far more keys have come at once than anyone types: a paste that was not bracketed."""


def hung_up() -> bool:
    return not (sys.__stdin__ and os.isatty(sys.__stdin__.fileno()))


class Floodgate:
    """A leaky bucket."""

    def __init__(self) -> None:
        self._level, self._time = 0.0, 0.0

    def pass_on(self, key: events.Key) -> Message | None:
        now, flooded = time.monotonic(), self._level > MOST_KEYS
        level = max(0.0, self._level - (now - self._time) * KEYS_A_SECOND) + 1
        self._time = now
        if level <= MOST_KEYS:
            self._level = 0 if flooded else level
            return key
        self._level = MOST_KEYS + KEYS_A_SECOND / 2  # It opens again after half a second of quiet.
        if keys.name(key) in keys.LEAVING:
            return key
        return None if flooded else Flooded()


def guarded(base: type[Driver]) -> type[Driver]:
    gate = Floodgate()

    class Guarded(base):  # type: ignore[valid-type,misc]
        def send_message(self, message: Message) -> None:
            """On the thread that reads the keys, before they have cost the screen anything."""
            if passed := gate.pass_on(message) if isinstance(message, events.Key) else message:
                super().send_message(passed)

        def write(self, data: str) -> None:
            if not hung_up():  # The thread that writes would die, and its queue fill up.
                super().write(data)

    return Guarded
