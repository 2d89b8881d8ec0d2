"""What a room and a match across machines have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from jotto.engine import InputError, Vocabulary, repeats_a_symbol
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import SAMPLE_CODES, Briefing, Message, Update
from jotto.play.library import Library
from jotto.ui.rooms import Guide
from jotto.words.contents import Gloss

ENGLISH_EXAMPLES = "float", "front", "balsa", "float"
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
    def __init__(self, reason: Rejection, message: str) -> None:
        super().__init__(message)
        self.reason = reason


class Delivery(NamedTuple):
    """An update that holds only what these players may see."""

    to: tuple[str, ...]
    update: Update


@dataclass(frozen=True)
class SharedLibrary(Library):
    """For one dictionary. It looks a word up once, however many players are told of it."""

    _glosses: dict[str, Gloss] = field(default_factory=dict, compare=False)

    def gloss(self, setup: Setup, word: str) -> Gloss:
        if word not in self._glosses:
            self._glosses[word] = super().gloss(setup, word)
        return self._glosses[word]


class HostedGame(ABC):
    """The same calls in the same order give the same state, so a log of them can resume it."""

    def __init__(self, briefing: Briefing, library: Library) -> None:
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
        """It rises whenever a line that is still on its way would no longer mean what it did."""

    @abstractmethod
    def guide(self, setup: Setup) -> Guide: ...

    @abstractmethod
    def admit(self, name: str) -> list[Delivery]:
        """Seat a player, or raise RejectedError."""

    @abstractmethod
    def play(self, name: str, line: str) -> list[Delivery]:
        """The first delivery is the answer to the line."""

    def replay(self, name: str, line: str) -> None:
        """Play again a line that the log has kept."""
        self.play(name, line)

    @abstractmethod
    def progress(self, name: str) -> object:
        """A value that is another after any line of this player's that has to be kept."""

    @abstractmethod
    def gathered(self) -> e.Gathered: ...

    @abstractmethod
    def recap(self, name: str) -> list[e.Event]:
        """The events that bring a player up to date, after a `Gathered`."""

    @abstractmethod
    def missed(self, name: str, since: int) -> list[e.Event]:
        """The whole of the round before this one, if it has ended since that stage."""

    @abstractmethod
    def prompt(self, name: str) -> e.Prompt | None: ...

    @abstractmethod
    def commands(self, name: str) -> Mapping[str, str]: ...

    def shown(self, name: str) -> str:
        """What others may see of a name."""
        return name

    def arrive(self, name: str) -> None:
        self.present.add(name)

    def leave(self, name: str, *, on_purpose: bool = False) -> None:
        self.present.discard(name)

    def tell(self, name: str, *events: e.Event) -> Delivery:
        messages = tuple(map(Message, events))
        return Delivery((name,), Update(messages, self.prompt(name), self.commands(name), False))


def public_briefing(setup: Setup, library: Library) -> Briefing:
    """Its examples are real words, and none of the secrets, of which a list may have only a few.

    Where nothing else of the language is known, they are English.
    """
    briefing, words = Briefing.of(setup), setup.rules.vocabulary
    if not words:
        return briefing
    unlisted = words.guesses.difference(words.secrets, words.blocked)
    common = [word for word in words.familiar if word in unlisted] or sorted(unlisted)
    if len(common) < SAMPLE_CODES:
        common = [word for word in library.words_to_print(setup) if word not in words.secrets]
    letters = set(setup.rules.alphabet.symbols)
    plain = (word for word in common if letters >= set(word) and not repeats_a_symbol(word))
    if not (secrets := tuple(islice(plain, SAMPLE_CODES)))[1:]:
        return briefing.replace(examples=ENGLISH_EXAMPLES)
    rules = replace(setup.rules, vocabulary=Vocabulary(secrets, frozenset(common)))
    return briefing.replace(examples=Briefing.of(replace(setup, rules=rules)).examples)
