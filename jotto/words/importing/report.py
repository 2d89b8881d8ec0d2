"""What became of every entry: the reasons for skipping one, the counts, and the --skipped file."""

import csv
import re
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import IO, NamedTuple, cast

from jotto.engine import MAX_LENGTH, InputError
from jotto.english import printable, quote
from jotto.files import Output, spreadsheet_cell
from jotto.words.contents import MIN_LENGTH, GuessOnlyReason
from jotto.words.glosses import MEDIA

A_TITLE = "a title, heading or total"
A_COMMENT = "a comment"
BLANK_ROW = "a row with no text"
LEFT_OUT = "left out by --where"
OTHER_LENGTH = "of another length"
REPEATED = "repeated in the text"
LISTED_BEFORE = "listed before"
NO_WORD = "no word, by the dictionary's own flags"
EXPECTED = frozenset(
    {A_TITLE, A_COMMENT, BLANK_ROW, LEFT_OUT, OTHER_LENGTH, REPEATED, LISTED_BEFORE, NO_WORD}
)
"""The reasons that lose nothing, or only what the user asked to lose."""

EMPTY = "empty"
PHRASE = "not a word or a short phrase"
NOT_LETTERS = "not only letters"
ONE_LETTER = "a single letter"
TOO_LONG = f"longer than {MAX_LENGTH} letters"
FORMULA = "a formula with no saved value"
NO_VOCABULARY = "in a table that was left out"
PICTURE = "a picture or a sound"
OTHER_TABLE = "in a table without that column"

REMEDIES = {
    EMPTY: "Their cell in the words' column is empty. Fill it in, or take another --column.",
    FORMULA: "Open the workbook in a spreadsheet program, and save it again.",
    OTHER_LENGTH: "To keep them, widen --lengths or leave it out.",
    OTHER_TABLE: "Give that table the same heading, or leave out --column.",
}
FAR_SCRIPTS = re.compile("[^\0-\u08ff]")  # Every unplayable script comes after Arabic.
UNPLAYABLE_SCRIPTS = (
    "CJK HANGUL DEVANAGARI BENGALI GURMUKHI GUJARATI ORIYA TAMIL TELUGU KANNADA MALAYALAM SINHALA "
    "THAI LAO TIBETAN MYANMAR KHMER"
)


def why_unplayable(word: str, lengths: Collection[int]) -> str:
    """Return the reason why a word cannot be played, or nothing if it can."""
    if word.isascii() and word.isalpha() and len(word) in lengths:
        return ""
    if FAR_SCRIPTS.search(word) and (script := max(map(_unplayable_script, word))):
        return f"in the {script} script, which cannot be played letter by letter"
    if not word.isalpha():
        return _what_else(word)
    if len(word) < MIN_LENGTH:
        return ONE_LETTER
    if len(word) > MAX_LENGTH:
        return TOO_LONG
    return "" if len(word) in lengths else OTHER_LENGTH


def _what_else(text: str) -> str:
    """Return the reason for skipping some text that is not all letters."""
    if not text:
        return EMPTY
    if text == MEDIA:
        return PICTURE
    if text.startswith("=") and text.strip("="):
        return FORMULA
    if len(text) > 2 and not text.strip("-=_*:"):
        return A_TITLE  # It is the rule under one.
    return PHRASE if " " in text else NOT_LETTERS


@cache
def _unplayable_script(letter: str) -> str:
    script = unicodedata.name(letter, "").partition(" ")[0]
    return script.title().replace("Cjk", "Chinese") if script in UNPLAYABLE_SCRIPTS.split() else ""


EXAMPLES = 3
EXAMPLE_LENGTH = 40


class Skipped(NamedTuple):
    file: str
    entry: str
    reason: str


class Trimming(NamedTuple):
    entry: str
    words: Sequence[str]


class Unused(NamedTuple):
    cells: int
    example: str


