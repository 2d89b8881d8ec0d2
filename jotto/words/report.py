"""What a build has to say about its work."""

from collections import Counter
from dataclasses import dataclass, field

from jotto.words.lists import GuessOnlyReason

EXAMPLES = 3
EXAMPLE_LENGTH = 40


@dataclass
class Report:
    skipped: Counter[str] = field(default_factory=Counter)
    """How many entries were left out, for each reason."""
    examples: dict[str, list[str]] = field(default_factory=dict)
    borrowed: Counter[GuessOnlyReason] = field(default_factory=Counter)
    """How many of the words came from a base or a lexicon, to be guesses only."""
    notes: list[str] = field(default_factory=list)
    """What had to be guessed in reading a file."""
    advice: list[str] = field(default_factory=list)
    """What the maker of the dictionary might do next."""

    def skip_all(self, reason: str, count: int) -> None:
        if count:
            self.skipped[reason] += count
            self.examples.setdefault(reason, [])

    def skip(self, reason: str, text: str) -> None:
        self.skipped[reason] += 1
        examples = self.examples.setdefault(reason, [])
        if text and len(examples) < EXAMPLES and text[:EXAMPLE_LENGTH] not in examples:
            examples.append(text[:EXAMPLE_LENGTH])
