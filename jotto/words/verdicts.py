"""What a language's spelling checker said of wordfreq's tokens and of simplemma's lemmas.

The checkers' own dictionaries are large and mostly copyleft, so `scripts/check_spellings.py` asks
them once, and jotto keeps the answers. A file is gzipped text: comments that begin with `#`, then
each field of `Verdicts` as a heading such as `[common]`, with its words below it, one a line.
"""

import gzip
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jotto.words.folder import SOURCES
from jotto.words.languages import LANGUAGES, Language

ENOUGH = 75  # Few of a whole lexicon's words are common.
LEAST_SHARE = 0.25
LEAD = 1.5
CHUNK = 16_000


class Verdicts(NamedTuple):
    common: Sequence[str] = ()
    """The commonest words that it accepts, commonest first."""
    lacking: Sequence[str] = ()
    """Words that it accepts, and that simplemma lacks."""
    names: Sequence[str] = ()
    """Lemmas that it accepts only with a capital."""
    refused: Sequence[str] = ()
    """Lemmas that it does not accept, such as old spellings."""
    namesakes: Sequence[str] = ()
    """Lemmas that it lists as names too, and that may owe their frequency to the name."""

    def packed(self, notice: Iterable[str]) -> bytes:
        lines = [f"# {line}" for line in notice]
        lines += [line for name, words in self._asdict().items() for line in (f"[{name}]", *words)]
        return gzip.compress("\n".join([*lines, ""]).encode(), mtime=0)


def path(language: Language) -> Path:
    return SOURCES / "verdicts" / f"{language.primary}.txt.gz"


def load_verdicts(language: Language) -> Verdicts:
    sections = gzip.decompress(path(language).read_bytes()).decode().split("\n[")[1:]
    return Verdicts(*(section.split()[1:] for section in sections))


@cache
def common_words(language: Language) -> tuple[str, ...]:
    """The first section alone, which is quick."""
    with gzip.open(path(language), "rt", encoding="utf-8") as file:
        text = ""
        while text.count("\n[") < 2 and (more := file.read(CHUNK)):
            text += more
    return tuple(text.split("\n[")[1].split()[1:])


def likely_language(words: Collection[str]) -> Language | None:
    """The language that has many of these among its common words, if one stands out."""
    own = frozenset(words)
    shared = {
        language: len(own.intersection(map(str.lower, common_words(language))))
        for language in LANGUAGES.values()
        if language.code == language.primary
    }
    second, first = sorted(shared, key=shared.__getitem__)[-2:]
    stands_out = shared[first] > max(LEAD * shared[second], min(LEAST_SHARE * len(own), ENOUGH))
    return first if stands_out else None
