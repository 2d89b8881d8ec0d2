"""Cutting lines of text into cells: lists, CSV and its relatives, Anki exports and Hunspell."""

import csv
import html
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, filterfalse, islice

from jotto.engine import InputError
from jotto.words.reading.cells import HEADINGS, Row, heading, is_number, is_word
from jotto.words.reading.table import ReadOptions, Table

Splitter = Callable[[Iterable[str]], Iterator[Row]]

SAMPLE_LINES = 200
SAMPLE_WIDTH = 2000
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "pipe": "|", "colon": ":", "space": " "}
COMMENT = re.compile(r"\s*(?:#(?!\s*[,;|\t])|//)")
ANKI_SETTING = re.compile(r"#(separator|html|columns|tags|deck|notetype|\w+ column):(.*)", re.I)
ANKI_MARKUP = re.compile(r"\[sound:[^\[\]]*\]|\{\{c\d+::|(?:::[^{}:]*)?\}\}|<[^<>]*>")
LINE_BREAK = re.compile(r"<(?:br|div|p|li)\b[^<>]*>", re.I)
HTML = re.compile(r"</(?:b|i|u|div|span)>|<br>|&nbsp;|\[sound:")
AFFIXED = re.compile(r"[^\s/]+/\S")
END = "\0"  # No line can hold it.


def text_table(lines: Iterator[str], options: ReadOptions, *, hunspell: bool) -> Table:
    start = list(islice(filter(str.strip, lines), SAMPLE_LINES))
    lines = chain(start, lines)
    if start and start[0].strip().isdigit() and (hunspell or any(map(AFFIXED.match, start))):
        return Table(_headwords(islice(lines, 1, None)), header=[], column="1")
    settings = {
        found[1].lower(): found[2].strip() for found in map(ANKI_SETTING.match, start) if found
    }
    if {"separator", "html"} & {*settings} or _is_old_anki(start):
        return _anki(lines, settings, options)
    if start and (declared := re.fullmatch(r'"?sep=([^\w\s"]|\t)"?\s*', start[0])):  # Excel's way.
        return Table(_delimited(declared[1], islice(lines, 1, None)))
    split = _splitter([line[:SAMPLE_WIDTH] for line in _uncommented(start)])
    return Table(split(_uncommented(lines)))


def _uncommented(lines: Iterable[str]) -> Iterator[str]:
    return filterfalse(COMMENT.match, lines)


def _headwords(lines: Iterable[str]) -> Iterator[Row]:
    for line in _uncommented(lines):
        if not line.startswith("\t"):
            yield [re.split(r"/|\t| \w\w:| #", line, maxsplit=1)[0].strip()]


def _is_old_anki(start: list[str]) -> bool:
    """Older exports have no settings: only tabs, HTML, and a note on the first line."""
    has_html = any("\t" in line and HTML.search(line) for line in start)
    return has_html and not any(heading(cell) or is_number(cell) for cell in start[0].split("\t"))


def _anki(lines: Iterable[str], settings: dict[str, str], options: ReadOptions) -> Table:
    name = settings.get("separator") or "tab"
    separator = SEPARATORS.get(name.lower(), name)
    if separator not in SEPARATORS.values():
        raise InputError("its #separator line is not one of Anki's. Export it again.")
    taken = {value for key, value in settings.items() if key.endswith(" column")}
    first_field = min({str(place) for place in range(1, len(taken) + 2)} - taken, key=int)
    notes = _delimited(separator, (line for line in lines if not line.startswith("#")))
    return Table(
        ([_without_markup(field) for field in note] for note in notes),
        header=settings["columns"].split(separator) if "columns" in settings else [],
        column=options.column or first_field,
    )


def _without_markup(field: str) -> str:
    text = ANKI_MARKUP.sub("", LINE_BREAK.sub(" ", field[:SAMPLE_WIDTH]))
    return html.unescape(text).strip()


def _splitter(sample: list[str]) -> Splitter:
    """The way of cutting that makes the best table. Spaces count only when nothing else does."""
    marks = [partial(_delimited, separator) for separator in "\t;,|"]
    dashes = partial(_cut_at, re.compile(r"\s[-–—]\s|[:=]"))
    tiers: list[list[Splitter]] = [
        [*marks, dashes],
        [partial(_around_numbers, grouped) for grouped in (False, True)],
        [partial(_cut_at, re.compile(r"\s+"))],
    ]
    for tier in tiers:
        merits = [_merit(split, sample, wide_rows_count=tier is tiers[0]) for split in tier]
        if max(merits)[0]:
            return tier[merits.index(max(merits))]
    return _whole


def _merit(split: Splitter, sample: list[str], *, wide_rows_count: bool) -> tuple[int, int]:
    """How many lines become rows with a word in them, and how many of those are equally wide."""
    widths = []
    for line in sample:
        try:
            row = next(split([line + '"' * (line.count('"') % 2)]), [])
        except InputError:
            continue
        if len(row) > 1 and any(map(is_word, row)) and not _is_one_word(line):
            widths.append(len(row))
    whole_words = sum(map(_is_one_word, sample))
    # One line of twenty words with commas outweighs the title above it.
    support = sum(widths) - len(widths) if wide_rows_count else len(widths)
    if support <= whole_words or support < (len(sample) - len(widths)) / 2:
        return 0, 0
    return len(widths), max(Counter(widths).values())


def _is_one_word(line: str) -> bool:
    """A remark in brackets does not count against that, but a number in brackets does."""
    text = line.partition(" #")[0]
    return is_word(text) and not is_number(text.split()[-1])


def _whole(lines: Iterable[str]) -> Iterator[Row]:
    return ([line.partition(" #")[0].strip()] for line in lines)


def _cut_at(separator: re.Pattern[str], lines: Iterable[str]) -> Iterator[Row]:
    return ([cell.strip() for cell in separator.split(line)] for (line,) in _whole(lines))


def _around_numbers(grouped: bool, lines: Iterable[str]) -> Iterator[Row]:
    """Cut "ice cream 1 200" into a phrase and, if digits are `grouped`, one number."""
    for commented in lines:
        line = commented.partition(" #")[0]
        tokens = (re.sub(r"(?<=\d)\s(?=\d{3}\b)", "_", line) if grouped else line).split()
        is_pair = len(tokens) == 2 and (tokens[1].isdigit() or tokens[0].isdigit())
        if is_pair or all(token.lower() in HEADINGS for token in tokens):
            yield tokens
            continue
        row: Row = []
        in_phrase = False
        for token in tokens:
            numeric = is_number(token)
            if not in_phrase or numeric:
                row.append(token)
            elif len(row[-1]) < SAMPLE_WIDTH:
                row[-1] += f" {token}"
            in_phrase = not numeric
        yield row


def _delimited(separator: str, lines: Iterable[str]) -> Iterator[Row]:
    # A quotation mark that is never closed would swallow the remaining lines, and END with them.
    rows = csv.reader(chain(lines, ["\n", END]), delimiter=separator, skipinitialspace=True)
    last_whole_line = 0
    try:
        for row in rows:
            if row == [END]:
                return
            if row and END in row[-1]:
                break
            last_whole_line = rows.line_num
            yield [cell.strip() for cell in row]
    except csv.Error:
        pass
    raise InputError(
        f"row {last_whole_line + 1} has a quotation mark that is never closed, or a cell that is "
        "far too long. Correct that row."
    )
