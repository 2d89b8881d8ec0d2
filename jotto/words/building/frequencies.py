"""How common words are, according to wordfreq. It ranks words, but never says what is one."""

from collections.abc import Callable
from importlib.metadata import version

from jotto.extras import require
from jotto.words.building.selection import Source

Zipf = Callable[[str], float]
"""Gives 3 for a word used once in a million, 4 for ten times that, and 0 for an unknown one."""

CREDIT = (
    "Ranked with wordfreq by Robyn Speer, under CC BY-SA 4.0 "
    "(https://creativecommons.org/licenses/by-sa/4.0/). Its data comes from the freely available "
    "SUBTLEX lists by Marc Brysbaert et al., Google Books Ngrams, OpenSubtitles, Wikipedia, "
    "ParaCrawl, the Leeds Internet Corpus and Twitter."
)


def source() -> Source:
    # Without the patch number, whose change would make the bundled lists look stale.
    release = ".".join(version("wordfreq").split(".")[:2])
    return Source(f"wordfreq {release} (order)", "CC-BY-SA-4.0", CREDIT)


def tokens(language: str) -> list[str]:
    """All that wordfreq has counted, commonest first. Many are names, slips or foreign."""
    return [token for band in _bands(language) for token in band]


def zipf_scale(language: str) -> Zipf:
    bands = _bands(language)
    from langcodes import Language
    from wordfreq import cB_to_zipf
    from wordfreq.preprocess import preprocess_text

    tag = Language.get(language)
    table: dict[str, float] = {}
    for centibels, words in enumerate(bands):
        table.update(dict.fromkeys(words, cB_to_zipf(-centibels)))
    # wordfreq stores text casefolded, so that groß is found under gross.
    return lambda word: table.get(word) or table.get(preprocess_text(word, tag), 0.0)


def _bands(language: str) -> list[list[str]]:
    """The tokens of exactly this language: wordfreq's own lookup would settle for another."""
    require("wordfreq", "Ranking words by language")
    from wordfreq import available_languages, read_cBpack

    return read_cBpack(available_languages()[language])
