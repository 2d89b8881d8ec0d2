"""The names by which friends sign their challenges and replies."""

import unicodedata

from jotto.engine import InputError
from jotto.engine.match import MAX_NAME


def signature(given: str | None, setting: str | None) -> str:
    """The name for a code: the one given, or else the player's setting. It may be empty."""
    return _tidied(setting or "") if given is None else read_name(given)


def spaced(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _tidied(text: str) -> str:
    """As much of it as a code can carry, so that no setting keeps a game from being played."""
    return "".join(filter(str.isprintable, spaced(text)))[:MAX_NAME].strip()


def read_name(text: str) -> str:
    """It may be empty, for no name."""
    name = spaced(text)
    if len(name) > MAX_NAME or not name.isprintable():
        raise InputError(f"A name may have {MAX_NAME} characters at most, all of them printable.")
    return name


def same_name(one: str, other: str) -> bool:
    return bool(one) and one.casefold() == other.casefold()


def other_names(one: str, other: str) -> bool:
    """Whether both are known, and are two people's."""
    return bool(one and other) and not same_name(one, other)
