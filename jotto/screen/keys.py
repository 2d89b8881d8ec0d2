"""Keys, whatever the layout of the keyboard, and a gate that holds back a flood of them.

A key is a printable character, or a name such as "tab".
"""

import os
import sys
import time
from collections.abc import Awaitable, Callable

from textual import events
from textual.binding import Binding
from textual.driver import Driver
from textual.message import Message

Action = Callable[[], Awaitable[object] | None]

LEAVING = QUIT, INTERRUPT = "ctrl+q", "ctrl+c"
LATIN = "qwertyuiopasdfghjklzxcvbnm"
# What other scripts have on the same keys. A dot stands for a key that has no letter.
LAYOUTS = (
    "йцукенгшщзфывапролдячсмить",
    "љњ.........і..............",
    ".ςερτυθιοπασδφγηξκλζχψωβνμ",
    "..קראטוןםפשדגכעיחלךזסבהנמצ",
    "ضصثقفغعهخحشسيبلاتنمئءؤر.ىة",
    "ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ",
)
SAME_KEY = {
    own: letter
    for layout in LAYOUTS
    for own, letter in zip(layout, LATIN, strict=True)
    if own != "."
}
# Greek and Hebrew have punctuation on the key at Q, and leaving must work there too.
ALIASES = {
    "ctrl+semicolon": QUIT,
    "ctrl+slash": QUIT,
    "ctrl+solidus": QUIT,
    "ctrl+h": "backspace",
    "ctrl+j": "enter",
    "shift+backspace": "backspace",
    "shift+enter": "enter",
    "shift+delete": "delete",
    "shift+escape": "escape",
    "shift+space": " ",
    "space": " ",
}


def key(keys: str, action: str, shown: str = "", label: str = "") -> Binding:
    """Return a page's binding, which comes before any of a widget's.

    With a label it is in the footer.
    """
    return Binding(keys, action, label, show=bool(label), key_display=shown, priority=True)


def legend(shown: str, name: str, label: str) -> Binding:
    """Return an entry of the footer for keys that need no binding, such as the arrows of a list."""
    return Binding(shown, name, label)


QUIT_KEY = key(QUIT, "quit", "^Q", "Quit")

# The first key of each is one that every layout has, and that no set of symbols can claim.
COMMAND_KEYS = {
    command: key(keys, f"command('{command}')", shown, label)
    for command, keys, shown, label in (
        (":hint", "f2,!", "!", "Hint"),
        (":clue", "f5,#,№", "#", "Clue"),
        (":why", "=", "=", "Why"),
        (":shuffle", "f7,/", "/", "Shuffle"),
        (":skip", "ctrl+s", "^S", "Skip"),
        (":lesson", "ctrl+l", "^L", "Lesson"),
        (":dispute", "ctrl+d", "^D", "Dispute"),
        (":giveup", "f4,ctrl+g", "^G", "Give up"),
        (":strike", "f6,-", "-", "Strike row"),
        (":undo", "ctrl+z,ctrl+u", "^Z", "Undo"),
        (":assist", "f3,*", "*", "Assist"),
        (":release", "ctrl+r", "^R", "Let in"),
        (":refuse", "ctrl+k", "^K", "Keep out"),
    )
}
OTHER_KEYS = {"daily": "d", "learn": "l", "home": "Esc"}


def key_for(action: str) -> str:
    """Return how to do an action of a scene: its key or, failing that, its command."""
    if binding := COMMAND_KEYS.get(action):
        return binding.key_display or action
    return OTHER_KEYS.get(action, action)


def key_name(event: events.Key) -> str:
    if event.key.startswith("ctrl+") and len(letter := event.key.removeprefix("ctrl+")) == 1:
        pressed = f"ctrl+{latin(letter)}"
    elif event.is_printable and event.character and "ctrl+" not in event.key:
        pressed = event.character
    else:
        pressed = event.key
    return ALIASES.get(pressed, pressed)


def binding_name(pressed: str) -> str:
    """Return a key as Textual's bindings name it, such as "minus" for a hyphen."""
    if pressed.isspace() or pressed == ",":
        return "space" if pressed == " " else pressed
    (binding,) = Binding.make_bindings([(pressed, "")])
    return binding.key


def latin(key: str) -> str:
    """Return the letter that an English keyboard has in this key's position."""
    return SAME_KEY.get(key.lower(), key.lower())


MOST_KEYS = 4000
KEYS_A_SECOND = 100


class Flooded(Message):
    """Far more keys have come at once than anyone types: a paste that was not bracketed."""


def hung_up() -> bool:
    return not (sys.__stdin__ and os.isatty(sys.__stdin__.fileno()))


class Floodgate:
    """Lets keys through until thousands have come at once. Ctrl-Q always passes."""

    def __init__(self) -> None:
        self._level = 0.0
        self._time = 0.0

    def pass_on(self, key: events.Key) -> Message | None:
        """Return a key, unless so many have come so fast that they cannot be typing.

        The first key of a flood becomes a `Flooded` message. The keys that leave always pass.
        """
        now = time.monotonic()
        flooded = self._level > MOST_KEYS
        level = max(0.0, self._level - (now - self._time) * KEYS_A_SECOND) + 1
        self._time = now
        if level <= MOST_KEYS:
            self._level = 0 if flooded else level
            return key
        self._level = MOST_KEYS + KEYS_A_SECOND / 2  # It opens again after half a second of quiet.
        if key_name(key) in LEAVING:
            return key
        return None if flooded else Flooded()


def guarded(base: type[Driver]) -> type[Driver]:
    """Return a subclass of Textual's driver that drops floods of keys and survives a hang-up."""
    gate = Floodgate()

    class Guarded(base):  # type: ignore[valid-type,misc]
        def send_message(self, message: Message) -> None:
            """Filter a message on the thread that reads the keys, before it costs the screen
            anything.
            """
            passed = gate.pass_on(message) if isinstance(message, events.Key) else message
            if passed:
                super().send_message(passed)

        def write(self, data: str) -> None:
            if not hung_up():  # The thread that writes would die, and its queue fill up.
                super().write(data)

    return Guarded
