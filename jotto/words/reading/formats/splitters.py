"""Finding the way to cut lines into cells that makes the best table."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from jotto.engine import InputError
from jotto.words.reading.cells import Row, entry, is_number, is_word
from jotto.words.reading.formats.delimited import COMMENT, OnComment, delimited, uncommented
from jotto.words.reading.headings import HEADINGS
from jotto.words.reading.vocabulary.grammar import Grammar
from jotto.words.reading.vocabulary.grammars import GRAMMARS, LENIENT, WORD_CLASSES
from jotto.words.reading.vocabulary.trimming import trimmed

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
    if DASHED.search(cell := entry(text)):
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
