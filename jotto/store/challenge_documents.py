"""The part of a game's document that says whose challenge it is, and who played it."""

from jotto.names import read_name
from jotto.records import Attempt, Challenge, Origin
from jotto.store.fields import maybe, need_text


def write_challenge(challenge: Challenge | None) -> dict[str, object]:
    return {"challenge": challenge._asdict()} if challenge else {}


def read_challenge(document: object) -> Challenge | None:
    origin = need_text(document, "origin")
    if (terms := maybe(document, "challenge", dict)) is not None:
        if origin not in (Origin.CHALLENGE, Origin.CHOSEN, Origin.FRIEND):
            raise ValueError('its "origin" does not fit a challenge')
        sender, player = (read_name(need_text(terms, key)) for key in ("sender", "player"))
        attempt = Attempt(need_text(terms, "attempt"))
        return Challenge(need_text(terms, "id"), sender, player, attempt)
    if origin == Origin.FRIEND:
        raise ValueError('it has no "challenge"')
    # In format 1 a challenge has no names, and its id is the game's.
    return Challenge(need_text(document, "id")) if origin == Origin.CHALLENGE else None
