"""The options that say how a word file is read."""

from typing import Annotated

import typer

from jotto.cli.signatures import option
from jotto.engine import InputError
from jotto.engine.phrases import quote
from jotto.words.languages import find_language
from jotto.words.reading.table import Condition, ReadOptions


def read_options(
    lang: Annotated[
        str | None,
        option("--lang", "CODE", "A language to build, such as de; with --from, the words' own."),
    ] = None,
    column: Annotated[
        str | None, option("--column", "COLUMN", "The words' heading or column number, or all.")
    ] = None,
    meanings: Annotated[
        str | None,
        option("--meanings", "COLUMN", "The column of meanings or translations, or none."),
    ] = None,
    where: Annotated[
        list[str] | None,
        option("--where", "COLUMN=VALUE", "Take only these rows. Can be repeated."),
    ] = None,
    text: Annotated[
        bool, typer.Option("--text", help="Read running text, and rank its words by their counts.")
    ] = False,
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
    conditions = tuple(map(_condition, where or ()))
    return ReadOptions(column, counts, ranks, sheet, encoding, language, meanings, conditions, text)


def _condition(text: str) -> Condition:
    column, equals, value = text.partition("=")
    if not (equals and column.strip()):
        raise InputError(f"{quote(text)} is no COLUMN=VALUE. Write it as in --where Week=2.")
    return Condition(column.strip(), value.strip())
