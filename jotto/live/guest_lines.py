"""A guest's side in plain lines or JSON, where news comes while the player types."""

import time
from collections.abc import Sequence
from threading import Event

from jotto.live.client import Heard, RemoteSession
from jotto.live.trust import Told
from jotto.live.typists import Typist
from jotto.play.events import Phase, Prompt, Wanted
from jotto.ui import rooms, terminal

FEW = 4
"""Among so few players, it is worth an interruption to hear that one has finished."""
HOW_TO_TYPE = "Type a guess, or :help or :quit."


class GuestJson:
    """Prints each event as one JSON object."""

    def __init__(self, session: RemoteSession) -> None:
        self._session = session

    def label(self, prompt: Prompt) -> str:
        return ""

    def worth_showing(self, events: Sequence[Told]) -> Sequence[Told]:
        return events

    def show(self, told: Told) -> None:
        terminal.emit(told.printed)


class GuestLines(GuestJson):
    """Prints the host's sentences, without a line for every guess of the others."""

    def __init__(self, session: RemoteSession) -> None:
        super().__init__(session)
        self._gist: object = None
        """What was last said of the room."""
        self._clock = ""
        self._deadline: float | None = None
        self._after_the_round: list[Told] = []
        self._has_told_the_rules = False

    def label(self, prompt: Prompt) -> str:
        return f"{self._session.label}{self._clock}: "

    def worth_showing(self, events: Sequence[Told]) -> Sequence[Told]:
        """Return what is worth interrupting the player for, in the order that reads best."""
        shown = [each for told in events for each in self._in_place_of(told)]
        if shown:  # A clock that ticked would be read aloud every second.
            left = self._deadline and max(0, self._deadline - time.monotonic())
            self._clock = f" ({rooms.clock(left)} left)" if left else ""
        return shown

    def show(self, told: Told) -> None:
        """Print an event's sentences, and its table if it has one."""
        sentences = list(told.say)
        if told.event == "feedback":  # Its row says the same as its first sentence.
            terminal.say(*told.table)
            self._tell(sentences[1:])
            return
        if told.event == "start":
            sentences += self._introduction(told)
        self._tell(sentences)
        if told.table:
            terminal.say(*told.table)

    def _introduction(self, start: Told) -> list[str]:
        rules = [] if self._has_told_the_rules else [*start.guide[1:], HOW_TO_TYPE]
        self._has_told_the_rules = True
        task = start.tasks.get(start.maker, "")
        return [*rules, task] if start.maker == self._session.name and not start.table else rules

    def _tell(self, sentences: Sequence[str]) -> None:
        for sentence in sentences:
            terminal.say(*terminal.wrap(sentence))

    def _in_place_of(self, told: Told) -> list[Told]:
        """Return what to show for an event: itself, nothing, or also what was held back."""
        if told.event == "room":
            return self._room_news(told)
        if told.event == "standings":
            return [told, *self._after_the_round]
        is_own_guess = told.event == "guess" and told.breaker == self._session.name
        return [] if is_own_guess else [told]

    def _room_news(self, room: Told) -> list[Told]:
        """Note the room's clock, and return its news only if that is worth an interruption."""
        is_running = room.seconds is not None and not room.paused
        self._deadline = time.monotonic() + (room.seconds or 0) if is_running else None
        self._after_the_round = [room] if room.phase == Phase.BETWEEN else []
        if room.phase in (Phase.BETWEEN, Phase.OVER):
            return []
        prompt = self._session.prompt
        is_typing = prompt is not None and prompt.wanted is not Wanted.NOTHING
        gist: object = room.say
        if room.rounds and room.phase == Phase.PLAYING and not room.paused:
            gist = room.round, room.done if room.seated <= FEW or not is_typing else None
        earlier = self._gist
        self._gist = gist
        return [room] if gist != earlier else []


def play_as_guest(session: RemoteSession, view: GuestJson, typist: Typist) -> None:
    """Join a game and play it, until it ends or the input does."""

    def show(heard: Heard) -> None:
        events = view.worth_showing(heard.events)
        if events or heard.warnings:
            typist.make_way()
        for told in events:
            view.show(told)
        for warning in heard.warnings:
            terminal.warn(warning)

    opening = session.open()
    stirred = Event()
    try:
        typist.start(stirred.set)
        session.listen(stirred.set)
        show(opening)
        while prompt := session.prompt:
            stirred.clear()
            show(session.news())
            if session.prompt != prompt:
                continue
            line = typist.line(prompt)
            if line is not None:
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
