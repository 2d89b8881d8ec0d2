"""The loop that feeds a session from standard input."""

from typing import Protocol

from jotto.play.events import Prompt
from jotto.play.playable import Playable
from jotto.play.update import Update


class View(Protocol):
    def show(self, update: Update) -> None: ...

    def ask(self, prompt: Prompt) -> str:
        """The next line. Raises EOFError at the end of input."""


def run(session: Playable, view: View) -> None:
    try:
        view.show(update := session.open())
        while update.prompt:
            view.show(update := session.send(view.ask(update.prompt)))
    except EOFError:
        view.show(session.pause())
    except KeyboardInterrupt:
        view.show(session.pause())
        raise