class ColumnsRead(NamedTuple):
    """A table's columns, each by the heading or the number that an option would name it with."""

    samples: Mapping[str, Sequence[str]]
    words: str
    """It is empty if no one column has the words."""
    meanings: str


@dataclass
class Report:
    """What became of every entry of a build, and what there is to tell its maker.

    Each entry is counted once, in `kept_entries` or `skipped`. Other cells are `unused`.
    """

    skipped: Counter[str] = field(default_factory=Counter)
    """How many entries were left out, for each reason."""
    examples: dict[str, list[str]] = field(default_factory=dict)
    kept_entries: int = 0
    """How many entries gave a new word, or another meaning of one."""
    kept_phrases: int = 0
    """How many of those gave only a phrase that an ordinary game does not draw."""
    rescues: Counter[str] = field(default_factory=Counter)
    """Options that were tried on the lost entries, each with how many of them it would keep."""
    unused: dict[str, Unused] = field(default_factory=dict)
    """The cells beside the entries that nothing was taken from, by their column."""
    trimmed_entries: int = 0
    """How many of those were more than their words."""
    trimmed: Counter[str] = field(default_factory=Counter)
    """How many had each kind of thing trimmed off. An entry can have several."""
    trimmings: dict[str, list[Trimming]] = field(default_factory=dict)
    """Examples of each kind."""
    borrowed: Counter[GuessOnlyReason] = field(default_factory=Counter)
    """How many of the words came from a base or a lexicon, to be guesses only."""
    warnings: list[str] = field(default_factory=list)
    """What must be said before anything else."""
    notes: list[str] = field(default_factory=list)
    """What had to be guessed in reading a file."""
    advice: list[str] = field(default_factory=list)
    """What the maker of the dictionary might do next."""
    offensive: str = ""
    """A warning of secrets that may offend."""
    table_saved: float | None = None
    """If the source is jotto's own table, the Unix time at which that was saved."""
    columns: ColumnsRead | None = None
    """Those of the first table that was read."""
    sheets: Sequence[str] = ()
    """The titles of the sheets, if a workbook was read."""
    on_skip: Callable[[Skipped], object] | None = None
    """Hears of every skipped entry, since there can be too many to hold."""
    table: str = field(default="", init=False)
    """What notes call the table that is being read, unless it is the first of its file."""
    guessed_encoding: str = field(default="", init=False)
    """The code page of the file that is being read, if that had to be guessed."""
    _file: str = field(default="", init=False)
    _noted: set[str] = field(default_factory=set, init=False)

    @property
    def remarks(self) -> list[str]:
        """All that there is to say after the counts."""
        return [*self.notes, *filter(None, [self.offensive]), *self.advice]

    @contextmanager
    def reading(self, file: str) -> Iterator[None]:
        """Name this file in the notes and skipped entries of a block."""
        self._file = file
        try:
            yield
        finally:
            self._file = self.table = self.guessed_encoding = ""
            self._noted = set()

    def note(self, text: str) -> None:
        """Note something that had to be guessed. What holds of several tables is said once."""
        place = ", ".join(filter(None, [self._file, self.table]))
        if text not in self._noted:
            self._noted.add(text)
            self.notes.append(f"{place}: {text}" if place else text)

    def warn(self, text: str) -> None:
        """Say something of the table that is being read, ahead of everything else."""
        place = ", ".join(filter(None, [self._file, self.table]))
        self.warnings.append(f"Warning: in {place}, {text}")

    def leave_unused(self, column: str, cells: int, example: str) -> None:
        before = self.unused.get(column, Unused(0, example[:EXAMPLE_LENGTH]))
        self.unused[column] = before._replace(cells=before.cells + cells)

    def skip(self, reason: str, text: str) -> None:
        self.skipped[reason] += 1
        examples = self.examples.setdefault(reason, [])
        if text and len(examples) < EXAMPLES and text[:EXAMPLE_LENGTH] not in examples:
            examples.append(text[:EXAMPLE_LENGTH])
        if self.on_skip:
            self.on_skip(Skipped(self._file, text, reason))

    def skip_comment(self, line: str) -> None:
        self.skip(A_COMMENT, line.strip())

    def trim(self, kinds: Collection[str], entry: str, words: Iterable[str]) -> None:
        self.trimmed_entries += 1
        for kind in sorted(kinds):
            self.trimmed[kind] += 1
            if self.trimmed[kind] <= EXAMPLES:
                self.trimmings.setdefault(kind, []).append(Trimming(entry, list(words)))


