"""Worksheets: words with blanks to write on, several to a line, under a line for the name."""

import re
from collections.abc import Iterable, Iterator

from jotto.words.reading import reasons
from jotto.words.reading.cells import is_word
from jotto.words.reading.vocabulary.grammar import terms
from jotto.words.report import Report

LONGEST_LINE = 2000
BLANK = re.compile(r"_{3,}|\.{5,}|…{2,}")
NUMBERED = re.compile(r"\s*\d{1,3}[.)]\s")
NEXT_NUMBER = re.compile(r"(?<=[\s,;])(?=\d{1,3}[.)]\s+[^\W\d])")
FIELDS = terms(
    "name date class score mark teacher signature week datum klasse klas naam nom prénom classe "
    "nombre fecha clase nome data namn imię klasa имя дата класс ad soyad tarih sınıf"
)


def is_worksheet(start: list[str]) -> bool:
    return any(BLANK.search(line) or len(_numbered(line)) > 1 for line in start)


def items(lines: Iterable[str], report: Report) -> Iterator[str]:
    """A line for each word."""
    at_top = True
    for line in filter(str.strip, lines):
        if _is_form(line, at_top):
            report.skip(reasons.TITLE, line.strip())
        elif len(pieces := _numbered(line)) > 1:
            yield from pieces
        else:
            yield from _before_blanks(line)
        at_top &= not BLANK.search(line)


def _is_form(line: str, at_top: bool) -> bool:
    """As is "Name: ____ Date: ____". Further down and with no colon, "name" is a word to spell."""
    labels = set(re.findall(r"[^\W\d_]+", line[:LONGEST_LINE].lower()))
    is_labelled = bool(BLANK.search(line)) and bool(labels) and labels <= FIELDS
    return is_labelled and not NUMBERED.match(line) and (at_top or ":" in line)


def _numbered(line: str) -> list[str]:
    """A definition may have numbered senses, so each piece must be a word."""
    pieces = list(filter(str.strip, NEXT_NUMBER.split(line))) if NUMBERED.match(line) else []
    mostly_words = sum(map(is_word, pieces[:50])) > len(pieces[:50]) / 2
    return [piece.strip(" \t\r\n,;") for piece in pieces] if mostly_words else []


def _before_blanks(line: str) -> list[str]:
    """The words of "plant ____ house ____", but not those of a sentence with a gap."""
    *pieces, rest = re.split(rf"\s(?:{BLANK.pattern})", line)
    words = [piece.strip() for piece in pieces if piece.strip()]
    is_list = len(words) > 1 and not rest.strip() and all(map(str.isalpha, words))
    return words if is_list else [line]
