"""Finding dictionaries by name: the bundled ones, and those that the player has built."""

import os
import re
import unicodedata
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from jotto.engine import InputError, JottoError
from jotto.english import command_line, listed, printable, quote
from jotto.files import DICTIONARIES, LINKED_LISTS, expanded
from jotto.links import LinkKind, argument_in
from jotto.stored_values import store_bytes
from jotto.words import folder
from jotto.words.changes import Filing, load_changes
from jotto.words.contents import Contents
from jotto.words.dictionary import PlayableDictionary
from jotto.words.identity import NO_ID

if TYPE_CHECKING:
    from jotto.words.pack import Pack


BUNDLED = ("en",)
MAX_NAME_LENGTH = 40
NAME = re.compile(rf"[^\W_][\w-]{{0,{MAX_NAME_LENGTH - 1}}}")
A_LINK = re.compile(r"^\W*https?://|(#|%23)list(/|%2F)", re.IGNORECASE)
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")


def open_dictionary(name_or_path: str, home: Path, *, repeats: bool = False) -> PlayableDictionary:
    """Open a dictionary by its name, or else a link, a folder, a pack or a word file.

    `repeats` says whether a word file's secrets may repeat a letter.
    """
    if named := open_named(name_or_path, home):
        return named
    if linked := linked_pack(name_or_path):
        return _open_path(keep(linked, home), home, repeats)
    # Unlike Path's methods, these answer for any text at all, such as a name that is too long.
    path = os.path.expanduser(name_or_path)  # noqa: PTH111
    if not os.path.exists(path):  # noqa: PTH110
        remedy = _remedy_for_missing(name_or_path, home)
        raise InputError(f"There is no dictionary or word file {quote(name_or_path)}. {remedy}")
    return _open_path(Path(path).absolute(), home, repeats)


def _remedy_for_missing(name_or_path: str, home: Path) -> str:
    """Say what to do, by whether a file, a language or a dictionary seems to be meant."""
    from jotto.words.languages import LANGUAGES

    if PurePath(name_or_path).suffix:
        return "Check the file's name and its folder."
    if name_or_path in LANGUAGES:
        return f"Build that language with: jotto dict build {name_or_path} --lang {name_or_path}"
    return f"Use {listed(names(home), 'or')}, or make one with: jotto dict build"


def linked_pack(text: str) -> "Pack | None":
    """Return the list in a link, or None if the text is not a link. Nothing is fetched."""
    if not _is_a_link(text):
        return None
    from jotto.words.list_link import read_list

    data = argument_in(text, LinkKind.LIST)
    if data is None:
        raise InputError("That link has no list in it. Copy all of it again, with its #list/ part.")
    pack = read_list(data)
    return pack._replace(name=name_from(pack.title))


def _is_a_link(text: str) -> bool:
    return bool(A_LINK.search(text)) and not os.path.exists(text)  # noqa: PTH110


def keep(pack: "Pack", home: Path) -> Path:
    """Keep a list that has been received, so that its games can be resumed, and return its file.

    It takes the place of an earlier revision of the same list, but never of a later one.
    """
    from jotto.words.list_link import digest_of
    from jotto.words.pack import SUFFIX, read_pack, write_pack

    key = digest_of(pack) if pack.identity.id == NO_ID else pack.identity.id
    path = home / LINKED_LISTS / f"{key}{SUFFIX}"
    with suppress(JottoError):  # There may be none yet, and a damaged one is replaced.
        if read_pack(path).identity.revision >= pack.identity.revision:
            return path
    store_bytes(path, write_pack(pack))
    return path


def kept_lists(home: Path) -> list[Path]:
    return sorted((home / LINKED_LISTS).glob("*.jotto"))


def open_named(name: str, home: Path) -> PlayableDictionary | None:
    name = _canonical(name)
    if name in BUNDLED:
        return _open_folder(Filing(name), folder.bundled(name), home)
    place = _is_name(name) and folder.locate(_built(home) / name)
    return _open_folder(Filing(name), place, home) if place else None


def source_files(name_or_path: str, home: Path) -> list[Path]:
    """Return the files that a dictionary's words come from, which no command may write over."""
    from jotto.words.rebuilding import remembered_files

    if _is_a_link(name_or_path):
        return []
    path = expanded(name_or_path)
    name = _canonical(name_or_path)
    files = [path, *remembered_files(path)]
    if _is_name(name):
        files += remembered_files(_built(home) / name)
    return [each for file in files for each in word_files(file)]


def word_files(path: Path) -> list[Path]:
    """Return all that reading a word file opens: a Hunspell dictionary has its affixes too."""
    from jotto.words.importing.hunspell.dic import affix_file

    return [path, *filter(None, [affix_file(path)])]


def unpacked(pack: "Pack", home: Path) -> Contents:
    def find(name: str) -> PlayableDictionary:
        if base := open_named(name, home):
            return base
        code = pack.contents.manifest.language or "CODE"
        build = command_line("jotto", "dict", "build", name, "--lang", code)
        raise InputError(
            f"The pack needs the dictionary {quote(name)}. Ask for a pack made without "
            f"--without-base, or run: {build}"
        )

    return pack.completed(find)


