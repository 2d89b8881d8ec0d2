"""The loop that waits on the host and on standard input at once."""

from collections.abc import Callable
from threading import Event
from typing import Protocol

from jotto.play.events import Prompt
from jotto.play.playable import Remote
from jotto.play.update import Update


class Screen(Protocol):
    def show(self, update: Update) -> None: ...


class Typist(Protocol):
    def start(self, wake: Callable[[], object]) -> None:
        """`wake` is called when there may be a line."""

    def line(self, prompt: Prompt) -> str | None:
        """A line for this prompt, without waiting. Raises EOFError if none will ever come."""

    def make_way(self) -> None:
        """Something is about to be shown."""

    def stop(self) -> None: ...


def run(session: Remote, opening: Update, view: Screen, typist: Typist) -> None:
    def show(update: Update) -> None:
        if update.messages:
            typist.make_way()
            view.show(update)

    stirred = Event()
    try:
        typist.start(stirred.set)
        session.listen(stirred.set)
        show(opening)
        while prompt := session.prompt:
            stirred.clear()
            if news := session.news():
                show(news)
            if session.prompt != prompt:
                continue
            if (line := typist.line(prompt)) is not None:
                show(session.send(line))
            else:
                stirred.wait(0.5)  # On Windows, Ctrl-C is only heard between waits.
    except EOFError:
        show(session.pause())
    except KeyboardInterrupt:
        show(session.pause())
        raise
    finally:
        typist.stop()
