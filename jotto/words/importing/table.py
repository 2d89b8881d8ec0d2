"""What every kind of file is reduced to, what the user can say about it, and what a cell holds."""

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from jotto.engine import InputError
from jotto.words.importing.trimming import is_entry, is_phrase
from jotto.words.languages import Language

Row = list[str]

LONGEST = 300
MAX_COLUMNS = 200
MARKER = re.compile(r"\(?(?:\d{1,7}[.)]+\s*|[a-z][.)]\s+)(?=\D)|[-*+–]\s+|[•·▪◦●☐□✓\uf0b7]\s*")
# A short blank that touches a word stands for some of its letters, as in pl___.
BLANK = r"(?<!\S)_{2,}|_{5,}|\.{5,}|…{2,}"
OUTER_BLANKS = re.compile(rf"^_{{2,}}\s|(?:\s?[-–:=]\s|\s)?(?:{BLANK})[\s_.…]*(?<!_\.)$")
SENSE = re.compile(r"(?<=\S)\(\d\d?\)$")
EMPHASIS = re.compile(r"(\*\*|`|(?<!\w)\*(?=\w))([^*`]+)(?:\*\*|`|\*(?!\w))")
PLAIN = re.compile(r"[A-Za-z]{1,60}(?:,? -?[A-Za-z]{1,60}){0,3}")
QUOTES = "\"'“”„‘’«»"
INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
NUMBER = re.compile(
    r"\(?([-+−]?(?:[0-9]{1,30}(?:[.,'’_ \xa0\u202f][0-9]{1,30}){0,9}|[.,][0-9]{1,30})"
    r"(?:[eE][-+]?[0-9]{1,3})?)\s?%?\)?"
)
WIDE_DIGITS = str.maketrans("０１２３４５６７８９．，", "0123456789.,")
GROUPED = re.compile(r"[-+−]?[1-9][0-9]{0,2}(?:[.,][0-9]{3})+")


def entry_in(cell: str) -> str:
    """Strip a cell of its layout: a number, a bullet, a blank to write on, emphasis or quotes."""
    if PLAIN.fullmatch(cell):
        return cell
    text = " ".join(unicodedata.normalize("NFC", cell[:LONGEST].translate(INVISIBLE)).split())
    if marker := MARKER.match(text):
        text = text[marker.end() :]
    text = EMPHASIS.sub(r"\2", OUTER_BLANKS.sub("", SENSE.sub("", text))).rstrip(",;").strip()
    if len(text) > 2 and text[0] in QUOTES and text[-1] in QUOTES:
        text = text[1:-1].strip()
    return text


def is_word(cell: str) -> bool:
    """Say whether it holds a word, perhaps with an article or a note."""
    return cell.isalpha() or is_entry(entry_in(cell))


def is_term(cell: str) -> bool:
    """Say whether it holds a word or a short phrase."""
    return is_word(cell) or is_phrase(entry_in(cell))


def is_number(cell: str) -> bool:
    return bool(_numeral(cell))


def decimal_mark(cells: Iterable[str]) -> str:
    """Return the mark that a column uses for fractions, if any.

    Without one, 1.200 is twelve hundred.
    """
    for found in filter(None, map(_numeral, cells)):
        marks = re.findall("[.,]", found[1])
        if marks and (len(set(marks)) == 2 or not GROUPED.fullmatch(found[1])):
            return str(marks[-1]) if marks.count(marks[-1]) == 1 else ""
    return ""


def number_in(cell: str, mark: str) -> float | None:
    """Return the number in a cell, if it has one. `mark` is the column's decimal mark, if known."""
    if cell.isascii() and cell.isdigit() and len(cell) < 30:
        return int(cell)
    found = _numeral(cell)
    if not found:
        return None
    mark = mark or decimal_mark([cell])
    digits = re.sub(f"[^-+0-9eE{mark}]", "", found[1].replace("−", "-")).replace(",", ".")
    try:
        value = float(digits)
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def _numeral(cell: str) -> re.Match[str] | None:
    return NUMBER.fullmatch(cell if cell.isascii() else cell[:200].translate(WIDE_DIGITS))


def as_cell(value: object) -> str:
    """Turn a value from JSON or a spreadsheet into text.

    An exponent keeps 1.234 from being 1,234.
    """
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.15e}"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, list):
        return ", ".join(item for item in value if isinstance(item, str))
    return "" if value is None or isinstance(value, dict) else str(value).strip()


ALL = "all"
NONE = "none"


SHOWN_ROWS = 3


