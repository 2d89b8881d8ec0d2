"""What every activity has in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Self, TypeVar

from jotto.modes import Setup
from jotto.play.events import Event, Prompt, Tried
from jotto.records import Record

T = TypeVar("T", covariant=True)
U = TypeVar("U")


class Move(NamedTuple, Generic[T]):
    """An activity after a line, and what happened."""

    state: T
    events: Sequence[Event] = ()


class Command(NamedTuple, Generic[T]):
    usage: str
    """As the help shows it, such as ":try GUESS"."""
    purpose: str
    run: Callable[[str], Move[T]]
    """Takes what was typed after the name, and may raise RefusedError."""
    player: str | None = None
    """Who may give it: "" for anyone, and None for the player whose turn it is."""

    @property
    def name(self) -> str:
        return self.usage.split()[0]

    def then(self, after: Callable[[Move[T]], Move[U]]) -> "Command[U]":
        """The same command, for an activity that holds the one that it belongs to."""
        return Command(self.usage, self.purpose, lambda text: after(self.run(text)), self.player)


class Activity(ABC):
    """An immutable state. It neither saves nor shows anything."""

    @property
    @abstractmethod
    def setup(self) -> Setup: ...

    @property
    @abstractmethod
    def prompt(self) -> Prompt | None:
        """None once it is over."""

    @property
    @abstractmethod
    def commands(self) -> Sequence[Command[Self]]:
        """Those on offer just now."""

    @abstractmethod
    def opening(self, unfinished: tuple[str, ...] = ()) -> list[Event]:
        """The events that bring a view up to date. They mention the `unfinished` games."""

    @abstractmethod
    def answer(self, line: str) -> Move[Self]:
        """Answer the prompt, or raise RefusedError."""

    def closing(self) -> list[Event]:
        """What there is to say once it is over."""
        return []

    @property
    def saveable(self) -> Record | None:
        """What must be stored for the activity to resume."""
        return None

    @property
    def guesses(self) -> int:
        return sum(each.guesses for each in self.saveable.games) if self.saveable else 0

    @property
    def stage(self) -> str:
        """Which game a line would go to. A line that was meant for one is not played in another."""
        return ""

    @property
    def completed(self) -> str:
        """The name of the lesson that this has completed, if any."""
        return ""

    def own_line(self) -> str | None:
        """The computer's line, when it is the computer's turn."""
        return None

    def following(self) -> Self | None:
        """What comes next with a record of its own, once this is over."""
        return None

    def caught_up(self, record: Record) -> Self:
        """This activity as another window has saved it."""
        return self

    def preview(self, text: str) -> Tried | None:
        """What the assist has against a row that is being typed."""
        return None
