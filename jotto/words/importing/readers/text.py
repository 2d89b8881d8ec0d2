"""From lines of text to tables: lists, worksheets, Markdown, CSV and its relatives, and cards."""

import csv
import html
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, groupby, islice, pairwise

from jotto.engine import InputError
from jotto.words.importing.grammars import GRAMMARS, LENIENT, WORD_CLASSES, Grammar
from jotto.words.importing.header import FORM_LABELS, HEADINGS
from jotto.words.importing.report import A_TITLE, Report
from jotto.words.importing.table import (
    MARKER,
    FileTable,
    ReadOptions,
    Row,
    entry_in,
    is_number,
    is_term,
    is_word,
    row_text,
)
from jotto.words.importing.trimming import trimmed

OnComment = Callable[[str], object]

COMMENT = re.compile(r"\s*(?:#(?!\s*[,;|\t])|//)")


def uncommented(lines: Iterable[str], on_comment: OnComment) -> Iterator[str]:
    """Yield the lines with a gap for each comment, since it may be the title of another list."""
    for line in lines:
        if ("#" in line or "//" in line) and COMMENT.match(line):
            on_comment(line)
            yield ""
        else:
            yield line


def delimited(separator: str, lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    """Yield the rows of CSV, or of text with another separator."""
    lines = iter(lines)
    # A quoted cell takes its further lines straight from `lines`, so that none is a comment.
    for number, line in enumerate(uncommented(lines, on_comment), 1):
        if '"' in line:
            yield from _quoted(separator, line, lines, number)
        else:
            yield list(map(str.strip, line.split(separator)))


def _quoted(separator: str, first: str, lines: Iterator[str], number: int) -> list[Row]:
    """Read the row that begins with this line. If its quotation marks are mere text, each of its
    lines is a row.

    They are text in a plural written as "-e, and anywhere in Quizlet's lists, which quote nothing.
    """
    held = [first]

    def feed() -> Iterator[str]:
        yield first
        for line in lines:
            held.append(line)
            yield line

    def parsed(source: Iterable[str], *, strict: bool) -> list[Row]:
        rows = csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict)
        return [list(map(str.strip, next(rows)))]

    try:
        return parsed(feed(), strict=True)
    except csv.Error:
        is_closed = "".join(held).count('"') > 1
    if separator != "\t" and not is_closed:
        raise InputError(
            f"row {number} has a quotation mark that is never closed, or a cell that is far too "
            "long. Correct that row."
        )
    if separator != "\t" and len(held) == 1:
        with suppress(csv.Error):
            return parsed(held, strict=False)
    return [list(map(str.strip, line.split(separator))) for line in held]


SAMPLE_LINES = 200
SAMPLE_WIDTH = 2000
EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w\s"]|\t)"?\s*')
ENTITY = re.compile(r"&(?:[a-zA-Z]{1,2}(?:uml|acute|grave|circ|ring|tilde|cedil|lig)|nbsp|#\d+);")
FRONT_MATTER = re.compile(r"[\w-]+:|\s|- ")
HTML_COMMENT = re.compile(r"<!--[^|]*?-->")
HTML_LINE_BREAK = re.compile(r"[,;]?\s?<br ?/?>\s?")
MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*--)[-:|\s]+")
WORD_TABLE = re.compile(r"word([,;\t])entry\1meaning\1level\b")
CARD = re.compile(r"[^,\t]+(?:[,\t]|\s-\s).*\S")


def text_tables(lines: Iterator[str], options: ReadOptions, report: Report) -> Iterator[FileTable]:
    """Yield the tables of a text file: CSV that declares itself, Markdown, or plain lines."""
    start, lines = peeked(lines)
    if start and (declared := EXCEL_SEPARATOR.fullmatch(start[0])):
        yield FileTable(delimited(declared[1], _after(1, lines), report.skip_comment))
        return
    if start and (headed := WORD_TABLE.match(start[0])):
        # With its headings known, no row is taken for those of another table.
        rows = filter(any, delimited(headed[1], lines, report.skip_comment))
        header = next(rows)
        report.skip(A_TITLE, row_text(header))
        yield FileTable(rows, header)
        return
    if settings := _front_matter(start):
        for line in start[:settings]:
            report.skip(A_TITLE, line.strip())
        start, lines = peeked(_after(settings, lines))
    if any("&" in line and ENTITY.search(line) for line in start):
        start, lines = peeked(ENTITY.sub(lambda found: html.unescape(found[0]), s) for s in lines)
    if any(map(MARKDOWN_RULE.fullmatch, start)):
        yield from among_text(_markdown_parts(lines, report), options, report)
    else:
        yield table_of_lines(lines, options, report)