MANY = 1 / 5
ELSEWHERE = "If the words are in another column, name it with --column. For prose, use --text."


class FileTally:
    """Counts what a report gains while one file is read."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._kept = report.kept_entries
        self._skipped = Counter(report.skipped)
        self._phrases = report.kept_phrases
        self._rescues = Counter(report.rescues)

    def close(self, file: str, also_expected: Collection[str] = ()) -> None:
        """Refuse a file that has no words, and warn of one that lost many."""
        report = self._report
        kept = report.kept_entries - self._kept
        skipped = report.skipped - self._skipped
        lost = Counter({why: n for why, n in skipped.items() if why not in EXPECTED})
        # A page of prose has a few lines that are short enough to pass for phrases.
        is_prose = kept == report.kept_phrases - self._phrases and kept < lost[PHRASE]
        if is_prose or not (kept or skipped[LISTED_BEFORE]):
            raise InputError(self._no_words(lost + Counter({OTHER_LENGTH: skipped[OTHER_LENGTH]})))
        lost -= Counter({why: lost[why] for why in also_expected})
        entries = kept + lost.total()
        if lost.total() > MANY * entries:
            ((reason, count),) = lost.most_common(1)
            share = "all" if count == lost.total() else f"{count:,}"
            loss = f"{lost.total():,} of the {entries:,} entries in {file} were skipped"
            remedies = [*self._remedies(reason), "To list them, use --skipped FILE."]
            report.warnings.append(
                f"Warning: {loss}, {share} for being {reason}. {' '.join(remedies)}"
            )
        elif not also_expected:
            report.advice += [f"{file}: {remedy}" for remedy in self._remedies("")]

    def _remedies(self, reason: str) -> list[str]:
        rescues = (self._report.rescues - self._rescues).most_common(2)
        remedies = [f"{option} would find the word in {count:,} more." for option, count in rescues]
        return [REMEDIES[reason], *remedies] if reason in REMEDIES else remedies

    def _no_words(self, lost: Counter[str]) -> str:
        """Say that a file has no words, with an example of what it has and a remedy."""
        reason = max(lost, key=lambda why: lost[why], default="")
        examples = self._report.examples.get(reason)
        if not examples:
            return "it has no words. Put one word on each line, or use --column."
        remedies = " ".join(self._remedies(reason)).replace(" more.", ".")
        if reason not in REMEDIES:
            remedies = f"{remedies} {ELSEWHERE}".strip()
        return f"it has no words: {quote(examples[-1])}, for one, is {reason}. {remedies}"


LONGEST_CELL = 32_000  # About what a spreadsheet's cell holds.


@contextmanager
def skip_log(output: Output | None) -> Iterator[Callable[[Skipped], object] | None]:
    """Give a function that logs a skipped entry, and write the log once the build has succeeded.

    A build that is refused may be so for what it skipped. It writes the file too, unless that would
    replace an older one.
    """
    if not output:
        yield None
        return
    # Excel needs the byte order mark to see UTF-8.
    with tempfile.TemporaryFile("w+", encoding="utf-8-sig", newline="") as draft:
        writer = csv.writer(draft)
        writer.writerow(Skipped._fields)
        empty = draft.tell()

        def save() -> None:
            draft.seek(0)
            output.write(cast(IO[bytes], draft.buffer))

        try:
            yield lambda skipped: writer.writerow(
                spreadsheet_cell(printable(text[:LONGEST_CELL])) for text in skipped
            )
        except InputError:
            if draft.tell() > empty and not output.exists:
                save()
            raise
        save()
