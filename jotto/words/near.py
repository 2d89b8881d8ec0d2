"""What a player may have meant by a word that is not in the dictionary."""

from collections.abc import Iterator

from jotto.engine import Vocabulary

MOST = 3


def near_spellings(word: str, vocabulary: Vocabulary) -> list[str]:
    """Up to three legal guesses that are one slip away, the common ones first."""
    common = (*vocabulary.secrets, *vocabulary.familiar)
    rank = {known: place for place, known in enumerate(common)}
    letters = sorted(set("".join(vocabulary.guesses)))
    near = [
        other
        for other in dict.fromkeys(_slips(word, letters))
        if other != word and other in vocabulary.guesses and other not in vocabulary.blocked
    ]
    return sorted(near, key=lambda other: rank.get(other, len(rank)))[:MOST]


def _slips(word: str, letters: list[str]) -> Iterator[str]:
    """Two neighbours swapped, then one letter replaced. People seldom miss the first letter."""
    for place in range(len(word) - 1):
        yield word[:place] + word[place + 1] + word[place] + word[place + 2 :]
    for place in reversed(range(len(word))):
        yield from (word[:place] + letter + word[place + 1 :] for letter in letters)
