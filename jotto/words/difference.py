"""What changed between two builds of a dictionary."""

from typing import NamedTuple

from jotto.words.dictionary import Dictionary

GUESS = "guess"


class Difference(NamedTuple):
    added: list[str]
    removed: list[str]
    changed: dict[str, tuple[str, str]]
    """From and to, each of which is "guess" or a secret's first level."""


def compare(old: Dictionary, new: Dictionary) -> Difference:
    """The words as they were built, without the player's changes; shortest first."""
    difference = Difference([], [], {})
    for length in sorted({*old.manifest.counts, *new.manifest.counts}):
        before, after = _roles(old, length), _roles(new, length)
        difference.added.extend(sorted(after.keys() - before.keys()))
        difference.removed.extend(sorted(before.keys() - after.keys()))
        moved = (word for word, role in before.items() if after.get(word, role) != role)
        difference.changed.update({word: (before[word], after[word]) for word in sorted(moved)})
    return difference


def _roles(dictionary: Dictionary, length: int) -> dict[str, str]:
    words = dictionary.words(length)
    return {**dict.fromkeys(words, GUESS), **words.secrets}
