"""Who studies here, and the progress that they have brought from elsewhere.

`pupils.json` is in the player's folder. `progress.json` lies beside a file of games, and holds the
state that each restored word starts from.
"""

import os
from collections.abc import Mapping
from datetime import date, datetime
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from jotto.files import GAMES, PROGRESS, PUPILS
from jotto.formats import Value
from jotto.stored_values import load_value, store_value

VERSION = 1
PUPIL_ID_BYTES = 5


class Knowledge(StrEnum):
    """How well a word that has been met is known. Hand-in codes depend on this order."""

    MISSED = auto()
    LEARNING = auto()
    KNOWN = auto()


class Schedule(Value, frozen=True):
    """A word's place in the schedule."""

    knowledge: Knowledge
    studied: date
    """The latest day on which it was studied."""
    due: date
    stability: Annotated[float, Meta(gt=0, le=100_000)]
    """This and the difficulty are the `fsrs` library's."""
    difficulty: Annotated[float, Meta(ge=1, le=10)]


class Start(Value, frozen=True):
    """A schedule that was brought from elsewhere."""

    schedule: Schedule
    as_of: Annotated[datetime, Meta(tz=True)]


class StoredStarts(Value, frozen=True):
    version: int = VERSION
    lists: Mapping[str, dict[str, Start]] = {}


def load_starts(games: Path, list_key: str) -> dict[str, Start]:
    """Return the start of each restored word of a list."""
    return _stored_starts(games).lists.get(list_key, {})


def add_starts(games: Path, list_key: str, starts: dict[str, Start]) -> None:
    stored = _stored_starts(games)
    lists = {**stored.lists, list_key: stored.lists.get(list_key, {}) | starts}
    store_value(games.with_name(PROGRESS), stored.replace(lists=lists))


def _stored_starts(games: Path) -> StoredStarts:
    return load_value(games.with_name(PROGRESS), StoredStarts, VERSION) or StoredStarts()


class Pupil(Value, frozen=True):
    id: Annotated[str, Meta(pattern=rf"\A[0-9a-f]{{{2 * PUPIL_ID_BYTES}}}\Z")]
    name: str
    has_own_games: bool = False
    """Whether their games are kept apart from those of whoever came first."""

    @classmethod
    def new(cls, name: str, *, has_own_games: bool = False) -> "Pupil":
        return cls(os.urandom(PUPIL_ID_BYTES).hex(), name, has_own_games)

    def games_file(self, home: Path) -> Path:
        return home / f"pupil-{self.id}" / GAMES if self.has_own_games else home / GAMES


class StoredPupils(Value, frozen=True):
    version: int = VERSION
    pupils: tuple[Pupil, ...] = ()


def load_pupils(home: Path) -> tuple[Pupil, ...]:
    """Return all who have given a name here, with the latest to study first."""
    return (load_value(home / PUPILS, StoredPupils, VERSION) or StoredPupils()).pupils


def put_pupil_first(home: Path, pupil: Pupil) -> None:
    others = (each for each in load_pupils(home) if each.id != pupil.id)
    store_value(home / PUPILS, StoredPupils(pupils=(pupil, *others)))
