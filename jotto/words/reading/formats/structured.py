"""Finding the list of words inside JSON or source code."""

from collections.abc import Iterator
from typing import Any

from jotto.engine import InputError
from jotto.engine.phrases import listed, quote
from jotto.words.reading.cells import Row, as_cell, is_word
from jotto.words.reading.formats import literals
from jotto.words.reading.headings import Heading, heading, language_code
from jotto.words.reading.table import ALL, ReadOptions, Table
from jotto.words.report import Report

MAX_KEYS = 100
SAMPLE = 200
SHOWN = 6

Collection = list[Any] | dict[str, Any]
Named = tuple[str, Collection]


def tree_table(tree: Any, options: ReadOptions, report: Report) -> Table | Iterator[str]:
    found = [(str(key), words) for key, words in _collections(tree, "", 0)]
    wanted = (options.column or "").strip().lower()
    if chosen := [words for key, words in found if wanted in (ALL, key.lower()) and wanted]:
        # The column has chosen the lists, and so has nothing to say about what is inside them.
        return _content(chosen, column=ALL if wanted == ALL else "")
    found = [(key, words) for key, words in found if _has_words(words)]
    likely = _likely(found, options)
    keys = list(dict.fromkeys(key for key, _ in likely))
    if len(keys) > 1 and not _are_alike([_joined([words])[0] for _, words in likely]):
        raise InputError(
            f"it has several lists, such as {listed(map(quote, keys[:SHOWN]))}. "
            f"Choose one with --column NAME, or take them all with --column {ALL}."
        )
    if others := [key for key, words in found if isinstance(words, list) and key not in keys]:
        report.note(f"Passed over the list {quote(others[0])}. To take it, use --column.")
    return _content([words for _, words in likely])


def _content(collections: list[Collection], column: str | None = None) -> Table | Iterator[str]:
    if collections and all(isinstance(each, literals.Lines) for each in collections):
        return (f"{line}\n" for lines in collections for line in lines)
    return _table(_joined(collections), column)


def _likely(found: list[Named], options: ReadOptions) -> list[Named]:
    code = options.known_language and options.known_language.primary
    return (
        [(key, words) for key, words in found if language_code(key) == code]
        or [(key, words) for key, words in found if heading(key) is Heading.WORD]
        or [(key, words) for key, words in found if isinstance(words, list)]
        or found
    )


def _collections(node: Any, key: str, depth: int) -> Iterator[Named]:
    """Every list or mapping that might be the words, with the key that it stands under."""
    if depth > literals.MAX_DEPTH:
        raise literals.too_deep()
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
    if isinstance(collection, literals.Lines):
        return any(map(str.isalpha, "".join(collection)))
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
