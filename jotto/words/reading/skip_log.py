"""The file that --skipped writes: CSV, with a row for each skipped entry."""

import csv
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from jotto.engine import InputError
from jotto.engine.phrases import cell, printable
from jotto.words.reading.formats.dic import affix_file
from jotto.words.reading.source import STANDARD_INPUT
from jotto.words.report import Skipped

LONGEST_CELL = 32_000  # About what a spreadsheet's cell holds.


@contextmanager
def skip_log(path: Path, inputs: Iterable[Path]) -> Iterator[Callable[[Skipped], None]]:
    """The file is written at the end, and also when the build is refused for what it skipped."""
    _check_is_no_input(path, inputs)
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as draft:
        writer = csv.writer(draft)
        writer.writerow(Skipped._fields)
        empty = draft.tell()
        try:
            yield lambda skipped: writer.writerow(
                cell(printable(text[:LONGEST_CELL])) for text in skipped
            )
        except InputError:
            if draft.tell() > empty:
                _save(draft, path)
            raise
        _save(draft, path)


def _check_is_no_input(path: Path, inputs: Iterable[Path]) -> None:
    if path == STANDARD_INPUT:
        raise InputError("--skipped needs the name of a file to write, such as skipped.csv.")
    for each in filter(None, (file for one in inputs for file in (one, affix_file(one)))):
        with suppress(OSError, ValueError):  # What does not exist is not overwritten.
            read = os.fstat(sys.stdin.fileno()) if each == STANDARD_INPUT else each.stat()
            if any(os.path.samestat(read, place.stat()) for place in _places(path)):
                break
    else:
        return
    raise InputError(f"This build reads {printable(str(path))}. Give --skipped another name.")


def _places(path: Path) -> list[Path]:
    """An input can be a dictionary's folder."""
    return [place for place in (path, path.resolve().parent) if place.exists()]


def _save(draft: IO[str], path: Path) -> None:
    draft.seek(0)
    try:
        with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark.
            shutil.copyfileobj(draft, file)
    except OSError as error:
        raise InputError(
            f"Cannot write {printable(str(path))} ({error.strerror}). Give --skipped another name."
        ) from None
