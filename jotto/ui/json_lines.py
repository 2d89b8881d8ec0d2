"""The view for programs: one JSON object for each event."""

from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.update import Update
from jotto.ui.json_events import event_json, joined_json
from jotto.ui.terminal import emit, read_line, warn


class JsonView:
    def __init__(self) -> None:
        self._setup: Setup | None = None

    def show(self, update: Update) -> None:
        for event in update.events:
            if isinstance(event, e.Briefed):
                self._setup = event.briefing.setup
            if isinstance(event, e.Warned):
                warn(event.message)
            elif isinstance(event, e.Joined):  # It may come before any briefing.
                emit(joined_json(event))
            elif self._setup and (value := event_json(self._setup, event)):
                emit(value)

    def ask(self, prompt: e.Prompt) -> str:
        return read_line(hidden=prompt.hidden)
