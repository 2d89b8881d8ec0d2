"""Small JSON files that each hold one versioned value."""

import io
from pathlib import Path
from typing import TypeVar

from jotto import formats
from jotto.engine import JottoError
from jotto.english import printable
from jotto.files import replace_file

T = TypeVar("T")


def load_value(path: Path, kind: type[T], newest: int) -> T | None:
    """Return the value in a file, or None if there is no file. A damaged one is an error."""
    try:
        return formats.read_versioned(kind, formats.parse(path.read_bytes()), newest)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        problem = f"cannot be read: {error.strerror}"
    except formats.NewerFormatError:
        problem = "is from a newer jotto. Upgrade this one"
    except ValueError as error:
        problem = f"is damaged ({error}). Restore it, or move it away to start afresh"
    raise JottoError(printable(f"{path} {problem}."))


def store_value(path: Path, value: object) -> None:
    store_bytes(path, formats.dump(value).encode())


def store_bytes(path: Path, data: bytes) -> None:
    """Replace one of jotto's own files, all at once."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, io.BytesIO(data))
    except OSError as error:
        raise JottoError(printable(f"Cannot write {path}: {error.strerror}.")) from None
