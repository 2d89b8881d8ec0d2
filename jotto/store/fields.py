"""Taking the fields of a JSON document. A missing or wrong one raises ValueError."""

from typing import Any, TypeVar

T = TypeVar("T")
MAX_COUNT = 10**9


def need(document: object, key: str, kind: type[T]) -> T:
    value = maybe(document, key, kind)
    if value is None:
        raise ValueError(f'it has no "{key}"')
    return value


def maybe(document: object, key: str, kind: type[T]) -> T | None:
    value = document.get(key) if isinstance(document, dict) else None
    if value is None or type(value) is kind:
        return value
    raise ValueError(f'its "{key}" is of the wrong kind')


def need_text(document: object, key: str) -> str:
    return checked_text(need(document, key, str), key)


def checked_text(value: object, key: str) -> str:
    if not isinstance(value, str) or not value.isprintable():
        raise ValueError(f'its "{key}" is not printable text')
    return value


def need_rows(document: object, key: str, *kinds: type) -> list[list[Any]]:
    rows = need(document, key, list)
    if not all(isinstance(row, list) and tuple(map(type, row)) == kinds for row in rows):
        raise ValueError(f'its "{key}" are of the wrong kind')
    return rows


def count(document: object, key: str) -> int:
    """A number that format 1 lacks, where it is 0."""
    number = maybe(document, key, int) or 0
    if not 0 <= number <= MAX_COUNT:
        raise ValueError(f'its "{key}" is out of range')
    return number
