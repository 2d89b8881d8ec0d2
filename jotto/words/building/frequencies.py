"""How common words are, according to wordfreq. It ranks words, but never says what is one."""

from collections.abc import Callable
from importlib.metadata import version

from jotto.words.extra import require

Zipf = Callable[[str], float]
"""Gives 3 for a word used once in a million, 4 for ten times that, and 0 for an unknown one."""

LICENCE = "CC-BY-SA-4.0"
CREDIT = (
    "Ranked with wordfreq by Robyn Speer, under CC BY-SA 4.0 "
    "(https://creativecommons.org/licenses/by-sa/4.0/). Its data comes from the freely available "
    "SUBTLEX lists by Marc Brysbaert et al., Google Books Ngrams, OpenSubtitles, Wikipedia, "
    "ParaCrawl, the Leeds Internet Corpus and Twitter."
)


def source() -> str:
    # Without the patch number, whose change would make the bundled lists look stale.
    release = ".".join(version("wordfreq").split(".")[:2])
    return f"wordfreq {release} (order)"


def zipf_scale(language: str) -> Zipf:
    """The frequencies of exactly this language: wordfreq's own lookup would settle for another."""
    require("wordfreq", "Ranking words by language")
    from langcodes import Language
    from wordfreq import available_languages, cB_to_zipf, read_cBpack
    from wordfreq.preprocess import preprocess_text

    tag = Language.get(language)
    bands = read_cBpack(available_languages()[language])
    table: dict[str, float] = {}
    for centibels, words in enumerate(bands):
        table.update(dict.fromkeys(words, cB_to_zipf(-centibels)))
    # wordfreq stores text casefolded, so that groß is found under gross.
    return lambda word: table.get(word) or table.get(preprocess_text(word, tag), 0.0)
