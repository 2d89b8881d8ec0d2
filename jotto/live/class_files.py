"""The teacher's files. A room replaces only the bytes that it wrote itself."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path

from jotto.engine import InputError
from jotto.english import agree, command_line, listed, printable
from jotto.files import Output, is_same_file
from jotto.live import results
from jotto.live.results import PlayedRound

TABLES = {"--results": results.results_table, "--report": results.report_table}
LARGEST_TABLE = 100_000_000


class ClassFile:
    """One of the two tables, which is written again after each round."""

    def __init__(self, option: str, path: Path, *, force: bool) -> None:
        """Check that the path can be written. With `force`, what it holds now may be replaced."""
        self.option = option
        self.path = self._named = Output(path, option, force=True).path
        self._own = _contents(self.path) if force else None
        """What the file holds unless somebody else has changed it."""

    def __str__(self) -> str:
        return printable(str(self.path))

    def write(self, rounds: Sequence[PlayedRound]) -> str:
        """Write the table. If it had to go beside the file, return a sentence that says so."""
        before = self.path
        places = _places(before, self._named)
        self.path = next(path for path in places if self._may_replace(path, rounds))
        table = TABLES[self.option](rounds)
        Output(self.path, self.option, force=True).write(table)
        self._own = table
        if self.path == before:
            return ""
        return f"{printable(str(before))} is not as this room wrote it, so the marks are in {self}."

    def _may_replace(self, path: Path, rounds: Sequence[PlayedRound]) -> bool:
        """Say whether a path is free, or holds exactly what this room wrote after some round."""
        if not path.is_file():
            return not path.is_dir()
        found = _contents(path)
        if found is None or found == self._own:
            return found is not None
        table_of = TABLES[self.option]
        return any(found == table_of(rounds[:played]) for played in range(len(rounds), 0, -1))


def class_files(paths: Mapping[str, Path], *, force: bool) -> list[ClassFile]:
    """Return the files that were named, by their options."""
    if len(paths) > 1 and is_same_file(*paths.values()):
        raise InputError("--results and --report need a file each.")
    return [ClassFile(option, path, force=force) for option, path in paths.items()]


def refuse_earlier_files(paths: Mapping[str, Path]) -> None:
    """Raise an error that offers new names, if a new class would land on files that exist."""
    taken = {x: path for x, path in paths.items() if Output(path, x, force=True).exists}
    if not taken:
        return
    names = listed(printable(str(path)) for path in taken.values())
    instead = []
    for option, path in taken.items():
        instead += [option, next(name for name in _names_beside(path) if not name.exists())]
    raise InputError(
        f"{names} {agree(len(taken), 'exists', 'exist')} already. For a new class, give "
        f"{command_line(*instead)}. Only --force replaces {agree(len(taken), 'it', 'them')}."
    )


def _places(current: Path, named: Path) -> Iterator[Path]:
    """Yield the paths to try for a table: where it is now, and then names beside the first."""
    yield current
    yield from _names_beside(named)


def _names_beside(path: Path) -> Iterator[Path]:
    """Yield 7A-2.csv, 7A-3.csv and so on, for 7A.csv."""
    return (path.with_name(f"{path.stem}-{number}{path.suffix}") for number in count(2))


def _contents(path: Path) -> bytes | None:
    """Return a file's bytes, or None if it cannot be read or is too large to be a table."""
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= LARGEST_TABLE:
            return path.read_bytes()
    return None
