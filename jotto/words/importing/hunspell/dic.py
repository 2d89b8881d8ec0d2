"""A Hunspell dictionary as a word file: its words, each with what keeps it from being a secret."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple

from jotto.engine import InputError
from jotto.engine.alphabet import Speller
from jotto.english import printable
from jotto.words.contents import GuessOnlyReason
from jotto.words.importing import source
from jotto.words.importing.hunspell.affixes import encoding_set_in
from jotto.words.importing.hunspell.expansion import Family, expand_entries
from jotto.words.importing.identification import language_of
from jotto.words.importing.report import LISTED_BEFORE, NO_WORD, Report, why_unplayable
from jotto.words.importing.source import decoded_lines, encoding_named
from jotto.words.languages import Language


class Lexeme(NamedTuple):
    """What a lexicon knows of one spelling."""

    text: str
    flaw: GuessOnlyReason | None = None
    stem: str = ""
    """The word of which it is a form. Blocking that blocks this too."""
    grade: int = 0
    """Higher for rarer words, in a lexicon that grades them."""
    forms: Sequence[str] = ()
    """Its inflected forms, where they are no lexemes of their own."""


COUNT = re.compile(r"\s*\d+\s*(?:#.*)?\s*")
SAMPLE_STEP = 97
MAX_FORMS = source.MAX_WORDS * 4 // 5  # The rest is for the stems, and for the error of a sample.
AFFIXED = re.compile(r"[^\s/]+/\S")


@dataclass(frozen=True)
class DicFile:
    file: IO[bytes]
    codec: str
    affixes: Path | None

    def families(self, longest: int, step: int = 1) -> Iterator[Family]:
        """Yield each entry's family of forms, of up to `longest` letters.

        With a `step` above 1, only every so many entries are read, as a sample.
        """
        if not self.affixes:
            entries = islice(decoded_lines(self.file, self.codec), 0, None, step)
            yield from expand_entries(entries, [], longest)
            return
        # Flags can be bytes that the encoding does not allow.
        lines = partial(decoded_lines, encoding=self.codec, errors="surrogateescape")
        with source.opened(self.affixes) as affixes:
            entries = islice(lines(self.file), 0, None, step)
            yield from expand_entries(entries, lines(affixes), longest)

    def longest_that_fits(self, lengths: Collection[int]) -> int:
        """Return the greatest length up to which the forms stay within the limit on words."""
        longest = max(lengths)
        total = 0
        sample = self.families(longest, SAMPLE_STEP) if self.affixes else ()
        counts = Counter(len(form) for family in sample for form in family.forms)
        for length in sorted(lengths):
            total += counts[length] * SAMPLE_STEP
            if total > MAX_FORMS:
                return length - 1
        return longest


def affix_file(path: Path) -> Path | None:
    name = Path(re.sub(r"(?i)\.gz$", "", path.name))
    if name.suffix.lower() != ".dic":
        return None
    beside = (path.with_name(name.stem + suffix) for suffix in (".aff", ".AFF", ".aff.gz"))
    return next(filter(Path.is_file, beside), None)


def declared_encoding(affixes: Path) -> str | None:
    try:
        with source.opened(affixes) as file:
            name = encoding_set_in(file.read(source.CHUNK))
    except InputError as error:
        raise InputError(f"as for {printable(affixes.name)}, {error}") from None
    return name and encoding_named(name)


def is_dic(start: list[str], suffix: str) -> bool:
    """Say whether a file is Hunspell's, which begins with a count.

    Word's .dic files are plain lists.
    """
    has_count = bool(start and COUNT.fullmatch(start[0]))
    return has_count and (suffix == ".dic" or any(map(AFFIXED.match, start)))


BLOCKED = GuessOnlyReason.BLOCKED
NAME = GuessOnlyReason.NAME
INFLECTED = GuessOnlyReason.INFLECTED
PRECEDENCE = (BLOCKED, None, NAME, INFLECTED)
"""Where families disagree about a word, the first of these holds."""


def lexemes(
    families: Iterable[Family], spell: Speller, lengths: Collection[int], report: Report
) -> dict[str, Lexeme]:
    """Return the playable words of some families by their text, in the order of the file."""
    found: dict[str, Lexeme] = {}
    for family in families:
        stem_flaw = why_unplayable(spell(family.stem), lengths)
        is_new = False
        if family.is_word and not stem_flaw:
            is_new = _enter(found, Lexeme(family.stem, BLOCKED if family.never_suggest else None))
        flaw = BLOCKED if family.never_suggest else INFLECTED
        for form, word in zip(
            family.forms, spell("\n".join(family.forms)).split("\n"), strict=False
        ):
            if not why_unplayable(word, lengths):
                is_new |= _enter(found, Lexeme(form, flaw, family.stem))
        if is_new:
            report.kept_entries += 1
        else:
            reason = NO_WORD if family.flaw else stem_flaw or LISTED_BEFORE
            report.skip(reason, family.stem)
        source.check_words(len(found))
    return found


def with_names(found: dict[str, Lexeme], language: Language | None) -> Iterable[Lexeme]:
    """Mark the words with capitals as names, unless the language or the dictionary capitalises
    others.
    """
    stems = [text for text, lexeme in found.items() if not lexeme.flaw]
    language = language or language_of(stems)
    if (language and language.capital_nouns) or not any(map(str.islower, stems)):
        return found.values()
    names = (text for text in stems if text != text.lower())
    found.update((text, Lexeme(text, NAME)) for text in names)
    return found.values()


def outranks(flaw: GuessOnlyReason | None, other: GuessOnlyReason | None) -> bool:
    return PRECEDENCE.index(flaw) < PRECEDENCE.index(other)


def _enter(found: dict[str, Lexeme], lexeme: Lexeme) -> bool:
    """Add a lexeme unless a better one has its text, and say whether it was added."""
    known = found.setdefault(lexeme.text, lexeme)
    if known is not lexeme and outranks(lexeme.flaw, known.flaw):
        found[lexeme.text] = known = lexeme
    return known is lexeme
