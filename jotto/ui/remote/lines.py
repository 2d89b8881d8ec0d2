"""The plain view, for a player who is told of others' moves too."""

import time

from jotto.play import events as e
from jotto.play.update import Message, Update
from jotto.ui import narration, rooms
from jotto.ui.lines import LineView

FEW = 4
"""Among so few players, it is worth an interruption to hear that one has finished."""


class RemoteLines(LineView):
    offers_hints = False

    def __init__(self, you: str) -> None:
        super().__init__()
        self._you, self._gist, self._clock = you, object(), ""
        self._deadline: float | None = None
        self._after_the_round: list[e.Event] = []

    def label(self, prompt: e.Prompt) -> str:
        return f"{narration.request(prompt, self._setup.rules)}{self._clock}: "

    def sift(self, update: Update) -> Update:
        """What is worth interrupting the player for, in the order that reads best."""
        typing = update.prompt is not None and update.prompt.wanted is not e.Wanted.NOTHING
        events = [told for event in update.events for told in self._told(event, typing)]
        if events:  # A clock that ticked would be read aloud every second.
            left = self._deadline and max(0, self._deadline - time.monotonic())
            self._clock = f" ({rooms.clock(left)} left)" if left else ""
        return update._replace(messages=tuple(map(Message, events)))

    def _told(self, event: e.Event, typing: bool) -> list[e.Event]:
        match event:
            case e.Gathered():
                return self._room_news(event, typing)
            case e.RoundEnded():
                return [event, *self._after_the_round]
            case e.Guessed(breaker=self._you):
                return []
        return [event]

    def _room_news(self, room: e.Gathered, typing: bool) -> list[e.Event]:
        self._setup = room.briefing.setup
        self._deadline = room.seconds and time.monotonic() + room.seconds
        self._after_the_round = [room] * (room.phase is e.Phase.BETWEEN)
        if room.phase in (e.Phase.BETWEEN, e.Phase.OVER):
            return []
        if not room.rounds or room.phase is e.Phase.GATHERING:
            gist: object = rooms.state(room)
        else:
            gist = room.round, room.done if room.seated <= FEW or not typing else None
        earlier, self._gist = self._gist, gist
        return [room] * (gist != earlier)

    def _show(self, event: e.Event, saved: bool) -> None:
        if isinstance(event, e.Joined):  # It may come before any briefing.
            self._tell(rooms.arrival(event))
            return
        super()._show(event, saved)
        if isinstance(event, e.RoundEnded):
            self._print("", *rooms.standings(event), "")
