"""Hunspell dictionaries: a .dic file of stems, and perhaps an .aff file of affixes beside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from jotto.engine import InputError
from jotto.engine.phrases import printable
from jotto.words import hunspell
from jotto.words.reading import encoding, source

COUNT = re.compile(r"\s*\d+\s*(?:#.*)?\s*")
AFFIXED = re.compile(r"[^\s/]+/\S")


@dataclass(frozen=True)
class DicFile:
    file: IO[bytes]
    codec: str
    affixes: Path | None

    def families(self, longest: int) -> Iterator[hunspell.Family]:
        if not self.affixes:
            yield from hunspell.families(encoding.lines(self.file, self.codec), [], longest)
            return
        # Flags can be bytes that the encoding does not allow.
        with source.opened(self.affixes) as affixes:
            dic, aff = (
                encoding.lines(f, self.codec, "surrogateescape") for f in (self.file, affixes)
            )
            yield from hunspell.families(dic, aff, longest)


def affix_file(path: Path) -> Path | None:
    name = Path(re.sub(r"(?i)\.gz$", "", path.name))
    if name.suffix.lower() != ".dic":
        return None
    beside = (path.with_name(name.stem + suffix) for suffix in (".aff", ".AFF", ".aff.gz"))
    return next(filter(Path.is_file, beside), None)


def declared_encoding(affixes: Path) -> str | None:
    try:
        with source.opened(affixes) as file:
            name = hunspell.declared_encoding(file.read(source.CHUNK))
    except InputError as error:
        raise InputError(f"as for {printable(affixes.name)}, {error}") from None
    return name and encoding.checked(name)


def is_dic(start: list[str], suffix: str) -> bool:
    """The first line is a count. Word's own .dic files have none, and are plain lists."""
    has_count = bool(start and COUNT.fullmatch(start[0]))
    return has_count and (suffix == ".dic" or any(map(AFFIXED.match, start)))
