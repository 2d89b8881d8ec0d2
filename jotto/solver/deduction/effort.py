"""A bound on reasoning. Work is counted, not timed, so that results repeat on any machine."""


class TiredError(Exception):
    """The work allowed has been done."""


class Effort:
    """A unit is about one look at a row, which takes less than a microsecond."""

    def __init__(self, allowed: float) -> None:
        self.left = allowed

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise TiredError
