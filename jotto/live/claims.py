"""Requests for a seat that is somebody's already, which only the host can answer."""

import time
from collections.abc import Callable

SECONDS_A_PAGE_WAITS = 20
"""A page asks again every few seconds, so one that has been silent for this long has gone."""
SECONDS_A_TERMINAL_WAITS = 120
SECONDS_REFUSED = 60
"""How long a device that was refused must wait before it can trouble the host again."""


class Claims:
    """Who is asking for which seat. A device is known by the token that it offers, if any."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._waiting: dict[tuple[str, str], float] = {}
        """Until when each claim stands, by the seat's name and the device."""
        self._refused: dict[tuple[str, str], float] = {}

    @property
    def seats(self) -> list[str]:
        """The names of the seats that are wanted, the earliest claim first."""
        now = self._clock()
        self._waiting = {claim: until for claim, until in self._waiting.items() if until > now}
        return list(dict.fromkeys(name for name, _ in self._waiting))

    def add(self, name: str, device: str) -> bool:
        """Note a claim, and say whether it stands. One that was just refused does not."""
        now = self._clock()
        if self._refused.get((name, device), now) > now:
            return False
        patience = SECONDS_A_PAGE_WAITS if device else SECONDS_A_TERMINAL_WAITS
        self._waiting[name, device] = now + patience
        return True

    def refuse(self, name: str) -> None:
        """Turn down every claim on a seat, and ignore those devices for a while."""
        until = self._clock() + SECONDS_REFUSED
        self._refused |= {claim: until for claim in self._waiting if claim[0] == name}
        self.settle(name)

    def settle(self, name: str) -> None:
        """Forget the claims on a seat."""
        self._waiting = {claim: until for claim, until in self._waiting.items() if claim[0] != name}

    def withdraw(self, device: str) -> None:
        """Forget the claims of a device that has found a seat."""
        if device:
            self._waiting = {x: until for x, until in self._waiting.items() if x[1] != device}
