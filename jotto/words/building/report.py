"""What a build has to say about its work."""

from collections import Counter
from dataclasses import dataclass, field

from jotto.words.lists import Why

EXAMPLES = 3
EXAMPLE_LENGTH = 40


@dataclass
class Report:
    skipped: Counter[str] = field(default_factory=Counter)
    """How many entries were left out, for each reason."""
    examples: dict[str, list[str]] = field(default_factory=dict)
    borrowed: Counter[Why] = field(default_factory=Counter)
    """How many of the words came from a base or a lexicon, to be guesses only."""
    notes: list[str] = field(default_factory=list)
    """What had to be guessed, and advice."""

    def skip_all(self, reason: str, count: int) -> None:
        if count:
            self.skipped[reason] += count
            self.examples.setdefault(reason, [])

    def skip(self, reason: str, text: str) -> None:
        self.skipped[reason] += 1
        examples = self.examples.setdefault(reason, [])
        if text and len(examples) < EXAMPLES and text[:EXAMPLE_LENGTH] not in examples:
            examples.append(text[:EXAMPLE_LENGTH])
