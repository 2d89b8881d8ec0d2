"""The lists and mappings in source code, whichever language that is.

Only brackets, strings, numbers and the names before them are understood, which is all that
`export const WORDS = ["plant", "house"];` and its cousins have in common. Nothing is run.
"""

import re
from collections.abc import Iterator
from typing import Any

from jotto.engine import InputError
from jotto.words.reading.vocabulary.grammar import terms

SUFFIXES = terms(
    ".c .cpp .cs .dart .go .h .java .js .json5 .jsx .kt .mjs .php .py .rb .rs .swift .ts .tsx"
)
ASSIGNMENT = re.compile(
    r"""[A-Za-z_$][\w\s.$:<>\[\],*&;]{0,120}=\s*(?:
        [\w.<>!&\[\] ]{0,40}[\[({]+\s*(?:["'`]|$)  # A list, perhaps with its type before it.
        |["'].*\.split\(|(?:`|"{3}|'{3})$  # A string that holds one.
    )""",
    re.VERBOSE,
)
DOUBLE_QUOTED = r'"(?:[^"\\\n]|\\.)*+"'
COMMENTS = r"//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)"
TOKEN = re.compile(
    rf"""(?P<comment>{COMMENTS}|\#[^\n]*)
    |(?P<long>\"\"\"[\s\S]*?(?:\"\"\"|\Z)|'{{3}}[\s\S]*?(?:'{{3}}|\Z)|`[^`]*`)
        (?P<split>\s*\.(?:trim\(\)\s*\.)?split\([^()]*\))?
    |(?P<string>{DOUBLE_QUOTED}|'(?:[^'\\\n]|\\.)*+')(?P<cut>\s*\.split\([^()]*\))?
    |&'\w+|["'][^\n]*  # A lifetime in Rust, or a string that is never closed.
    |(?P<number>-?[0-9]{{1,30}}(?:\.[0-9]{{1,30}})?(?:[eE][-+]?[0-9]{{1,2}})?)
    |(?P<name>[\w$]+)
    |(?P<mark>=>|[\[\](){{}},;:=])""",
    re.VERBOSE,
)
ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))")
JSON_EXTRAS = re.compile(rf"({DOUBLE_QUOTED}?)|{COMMENTS}|#[^\n]*")
TRAILING_COMMA = re.compile(rf"({DOUBLE_QUOTED}?)|,(?=\s*+[\]}}])")
CLOSERS = {"[": "]", "(": ")", "{": "}"}
MAX_DEPTH = 20


class Lines(list[str]):
    """A string of many lines, which is a word file in itself."""


class RepeatedKey(str):
    """A key that equals no other."""

    __hash__ = object.__hash__

    def __eq__(self, other: object) -> bool:
        return self is other


def looks_like_code(start: list[str]) -> bool:
    return any(ASSIGNMENT.match(line[:200].strip()) for line in start)


def strict_json(text: str) -> str:
    """JSON without its comments and trailing commas, and with its lines where they were."""
    bare = JSON_EXTRAS.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    return TRAILING_COMMA.sub(lambda found: found[1] or "", bare)


def too_deep() -> InputError:
    return InputError("it is nested too deeply. Save the words as one list.")


def literals(code: str) -> dict[str, Any]:
    """Each list or mapping under the name that it is given."""
    pairs = _pairs(TOKEN.finditer(code), "", 0)
    # A long string with no name is a docstring.
    return mapping(
        [(k, v) for k, v in pairs if type(v) in (list, dict) or (k and type(v) is Lines)]
    )


def _pairs(tokens: Iterator[re.Match[str]], closer: str, depth: int) -> list[tuple[str, Any]]:
    """The values up to the closing bracket, each with its key if it has one."""
    if depth > MAX_DEPTH:
        raise too_deep()
    pairs: list[tuple[str, Any]] = []
    key, last, last_is_value = "", "", False
    for token in tokens:
        mark = token["mark"]
        if mark == closer:
            return pairs
        if mark in (":", "=", "=>"):
            # In `WORDS: string[] = ...` the first name is the key.
            key = key or (str(pairs.pop()[1]) if last_is_value else last)
        elif mark in (",", ";"):
            key = ""
        last, last_is_value = token["name"] or last, False
        value = _collection(tokens, mark, depth) if mark in CLOSERS else _scalar(token)
        if value is not None and value != []:
            pairs.append((key, value))
            key, last_is_value = "", not mark
    if closer:
        raise InputError(f"a bracket in it is never closed with {closer}. Correct that.")
    return pairs


def _collection(tokens: Iterator[re.Match[str]], opener: str, depth: int) -> Any:
    pairs = _pairs(tokens, CLOSERS[opener], depth + 1)
    values = [value for _, value in pairs]
    if sum(bool(key) for key, _ in pairs) > len(pairs) / 2:
        return mapping(pairs)
    if opener == "[":
        return values
    # The arguments of a call are a row, unless one of them holds the words.
    nested = [value for value in values if isinstance(value, list | dict)]
    if len(values) == len(nested) == 1 or (len(nested) == 1 and _holds_lists(nested[0])):
        return nested[0]
    return values


def _holds_lists(collection: list[Any] | dict[str, Any]) -> bool:
    items = collection.values() if isinstance(collection, dict) else collection
    return any(isinstance(item, list | dict) for item in items)


def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Where a key comes again, a plain dict would lose the earlier value."""
    if len(plain := dict(pairs)) == len(pairs):
        return plain
    return {RepeatedKey(key): value for key, value in pairs}


def _scalar(token: re.Match[str]) -> Any:
    if token["number"]:
        return float(token["number"])
    if not (quoted := token["long"] or token["string"]):
        return None
    width = 3 if quoted.startswith(('"""', "'''")) else 1
    text = ESCAPE.sub(_unescaped, quoted[width:-width])
    split = token["split"] or token["cut"] or ""
    if split.endswith(("()", '(" ")', "(' ')")):
        return text.split()
    is_long = token["long"] and text.strip().count("\n") > 1
    return Lines(text.splitlines()) if split or is_long else text


def _unescaped(found: re.Match[str]) -> str:
    if digits := found[1] or found[2]:
        return chr(int(digits, 16))
    return "\n" if found[3] == "n" else " " if found[3] in "rt" else found[3]
