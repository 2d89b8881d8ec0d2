"""Finding the words that somebody may have meant by a misspelt one."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product

from jotto.engine import Spelling, Vocabulary

MOST = 3
MOST_ACCENTINGS = 5000


def near_spellings(
    word: str, vocabulary: Vocabulary, common: Sequence[str] = (), banned: Collection[str] = ()
) -> list[str]:
    """Return up to three legal guesses: other accentings first, then those one slip away.

    A slip leads only to a familiar word: a secret, or else one of the language's `common` words.
    """
    known = dict.fromkeys((*vocabulary.secrets, *vocabulary.familiar, *common))
    rank = {each: place for place, each in enumerate(known)}
    letters = sorted(set("".join(vocabulary.guesses)))

    def legal(words: Iterator[str]) -> list[str]:
        allowed = (w for w in words if w in vocabulary.guesses and w not in vocabulary.blocked)
        return sorted(allowed, key=lambda other: rank.get(other, len(rank)))

    slips = filter(known.__contains__, _slips_of_equal_length(word, letters))
    near = dict.fromkeys(legal(accentings(word, letters)) + legal(slips))
    return [other for other in near if other != word and other not in banned][:MOST]


def accentings(word: str, letters: Sequence[str]) -> Iterator[str]:
    """Yield the accented spellings of a word that was typed without accents: zolty gives żółty."""
    fold = Spelling(fold_accents=True).normalise
    bare = {letter: fold(letter).translate(str.maketrans("łøı", "loi")) for letter in letters}
    choices = ([each for each in letters if typed in (each, bare[each])] for typed in word)
    return map("".join, islice(product(*choices), MOST_ACCENTINGS))


def _slips_of_equal_length(word: str, letters: Sequence[str]) -> Iterator[str]:
    """Yield the word with two neighbours swapped, and then with one letter replaced.

    The end of the word is tried first, since people seldom get the first letter wrong.
    """
    for place in range(len(word) - 1):
        yield word[:place] + word[place + 1] + word[place] + word[place + 2 :]
    for place in reversed(range(len(word))):
        yield from (word[:place] + letter + word[place + 1 :] for letter in letters)


def slips(word: str, letters: Sequence[str]) -> Iterator[str]:
    """Yield every spelling that is one slip away: a letter swapped, replaced, added or dropped."""
    yield from _slips_of_equal_length(word, letters)
    for place in range(len(word)):
        yield word[:place] + word[place + 1 :]
    for place in range(len(word) + 1):
        yield from (word[:place] + letter + word[place:] for letter in letters)
