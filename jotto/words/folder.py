"""A dictionary as a folder of text files: reading one, and replacing one safely.

No system can swap two folders in one step. So the new folder is written beside the old one, the
old one steps aside to `.NAME.old`, and the new one takes its name. Readers fall back on
`.NAME.old`, so a crash at any moment leaves one whole dictionary to be found.
"""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from jotto.engine import InputError, JottoError
from jotto.english import printable, quote
from jotto.files import WORDLISTS
from jotto.formats import NewerFormatError
from jotto.words.contents import (
    LISTS,
    MANIFEST,
    NOTICES,
    REQUEST,
    Contents,
    Manifest,
    WordList,
    file_names,
    gloss_file,
    parse_words,
)
from jotto.words.glosses import Gloss, parse_glosses

MAX_FILE_BYTES = 100_000_000
LITTER = (".DS_Store", "Thumbs.db", "desktop.ini")  # File managers leave these behind.
ABANDONED_AFTER_SECONDS = 3600


def bundled(name: str) -> Path:
    return WORDLISTS / name


def locate(folder: Path) -> Path | None:
    """Return where the dictionary that belongs in `folder` is, if there is one."""
    places = (folder, _aside(folder))
    return next((place for place in places if (place / MANIFEST).is_file()), None)


def read_manifest(folder: Path) -> Manifest:
    with _damage_reported(folder / MANIFEST):
        return Manifest.parse(read_text(folder / MANIFEST))


def read_words(folder: Path, manifest: Manifest, length: int) -> WordList:
    if length not in manifest.counts:
        return WordList()
    with _damage_reported(folder):
        return parse_words(
            *(read_text(folder / name) for name in file_names(length)),
            manifest=manifest,
            length=length,
        )


def read_glosses(folder: Path, length: int) -> dict[str, Gloss]:
    path = folder / gloss_file(length)
    with _damage_reported(path):
        return parse_glosses(read_text(path)) if path.exists() else {}


def read_notices(folder: Path) -> dict[str, str]:
    with _damage_reported(folder):
        return {path.name: read_text(path) for path in notice_files(folder)}


def notice_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if NOTICES.fullmatch(path.name))


def differences(folder: Path, contents: Contents) -> list[str]:
    """Return the names of the files that writing `contents` would change, add or delete."""
    wanted = dict(contents.files())
    found = {path.name: path.read_bytes() for path in _own_files(folder) if path.name not in LITTER}
    return sorted(
        name for name in {*wanted, *found} - {REQUEST} if wanted.get(name) != found.get(name)
    )


def check_replaceable(folder: Path, *, force: bool) -> None:
    """Refuse a place that holds a dictionary, unless forced, and one that holds anything else."""
    if locate(folder) and not force:
        raise InputError(
            f"There is already a dictionary {quote(folder.name)}. "
            "Replace it with --force, or use another name."
        )
    if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
        raise InputError(
            f"{_shown(folder)} is a link or a file. Move it away, or use another name."
        )
    if strangers := set(folder.glob("*")) - set(_own_files(folder)):
        raise InputError(
            f"{_shown(folder)} holds {quote(min(strangers).name)}, which jotto did not write. "
            "Move that away, or use another name."
        )


def write(folder: Path, contents: Contents, *, force: bool, request: str = "") -> None:
    """Put a dictionary in `folder`, in place of any that is there.

    `request` is the text of its `build.json`, if it is to remember what it was built from.
    """
    check_replaceable(folder, force=force)
    _sweep(folder)
    new = folder.with_name(f".{folder.name}.{os.urandom(4).hex()}.new")
    new.mkdir(parents=True)
    try:
        remembered = [(REQUEST, request.encode())] if request else []
        for name, data in chain(remembered, contents.files()):
            with (new / name).open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        _swap(new, folder)
    finally:
        _delete(new)


def remove(folder: Path) -> list[Path]:
    """Delete a dictionary, and return the files of other origin that were left in its folder."""
    if folder.is_symlink() or (folder.exists() and not _own_files(folder)):
        raise InputError(f"jotto did not build {_shown(folder)}, so it is yours to delete.")
    _delete(_aside(folder))
    _delete(folder)
    return sorted(folder.glob("*"))


def _swap(new: Path, folder: Path) -> None:
    """Put a new folder in the place of an old one, and put the old one back if that fails."""
    old = _aside(folder)
    if locate(folder) == folder:
        _delete(old)
        _rename(folder, old)
    else:
        _delete(folder)  # Windows will not rename onto a folder, even an empty one.
    try:
        _rename(new, folder)
    except BaseException:
        with suppress(OSError):
            old.rename(folder)
        raise
    with suppress(OSError):  # The build has succeeded, and the next one will try this again.
        _delete(old)


def _rename(source: Path, target: Path) -> None:
    """Rename a folder, trying again if Windows' virus scanner holds it for a moment."""
    for pause in (0.05, 0.2, 0.5):
        with suppress(PermissionError):
            source.rename(target)
            return
        time.sleep(pause)
    source.rename(target)


def _sweep(folder: Path) -> None:
    """Clear away what killed builds left, sparing any that may still be running."""
    for path in folder.parent.glob(".*.new"):
        with suppress(OSError):
            abandoned = time.time() - path.stat().st_mtime > ABANDONED_AFTER_SECONDS
            if abandoned and path.name.startswith(f".{folder.name}."):
                _delete(path)


def _delete(folder: Path) -> None:
    # The manifest goes first, so that half a dictionary is never taken for a whole one.
    for path in sorted(_own_files(folder), key=lambda path: path.name != MANIFEST):
        path.unlink(missing_ok=True)
    with suppress(OSError):
        folder.rmdir()


def _own_files(folder: Path) -> list[Path]:
    """List the files of a folder that jotto may delete.

    Other programs write a manifest.json too, so one counts only with word lists beside it.
    """
    files = [path for path in folder.glob("*") if path.is_file()]
    lists = [path for path in files if LISTS.fullmatch(path.name)]
    litter = [path for path in files if path.name in LITTER]
    papers = [
        path for path in files if path.name in (MANIFEST, REQUEST) or NOTICES.fullmatch(path.name)
    ]
    return papers + lists + litter if lists else litter


def _aside(folder: Path) -> Path:
    return folder.parent / f".{folder.name}.old"


def read_text(path: Path) -> str:
    if not path.is_file():
        raise ValueError(f"{path.name} is missing")
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ValueError(f"{path.name} is over {MAX_FILE_BYTES // 10**6} MB")
    return path.read_text("utf-8-sig")


@contextmanager
def _damage_reported(path: Path) -> Iterator[None]:
    try:
        yield
    except NewerFormatError as error:
        raise JottoError(f"A newer jotto built {_shown(path)}: {error}. Upgrade jotto.") from None
    except (ValueError, MemoryError) as error:
        cause = printable(str(error)).rstrip(".") or "it does not fit in memory"
        raise InputError(
            f"{_shown(path)} is damaged: {cause}. Build the dictionary again with --force."
        ) from None


def _shown(path: Path) -> str:
    return printable(str(path))
