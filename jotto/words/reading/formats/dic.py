"""Hunspell dictionaries: a .dic file of stems, and perhaps an .aff file of affixes beside it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO

from jotto.engine import InputError
from jotto.engine.phrases import printable
from jotto.words import hunspell
from jotto.words.reading import encoding, source

COUNT = re.compile(r"\s*\d+\s*(?:#.*)?\s*")
SAMPLE_STEP = 97
MAX_FORMS = source.MAX_WORDS * 4 // 5  # The rest is for the stems, and for the error of a sample.
AFFIXED = re.compile(r"[^\s/]+/\S")


@dataclass(frozen=True)
class DicFile:
    file: IO[bytes]
    codec: str
    affixes: Path | None

    def families(self, longest: int, step: int = 1) -> Iterator[hunspell.Family]:
        """Those of every entry, or with a `step` of a sample."""
        if not self.affixes:
            yield from hunspell.families(encoding.lines(self.file, self.codec), [], longest)
            return
        # Flags can be bytes that the encoding does not allow.
        lines = partial(encoding.lines, encoding=self.codec, errors="surrogateescape")
        with source.opened(self.affixes) as affixes:
            entries = islice(lines(self.file), 0, None, step)
            yield from hunspell.families(entries, lines(affixes), longest)

    def longest_that_fits(self, lengths: Collection[int]) -> int:
        """Up to which length the forms stay within the limit on words. Hungarian's soon do not."""
        longest, total = max(lengths), 0
        sample = self.families(longest, SAMPLE_STEP) if self.affixes else ()
        counts = Counter(len(form) for family in sample for form in family.forms)
        for length in sorted(lengths):
            total += counts[length] * SAMPLE_STEP
            if total > MAX_FORMS:
                return length - 1
        return longest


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