def among_text(
    parts: Iterable[FileTable | list[str]], options: ReadOptions, report: Report
) -> Iterator[FileTable]:
    """Yield the tables of a page, and the lists between them.

    There, a line on its own is a title.
    """
    for part in parts:
        if isinstance(part, FileTable):
            yield part
            continue
        listed = []
        for has_text, group in groupby(uncommented(part, report.skip_comment), _has_text):
            lines = list(group)
            if has_text and len(lines) == 1 and not _lists_words(lines[0]):
                report.skip(A_TITLE, lines[0].strip())
            else:
                listed += lines
        if any(map(_has_text, listed)):
            yield table_of_lines(iter(listed), options, report)


def _lists_words(line: str) -> bool:
    """Say whether it is an item of a list, or a whole list with commas."""
    pieces = line[:SAMPLE_WIDTH].split(",")
    return bool(MARKER.match(line.strip())) or (len(pieces) > 2 and all(map(is_word, pieces[1:])))


def _markdown_parts(lines: Iterable[str], report: Report) -> Iterator[FileTable | list[str]]:
    for is_table, group in groupby(lines, lambda line: "|" in line and not COMMENT.match(line)):
        if not is_table:
            yield list(group)
            continue
        part = list(group)
        is_headed = len(part) > 1 and MARKDOWN_RULE.fullmatch(part[1])
        rows = list(_at_bars(map(_markdown_row, part), report.skip_comment))
        # Markdown makes a heading of the first row, whatever that holds, and people know it.
        yield FileTable(rows[:1] + rows[2:] if is_headed else rows)


def _markdown_row(line: str) -> str:
    """Take the outer bars, the comments and the line breaks out of a row of a table."""
    line = HTML_LINE_BREAK.sub("; ", HTML_COMMENT.sub("", line))
    return line.strip().removeprefix("|").removesuffix("|")


def table_of_lines(lines: Iterator[str], options: ReadOptions, report: Report) -> FileTable:
    """Cut lines into cells, at whatever parts most of them."""
    start, lines = peeked(lines)
    if len(start) == 1 and (cards := _cards(start[0])):
        start, lines = peeked(iter(cards))
    if is_worksheet(start):
        start, lines = peeked(worksheet_items(lines, report))
    if any(_goes_on(*pair) for pair in pairwise(start)):
        start, lines = peeked(_whole_cards(lines))
    sample = [line[:SAMPLE_WIDTH] for line in start if not COMMENT.match(line)]
    split = splitter(list(filter(_has_text, sample)), has_columns=bool(options.columns))
    has_tabs = any("\t" in line.strip() for line in sample)
    return FileTable(
        split(lines, report.skip_comment), may_spill=not has_tabs and split is not _at_bars
    )


def _goes_on(card: str, line: str) -> bool:
    """Say whether a line is a further item in the list of meanings that a card has begun."""
    word, tab, meaning = card.partition("\t")
    is_item = "\t" not in line and MARKER.match(line)
    return bool(tab and is_item and MARKER.match(meaning) and not MARKER.match(word))


def _whole_cards(lines: Iterator[str]) -> Iterator[str]:
    """Join the lines of each meaning. Quizlet writes them with no quotation marks round them."""
    card = ""
    for line in lines:
        if _goes_on(card, line) and len(card) < SAMPLE_WIDTH:
            card = f"{card.rstrip()}; {MARKER.sub('', line, count=1)}"
        else:
            yield card
            card = line
    yield card


def _has_text(line: str) -> bool:
    return bool(line.strip())


def _after(count: int, lines: Iterator[str]) -> Iterator[str]:
    """Return the lines that follow so many with text."""
    deque(islice(filter(_has_text, lines), count), maxlen=0)
    return lines


def peeked(lines: Iterator[str]) -> tuple[list[str], Iterator[str]]:
    """Return the first lines that have text, and all of the lines."""
    start: list[str] = []
    seen: list[str] = []
    for line in lines:
        if _has_text(line):
            start.append(line)
        if _has_text(line) or (seen and _has_text(seen[-1])):
            seen.append(line)
        if len(start) == SAMPLE_LINES:
            break
    return start, chain(seen, lines)


