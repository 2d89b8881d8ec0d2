"""Running text, as entries with their counts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache

from jotto.words.reading import reasons
from jotto.words.reading.cells import INVISIBLE
from jotto.words.reading.listing import Entry, Listing
from jotto.words.reading.ranking import Order
from jotto.words.reading.source import check_words
from jotto.words.reading.table import ReadOptions
from jotto.words.reading.vocabulary.identification import language_of_lexicon
from jotto.words.report import Report

LETTERS = r"(?:[^\W_]|[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0900-\u0dff])+"
TOKEN = re.compile(rf"{LETTERS}(?:['’-]{LETTERS})*|[.!?:…\"“„«]")
# What stands before the apostrophe in l'arbre and dell'acqua. No English word begins so.
ELIDED = re.compile(r"^(?:[cdjlmnst]|\w*qu|un|(?:a|da|de|ne|su|que)ll)['’](?=\w\w)", re.IGNORECASE)


def prose_listing(lines: Iterable[str], options: ReadOptions, report: Report) -> Listing:
    counts: Counter[str] = Counter()
    spellings: dict[str, str] = {}  # Seen inside a sentence, where a capital means something.
    is_start = True
    for line in lines:
        for token in TOKEN.findall(unicodedata.normalize("NFC", line.translate(INVISIBLE))):
            if token[0].isalnum():
                word = token if token.isalpha() else ELIDED.sub("", token)
                key = _key(word, options)
                counts[key] += 1
                if counts[key] > 1:
                    report.skip(reasons.REPEATED, word)
                if not is_start and (word.islower() or key not in spellings):
                    spellings[key] = word
            is_start = not token[0].isalnum()
        is_start |= not line.strip()
        check_words(len(counts))
    report.note("Ranked by how often the text uses each word.")
    language = cache(lambda: options.known_language or language_of_lexicon(counts))
    return Listing(_entries(counts, spellings), Order.COUNT, language)


def _key(word: str, options: ReadOptions) -> str:
    if language := options.known_language:
        return language.spelling().lower(word) if not word.islower() else word
    return word.replace("İ", "i").lower()


def _entries(counts: Counter[str], spellings: dict[str, str]) -> Iterator[Entry]:
    return ((spellings.get(word, word), count, "") for word, count in counts.items())
