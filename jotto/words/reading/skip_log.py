"""The file that --skipped writes: CSV, with a row for each skipped entry."""

import csv
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, cast

from jotto.engine import InputError
from jotto.engine.phrases import cell, printable
from jotto.files import Output
from jotto.words.report import Skipped

LONGEST_CELL = 32_000  # About what a spreadsheet's cell holds.


@contextmanager
def skip_log(output: Output | None) -> Iterator[Callable[[Skipped], object] | None]:
    """The file is written once the build has succeeded.

    A build that is refused may be so for what it skipped. It writes the file too, unless that would
    replace an older one.
    """
    if not output:
        yield None
        return
    # Excel needs the byte order mark to see UTF-8.
    with tempfile.TemporaryFile("w+", encoding="utf-8-sig", newline="") as draft:
        writer = csv.writer(draft)
        writer.writerow(Skipped._fields)
        empty = draft.tell()

        def save() -> None:
            draft.seek(0)
            output.write(cast(IO[bytes], draft.buffer))

        try:
            yield lambda skipped: writer.writerow(
                cell(printable(text[:LONGEST_CELL])) for text in skipped
            )
        except InputError:
            if draft.tell() > empty and not output.exists:
                save()
            raise
        save()
