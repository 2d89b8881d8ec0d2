"""What a player may have meant by a word that is not in the dictionary."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice, product

from jotto.engine import Spelling, Vocabulary

MOST = 3
MOST_ACCENTINGS = 5000


def near_spellings(
    word: str, vocabulary: Vocabulary, common: Sequence[str] = (), banned: Collection[str] = ()
) -> list[str]:
    """Up to three legal guesses: those that differ only in accents, then those one slip away.

    Secrets come before the language's other `common` words, and those before obscure ones.
    """
    known = dict.fromkeys((*vocabulary.secrets, *vocabulary.familiar, *common))
    rank = {each: place for place, each in enumerate(known)}
    letters = sorted(set("".join(vocabulary.guesses)))

    def legal(words: Iterator[str]) -> list[str]:
        allowed = (w for w in words if w in vocabulary.guesses and w not in vocabulary.blocked)
        return sorted(allowed, key=lambda other: rank.get(other, len(rank)))

    near = dict.fromkeys(legal(_accentings(word, letters)) + legal(_slips(word, letters)))
    return [other for other in near if other != word and other not in banned][:MOST]


def _accentings(word: str, letters: list[str]) -> Iterator[str]:
    """As zolty is to żółty, for a keyboard that lacks the letters."""
    fold = Spelling(fold_accents=True).normalise
    bare = {letter: fold(letter).translate(str.maketrans("łøı", "loi")) for letter in letters}
    choices = ([each for each in letters if typed in (each, bare[each])] for typed in word)
    return map("".join, islice(product(*choices), MOST_ACCENTINGS))


def _slips(word: str, letters: list[str]) -> Iterator[str]:
    """Two neighbours swapped, then one letter replaced. People seldom miss the first letter."""
    for place in range(len(word) - 1):
        yield word[:place] + word[place + 1] + word[place] + word[place + 2 :]
    for place in reversed(range(len(word))):
        yield from (word[:place] + letter + word[place + 1 :] for letter in letters)
