"""Links into a published site, and the place from which a player shares them.

A link is the site's address, a #, and then a kind and its argument, as in SITE/#daily/word. A
browser sends nothing after the # to any server.
"""

import re
from enum import StrEnum, auto

from jotto.engine import InputError
from jotto.english import is_printable, quote
from jotto.formats import Value

SITE = re.compile(r"https?://[^\s/?#]+(/[^\s?#]*)?", re.IGNORECASE)


class LinkKind(StrEnum):
    """What a link opens. Links are in circulation, so none of these may be renamed."""

    DAILY = auto()
    PLAY = auto()
    PUZZLE = auto()
    LEARN = auto()
    CHALLENGE = auto()
    REPLY = auto()
    LIST = auto()


class Venue(Value, frozen=True):
    """Where a game is played, which decides what is given to a friend: a command or a link."""

    site: str = ""
    """The address of a published site, if one is known."""
    has_shell: bool = True

    def link(self, kind: LinkKind, argument: str) -> str:
        """Return a link into the site, or nothing if no site is known."""
        return f"{self.site}#{kind}/{argument}" if self.site else ""


TERMINAL = Venue()


def read_site(text: str) -> str:
    """Return a site's address as links begin with it, or raise InputError."""
    address = text.strip().removesuffix("#")
    if not (SITE.fullmatch(address) and is_printable(address)):
        raise InputError(
            f"{quote(text)} is not the address of a site. It must begin with https://, "
            "and have no spaces, ? or #."
        )
    return address if address.endswith(("/", ".html")) else f"{address}/"


def argument_in(text: str, kind: LinkKind) -> str | None:
    """Return what follows the kind in a pasted link, or None if there is no such link in it."""
    found = re.search(rf"(?:#|%23){kind}(?:/|%2F)(.*)", text, re.DOTALL | re.IGNORECASE)
    return found[1] if found else None
