"""Finding the list of words inside JSON or source code."""

import json
import re
from collections.abc import Iterator
from typing import Any

from jotto.engine import InputError
from jotto.english import listed, printable, quote
from jotto.words.importing.grammars import terms
from jotto.words.importing.header import ColumnKind, column_kind, language_code
from jotto.words.importing.report import Report
from jotto.words.importing.table import (
    ALL,
    SHOWN_ROWS,
    AmbiguousError,
    Choice,
    FileTable,
    ReadOptions,
    Row,
    as_cell,
    is_word,
    row_text,
)

MAX_KEYS = 100
SAMPLE = 200
SHOWN = 6

Collection = list[Any] | dict[str, Any]
Named = tuple[str, Collection]


def tree_table(tree: Any, options: ReadOptions, report: Report) -> FileTable | Iterator[str]:
    """Find the list of words in parsed JSON or source code, and return it as a table or lines."""
    found = [(str(key), words) for key, words in _collections(tree, "", 0)]
    wanted = (options.column or "").strip().lower()
    if chosen := [words for key, words in found if wanted in (ALL, key.lower()) and wanted]:
        # The column has chosen the lists, and so has nothing to say about what is inside them.
        return _content(chosen, column=ALL if wanted == ALL else "")
    found = [(key, words) for key, words in found if _has_words(words)]
    likely = _likely(found, options)
    keys = list(dict.fromkeys(key for key, _ in likely))
    if len(keys) > 1 and not _are_alike([_joined([words])[0] for _, words in likely]):
        raise _which_list(dict(likely))
    passed_over = (key for key, words in found if isinstance(words, list) and key not in keys)
    if others := list(dict.fromkeys(passed_over)):
        report.note(
            f"Passed over the list {listed(map(quote, others[:SHOWN]))}. To take one, use --column."
        )
    return _content([words for _, words in likely])


def _which_list(lists: dict[str, Collection]) -> InputError:
    keys = list(lists)[:SHOWN]
    message = (
        f"it has several lists, such as {listed(map(quote, keys))}. "
        f"Choose one with --column NAME, or take them all with --column {ALL}."
    )
    choices = []
    for key in keys:
        rows = [row_text(_row(item)) for item in _joined([lists[key]])[:SHOWN_ROWS]]
        choices.append(Choice(f"The list {quote(key)}", "column", key, rows))
    choices.append(Choice("All of the lists", "column", ALL, []))
    return AmbiguousError(message, "Which list has the words?", choices)


def _content(collections: list[Collection], column: str | None = None) -> FileTable | Iterator[str]:
    if collections and all(isinstance(each, Lines) for each in collections):
        return (f"{line}\n" for lines in collections for line in lines)
    return _table(_joined(collections), column)


def _likely(found: list[Named], options: ReadOptions) -> list[Named]:
    """Choose the likeliest lists: those named for the language, or for words, or that are lists."""
    code = options.known_language and options.known_language.primary
    by_language = [(key, words) for key, words in found if language_code(key) == code]
    by_name = [(key, words) for key, words in found if column_kind(key) is ColumnKind.WORD]
    lists: list[Named] = [(key, words) for key, words in found if isinstance(words, list)]
    return by_language or by_name or lists or found


def _collections(node: Any, key: str, depth: int) -> Iterator[Named]:
    """Yield every list or mapping that might be the words, with the key that it stands under."""
    if depth > MAX_DEPTH:
        raise too_deep()
    if isinstance(node, list):
        if not any(map(_holds_word_list, node[:SAMPLE])):
            yield key, node
            return
        children = [(key, child) for child in node]
    elif isinstance(node, dict):
        children = [(name, child) for name, child in node.items() if isinstance(child, list | dict)]
        if not children or (len(children) == len(node) > 1 and _are_alike(list(node.values()))):
            yield key, node
            return
    else:
        return
    for name, child in children:
        yield from _collections(child, name, depth + 1)


def _holds_word_list(node: Any) -> bool:
    """Say whether a value has a list of words inside it, as {"week": 3, "words": [...]} has."""
    return isinstance(node, dict) and any(
        isinstance(child, list) and column_kind(name) is ColumnKind.WORD and _has_words(child)
        for name, child in node.items()
    )


def _are_alike(records: list[Any]) -> bool:
    """Say whether values are records with keys in common, as {"count": 9} and {"count": 3} are."""
    return all(
        isinstance(record, dict) and record.keys() & records[0] and not _holds_word_list(record)
        for record in records[:SAMPLE]
    )


def _joined(collections: list[Collection]) -> list[Any]:
    """Return the items of them all. A mapping's items are rows that begin with its keys."""
    items = []
    for collection in collections:
        if isinstance(collection, list):
            items += collection
        else:
            items += [
                {"": key} | value if isinstance(value, dict) else [key, value]
                for key, value in collection.items()
            ]
    return items


def _has_words(collection: Collection) -> bool:
    if isinstance(collection, Lines):
        return any(map(str.isalpha, "".join(collection)))
    return any(any(map(is_word, _row(item))) for item in _joined([collection])[:SAMPLE])


