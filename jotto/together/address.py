"""A room's address, as it is read from a projector and typed."""

import re
import unicodedata
from typing import NamedTuple

from jotto.engine import InputError
from jotto.engine.phrases import quote

EXAMPLE = "192.168.1.20:8123/ROOM"
FORM = re.compile(
    r"(?:(?P<scheme>https?)://)?"
    r"(?P<host>\[[0-9a-f:.]{2,45}\]|[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63}){0,9})"
    r"(?::(?P<port>[0-9]{1,5}))?"
    r"(?:[/ ]+(?P<room>[a-z0-9][a-z0-9 -]{0,63}))?/*"
)


class Address(NamedTuple):
    scheme: str
    machine: str
    """The host's name or number, with any port."""
    room: str

    def __str__(self) -> str:
        return f"{self.scheme}://{self.machine}/{self.room}"


def read_address(text: str) -> Address:
    """Case and spaces do not matter, and a space may stand for the slash before the room's code."""
    tidy = " ".join(unicodedata.normalize("NFKC", text).lower().split()).strip("<>\"'. ")
    found = FORM.fullmatch(re.sub(r" ?([.:/]) ?", r"\1", tidy))
    if not found or not 0 < int(found["port"] or 1) < 2**16:
        raise InputError(
            f"{quote(text)} is no address. Type the one on the host's screen, such as {EXAMPLE}."
        )
    machine = ":".join(filter(None, found.group("host", "port")))
    if not found["room"]:
        raise InputError(
            f"{quote(text)} lacks the room's code. Type the whole address, such as {EXAMPLE}."
        )
    return Address(found["scheme"] or "http", machine, found["room"].replace(" ", "").upper())
