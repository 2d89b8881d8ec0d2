"""What comes of one line: who is told what, and what is wanted next."""

from collections.abc import Mapping
from typing import NamedTuple

from jotto.play import events as e

MAX_LINE = 1000
PERSONAL = (e.Refused, e.Hinted, e.Explained, e.Tried, e.Clued, e.Recap, e.Helped)
PERSONAL_NOTICES = (e.Notice.ASSIST_ON, e.Notice.ASSIST_OFF)


class Message(NamedTuple):
    event: e.Event
    audience: str | None = None
    """The one player who may see it, or None for all."""

    @classmethod
    def after(cls, event: e.Event, sender: str) -> "Message":
        """Marks are their owner's alone, and the answer to a request is its sender's."""
        if isinstance(event, e.Marked):
            return cls(event, event.breaker)
        notice = isinstance(event, e.Noted) and event.notice in PERSONAL_NOTICES
        return cls(event, sender if notice or isinstance(event, PERSONAL) else None)


class Update(NamedTuple):
    messages: tuple[Message, ...]
    prompt: e.Prompt | None
    """None once the activity is over or paused."""
    commands: Mapping[str, str]
    """How each command is typed just now, and what it does."""
    saved: bool
    """Whether all that has happened is stored."""

    @property
    def events(self) -> list[e.Event]:
        """For players who share one screen."""
        return [message.event for message in self.messages]

    def seen_by(self, player: str) -> "Update":
        own = tuple(each for each in self.messages if each.audience in (None, player))
        return self._replace(messages=own)


def command_names(commands: Mapping[str, str]) -> list[str]:
    return [usage.split()[0] for usage in commands]


def split_command(line: str) -> tuple[str, str]:
    """The name and the argument of a line that begins with a colon."""
    word, _, argument = " ".join(line.split()).removeprefix(":").lstrip().partition(" ")
    return f":{word.lower()}", argument