def _table(items: list[Any], column: str | None = None) -> FileTable:
    records = [item for item in items if isinstance(item, dict)]
    if not records:
        flat = not any(isinstance(item, list) for item in items)
        return FileTable(map(_row, items), header=[] if flat else None, column=column)
    keys = list(dict.fromkeys(_key(key) for record in records for key in record))[:MAX_KEYS]
    tidy = (
        {_key(key): value for key, value in item.items()} if isinstance(item, dict) else item
        for item in items
    )
    rows = (
        _row([item.get(key) for key in keys] if isinstance(item, dict) else item) for item in tidy
    )
    return FileTable(rows, header=keys, column=column)


def _key(key: str) -> str:
    return key.strip().lower()


def _row(item: Any) -> Row:
    if isinstance(item, dict):
        item = list(item.values())
    values = item if isinstance(item, list) else [item]
    return [as_cell(value) for value in values]


# JSON is parsed whole, and can take twenty times its size in memory.
MAX_CHARACTERS = 50_000_000
FENCE = "```"  # What a chat program puts around code.
SCRIPT_STYLE = re.compile(r"[\[{]\s*'|\{\s*\w+\s*:")  # As in ['plant'] and {word: "plant"}.


class NotJsonError(InputError):
    """The text only began like JSON."""


def whole_text(lines: Iterator[str]) -> str:
    kept = []
    size = 0
    for line in lines:
        kept.append("\n" if line.startswith(FENCE) else line)
        size = size + len(line)
        if size > MAX_CHARACTERS:
            raise InputError(
                f"it is over the limit of {MAX_CHARACTERS // 10**6} MB for JSON and source code. "
                "Save the words as text or CSV."
            )
    return "".join(kept)


def parsed_json(text: str) -> Any:
    try:
        try:
            return _loaded(text)
        except json.JSONDecodeError:
            return _loaded(strict_json(text))
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        if SCRIPT_STYLE.search(text[:1000]):
            return literals(text)
        raise NotJsonError(f"its JSON is broken: {printable(str(error))}. Correct it.") from None


def _loaded(text: str) -> Any:
    """Return one value, or a list of the values in JSON Lines."""
    try:
        return json.loads(text, object_pairs_hook=mapping)
    except json.JSONDecodeError as error:
        if error.msg != "Extra data":
            raise
        return json.loads(f"[{','.join(filter(str.strip, text.splitlines()))}]")


CODE_SUFFIXES = terms(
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
    """Return the lists and mappings in source code, whichever language that is.

    Only brackets, strings, numbers and the names before them are understood, which is all that
    `export const WORDS = ["plant", "house"];` and its cousins have in common. Nothing is run.

    Each is returned under the name that the code gives it.
    """
    pairs = _pairs(TOKEN.finditer(code), "", 0)
    # A long string with no name is a docstring.
    return mapping(
        [(k, v) for k, v in pairs if type(v) in (list, dict) or (k and type(v) is Lines)]
    )


def _pairs(tokens: Iterator[re.Match[str]], closer: str, depth: int) -> list[tuple[str, Any]]:
    """Return the values up to the closing bracket, each with its key if it has one."""
    if depth > MAX_DEPTH:
        raise too_deep()
    pairs: list[tuple[str, Any]] = []
    key = ""
    last = ""
    last_is_value = False
    for token in tokens:
        mark = token["mark"]
        if mark == closer:
            return pairs
        if mark in (":", "=", "=>"):
            # In `WORDS: string[] = ...` the first name is the key.
            key = key or (str(pairs.pop()[1]) if last_is_value else last)
        elif mark in (",", ";"):
            key = ""
        last = token["name"] or last
        last_is_value = False
        value = _collection(tokens, mark, depth) if mark in CLOSERS else _scalar(token)
        if value is not None and value != []:
            pairs.append((key, value))
            key = ""
            last_is_value = not mark
    if closer:
        raise InputError(f"a bracket in it is never closed with {closer}. Correct that.")
    return pairs


def _collection(tokens: Iterator[re.Match[str]], opener: str, depth: int) -> Any:
    """Read up to the closing bracket, and return a mapping or a list."""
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
    """Make a dict of pairs. Where a key comes again, keep both values."""
    plain = dict(pairs)
    if len(plain) == len(pairs):
        return plain
    return {RepeatedKey(key): value for key, value in pairs}


def _scalar(token: re.Match[str]) -> Any:
    """Return the number or the text that a token stands for. Text that the code splits is split."""
    if token["number"]:
        return float(token["number"])
    quoted = token["long"] or token["string"]
    if not quoted:
        return None
    width = 3 if quoted.startswith(('"""', "'''")) else 1
    text = ESCAPE.sub(_unescaped, quoted[width:-width])
    split = token["split"] or token["cut"] or ""
    if split.endswith(("()", '(" ")', "(' ')")):
        return text.split()
    is_long = token["long"] and text.strip().count("\n") > 1
    return Lines(text.splitlines()) if split or is_long else text


def _unescaped(found: re.Match[str]) -> str:
    digits = found[1] or found[2]
    if digits:
        return chr(int(digits, 16))
    return {"n": "\n", "r": " ", "t": " "}.get(found[3], found[3])
