"""Reading what jotto stores or is sent. A format is a class, and msgspec holds the data to it.

Whatever does not fit raises ValueError, with the place and the cause. The two TOML files, settings
and recipes, check themselves instead: people type those, and need the choices named.
"""

import json
from typing import Annotated, Any, Self, TypeVar

import msgspec

from jotto.english import is_printable

T = TypeVar("T")
Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class Value(msgspec.Struct, frozen=True):
    """An immutable value that can be written as JSON and read back."""

    def replace(self, **changes: Any) -> Self:
        return msgspec.structs.replace(self, **changes)


class NewerFormatError(ValueError):
    """The data is from a later release, so it must be left alone."""


def check_printable(*texts: str) -> None:
    if not all(map(is_printable, texts)):
        raise ValueError("it has text that is not printable")


def parse(text: str | bytes) -> Any:
    """Parse JSON.

    This uses Python's parser, since msgspec's refuses UTF-16 and half a surrogate pair.
    """
    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def read(kind: type[T], parsed: object) -> T:
    """Check parsed JSON against a class, and return it as a value of that class."""
    try:
        return msgspec.convert(parsed, kind, str_keys=True)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None


def load(kind: type[T], text: str | bytes) -> T:
    return read(kind, parse(text))


def read_versioned(kind: type[T], parsed: object, newest: int, key: str = "version") -> T:
    """Read a value after checking its version, since a later format may differ in anything else."""
    version = parsed.get(key) if isinstance(parsed, dict) else None
    if type(version) is not int or version < 1:
        raise ValueError(f'its "{key}" is missing or unknown')
    if version > newest:
        raise NewerFormatError(f"it has {key} {version}, and this jotto reads up to {newest}")
    return read(kind, parsed)


def plain(value: object) -> Any:
    """Turn a value into the lists, dictionaries, strings and numbers that JSON has."""
    return msgspec.to_builtins(value, str_keys=True)


def dump(value: object) -> str:
    return json.dumps(plain(value), separators=(",", ":"))
