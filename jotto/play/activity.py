"""What games, matches and solving have in common: a line in, events out."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, NamedTuple, Self, TypeVar

from jotto.engine import Reason, RefusedError
from jotto.engine.phrases import listed, quote
from jotto.modes import Setup
from jotto.play.events import Event, Prompt
from jotto.store.records import Record

T = TypeVar("T", covariant=True)

MAX_LINE = 1000
EVERYWHERE = {":quit": "stop for now", ":help": "show this"}


class Step(NamedTuple, Generic[T]):
    """The activity after a line, and what happened."""

    state: T
    events: list[Event]


class Activity(ABC):
    """An immutable state. It neither saves nor shows anything."""

    @property
    @abstractmethod
    def setup(self) -> Setup: ...

    @property
    def saveable(self) -> Record | None:
        """What must be stored for the activity to resume."""
        return None

    @property
    def guesses(self) -> int:
        return sum(len(each.game.turns) for each in self.saveable.games) if self.saveable else 0

    @property
    @abstractmethod
    def prompt(self) -> Prompt | None:
        """None once it is over."""

    @property
    @abstractmethod
    def commands(self) -> Mapping[str, str]:
        """How each command is typed just now, and what it does."""

    @abstractmethod
    def opening(self) -> list[Event]:
        """The events that bring a view up to date."""

    @abstractmethod
    def move(self, line: str) -> Step[Self]:
        """Answer the prompt, or raise RefusedError."""

    @abstractmethod
    def command(self, name: str, argument: str) -> Step[Self]:
        """Carry out one of `commands`, or raise RefusedError."""

    def own_move(self) -> str | None:
        """The computer's line, when it is the computer's turn."""
        return None

    def following(self) -> Self | None:
        """What comes next with a record of its own, once this is over."""
        return None

    def caught_up(self, record: Record) -> Self:
        """This activity as another window has saved it."""
        return self

    def preview(self, text: str) -> str | None:
        """The assist's warning about a row that is being typed."""
        return None


def command_names(commands: Mapping[str, str]) -> list[str]:
    return [usage.split()[0] for usage in commands]


def split_command(line: str) -> tuple[str, str]:
    """The name and the argument of a line that begins with a colon."""
    word, _, argument = " ".join(line.split()).removeprefix(":").lstrip().partition(" ")
    return f":{word.lower()}", argument


def read_command(line: str, commands: Mapping[str, str], *, hidden: bool) -> tuple[str, str]:
    name, argument = split_command(line)
    known = command_names(commands)
    if name not in known:
        culprit = "That" if hidden else quote(name)
        raise RefusedError(
            Reason.COMMAND, f"{culprit} is no command here. Use {listed(known, 'or')}."
        )
    return name, argument
