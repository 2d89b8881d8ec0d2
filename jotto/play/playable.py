"""What a view needs of a session, whether it is played here or refereed elsewhere."""

from collections.abc import Callable
from typing import Protocol

from jotto.engine import JottoError
from jotto.play.events import Prompt, Tried
from jotto.play.update import Update


class Playable(Protocol):
    @property
    def prompt(self) -> Prompt | None: ...

    def open(self) -> Update: ...

    def send(self, line: str) -> Update: ...

    def pause(self) -> Update: ...

    def preview(self, text: str) -> Tried | None: ...


class Remote(Playable, Protocol):
    """Things happen in it that no line of the player's asked for."""

    name: str
    """The player's, as the host has it."""
    failure: JottoError | None
    """Why it ended, if that was before its time."""

    def listen(self, wake: Callable[[], object]) -> None:
        """Have `wake` called, on any thread, whenever there may be news."""

    def news(self) -> Update | None:
        """What has happened since the last update, without waiting."""


Join = Callable[[str, str], Remote]
"""From an address and a name, a session that is yet to be opened."""
