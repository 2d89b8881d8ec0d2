"""Finding dictionaries by name: the bundled ones, and those that the player has built."""

import os
import re
import unicodedata
from collections import defaultdict
from functools import partial
from pathlib import Path

from jotto.engine import InputError
from jotto.engine.phrases import listed, printable, quote
from jotto.words import folder
from jotto.words.dictionary import Dictionary
from jotto.words.lists import WordList

BUNDLED = ("en",)
MAX_NAME_LENGTH = 40
NAME = re.compile(rf"[^\W_][\w-]{{0,{MAX_NAME_LENGTH - 1}}}")
WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")


def open_dictionary(name_or_path: str, home: Path) -> Dictionary:
    """A bundled or built dictionary by its name, else a dictionary's folder or a word file."""
    name = _canonical(name_or_path)
    if name in BUNDLED:
        return _open_folder(name, folder.bundled(name), home)
    if _is_name(name) and (place := folder.locate(_built(home) / name)):
        return _open_folder(name, place, home)
    # Unlike Path's methods, these answer for any text at all, such as a name that is too long.
    path = os.path.expanduser(name_or_path)  # noqa: PTH111
    if not os.path.exists(path):  # noqa: PTH110
        raise InputError(
            f"There is no dictionary or word file {quote(name_or_path)}. "
            f"Use {listed(names(home), 'or')}, or make one with: jotto dict build"
        )
    return _open_path(Path(path).absolute(), home)


def names(home: Path) -> list[str]:
    """The bundled dictionaries, then the built ones."""
    found = {re.sub(r"^\.(.+)\.old$", r"\1", path.name) for path in _built(home).glob("*")}
    built = (name for name in found - {*BUNDLED} if _is_name(name))
    return [*BUNDLED, *sorted(name for name in built if folder.locate(_built(home) / name))]


def place_for(name: str, home: Path) -> Path:
    """The folder for a dictionary that the player builds. The name must suit every system."""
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


def _open_path(path: Path, home: Path) -> Dictionary:
    name = printable(path.resolve().name if path.is_dir() else path.name)
    if not path.is_dir():
        from jotto.words.building.build import as_it_is

        contents, remarks = as_it_is(path, repeats=False)
        words = defaultdict(WordList, contents.words)
        return Dictionary(
            name, contents.manifest, words.__getitem__, contents.glosses_of, path, home, remarks
        )
    if place := folder.locate(path):
        return _open_folder(name, place, home)
    raise InputError(
        f"The folder {printable(str(path))} is no dictionary, since it has no manifest.json. "
        "Name a word file, or a folder that jotto built."
    )


def _open_folder(name: str, place: Path, home: Path) -> Dictionary:
    manifest = folder.read_manifest(place)
    return Dictionary(
        name,
        manifest,
        partial(folder.read_words, place, manifest),
        partial(folder.read_glosses, place),
        place,
        home,
    )


def _built(home: Path) -> Path:
    return home / "dictionaries"


def _canonical(name: str) -> str:
    """Windows and macOS ignore the case of a folder's name, so every system must."""
    return unicodedata.normalize("NFC", name.strip().lower())


def _is_name(name: str) -> bool:
    return bool(NAME.fullmatch(name)) and not WINDOWS_DEVICES.fullmatch(name)
