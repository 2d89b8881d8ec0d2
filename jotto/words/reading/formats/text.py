"""From lines of text to a table: lists, worksheets, CSV and its relatives, and flashcards."""

import html
import re
from collections.abc import Iterator
from itertools import chain, islice

from jotto.words.reading import reasons
from jotto.words.reading.formats import anki, worksheet
from jotto.words.reading.formats.delimited import COMMENT, delimited
from jotto.words.reading.formats.splitters import splitter
from jotto.words.reading.table import ReadOptions, Table
from jotto.words.report import Report

SAMPLE_LINES = 200
SAMPLE_WIDTH = 2000
EXCEL_SEPARATOR = re.compile(r'"?sep=([^\w\s"]|\t)"?\s*')
ENTITY = re.compile(r"&(?:[a-zA-Z]{1,2}(?:uml|acute|grave|circ|ring|tilde|cedil|lig)|nbsp|#\d+);")
FRONT_MATTER = re.compile(r"[\w-]+:|\s")
CARD = re.compile(r"[^,\t]+(?:[,\t]|\s-\s).*\S")


def text_table(lines: Iterator[str], options: ReadOptions, report: Report) -> Table:
    def comment(line: str) -> None:
        report.skip(reasons.COMMENT, line.strip())

    start, lines = _peeked(lines)
    if anki.is_export(start):
        return anki.export_table(lines, start, comment)
    if start and (declared := EXCEL_SEPARATOR.fullmatch(start[0])):
        return Table(delimited(declared[1], islice(lines, 1, None), comment))
    if settings := _front_matter(start):
        for line in islice(lines, settings):
            report.skip(reasons.TITLE, line.strip())
        start, lines = _peeked(lines)
    if any("&" in line and ENTITY.search(line) for line in start):
        start, lines = _peeked(ENTITY.sub(lambda found: html.unescape(found[0]), s) for s in lines)
    if len(start) == 1 and (cards := _cards(start[0])):
        start, lines = _peeked(iter(cards))
    if worksheet.is_worksheet(start):
        start, lines = _peeked(worksheet.items(lines, report))
    sample = [line[:SAMPLE_WIDTH] for line in start if not COMMENT.match(line)]
    sample = list(filter(str.strip, sample))
    split = splitter(sample, has_columns=bool(options.columns))
    return Table(split(lines, comment))


def _peeked(lines: Iterator[str]) -> tuple[list[str], Iterator[str]]:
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
