"""A word file's bytes: unpacked, within the size limit, and readable more than once."""

import gzip
import io
import os
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, cast

from jotto.engine import InputError
from jotto.files import STANDARD_STREAM

MAX_BYTES = 500_000_000
MAX_WORDS = 5_000_000
CHUNK = 1 << 20
STANDARD_INPUT = STANDARD_STREAM
GZIP = b"\x1f\x8b"


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"it is over the limit of {MAX_BYTES // 10**6} MB, unpacked. Use a shorter list."
        )


def check_words(count: int) -> None:
    if count > MAX_WORDS:
        raise InputError(
            f"it has over {MAX_WORDS:,} different words. Use a shorter list, or fewer --lengths."
        )


def chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, CHUNK), b"")


def peek(file: IO[bytes], size: int) -> bytes:
    """The first bytes, leaving the file at its start."""
    file.seek(0)
    start = file.read(size)
    file.seek(0)
    return start


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        if path == STANDARD_INPUT:
            file = sys.stdin.buffer if sys.stdin else io.BytesIO()
        else:
            file = stack.enter_context(_open(path))
        if path == STANDARD_INPUT or not path.is_file():
            file = copied(file, stack.enter_context(tempfile.TemporaryFile()))
        check_size(file.seek(0, os.SEEK_END))
        yield _unpacked(file) if peek(file, len(GZIP)) == GZIP else file


def _open(path: Path) -> IO[bytes]:
    try:
        if path.is_dir():
            raise InputError("it is a folder. Name a file in it.")
        return path.open("rb")
    except FileNotFoundError:
        raise InputError("there is no such file. Check its name and folder.") from None
    except OSError as error:
        raise InputError(
            f"it cannot be opened ({error.strerror}). Close any program that has it open, "
            "and check that you may read it."
        ) from None


def copied(stream: IO[bytes], copy: IO[bytes]) -> IO[bytes]:
    for chunk in chunks(stream):
        check_size(copy.tell() + len(chunk))
        copy.write(chunk)
    return copy


def _unpacked(packed: IO[bytes]) -> IO[bytes]:
    """Measure by unpacking, since the size that a gzip file states can be false."""
    file = cast(IO[bytes], gzip.GzipFile(fileobj=packed, mode="rb"))
    try:
        for _ in chunks(file):
            check_size(file.tell())
    except (OSError, EOFError, zlib.error):
        raise InputError("its gzip data is damaged or cut short. Fetch or pack it again.") from None
    file.seek(0)
    return file
