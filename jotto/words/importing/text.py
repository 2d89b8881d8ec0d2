"""From lines of text to a table: lists, worksheets, CSV and its relatives, and flashcards."""

import csv
import html
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice

from jotto.engine import InputError
from jotto.words.importing.grammars import GRAMMARS, LENIENT, WORD_CLASSES, Grammar, terms
from jotto.words.importing.header import HEADINGS
from jotto.words.importing.report import A_TITLE, Report
from jotto.words.importing.table import ReadOptions, Row, Table, entry_in, is_number, is_word
from jotto.words.importing.trimming import trimmed

OnComment = Callable[[str], object]

COMMENT = re.compile(r"\s*(?:#(?!\s*[,;|\t])|//)")
END = "\0"  # No line can hold it.


def uncommented(lines: Iterable[str], on_comment: OnComment) -> Iterator[str]:
    for line in lines:
        if ("#" in line or "//" in line) and COMMENT.match(line):
            on_comment(line)
        else:
            yield line


def delimited(separator: str, lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    held: list[str] = []  # The lines of the row that is being read.

    def feed() -> Iterator[str]:
        for line in lines:
            # Inside a quoted cell, a line is text whatever it begins with.
            if not held and ("#" in line or "//" in line) and COMMENT.match(line):
                on_comment(line)
            else:
                held.append(line)
                yield line
        # A quotation mark that is never closed would swallow the remaining lines, and END too.
        yield from ("\n", END)

    rows = csv.reader(feed(), delimiter=separator, skipinitialspace=True)
    last_whole_line = 0
    try:
        for row in rows:
            if row and END in row[-1]:
                if row == [END]:
                    return
                break
            if len(held) > 1 and _has_stray_quotes(held, separator):
                yield from ([cell.strip() for cell in line.split(separator)] for line in held)
            else:
                yield list(map(str.strip, row))
            last_whole_line = rows.line_num
            held.clear()
    except csv.Error:
        pass
    raise InputError(
        f"row {last_whole_line + 1} has a quotation mark that is never closed, or a cell that is "
        "far too long. Correct that row."
    )


def _has_stray_quotes(lines: list[str], separator: str) -> bool:
    """Two plurals written as "-e would otherwise make one cell of all the rows between them."""
    try:
        next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


SAMPLE_LINES = 200
SAMPLE_WIDTH = 2000
EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w\s"]|\t)"?\s*')
ENTITY = re.compile(r"&(?:[a-zA-Z]{1,2}(?:uml|acute|grave|circ|ring|tilde|cedil|lig)|nbsp|#\d+);")
FRONT_MATTER = re.compile(r"[\w-]+:|\s")
CARD = re.compile(r"[^,\t]+(?:[,\t]|\s-\s).*\S")


def text_table(lines: Iterator[str], options: ReadOptions, report: Report) -> Table:
    comment = report.skip_comment
    start, lines = peeked(lines)
    if start and (declared := EXCEL_SEPARATOR.fullmatch(start[0])):
        return Table(delimited(declared[1], islice(lines, 1, None), comment))
    if settings := _front_matter(start):
        for line in islice(lines, settings):
            report.skip(A_TITLE, line.strip())
        start, lines = peeked(lines)
    if any("&" in line and ENTITY.search(line) for line in start):
        start, lines = peeked(ENTITY.sub(lambda found: html.unescape(found[0]), s) for s in lines)
    if len(start) == 1 and (cards := _cards(start[0])):
        start, lines = peeked(iter(cards))
    if is_worksheet(start):
        start, lines = peeked(worksheet_items(lines, report))
    sample = [line[:SAMPLE_WIDTH] for line in start if not COMMENT.match(line)]
    sample = list(filter(str.strip, sample))
    split = splitter(sample, has_columns=bool(options.columns))
    return Table(split(lines, comment))


def peeked(lines: Iterator[str]) -> tuple[list[str], Iterator[str]]:
    start = list(islice(filter(str.strip, lines), SAMPLE_LINES))
    return start, chain(start, lines)


def _front_matter(start: list[str]) -> int:
    """How many lines of settings a Markdown page begins with."""
    rules = [place for place, line in enumerate(start) if line.strip() == "---"]
    if rules[:1] != [0] or len(rules) < 2:
        return 0
    settings = start[1 : rules[1]]
    has_title = any(line.startswith(("title:", "layout:", "tags:")) for line in settings)
    return rules[1] + 1 if has_title and all(map(FRONT_MATTER.match, settings)) else 0


def _cards(line: str) -> list[str]:
    """Quizlet can put a whole set on one line: "plant,it grows;house,a home"."""
    pieces = list(filter(str.strip, line.split(";")))
    sample = [piece[:SAMPLE_WIDTH] for piece in pieces[:SAMPLE_LINES]]
    if len(sample) < 2 or sum(bool(CARD.match(piece)) for piece in sample) < 0.8 * len(sample):
        return []
    return pieces


Splitter = Callable[[Iterable[str], OnComment], Iterator[Row]]

LONGEST_PHRASE = 2000
DASH = r"(?<![,\s])\s+[-–—]\s"
DIVIDERS = [re.compile(each) for each in (DASH, r"=>?|->|→", ":", rf"{DASH}|[:=]")]
SEPARATOR = re.compile(r"[\t;|]|,(?!\s)")
DASHED = re.compile(rf"{DASH}\w")
GAP = re.compile(r"(?<![.)\s])\s{2,}")
SPACE = re.compile(r"\s+")
# A headword in capitals, or one that a definition plainly follows.
DEFINED = re.compile(
    r"\s*(?:\d+[.)]\s*)?((?:[^\W\d_a-z]{2,}(?= +\S?[a-z]))|[^\W\d_]+"
    r"(?= +(?:an?|the|to|\(\w{1,9}\.?\)|(?:n|v|adj|adv)\.) +\w)) +(.+)"
)
SENTENCE = re.compile(r"[^\W\d]{2}[.!?][\"”»]?(?:\s|$)")
SENTENCE_WORDS = 6


def splitter(sample: list[str], *, has_columns: bool) -> Splitter:
    """Spaces count only when nothing else does."""
    tiers: list[list[Splitter]] = [
        _at_marks(sample),
        [partial(_around_numbers, grouped) for grouped in (False, True)],
        [partial(_cut_at, GAP)] if sum(bool(GAP.search(s.strip())) for s in sample) > 1 else [],
        [partial(_cut_at, SPACE)] if has_columns or _spaces_part_words(sample) else [],
    ]
    several = [line for line in sample if not _is_one_entry(line)]
    for tier in filter(None, tiers):
        merits = [_merit(split, several, len(sample), tier is tiers[0]) for split in tier]
        if max(merits)[0]:
            best = tier[merits.index(max(merits))]
            break
    else:
        best = _whole
    is_glossary = sum(bool(DEFINED.match(line)) for line in several) > max(1, 0.7 * len(sample))
    return _after_headword if is_glossary and not _begins_with_word(best, several) else best


def _at_marks(sample: list[str]) -> list[Splitter]:
    """The first wins a tie. A comma with a space after it is more often punctuation."""
    tab, semicolon, comma = (partial(delimited, separator) for separator in "\t;,")
    dividers: list[Splitter] = [partial(_cut_at, divider) for divider in DIVIDERS]
    if any(re.search(r",\S", line) for line in sample):
        return [tab, semicolon, comma, _at_bars, *dividers]
    return [tab, _at_bars, *dividers, semicolon, comma]


def _spaces_part_words(sample: list[str]) -> bool:
    """Short lines are phrases, as "sea lion" is, and sentences are running text."""
    lines = [line.split() for line in sample]
    sentences = sum(
        len(line.split()) >= SENTENCE_WORDS and bool(SENTENCE.search(line)) for line in sample
    )
    if not lines or sentences > len(lines) / 4:
        return False
    has_classes = sum(tokens[-1].lower() in WORD_CLASSES for tokens in lines) > len(lines) / 2
    widths = [len(tokens) for tokens in lines]
    is_wide = set(widths) == {3} or sum(width > 3 for width in widths) >= len(widths) / 2
    joining = sum(token in LENIENT.roles for tokens in lines for token in tokens)
    return has_classes or (is_wide and (len(lines) == 1 or joining < sum(widths) / 6))


def _merit(split: Splitter, lines: list[str], total: int, wide_rows_count: bool) -> tuple[int, int]:
    """How many lines become rows with a word in them, and how many of those are equally wide."""
    rows = (_row(split, line) for line in lines)
    widths = [len(row) for row in rows if len(row) > 1 and any(map(is_word, row))]
    # One line of twenty words with commas outweighs the title above it.
    support = sum(widths) - len(widths) if wide_rows_count else len(widths)
    if support <= total - len(lines) or support < (total - len(widths)) / 2:
        return 0, 0
    return len(widths), max(Counter(widths).values())


def _begins_with_word(split: Splitter, lines: list[str]) -> bool:
    """Whether it finds the headwords, and does not merely cut their definitions up."""
    rows = [_row(split, line) for line in lines]
    is_regular = len(set(map(len, rows))) <= len(rows) / 2 + 1
    found = sum(len(row) > 1 and is_word(row[0]) and " " in row[1] for row in rows)
    return is_regular and found > len(rows) / 2


def _row(split: Splitter, line: str) -> Row:
    try:
        return next(split([line + '"' * (line.count('"') % 2)], str), [])
    except InputError:
        return []


def _is_one_entry(line: str) -> bool:
    """As is "der Hund, -e". A remark in brackets does not count against that, but a number does."""
    text = line.partition(" #")[0].strip()
    if SEPARATOR.search(text):
        return False
    if DASHED.search(cell := entry_in(text)):
        return any(_is_aspect_pair(cell, GRAMMARS[code]) for code in ("pl", "ru"))
    words = trimmed(cell, LENIENT).words
    is_single = len(words) == 1 or (len(words) > 1 and "," not in text)
    return is_single and not is_number(text.split()[-1])


def _is_aspect_pair(text: str, grammar: Grammar) -> bool:
    return len(words := trimmed(text, grammar).words) == 2 and all(
        map(grammar.is_infinitive, words)
    )


def _whole(lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    return ([line.partition(" #")[0].strip()] for line in uncommented(lines, on_comment))


def _cut_at(divider: re.Pattern[str], lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    return ([cell.strip() for cell in divider.split(line)] for (line,) in _whole(lines, on_comment))


def _at_bars(lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    """Markdown escapes a bar inside a cell, as in an\\|rufen."""
    return delimited("|", (line.replace("\\|", "·") for line in lines), on_comment)


def _after_headword(lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    for (line,) in _whole(lines, on_comment):
        yield list(found.groups()) if (found := DEFINED.match(line)) else [line]


def _around_numbers(grouped: bool, lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    """Cut "ice cream 1 200" into a phrase and, if digits are `grouped`, one number."""
    for line in lines:
        if "#" in line or "//" in line:
            if COMMENT.match(line):
                on_comment(line)
                continue
            line = line.partition(" #")[0]
        tokens = (re.sub(r"(?<=\d)\s(?=\d{3}\b)", "_", line) if grouped else line).split()
        is_pair = len(tokens) == 2 and (tokens[1].isdigit() or tokens[0].isdigit())
        yield tokens if is_pair or all(t.lower() in HEADINGS for t in tokens) else _phrased(tokens)


def _phrased(tokens: list[str]) -> Row:
    row: Row = []
    in_phrase = False
    for token in tokens:
        numeric = is_number(token)
        if not in_phrase or numeric:
            row.append(token)
        elif len(row[-1]) < LONGEST_PHRASE:
            row[-1] += f" {token}"
        in_phrase = not numeric
    return row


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


def worksheet_items(lines: Iterable[str], report: Report) -> Iterator[str]:
    """A line for each word."""
    at_top = True
    for line in filter(str.strip, lines):
        if _is_form(line, at_top):
            report.skip(A_TITLE, line.strip())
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