def _front_matter(start: list[str]) -> int:
    """Return how many lines of settings a Markdown page begins with."""
    rules = [place for place, line in enumerate(start) if line.strip() == "---"]
    if rules[:1] != [0] or len(rules) < 2:
        return 0
    settings = start[1 : rules[1]]
    has_title = any(line.startswith(("title:", "layout:", "tags:")) for line in settings)
    return rules[1] + 1 if has_title and all(map(FRONT_MATTER.match, settings)) else 0


def _cards(line: str) -> list[str]:
    """Split a line that holds a whole Quizlet set: "plant,it grows;house,a home"."""
    pieces = list(filter(str.strip, line.split(";")))
    sample = [piece[:SAMPLE_WIDTH] for piece in pieces[:SAMPLE_LINES]]
    if len(sample) < 2 or sum(bool(CARD.match(piece)) for piece in sample) < 0.8 * len(sample):
        return []
    return pieces


Splitter = Callable[[Iterable[str], OnComment], Iterator[Row]]

LONGEST_PHRASE = 2000
DASH = r"(?<![,\s])\s+[-–—]\s"
DIVIDERS = [re.compile(each) for each in (DASH, r"=+>?|->|→", ":+", rf"{DASH}|[:=]")]
SEPARATOR = re.compile(r"[\t;|]|,(?!\s)")
DASHED = re.compile(rf"{DASH}\w")
GAP = re.compile(r"(?<![.)\s])\s{2,}")
HASHES = re.compile(r"(?<=\S)\s*#{2,}")
TABS = re.compile(r"\t+")
SPACE = re.compile(r"\s+")
# A headword in capitals, or one that a definition plainly follows.
DEFINED = re.compile(
    r"\s*(?:\d+[.)]\s*)?((?:[^\W\d_a-z]{2,}(?= +\S?[a-z]))|[^\W\d_]+"
    r"(?= +(?:an?|the|to|\(\w{1,9}\.?\)|(?:n|v|adj|adv)\.) +\w)) +(.+)"
)
SENTENCE = re.compile(r"[^\W\d]{2}[.!?][\"”»]?(?:\s|$)")
SENTENCE_WORDS = 6


def splitter(sample: list[str], *, has_columns: bool) -> Splitter:
    """Choose how to cut the lines. Spaces count only when nothing else does."""
    if sum(bool(HASHES.search(line.strip("# "))) for line in sample) > len(sample) / 2:
        return _at_hashes
    tiers: list[list[Splitter]] = [_at_marks(sample)]
    tiers.append([partial(_around_numbers, grouped) for grouped in (False, True)])
    if sum(bool(GAP.search(line.strip())) for line in sample) > 1:
        tiers.append([partial(_cut_at, GAP)])
    if has_columns or _spaces_part_words(sample):
        tiers.append([partial(_cut_at, SPACE)])
    several = [line for line in sample if not _is_one_entry(line)]
    for tier in tiers:
        merits = [_merit(split, several, len(sample), tier is tiers[0]) for split in tier]
        if max(merits)[0]:
            best = tier[merits.index(max(merits))]
            break
    else:
        best = partial(_cut_at, TABS) if any("\t" in line.strip() for line in sample) else _whole
    is_glossary = sum(bool(DEFINED.match(line)) for line in several) > max(1, 0.7 * len(sample))
    return _after_headword if is_glossary and not _begins_with_word(best, several) else best


def _at_marks(sample: list[str]) -> list[Splitter]:
    """Return the ways to cut at punctuation, in the order that wins a tie.

    A comma with a space after it is more often part of a sentence.
    """
    tab, semicolon, comma = (partial(delimited, separator) for separator in "\t;,")
    dividers: list[Splitter] = [partial(_cut_at, divider) for divider in DIVIDERS]
    if any(re.search(r",\S", line) for line in sample):
        return [tab, semicolon, comma, _at_bars, *dividers]
    return [tab, _at_bars, *dividers, semicolon, comma]


def _spaces_part_words(sample: list[str]) -> bool:
    """Say whether spaces separate the words of a list.

    They do not in short lines such as "sea lion", or in sentences.
    """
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
    """Count the lines that become rows with a word, and those of them that are equally wide."""
    rows = (_row(split, line) for line in lines)
    widths = [len(row) for row in rows if len(row) > 1 and _has_a_term(row)]
    # One line of twenty words with commas outweighs the title above it.
    support = sum(widths) - len(widths) if wide_rows_count else len(widths)
    if support <= total - len(lines) or support < (total - len(widths)) / 2:
        return 0, 0
    return len(widths), max(Counter(widths).values())


def _has_a_term(row: Row) -> bool:
    """Say whether a row has a word, or a phrase that is not a piece of a sentence."""
    return any(map(is_word, row)) or (is_term(row[0]) and not SENTENCE.search(row[-1]))


