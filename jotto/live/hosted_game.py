"""What a room and a match across machines have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import filterfalse, islice
from typing import NamedTuple

from jotto.engine import InputError, Match, Vocabulary, repeats_a_symbol
from jotto.live.rounds import Rounds
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import SAMPLE_CODES, Briefing, Message, Update
from jotto.play.library import Library
from jotto.words.glosses import Gloss

ENGLISH_EXAMPLES = "float", "front", "balsa", "float"
FEWEST_EXAMPLES = 10
ALWAYS = {":quit": "leave for now", ":help": "show this"}


class Rejection(StrEnum):
    """Why a player is turned away."""

    VERSION = "version"
    NAME = "name"
    FULL = "full"
    SEAT = "seat"
    REMOVED = "removed"
    REPLACED = "replaced"
    RATE = "rate"
    CLOSED = "closed"
    LOCKED = "locked"
    MOVED = "moved"


class RejectedError(InputError):
    def __init__(self, reason: Rejection, message: str, *, asked: bool = False) -> None:
        super().__init__(message)
        self.reason = reason
        self.asked = asked
        """Whether the host is being asked to let the player in."""


class Delivery(NamedTuple):
    """An update that holds only what these players may see."""

    to: tuple[str, ...]
    update: Update


@dataclass(frozen=True)
class SharedLibrary(Library):
    """A library for one dictionary that looks a word up once, however many are told of it."""

    _glosses: dict[str, Gloss] = field(default_factory=dict, compare=False)

    def gloss(self, setup: Setup, word: str) -> Gloss:
        if word not in self._glosses:
            self._glosses[word] = super().gloss(setup, word)
        return self._glosses[word]


class HostedGame(ABC):
    """A game whose players are at other machines.

    The same calls in the same order give the same state, so a log of them can resume it.
    """

    def __init__(self, briefing: Briefing, rounds: Rounds, library: Library) -> None:
        self.terms = rounds.terms
        self.language = library.language_of(rounds.setup())
        self.briefing = briefing
        """Of the latest round, or else of the first."""
        self.library = SharedLibrary(library.home)
        self.present: set[str] = set()

    @property
    @abstractmethod
    def phase(self) -> e.Phase: ...

    @property
    @abstractmethod
    def stage(self) -> int:
        """A number that rises whenever a line on its way would no longer mean what it did."""

    @property
    def match(self) -> Match | None:
        """The terms of a match, whoever its players are. A room has none."""
        return self.terms.match(("One", "Another")) if self.terms.host else None

    @abstractmethod
    def guide(self, setup: Setup) -> list[str]:
        """Return the rules, for somebody who has read nothing else."""

    @abstractmethod
    def admit(self, name: str) -> list[Delivery]:
        """Seat a player, or raise RejectedError."""

    @abstractmethod
    def play(self, name: str, line: str) -> list[Delivery]:
        """Play a player's line, and return who must be told what.

        The first is the line's answer.
        """

    def replay(self, name: str, line: str) -> None:
        """Play again a line that the log has kept."""
        self.play(name, line)

    @abstractmethod
    def progress(self, name: str) -> object:
        """Return a value that is replaced whenever this player plays a line that has to be kept."""

    @abstractmethod
    def gathered(self) -> e.Gathered: ...

    @abstractmethod
    def recap(self, name: str) -> list[e.Event]:
        """Return the events that bring a player up to date, after a `Gathered`."""

    @abstractmethod
    def missed(self, name: str, since: int) -> list[e.Event]:
        """Return the whole of the round before this one, if it has ended since that stage."""

    @abstractmethod
    def prompt(self, name: str) -> e.Prompt | None: ...

    @abstractmethod
    def commands(self, name: str) -> Mapping[str, str]: ...

    def shown(self, name: str) -> str:
        """Return what others may see of a name."""
        return name

    def arrive(self, name: str) -> None:
        self.present.add(name)

    def leave(self, name: str, *, on_purpose: bool = False) -> None:
        self.present.discard(name)

    def tell(self, name: str, *events: e.Event) -> Delivery:
        """Return the delivery of some events to one player, with their prompt."""
        messages = tuple(map(Message, events))
        return Delivery((name,), Update(messages, self.prompt(name), self.commands(name), False))


def public_briefing(setup: Setup, library: Library) -> Briefing:
    """Return a briefing whose examples are everyday words, and none of the secrets.

    Where too few such words of the language are known, the examples are English.
    """
    briefing = Briefing.of(setup)
    words = setup.rules.vocabulary
    if not words:
        return briefing
    unfit = {*words.secrets, *words.blocked}
    letters = set(setup.rules.alphabet.symbols)
    everyday = [*library.words_to_print(setup), *words.familiar]
    common = [word for word in everyday if word not in unfit and letters >= set(word)]
    secrets = tuple(islice(filterfalse(repeats_a_symbol, common), SAMPLE_CODES))
    if len(secrets) < FEWEST_EXAMPLES:
        return briefing.replace(examples=ENGLISH_EXAMPLES)
    rules = replace(setup.rules, vocabulary=Vocabulary(secrets, frozenset(common)))
    return briefing.replace(examples=Briefing.of(replace(setup, rules=rules)).examples)