def name_from(text: str) -> str:
    """Return a name that can be installed: week-3, for "Week 3.csv"."""
    name = re.sub(r"[\W_]+", "-", _canonical(Path(text).stem)).strip("-")[:MAX_NAME_LENGTH]
    name = text if _is_name(text) else name
    return name if _is_name(name) and name not in BUNDLED else "words"


def as_path(text: str) -> str:
    """Return a relative path, written so that it is taken for neither a name nor an option."""
    mistakable = _is_name(_canonical(text)) or text.startswith("-")
    return f"{os.curdir}{os.sep}{text}" if mistakable else text


def names(home: Path) -> list[str]:
    """Return the bundled dictionaries, then the built ones."""
    found = {re.sub(r"^\.(.+)\.old$", r"\1", path.name) for path in _built(home).glob("*")}
    built = (name for name in found - {*BUNDLED} if _is_name(name))
    return [*BUNDLED, *sorted(name for name in built if folder.locate(_built(home) / name))]


def place_for(name: str, home: Path) -> Path:
    """Return the folder for a dictionary that the player builds.

    The name must suit every system.
    """
    canonical = _canonical(name)
    if canonical in BUNDLED:
        raise InputError(
            f"{canonical} comes with jotto and cannot be replaced or removed. "
            "Use another name, or change its words with: jotto dict add, jotto dict ban"
        )
    if WINDOWS_DEVICES.fullmatch(canonical):
        raise InputError(f"Windows reserves the name {quote(name)}. Use another.")
    if not _is_name(canonical):
        raise InputError(
            f"{quote(name)} cannot name a dictionary. Use up to {MAX_NAME_LENGTH} letters, digits, "
            "hyphens and underscores, beginning with a letter or a digit."
        )
    return _built(home) / canonical


def filing_of(place: Path, home: Path) -> Filing:
    """Return what the changes to the dictionary in this folder are filed under."""
    real = place.resolve()
    if real.parent == _built(home).resolve() and _is_name(real.name):
        return Filing(_canonical(real.name))
    return Filing(printable(real.name), str(real))


def with_stored_changes(dictionary: PlayableDictionary, home: Path) -> PlayableDictionary:
    return replace(dictionary, stored_changes=partial(load_changes, dictionary.filing, home))


def _open_path(path: Path, home: Path, repeats: bool) -> PlayableDictionary:
    """Open the word file, pack or dictionary folder at a path."""
    real = path.resolve()
    filing = Filing(printable(real.name if path.is_dir() else path.name), str(real))
    if not path.is_dir():
        status = path.stat()
        dictionary = _read_file(filing, path, home, repeats, (status.st_mtime_ns, status.st_size))
        return with_stored_changes(replace(dictionary, path=path), home)
    named = open_named(real.name, home)
    if named and named.path and named.path.resolve() == real:
        return named
    if place := folder.locate(path):
        return _open_folder(filing, place, home)
    raise InputError(
        f"The folder {printable(str(path))} is no dictionary, since it has no manifest.json. "
        "Name a word file, or a folder that jotto built."
    )


@lru_cache(maxsize=8)  # The end of a game, and each word of a study, would read it again.
def _read_file(
    filing: Filing, path: Path, home: Path, repeats: bool, _version: object
) -> PlayableDictionary:
    """Read a word file or a pack. `_version` makes the cache forget a file that has changed."""
    from jotto.words.pack import is_pack, read_pack

    if not is_pack(path):
        from jotto.words.building.build import read_unbuilt

        contents, remarks = read_unbuilt(path, repeats=repeats)
        return replace(PlayableDictionary.in_memory(filing, contents), remarks=remarks)
    pack = read_pack(path)
    if path.parent.resolve() == (home / LINKED_LISTS).resolve():  # Its file is named after its id.
        filing = filing._replace(name=printable(pack.title or pack.name))
    dictionary = PlayableDictionary.in_memory(filing, unpacked(pack, home))
    return replace(dictionary, identity=pack.identity)


def _open_folder(filing: Filing, place: Path, home: Path) -> PlayableDictionary:
    manifest = folder.read_manifest(place)
    return PlayableDictionary(
        filing,
        manifest,
        partial(folder.read_words, place, manifest),
        partial(folder.read_glosses, place),
        partial(folder.read_notices, place),
        partial(load_changes, filing, home),
        place,
    )


def _built(home: Path) -> Path:
    return home / DICTIONARIES


def _canonical(name: str) -> str:
    """Return a name as it is filed.

    Windows and macOS ignore a folder's case, so every system must.
    """
    return unicodedata.normalize("NFC", name.strip().lower())


def _is_name(name: str) -> bool:
    return bool(NAME.fullmatch(name)) and not WINDOWS_DEVICES.fullmatch(name)