def _begins_with_word(split: Splitter, lines: list[str]) -> bool:
    """Say whether it finds the headwords, and does not merely cut their definitions up."""
    rows = [_row(split, line) for line in lines]
    is_regular = len(set(map(len, rows))) <= len(rows) / 2 + 1
    found = sum(len(row) > 1 and is_word(row[0]) and " " in row[1] for row in rows)
    return is_regular and found > len(rows) / 2


def _row(split: Splitter, line: str) -> Row:
    try:
        return next(split([line.rstrip("\r\n") + '"' * (line.count('"') % 2)], str), [])
    except InputError:
        return []


def _is_one_entry(line: str) -> bool:
    """Say whether a line is a single entry, as "der Hund, -e" is.

    It may have a remark in brackets, but not a number.
    """
    text = line.partition(" #")[0].strip()
    if SEPARATOR.search(text):
        return False
    cell = entry_in(text)
    if DASHED.search(cell):
        return any(_is_aspect_pair(cell, GRAMMARS[code]) for code in ("pl", "ru"))
    words = trimmed(cell, LENIENT).words
    is_single = len(words) == 1 or (len(words) > 1 and "," not in text)
    return is_single and not is_number(text.split()[-1])


def _is_aspect_pair(text: str, grammar: Grammar) -> bool:
    words = trimmed(text, grammar).words
    return len(words) == 2 and all(map(grammar.is_infinitive, words))


def _at_hashes(lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    """Cut "el equipo ## team". One # after a word begins a comment, and two do not."""
    kept = uncommented(lines, on_comment)
    return ([cell.strip() for cell in HASHES.split(line)] for line in kept)


def _whole(lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    return ([line.partition(" #")[0].strip()] for line in uncommented(lines, on_comment))


def _cut_at(divider: re.Pattern[str], lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    return ([cell.strip() for cell in divider.split(line)] for (line,) in _whole(lines, on_comment))


def _at_bars(lines: Iterable[str], on_comment: OnComment) -> Iterator[Row]:
    """Cut lines at bars. Markdown escapes one inside a cell with a backslash."""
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
                yield []
                continue
            line = line.partition(" #")[0]
        tokens = (re.sub(r"(?<=\d)\s(?=\d{3}\b)", "_", line) if grouped else line).split()
        is_pair = len(tokens) == 2 and (tokens[1].isdigit() or tokens[0].isdigit())
        yield tokens if is_pair or all(t.lower() in HEADINGS for t in tokens) else _phrased(tokens)


def _phrased(tokens: list[str]) -> Row:
    """Join each run of words into one cell, and keep each number as a cell of its own."""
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


def is_worksheet(start: list[str]) -> bool:
    return any(BLANK.search(line) or len(_numbered(line)) > 1 for line in start)


def worksheet_items(lines: Iterable[str], report: Report) -> Iterator[str]:
    """Yield a line for each word."""
    at_top = True
    for line in lines:
        if _is_form(line, at_top):
            report.skip(A_TITLE, line.strip())
        elif len(pieces := _numbered(line)) > 1:
            yield from pieces
        else:
            yield from _before_blanks(line)
        at_top &= not BLANK.search(line)


def _is_form(line: str, at_top: bool) -> bool:
    """Say whether a line is blanks to fill in, such as "Name: ____ Date: ____".

    Further down and with no colon, "name" is a word to spell.
    """
    labels = set(re.findall(r"[^\W\d_]+", line[:LONGEST_LINE].lower()))
    is_labelled = bool(BLANK.search(line)) and bool(labels) and labels <= FORM_LABELS
    return is_labelled and not NUMBERED.match(line) and (at_top or ":" in line)


def _numbered(line: str) -> list[str]:
    """Split a line of several numbered words. The numbered senses of a definition are not split."""
    pieces = list(filter(str.strip, NEXT_NUMBER.split(line))) if NUMBERED.match(line) else []
    mostly_words = sum(map(is_word, pieces[:50])) > len(pieces[:50]) / 2
    return [piece.strip(" \t\r\n,;") for piece in pieces] if mostly_words else []


def _before_blanks(line: str) -> list[str]:
    """Return the words of "plant ____ house ____", but not those of a sentence with a gap."""
    *pieces, rest = re.split(rf"\s(?:{BLANK.pattern})", line)
    words = [piece.strip() for piece in pieces if piece.strip()]
    is_list = len(words) > 1 and not rest.strip() and all(map(str.isalpha, words))
    return words if is_list else [line]