class Choice(NamedTuple):
    """One way to read a file that can be read in several."""

    title: str
    option: str
    """The field of `ReadOptions` that chooses it."""
    value: str
    rows: Sequence[str]
    """The first entries, as this reading has them."""


class AmbiguousError(InputError):
    """A file can be read in several ways. The message names the option that settles it."""

    def __init__(self, message: str, question: str = "", choices: Sequence[Choice] = ()) -> None:
        super().__init__(message)
        self.question = question
        """What to ask a person who is shown the choices."""
        self.choices = choices

    def within(self, before: str, after: str = "") -> "AmbiguousError":
        """Return the same doubt, with words around its message that say where it arose."""
        return AmbiguousError(f"{before}{self}{after}", self.question, self.choices)


class Condition(NamedTuple):
    column: str
    value: str


@dataclass(frozen=True)
class ReadOptions:
    """The options that settle an ambiguous file. A column is a heading, or a number from 1."""

    column: str | None = None
    """Where the words are; `ALL` for every cell."""
    counts: str | None = None
    ranks: str | None = None
    sheet: str | None = None
    encoding: str | None = None
    language: Language | None = None
    meanings: str | None = None
    """Where the meanings are; `NONE` to keep none."""
    where: tuple[Condition, ...] = ()
    """A row is taken if it has one of the values given for each of these columns."""
    text: bool = False
    """Whether the file is running text."""
    phrases: bool = False
    """Whether hyphenated words and short phrases are taken."""
    base_language: Language | None = None
    """Stands in for `language` in reading the words, but does not rank them."""

    def __post_init__(self) -> None:
        if self.text and self.columns:
            raise InputError(
                "Running text has no columns. Leave out --text, or the options that name a column."
            )

    @property
    def columns(self) -> list[str]:
        """All that the options name."""
        named = [self.column, self.counts, self.ranks, self.meanings]
        return [*filter(None, named), *(condition.column for condition in self.where)]

    @property
    def known_language(self) -> Language | None:
        return self.language or self.base_language


@dataclass(frozen=True)
class FileTable:
    """Rows of cells, with whatever their kind of file says about them."""

    rows: Iterable[Row]
    """An empty row is a gap, after which another list may begin."""
    header: Row | None = None
    """The headings, if the format gives them; empty if it rules them out."""
    title: str = ""
    """What messages call it: a sheet's name, or a note type's."""
    column: str | None = None
    """Where the words are, if the format has settled that."""
    front: int | None = None
    """In flashcards, the index of the first side. The second follows it."""
    filing: frozenset[int] = frozenset()
    """The columns that say where a flashcard is filed, such as its deck. They hold no words."""
    may_spill: bool = False
    """Whether its cells were cut at punctuation, which may also have cut a meaning in two."""


class Merge(NamedTuple):
    """Cells that are one, from the first row and column to the last, counted from 0."""

    top: int
    left: int
    bottom: int
    right: int


class Covered(str):
    """The text of a merged cell, in a column that the cell only reaches into."""


def unmerged(rows: Iterable[Row], merges: Iterable[Merge]) -> Iterator[Row]:
    """Give every cell of a merge its text.

    A row that is only one wide cell is a title, unless fuller rows have merged the same columns.
    """
    waiting = sorted(merges, reverse=True)
    begun: list[tuple[Merge, str]] = []
    usual_spans: set[tuple[int, int]] = set()
    for place, row in enumerate(rows):
        is_title = False
        while waiting and waiting[-1].top <= place:
            merge = waiting.pop()
            text = "".join(row[merge.left : merge.left + 1])
            if not text:
                continue
            begun.append((merge, text))
            span = merge.left, merge.right
            if width(row) > 1:
                usual_spans.add(span)
            is_title = merge.right > merge.left and span not in usual_spans
        begun = [(merge, text) for merge, text in begun if merge.bottom >= place]
        if is_title:
            begun.pop()
            yield from ([], row, [])
        else:
            yield _filled(row, begun) if begun else row


def _filled(row: Row, merges: list[tuple[Merge, str]]) -> Row:
    row = list(row)
    for merge, text in merges[:MAX_COLUMNS]:
        end = min(merge.right + 1, MAX_COLUMNS)
        row += [""] * (end - len(row))
        for place in range(merge.left, end):
            row[place] = text if place == merge.left else Covered(text)
    return row


def width(row: Row) -> int:
    """Return how many of its cells are filled."""
    return len(row) - row.count("")


def row_text(row: Row) -> str:
    return " ".join(filter(None, row))
