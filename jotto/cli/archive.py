"""The saved games, for a command that reports on them."""

from collections.abc import Iterator
from contextlib import contextmanager

from jotto.cli.launch import storage
from jotto.cli.output import warn
from jotto.store.archive import Archive


@contextmanager
def open_archive(*, write: bool = False) -> Iterator[Archive]:
    with storage().open(write=write) as archive:
        yield archive
    for complaint in dict.fromkeys(archive.complaints):
        warn(complaint)
