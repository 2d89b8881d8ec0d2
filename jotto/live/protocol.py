"""The messages between a host and its players."""

import json
import time
from collections.abc import Callable
from typing import Annotated, Any, Self, cast

import msgspec
from msgspec import Meta

from jotto import formats
from jotto.engine import JottoError, Outcome
from jotto.engine.match import MAX_NAME
from jotto.formats import Count, Value
from jotto.modes import Setup
from jotto.play.events import Ended

VERSION = 3
SPOKEN = {"page": (1, 2, VERSION), "jotto": (VERSION,)}
"""For each kind of player. Each version has only added keys, and the third added the scene."""
LINES_AT_ONCE = 100
LINES_A_SECOND = 20

LineId = Annotated[int, Meta(ge=0, le=2**53)]
Token = Annotated[str, Meta(pattern=r"^[!-~]{1,200}\Z")]


class Hello(Value, frozen=True, tag="hello"):
    """A player's first message, which asks for a seat."""

    protocol: Any = None
    """It may be anything, so that a player of any other version is told of the difference."""
    client: str = ""
    name: str | None = None
    seat: str | None = None
    offer: Annotated[str, Meta(pattern=r"^[!-~]{16,200}\Z")] | None = None
    """The token for a new seat. Who made it up can return even if the welcome is lost."""
    since: Count | None = None
    """The last stage that the player knows of."""
    seen: Annotated[str, Meta(max_length=200)] = ""
    """The `seen` of their last scene, so that they need not read its result again."""
    asks: bool = False
    """Whether a player who was removed is asking to come back."""
    events: bool = True
    """Whether the player wants the events. One who only draws the scene does not."""


class TypedLine(Value, frozen=True, tag="line"):
    """A line that a player has typed. The id lets it be sent again and still be played once."""

    id: LineId
    text: str
    stage: Count | None = None


class Welcome(Value, frozen=True, tag="welcome"):
    """The host's answer to a hello: the seat's token, and the id of its last line."""

    seat: Token
    name: Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
    last: LineId

    def __post_init__(self) -> None:
        formats.check_printable(self.name)


class Rejected(Value, frozen=True, tag="rejected"):
    """The host turns a player away."""

    reason: Any
    """A `Rejection`, unless the host is of a later release."""
    message: str = ""
    asked: bool = False
    """Whether the host is being asked, so that it is worth trying again."""


class Updated(Value, frozen=True, tag="update"):
    """The host tells a player what has happened. `ack` is the id of the line that it answers."""

    ack: LineId | None
    reset: bool
    stage: Count
    view: Any
    """See `views.py`."""


class GuestRound(Value, frozen=True):
    """All that a guest needs to keep a round in their own history."""

    id: str
    setup: Setup
    secret: str
    guesses: tuple[str, ...]
    gave_up: bool
    had_a_clue: bool

    @classmethod
    def of(cls, ended: Ended, setup: Setup, *, had_a_clue: bool) -> Self | None:
        """Return a round that has ended, unless it had no guess or was spoiled."""
        if ended.spoiled or not (ended.turns and ended.secret):
            return None
        guesses = tuple(turn.guess for turn in ended.turns)
        gave_up = ended.outcome is Outcome.GAVE_UP
        return cls(ended.id, setup, ended.secret, guesses, gave_up, had_a_clue)


class WireError(JottoError):
    def __init__(self, what: str) -> None:
        super().__init__(f"The host sent something that jotto cannot use ({what}).")


FROM_A_PLAYER = msgspec.json.Decoder(Hello | TypedLine)


def read_from_player(text: str) -> Hello | TypedLine | None:
    """Read a player's message, or return None if it is none.

    Half a surrogate pair, as of an emoji that was cut short, becomes a question mark.
    """
    try:
        if "\\ud" in text:
            text = (
                json.dumps(formats.parse(text), ensure_ascii=False)
                .encode(errors="replace")
                .decode()
            )
        return FROM_A_PLAYER.decode(text)
    except (ValueError, RecursionError):
        return None


def read_from_host(text: str) -> Welcome | Rejected | Updated:
    try:
        message = formats.load(cast(Any, Welcome | Rejected | Updated), text)
    except ValueError:
        raise WireError("no message of the protocol") from None
    return cast(Welcome | Rejected | Updated, message)


class Allowance:
    """A rate limit. So many may be taken at once, and they come back at a steady rate."""

    def __init__(
        self, at_once: int, a_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._most = at_once
        self._rate = a_second
        self._clock = clock
        self._left = float(at_once)
        self._counted = clock()

    @property
    def spent(self) -> bool:
        earlier = self._counted
        self._counted = self._clock()
        self._left = min(self._most, self._left + (self._counted - earlier) * self._rate)
        return self._left < 1

    def take(self) -> bool:
        """Take one, and say whether there was one to take."""
        if self.spent:
            return False
        self._left -= 1
        return True
