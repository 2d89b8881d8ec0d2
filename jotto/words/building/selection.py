"""What the sources of a dictionary give, and what is selected from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from jotto.engine import Level
from jotto.words.glosses import Gloss
from jotto.words.lists import GuessOnlyReason

OTHER_LENGTH = "of another length"


class Lexeme(NamedTuple):
    """What a lexicon knows of one spelling."""

    text: str
    flaw: GuessOnlyReason | None = None
    stem: str = ""
    """The word of which it is a form. Blocking that blocks this too."""
    grade: int = 0
    """Higher for rarer words, in a lexicon that grades them."""
    forms: Sequence[str] = ()
    """Its inflected forms, where they are no lexemes of their own."""


class Source(NamedTuple):
    name: str
    licence: str = ""
    credit: str = ""
    """What the licence asks to be said."""


@dataclass(frozen=True)
class Selection:
    """Words of every length, spelled as they are played."""

    secrets: Mapping[str, Level] = field(default_factory=dict)
    """Commonest first."""
    others: Mapping[str, GuessOnlyReason] = field(default_factory=dict)
    glosses: Mapping[str, Gloss] = field(default_factory=dict)
    sources: tuple[Source, ...] = ()
    notices: Mapping[str, str] = field(default_factory=dict)
    """The licence files that go with the words, by name."""
