"""How much a host puts up with. A whole class may share one address, so few limits go by that."""

import time
from collections.abc import Callable

MOST_CONNECTIONS = 600
LARGEST_MESSAGE = 16_384  # Bytes: the longest line, with every character escaped.
LARGEST_ID = 2**53
SECONDS_FOR_HELLO = 10
LINES_AT_ONCE, LINES_A_SECOND = 100, 20
MOST_UNREAD = 200
"""Messages that may wait for one player, who is then dropped and catches up on returning."""
WRONG_CODES_AT_ONCE, WRONG_CODES_A_SECOND = 30, 1
SECONDS_HELD = 1.0
MOST_HELD = 256


class Allowance:
    """So many at once, which come back at a steady rate."""

    def __init__(
        self, at_once: int, a_second: float, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._most, self._rate, self._clock = at_once, a_second, clock
        self._left, self._counted = float(at_once), clock()

    @property
    def spent(self) -> bool:
        earlier, self._counted = self._counted, self._clock()
        self._left = min(self._most, self._left + (self._counted - earlier) * self._rate)
        return self._left < 1

    def take(self) -> bool:
        """Whether there was one to take."""
        allowed = not self.spent
        self._left -= allowed
        return allowed
