"""What a build has to say about its work."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from jotto.words.lists import GuessOnlyReason

EXAMPLES = 3
EXAMPLE_LENGTH = 40


class Skipped(NamedTuple):
    file: str
    entry: str
    reason: str


class Trimming(NamedTuple):
    entry: str
    words: Sequence[str]


@dataclass
class Report:
    """Every entry of a word file is counted once: in `kept_entries`, or in `skipped`."""

    skipped: Counter[str] = field(default_factory=Counter)
    """How many entries were left out, for each reason."""
    examples: dict[str, list[str]] = field(default_factory=dict)
    kept_entries: int = 0
    """How many entries gave a new word."""
    trimmed_entries: int = 0
    """How many of those were more than their words."""
    trimmed: Counter[str] = field(default_factory=Counter)
    """How many had each kind of thing trimmed off. An entry can have several."""
    trimmings: dict[str, list[Trimming]] = field(default_factory=dict)
    """Examples of each kind."""
    borrowed: Counter[GuessOnlyReason] = field(default_factory=Counter)
    """How many of the words came from a base or a lexicon, to be guesses only."""
    warnings: list[str] = field(default_factory=list)
    """What must be said before anything else."""
    notes: list[str] = field(default_factory=list)
    """What had to be guessed in reading a file."""
    advice: list[str] = field(default_factory=list)
    """What the maker of the dictionary might do next."""
    on_skip: Callable[[Skipped], object] | None = None
    """Hears of every skipped entry, since there can be too many to hold."""
    _file: str = field(default="", init=False)

    @contextmanager
    def reading(self, file: str) -> Iterator[None]:
        """Notes and skipped entries are about this file."""
        self._file = file
        try:
            yield
        finally:
            self._file = ""

    def note(self, text: str) -> None:
        self.notes.append(f"{self._file}: {text}" if self._file else text)

    def skip(self, reason: str, text: str) -> None:
        self.skipped[reason] += 1
        examples = self.examples.setdefault(reason, [])
        if text and len(examples) < EXAMPLES and text[:EXAMPLE_LENGTH] not in examples:
            examples.append(text[:EXAMPLE_LENGTH])
        if self.on_skip:
            self.on_skip(Skipped(self._file, text, reason))

    def trim(self, kinds: Collection[str], entry: str, words: Sequence[str]) -> None:
        self.trimmed_entries += 1
        for kind in sorted(kinds):
            self.trimmed[kind] += 1
            examples = self.trimmings.setdefault(kind, [])
            if len(examples) < EXAMPLES:
                examples.append(Trimming(entry, words))
