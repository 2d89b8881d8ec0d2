"""Finding the list of words inside JSON."""

import json
from collections.abc import Iterator
from typing import Any

from jotto.engine import InputError
from jotto.engine.phrases import listed, printable, quote
from jotto.words.reading.cells import Heading, Row, as_cell, heading, is_word
from jotto.words.reading.table import ALL, ReadOptions, Table

# JSON is parsed whole, and can take twenty times its size in memory.
MAX_CHARACTERS = 50_000_000
MAX_DEPTH = 20
MAX_KEYS = 100
SAMPLE = 200
SHOWN = 6

Collection = list[Any] | dict[str, Any]


class NotJsonError(InputError):
    """The text only began like JSON."""


def json_table(lines: Iterator[str], options: ReadOptions) -> Table:
    found = list(_collections(_parse(lines), "", 0))
    wanted = (options.column or "").strip().lower()
    chosen = [words for key, words in found if wanted in (ALL, key.lower()) and wanted]
    if chosen:
        # The column has chosen the lists, and so has nothing to say about what is inside them.
        return _table(_joined(chosen), column=ALL if wanted == ALL else "")
    found = [(key, words) for key, words in found if _has_words(words)]
    found = (
        [(key, words) for key, words in found if heading(key) is Heading.WORD]
        or [(key, words) for key, words in found if isinstance(words, list)]
        or found
    )
    keys = list(dict.fromkeys(key for key, _ in found))
    if len(keys) > 1:
        raise InputError(
            f"it has several lists, such as {listed(map(quote, keys[:SHOWN]))}. "
            f"Choose one with --column NAME, or take them all with --column {ALL}."
        )
    return _table(_joined([words for _, words in found]))


def _parse(lines: Iterator[str]) -> Any:
    """One value, or a list of the values in JSON Lines."""
    kept, size = [], 0
    for line in lines:
        kept.append(line)
        if (size := size + len(line)) > MAX_CHARACTERS:
            raise InputError(
                f"it is over the limit of {MAX_CHARACTERS // 10**6} MB for JSON. "
                "Save the words as text or CSV."
            )
    try:
        try:
            return json.loads("".join(kept))
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            return json.loads(f"[{','.join(filter(str.strip, kept))}]")
    except RecursionError:
        raise _too_deep() from None
    except ValueError as error:
        raise NotJsonError(f"its JSON is broken: {printable(str(error))}. Correct it.") from None


def _too_deep() -> InputError:
    return InputError("its JSON is nested too deeply. Save the words as one list.")


def _collections(node: Any, key: str, depth: int) -> Iterator[tuple[str, Collection]]:
    """Every list or mapping that might be the words, with the key that it stands under."""
    if depth > MAX_DEPTH:
        raise _too_deep()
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
    """As in {"week": 3, "words": [...]}."""
    return isinstance(node, dict) and any(
        isinstance(child, list) and heading(name) is Heading.WORD for name, child in node.items()
    )


def _are_alike(records: list[Any]) -> bool:
    """As the values are in {"house": {"count": 9}, "plant": {"count": 3}}."""
    return all(
        isinstance(record, dict) and record.keys() & records[0] and not _holds_word_list(record)
        for record in records[:SAMPLE]
    )


def _joined(collections: list[Collection]) -> list[Any]:
    """The items of them all. A mapping's items are rows that begin with its keys."""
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
    return any(any(map(is_word, _row(item))) for item in _joined([collection])[:SAMPLE])


def _table(items: list[Any], column: str | None = None) -> Table:
    records = [item for item in items if isinstance(item, dict)]
    if not records:
        flat = not any(isinstance(item, list) for item in items)
        return Table(map(_row, items), header=[] if flat else None, column=column)
    keys = list(dict.fromkeys(_key(key) for record in records for key in record))[:MAX_KEYS]
    tidy = (
        {_key(key): value for key, value in item.items()} if isinstance(item, dict) else item
        for item in items
    )
    rows = (
        _row([item.get(key) for key in keys] if isinstance(item, dict) else item) for item in tidy
    )
    return Table(rows, header=keys, column=column)


def _key(key: str) -> str:
    return key.strip().lower()


def _row(item: Any) -> Row:
    values = item.values() if isinstance(item, dict) else item if isinstance(item, list) else [item]
    return [as_cell(value) for value in values]
