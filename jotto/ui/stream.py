"""The loop that feeds a session from standard input."""

from collections.abc import Iterable
from typing import Protocol

from jotto.play.events import Event, Prompt
from jotto.play.session import Session


class View(Protocol):
    def show(self, event: Event) -> None: ...

    def ask(self, prompt: Prompt) -> str:
        """The next line. Raises EOFError at the end of input."""


def run(session: Session, view: View) -> None:
    def show(events: Iterable[Event]) -> None:
        for event in events:
            view.show(event)

    try:
        show(session.open())
        while prompt := session.prompt:
            show(session.send(view.ask(prompt)))
    except EOFError:
        show(session.pause())
    except KeyboardInterrupt:
        show(session.pause())
        raise
