"""The scene of a game in which other people move too."""

import math
import time

from jotto.play import events as e
from jotto.play.events import Update, command_names
from jotto.screen.board.state import Pause, Scene

MOST_SAID = 6


class RemoteScene(Scene):
    def __init__(self, opening: Update, you: str, *, paced: bool) -> None:
        self.you = you
        self.room: e.Gathered | None = None
        self.result: e.RoundEnded | None = None
        """Of the room's round that is on the table."""
        self.awaited: e.Guessed | e.Revealing | None = None
        """What a codemaker who keeps the secret on paper has yet to answer."""
        self._deadline: float | None = None
        super().__init__(opening, paced=paced)

    @property
    def prompt(self) -> e.Prompt | None:
        """A guess stays on the table while it waits for its feedback."""
        prompt = super().prompt
        if prompt and isinstance(self.awaited, e.Guessed):
            return prompt._replace(guess=self.awaited.guess)
        return prompt

    @property
    def wanted(self) -> e.Wanted | None:
        wanted = super().wanted
        return None if wanted is e.Wanted.NOTHING else wanted

    @property
    def over(self) -> bool:
        return not (self.update.prompt or self.pause)

    @property
    def ended(self) -> bool:
        return super().ended and (not self.race or self.over)

    @property
    def is_bare(self) -> bool:
        return not self.started

    @property
    def breaker(self) -> str:
        return self.you if self.you in self.sheets else super().breaker

    @property
    def seconds(self) -> int | None:
        """What is left on the clock, which runs on between the host's updates."""
        if self._deadline is None or self.over:
            return None
        return max(0, math.ceil(self._deadline - time.monotonic()))

    def offers(self, command: str) -> bool:
        return bool(self.prompt) and command in command_names(self.update.commands)

    def take(self, update: Update) -> None:
        if self.pause:  # The next round goes on while the last one's result is being read.
            self.update, self._held_back = update, [*self._held_back, *update.events]
        else:
            super().take(update)
        del self.said[:-MOST_SAID]

    def _pause_before(self, event: e.Event) -> Pause | None:
        """A room waits for nobody."""
        begins = isinstance(event, e.Started) and event.standing and event.id != self._round_id
        return Pause.ROUND if begins and self.endings and not self.race else None

    @property
    def _round_id(self) -> str | None:
        return self.started.id if self.started else None

    def _apply(self, event: e.Event) -> None:
        if isinstance(event, e.Started | e.Scored | e.Ended):
            self.awaited = None
        match event:
            case e.Guessed() | e.Revealing():
                self.awaited = event
            case e.Gathered(phase=phase, seconds=seconds):
                running = seconds if phase is e.Phase.PLAYING else None
                self._deadline = None if running is None else time.monotonic() + running
                self.room = event
            case e.RoundEnded(secret=secret):
                self.result = event
                self._change(self.breaker, secret=secret)
            case e.Started():
                self.result = None
                self.said = self.said if event.id == self._round_id else []
            case e.Ended():  # A return to the seat tells of it again.
                self.endings = [each for each in self.endings if each.breaker != event.breaker]
            case e.Warned():  # Only the latest word on the link is true.
                self.said = [each for each in self.said if not isinstance(each, e.Warned)]
        super()._apply(event)
