"""Keys, whatever the keyboard's layout. A key is a printable character or a name such as "tab"."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from textual import events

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


class Shortcut(NamedTuple):
    """What some keys do, and how the footer names it. Without a label it is not listed."""

    shown: str
    label: str
    keys: tuple[str, ...]
    action: Action | None = None
    """None for keys that the page or its widgets handle."""
    spare: bool = False
    """Whether it is listed elsewhere too, and so can be left out of a full footer."""


def name(event: events.Key) -> str:
    if event.key.startswith("ctrl+") and len(letter := event.key.removeprefix("ctrl+")) == 1:
        key = f"ctrl+{latin(letter)}"
    elif event.is_printable and event.character and "ctrl+" not in event.key:
        key = event.character
    else:
        key = event.key
    return ALIASES.get(key, key)


def latin(key: str) -> str:
    """The letter that an English keyboard has in this key's position."""
    return SAME_KEY.get(key.lower(), key.lower())
