"""Choosing the columns that say what the words mean, where that is plain."""

from jotto.words.languages import LANGUAGES
from jotto.words.reading.columns import Column
from jotto.words.reading.headings import Heading


def meaning_columns(columns: list[Column], words: Column, front: int | None) -> list[Column]:
    """One column, and those that its unquoted commas have spilled into; or none."""
    others = [c for c in columns if c is not words and c.is_text]
    others = [column for column in others if not _translates_example(column, others)]
    if headed := _by_heading(others, words):
        return [headed]
    if front is not None:
        return [column for column in others if column.index in (front, front + 1)][:1]
    unknown = [c for c in others if not c.is_label and (not c.name or _is_foreign(c, words))]
    if not unknown or len(unknown[0].sample) <= len(words.sample) / 2:
        return []
    spilled = [
        column
        for place, column in enumerate(unknown[1:], unknown[0].index + 1)
        if column.index == place and not column.name and len(column.sample) < len(words.sample)
    ]
    if len(unknown) == 1 + len(spilled):
        return [] if _inflects(unknown[0], words) else unknown
    translations = [column for column in unknown if _is_foreign(column, words)]
    # A translation comes before the translation of an example.
    return translations[:1] if len({c.language for c in translations}) == 1 else []


def _by_heading(others: list[Column], words: Column) -> Column | None:
    meanings = [column for column in others if column.heading is Heading.MEANING]
    translations = [
        column
        for column in others
        if column.heading in (Heading.LANGUAGE, Heading.WORD)
        and (column.named_language or column.language) != (words.named_language or words.language)
    ]
    english = [column for column in translations if column.named_language == "en"]
    return next(iter(meanings or english or (translations if len(translations) == 1 else [])), None)


def _translates_example(column: Column, others: list[Column]) -> bool:
    def has_sentences(each: Column) -> bool:
        return sum(cell[-1] in ".!?" for cell in each.sample) > len(each.sample) / 2

    before = next((other for other in others if other.index == column.index - 1), None)
    if not (before and has_sentences(before) and has_sentences(column)):
        return False
    english = LANGUAGES["en"]  # An English example is followed by a definition.
    return column.fits.suggest(english) != before.fits.suggest(english)


def _is_foreign(column: Column, words: Column) -> bool:
    return column.heading is None and column.language not in (None, words.language)


def _inflects(column: Column, words: Column) -> bool:
    """Plurals and lemmas begin as their words do, and are in no other language."""
    pairs = zip(column.sample, words.sample, strict=False)
    alike = sum(a.split()[-1][:2].lower() == b.split()[-1][:2].lower() for a, b in pairs)
    return alike > 0.7 * len(column.sample) and not _is_foreign(column, words)
