"""Reading the .dic file."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from jotto.engine import InputError
from jotto.words.hunspell import limits
from jotto.words.hunspell.affix_file import AffixFile
from jotto.words.hunspell.flags import Flags

COUNT = re.compile(r"\d+(?:\s|$)")
REMARKS = re.compile(r"\t| [^ ]{2}:| #")  # Morphological fields, such as po:noun, or a comment.
SLASH = re.compile(r"(?<!\\)/")


class Entry(NamedTuple):
    stem: str  # As the dictionary keeps it.
    flags: Flags


def read_entries(lines: Iterable[str], affix_file: AffixFile) -> list[Entry]:
    flags = lru_cache(maxsize=10_000)(affix_file.notation.flags)
    entries = []
    for text in _without_count(_texts(lines)):
        stem, *rest = SLASH.split(text, maxsplit=1)
        kept = affix_file.orthography.kept(stem.replace("\\/", "/").rstrip())
        entries.append(Entry(kept, flags(rest[0]) if rest else ""))
        if len(entries) > limits.MAX_ENTRIES:
            raise InputError(
                f"it has over {limits.MAX_ENTRIES:,} entries. Use a smaller dictionary."
            )
    return entries


def _texts(lines: Iterable[str]) -> Iterator[str]:
    """The format has no comments, so people start them with what no word starts with."""
    for line in lines:
        text = REMARKS.split(line.removeprefix("\ufeff"), maxsplit=1)[0].strip(" \r\n")
        if text.strip() and not text.startswith(("#", "/")):
            yield text


def _without_count(texts: Iterator[str]) -> Iterator[str]:
    return chain((text for text in islice(texts, 1) if not COUNT.match(text)), texts)
