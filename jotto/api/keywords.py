"""The difference between a command's options and a program's keywords, in messages and in values.

The code beneath the API words its messages for the command line, as in "use --column 2". A program
that calls the API is told "use column=2" instead.
"""

import os
import re
from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import ParamSpec, TypeVar

from jotto.engine import InputError, JottoError
from jotto.engine.errors import check_instance, check_whole_number

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

FilePath = str | os.PathLike[str]
Rows = Iterable[str | tuple[str, str]] | Mapping[str, str]
"""Words, or pairs of a word and its meaning."""

SWITCHES = (
    "force",
    "repeats",
    "phrases",
    "screen",
    "text",
    "secret",
    "fold-accents",
    "guess-repeats",
)
PHRASES = {
    "give the file as --lexicon": "give the file as lexicon=",
    "--from keeps": "a source keeps",
    "with --from FILE": "as a source",
    "--from FILE": "a source",
    "--keep-accents": "fold_accents=False",
    "--no-repeats": "repeats=False",
    "--without-base": "without_base=True",
    "use --skipped FILE": "read skipped",
    "--where Week=2": 'where={"Week": 2}',
    **{f"--{name}": f"{name.replace('-', '_')}=True" for name in SWITCHES},
}
# Text in quotation marks is the user's own, and is matched only so that it is left alone.
MENTION = re.compile(
    rf"""  "[^"]*"
        | (?P<phrase> {"|".join(map(re.escape, sorted(PHRASES, key=len, reverse=True)))} )
        | (?<![\w-]) --(?P<option> [a-z]+(?:-[a-z]+)* )
          (?: [ ] (?P<value> "[^"]*" | (?:\d+|all|none|hard|iso8859-\d+|[A-Z]{{4,}})\b
                           | [a-z]{{2}}(?=\.) ) )?
    """,
    re.VERBOSE,
)
CLOSING_COMMAND = re.compile(r"(?:, (?:or run|as in)|\. To [^.:]*): jotto [^\"]*--[^\"]*$")
"""A last clause that offers a command with options, which is of no use to a program."""
BUILDING_A_LANGUAGE = re.compile(r"run jotto dict build (\S+) --lang \1")


def in_keywords(message: str) -> str:
    """Reword a message so that it names keywords in place of options.

    >>> in_keywords("Choose one, as in --column 1, or give --lang. Add --force.")
    'Choose one, as in column=1, or give lang=. Add force=True.'
    """
    message = BUILDING_A_LANGUAGE.sub(r'save a dictionary of lang="\1" as \1', message)
    return MENTION.sub(_as_a_keyword, CLOSING_COMMAND.sub(".", message))


def _as_a_keyword(mention: re.Match[str]) -> str:
    """Rewrite one mention of an option as a keyword: --column all becomes column="all"."""
    if mention["phrase"]:
        return PHRASES[mention["phrase"]]
    if not mention["option"]:
        return mention[0]
    value = mention["value"] or ""
    if value.isupper() and value.isalpha():  # It stands for a value, as NAME does.
        value = ""
    elif value[:1].isalpha():
        value = f'"{value}"'
    keyword = mention["option"].replace("-", "_")
    return f"{keyword}={value}"


def naming_keywords(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Decorate a public function so that its errors name keywords."""

    @wraps(function)
    def reworded(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        try:
            return function(*arguments, **keywords)
        except JottoError as error:
            error.reword(in_keywords(str(error)))
            raise

    return reworded


def path_text(name: str, value: object) -> str:
    """Check that an argument is a path or a name, and return it as text."""
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    return check_instance(name, value, str, "a string or a path")


def column_text(name: str, value: object) -> str:
    """Check that an argument is a heading or a number, and return it as text."""
    return value if isinstance(value, str) else str(check_whole_number(name, value))


def lengths_text(value: object) -> str:
    """Turn 5, range(4, 7) or "4-6" into the text that the command takes."""
    if isinstance(value, str):
        return value
    lengths = value if isinstance(value, Iterable) else [value]
    return ",".join(str(check_whole_number("lengths", length)) for length in lengths) or "0"


def where_texts(value: object) -> tuple[str, ...]:
    """Turn {"Unit": [1, 2]} into the conditions that the command takes."""
    if not isinstance(value, Mapping):
        raise InputError('where must be a mapping, such as {"Unit": 2}.')
    conditions = []
    for column, wanted in value.items():
        is_several = isinstance(wanted, Iterable) and not isinstance(wanted, str)
        values = list(wanted) if is_several else [wanted]
        if not values:
            raise InputError(f"where gives no value for {column!r}.")
        conditions += [f"{column}={each}" for each in values]
    return tuple(conditions)


def given_rows(name: str, rows: object) -> list[tuple[str, str]]:
    """Check that an argument is `Rows`, and return each word with its meaning."""
    if isinstance(rows, Mapping):
        rows = rows.items()
    if isinstance(rows, str | bytes) or not isinstance(rows, Iterable):
        raise InputError(f"{name} must be a collection of words, not {type(rows).__name__}.")
    return [_pair(name, row) for row in rows]


def _pair(name: str, row: object) -> tuple[str, str]:
    match row:
        case str(word) | [str(word)] | [str(word), None]:
            return word, ""
        case [str(word), str(meaning)]:
            return word, meaning
    raise InputError(f"{name} must be words, or pairs of a word and its meaning, not {row!r:.60}.")
