"""A pack: a dictionary as one file to hand out.

It is a zip file of `pack.json` and the files of a dictionary's folder. `pack.json` has "format",
"version", "name" and "base", and may have the list's "identity" and "title". The maker's own
changes are part of the lists. Where "base" names a dictionary, the guesses that it lent are left
out, and the pupil's copy lends them.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from jotto import formats
from jotto.engine import InputError, JottoError
from jotto.engine.alphabet import speller
from jotto.english import printable, quote
from jotto.formats import NewerFormatError, Value
from jotto.words.contents import (
    LISTS,
    MANIFEST,
    NOTICES,
    Contents,
    GuessOnlyReason,
    by_length,
    parse_contents,
)
from jotto.words.dictionary import PlayableDictionary
from jotto.words.glosses import LONGEST_ENTRY
from jotto.words.identity import NO_ID, Identity

FORMAT = "jotto-pack"
VERSION = 1
HEADER = "pack.json"
SUFFIX = ".jotto"
MAX_BYTES = 100_000_000
MAX_FILES = 100
TIMELESS = (1980, 1, 1, 0, 0, 0)  # So that the same words make the same bytes.
# zipfile unpacks the other methods without a bound on what one read can give.
METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


class PackHeader(Value, frozen=True, omit_defaults=True):
    """`pack.json`."""

    format: str
    version: int
    name: str
    base: str
    identity: Identity | None = None
    title: str = ""


class Pack(NamedTuple):
    """A dictionary as it is handed out."""

    name: str
    contents: Contents
    base: str = ""
    """The dictionary whose guesses are left out."""
    identity: Identity = Identity()
    title: str = ""
    """What its maker calls it, where that could not name a dictionary."""

    def completed(self, find: Callable[[str], PlayableDictionary]) -> Contents:
        """Return the contents with the guesses of the base, which `find` opens by name."""
        if not self.base:
            return self.contents
        secrets, others = self.contents.flattened()
        lent = _lent(find(self.base), self.contents)
        others = {word: why for word, why in lent.items() if word not in secrets} | others
        return self.contents.with_words(by_length(secrets, others))


def make_pack(dictionary: PlayableDictionary, name: str, base: PlayableDictionary | None) -> Pack:
    """Gather a dictionary for handing out, without the guesses that `base` can lend again."""
    contents = dictionary.contents()
    if not contents.has_entries:
        raise InputError(f"Every entry of {dictionary.name} is banned, so there is none to pack.")
    if not base:
        return Pack(name, contents)
    secrets, others = contents.flattened()
    lent = _lent(base, contents)
    own = {word: why for word, why in others.items() if lent.get(word) is not why}
    return Pack(name, contents.with_words(by_length(secrets, own)), base.name)


def _lent(base: PlayableDictionary, contents: Contents) -> dict[str, GuessOnlyReason]:
    from jotto.words.building.selection import base_guesses

    alphabet = contents.manifest.alphabet
    guesses = base_guesses(base, speller(alphabet.spelling, alphabet.symbols))
    return {word: why for word, why in guesses.items() if not word.strip(alphabet.symbols)}


def write_pack(pack: Pack) -> bytes:
    """Return a pack as the bytes of a zip file. The same pack always gives the same bytes."""
    identity = None if pack.identity.id == NO_ID else pack.identity
    header = formats.plain(PackHeader(FORMAT, VERSION, pack.name, pack.base, identity, pack.title))
    files = {HEADER: json.dumps(header).encode(), **dict(pack.contents.files())}
    if sum(map(len, files.values())) > MAX_BYTES:
        raise InputError(f"A pack may hold {MAX_BYTES // 10**6} MB. Build with fewer --lengths.")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            archive.writestr(zipfile.ZipInfo(name, TIMELESS), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def is_pack(path: Path) -> bool:
    """Say whether a file is a pack, by its name or its first member, which a cut one has too."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(30 + len(HEADER))
    return path.suffix.lower() == SUFFIX or (start[:2], start[30:]) == (b"PK", HEADER.encode())


def read_pack(path: Path) -> Pack:
    """Read a pack. Nothing is unpacked to disk, so a member's name never becomes a path."""
    where = printable(str(path))
    try:
        return _parse(_members(path))
    except NewerFormatError as error:
        raise JottoError(f"A newer jotto made {where}: {error}. Upgrade jotto.") from None
    except (ValueError, RecursionError) as error:
        cause = printable(str(error)).rstrip(".")
        raise InputError(f"{where} cannot be used: {cause}. Ask for the pack again.") from None


def _members(path: Path) -> dict[str, str]:
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
            if len(members) > MAX_FILES or sum(each.file_size for each in members) > MAX_BYTES:
                raise ValueError(
                    f"it is over the limit of {MAX_BYTES // 10**6} MB or {MAX_FILES} files"
                )
            if any(each.compress_type not in METHODS for each in members):
                raise ValueError("it was not packed by jotto")
            return {each.filename: _text(archive, each) for each in members}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, UnicodeError):
        raise ValueError("it is damaged, cut short or no pack at all") from None


def _text(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> str:
    with archive.open(member) as file:
        return file.read(member.file_size + 1).decode("utf-8-sig")


def _parse(files: Mapping[str, str]) -> Pack:
    """Return the pack that these files make up, or raise ValueError."""
    parsed = formats.parse(files.get(HEADER, "null"))
    if not isinstance(parsed, dict) or parsed.get("format") != FORMAT:
        raise ValueError("it is no jotto pack")
    header = formats.read_versioned(PackHeader, parsed, VERSION)
    for stray in files.keys() - {HEADER, MANIFEST}:
        if not (LISTS.fullmatch(stray) or NOTICES.fullmatch(stray)):
            raise ValueError(f"it holds {quote(stray)}, which is no part of a dictionary")
    contents = parse_contents(files)
    if not contents.has_entries:
        raise ValueError("it has no entry")
    title = printable(header.title)[:LONGEST_ENTRY]
    return Pack(header.name, contents, header.base, header.identity or Identity(), title)
