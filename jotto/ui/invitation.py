"""How a host tells people where to join: the address, and a QR code of it."""

from collections.abc import Sequence
from functools import cache
from urllib.parse import urlsplit

from jotto.ui.tables import encodable

BLOCKS = " ▄▀█"
QUIET_ZONE = 2
DARK_ON_LIGHT, PLAIN = "\x1b[38;5;16;48;5;231m", "\x1b[0m"
RESUMED = "This goes on from where it was stopped. To start anew instead, give --fresh."
ONLY_HERE = "Only this machine can reach that address."


def directions(urls: Sequence[str]) -> list[str]:
    first, *others = urls
    return [
        f"Join in a browser: {first}",
        f"Or in a terminal:  jotto join {first}",
        *(f"On another network of this machine: {url}" for url in others),
        *[ONLY_HERE] * only_here(first),
    ]


def only_here(url: str) -> bool:
    address = urlsplit(url).hostname or ""
    return address.startswith("127.") or address == "::1"


def can_draw() -> bool:
    return encodable(BLOCKS)


def qr_lines(url: str, *, colour: bool) -> list[str]:
    """Without colour it is drawn for a dark terminal, by its light parts."""
    if colour:
        return [f"{DARK_ON_LIGHT}{line}{PLAIN}" for line in qr_blocks(url)]
    return list(map(inverted, qr_blocks(url)))


def inverted(line: str) -> str:
    return line.translate(str.maketrans(BLOCKS, BLOCKS[::-1]))


@cache
def qr_blocks(url: str, scale: int = 1) -> list[str]:
    """The dark modules, two to a character."""
    import segno

    code = segno.make_qr(url, error="l")
    rows = [list(row) for row in code.matrix_iter(scale=scale, border=QUIET_ZONE)]
    rows += [[0] * len(rows[0])] * (len(rows) % 2)
    return [
        "".join(BLOCKS[2 * top + bottom] for top, bottom in zip(upper, lower, strict=True))
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
