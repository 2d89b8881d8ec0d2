"""The options that say how a word file is read."""

from typing import Annotated

from jotto.cli.signatures import option
from jotto.words.languages import find_language
from jotto.words.reading.table import ReadOptions


def read_options(
    lang: Annotated[
        str | None,
        option("--lang", "CODE", "A language to build, such as de; with --from, the words' own."),
    ] = None,
    column: Annotated[
        str | None, option("--column", "COLUMN", "The words' heading or column number, or all.")
    ] = None,
    counts: Annotated[
        str | None, option("--counts", "COLUMN", "The column that is highest for common words.")
    ] = None,
    ranks: Annotated[
        str | None, option("--ranks", "COLUMN", "The column that is lowest for common words.")
    ] = None,
    sheet: Annotated[
        str | None, option("--sheet", "SHEET", "The workbook's sheet, by name or number.")
    ] = None,
    encoding: Annotated[
        str | None, option("--encoding", "NAME", "The file's encoding, such as cp1250.")
    ] = None,
) -> ReadOptions:
    language = None if lang is None else find_language(lang)
    return ReadOptions(column, counts, ranks, sheet, encoding, language)
