"""What a room and a match across machines have in common."""

import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

from jotto.engine import COMPUTER, InputError, Vocabulary, repeats_a_symbol
from jotto.engine.match import MAX_NAME
from jotto.modes import Setup
from jotto.play import events as e
from jotto.play.events import SAMPLE_CODES, Briefing, Message, Update
from jotto.play.library import Library
from jotto.records import spaced
from jotto.words.contents import Gloss

ALWAYS = {":quit": "leave for now", ":help": "show this"}
BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"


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
    """For one set of rules. It looks a word up once, however many players are told of it."""

    _glosses: dict[str, Gloss] = field(default_factory=dict, compare=False)

    def gloss(self, setup: Setup, word: str) -> Gloss:
        if word not in self._glosses:
            self._glosses[word] = super().gloss(setup, word)
        return self._glosses[word]


class HostedGame(ABC):
    """The same calls in the same order give the same state, so a log of them can resume it."""

    def __init__(self, setup: Setup, library: Library) -> None:
        self.setup, self.briefing = setup, _public_briefing(setup)
        self.library = SharedLibrary(library.home)
        self.present: set[str] = set()

    @property
    @abstractmethod
    def phase(self) -> e.Phase: ...

    @abstractmethod
    def admit(self, name: str) -> list[Delivery]:
        """Seat a player, or raise RejectedError."""

    @abstractmethod
    def play(self, name: str, line: str) -> list[Delivery]:
        """The first delivery is the answer to the line."""

    @abstractmethod
    def progress(self, name: str) -> object:
        """A value that is another after any line of this player's that has to be kept."""

    @abstractmethod
    def gathered(self) -> e.Gathered: ...

    @abstractmethod
    def recap(self, name: str) -> list[e.Event]:
        """The events that bring a player up to date, after a `Gathered`."""

    @abstractmethod
    def prompt(self, name: str) -> e.Prompt | None: ...

    @abstractmethod
    def commands(self, name: str) -> Mapping[str, str]: ...

    def arrive(self, name: str) -> None:
        self.present.add(name)

    def leave(self, name: str, *, on_purpose: bool = False) -> None:
        self.present.discard(name)

    def tell(self, name: str, *events: e.Event) -> Delivery:
        messages = tuple(map(Message, events))
        return Delivery((name,), Update(messages, self.prompt(name), self.commands(name), False))


def read_seat_name(text: str) -> str:
    name = spaced(text)
    visible = any(unicodedata.category(c)[0] in "LNPS" and c not in BLANK_LETTERS for c in name)
    if not (visible and len(name) <= MAX_NAME and name.isprintable()):
        raise RejectedError(Rejection.NAME, f"A name must be 1 to {MAX_NAME} printable characters.")
    if name_key(name) == COMPUTER:
        raise RejectedError(Rejection.NAME, "That name is the solver's. Choose another.")
    return name


def name_key(name: str) -> str:
    """Equal for names that would be taken for each other."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _public_briefing(setup: Setup) -> Briefing:
    """Its examples avoid the listed secrets, of which a class's own list may have only a few."""
    briefing, words = Briefing.of(setup), setup.rules.vocabulary
    if not words:
        return briefing
    unlisted = words.guesses.difference(words.secrets, words.blocked)
    common = [word for word in words.familiar if word in unlisted] or sorted(unlisted)
    plain = tuple(word for word in common if not repeats_a_symbol(word))[:SAMPLE_CODES]
    if plain:
        rules = replace(setup.rules, vocabulary=Vocabulary(plain, frozenset(common)))
    else:
        rules = replace(setup.rules, vocabulary=None)
    return briefing.replace(examples=Briefing.of(replace(setup, rules=rules)).examples)
