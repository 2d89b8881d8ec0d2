"""Why a player cannot join or stay, and what to do. The words are never the host's own."""

from http import HTTPStatus

import aiohttp

from jotto import __version__
from jotto.engine import InputError, JottoError
from jotto.engine.phrases import quote
from jotto.together.address import Address

BUSY = "The host has had too many tries. Wait a minute, check the address and join again."
REJECTIONS = {
    "version": f"The host has a different version of jotto from yours, {__version__}. "
    "Install the same on both machines, or open the address in a browser.",
    "full": "There is no seat left. Ask the host to make room, or to start another game.",
    "removed": "The host has removed you from the game. Ask them before you join again.",
    "replaced": "Your seat was taken up in another window. Play there, or join again here.",
    "rate": BUSY,
    "closed": "The host has ended that game. Ask them for the address of the next.",
}


class RedirectedError(aiohttp.ClientError):
    """No jotto sends its players elsewhere."""


def rejected(reason: object, name: str) -> JottoError:
    if reason == "name":
        return InputError(
            f"The name {quote(name)} is taken or not allowed there. Join with another name."
        )
    unknown = "The host turned you away. Ask them, or open the address in a browser."
    return JottoError(REJECTIONS.get(str(reason), unknown))


def is_lasting(error: Exception) -> bool:
    """Whether something else has the address now, so that waiting for the host is no use."""
    return isinstance(error, RedirectedError) or _status(error) == HTTPStatus.NOT_FOUND


def unreachable(address: Address, error: Exception) -> JottoError:
    machine, check = address.machine, "Check the address on the host's screen"
    if _status(error) in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        return JottoError(BUSY)
    if _status(error) == HTTPStatus.NOT_FOUND:
        return JottoError(f"There is no room {address.room} at {machine}. {check}.")
    if isinstance(error, aiohttp.ClientSSLError):
        return JottoError(f"{machine} has no https that can be trusted. {check}.")
    if isinstance(error, aiohttp.ClientConnectorError | aiohttp.InvalidURL | TimeoutError):
        return JottoError(
            f"Nobody answers at {machine}. {check}, that the host is still running, "
            "and that you are both on the same network."
        )
    return JottoError(f"What answers at {machine} is not a jotto host. {check}.")


def lost(address: Address) -> JottoError:
    return JottoError(
        f"The host at {address.machine} has stopped answering. "
        "When it is back, join again with the same name to return to your seat."
    )


def _status(error: Exception) -> int | None:
    return error.status if isinstance(error, aiohttp.ClientResponseError) else None
