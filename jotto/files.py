"""Where a player's files live, turning bytes into text, and the one way to write a named file."""

import csv
import io
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from jotto.engine import InputError, JottoError
from jotto.english import printable

GAMES = "games.sqlite"
SETTINGS = "config.toml"
WORD_CHANGES = "word-changes.sqlite3"
DICTIONARIES = "dictionaries"
ROOMS = "rooms"
SEATS = "seats"
CHECKPOINTS = "checkpoints"
LINKED_LISTS = "links"
LIST_IDS = "lists.json"
PUPILS = "pupils.json"
PROGRESS = "progress.json"
PACKAGE = Path(__file__).resolve().parent
# A wheel has the lists inside the package, and a checkout has them beside it.
WORDLISTS = (PACKAGE if (PACKAGE / "wordlists").is_dir() else PACKAGE.parent) / "wordlists"

SOURCES = WORDLISTS / "sources"

STANDARD_STREAM = Path("-")

UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Those that Windows, macOS and Excel save. An ISO code page differs from its Windows twin in so few
# letters that a short list cannot tell them apart, so it has to be named. ISO 8859-9 has the same
# letters as its twin, and is the name under which chardet knows Turkish best.
CODE_PAGES = (
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "iso8859-9", "cp1257"),
    *("koi8-r", "mac-roman", "cp850", "cp866"),
)


def data_folder() -> Path:
    """Return the folder that holds the saved games and the player's dictionaries."""
    if home := os.environ.get("JOTTO_HOME"):
        return expanded(home)
    if sys.platform == "darwin":
        return mac_folder("XDG_DATA_HOME", GAMES, DICTIONARIES, WORD_CHANGES)
    import platformdirs

    return platformdirs.user_data_path("jotto", appauthor=False)


def games_file() -> Path:
    return data_folder() / GAMES


def settings_file() -> Path:
    if os.environ.get("JOTTO_HOME"):
        return data_folder() / SETTINGS
    if sys.platform == "darwin":
        return mac_folder("XDG_CONFIG_HOME", SETTINGS) / SETTINGS
    import platformdirs

    return platformdirs.user_config_path("jotto", appauthor=False) / SETTINGS


def mac_folder(variable: str, *names: str) -> Path:
    """Return the folder on macOS that has any of these files, or else the usual one.

    Only newer releases of platformdirs heed the XDG variables on macOS, so it may be either.
    """
    usual = Path.home() / "Library" / "Application Support" / "jotto"
    places = [usual]
    if xdg := os.environ.get(variable, "").strip():
        places.insert(0, Path(xdg, "jotto"))
    for name in names:
        for place in places:
            if (place / name).exists():
                return place
    return usual


def expanded(path: str | Path) -> Path:
    """Replace a leading ~ with the home folder.

    `Path.expanduser` would fail on a name such as ~a.csv.
    """
    return Path(os.path.expanduser(path))  # noqa: PTH111


def encoding_of(data: bytes, code_pages: Iterable[str] = CODE_PAGES) -> str:
    """Detect the encoding of some bytes.

    All of the data is looked at, since the only accent of a list may be in its last word.
    """
    import chardet

    encodings = [*UNICODE, *code_pages]
    found = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=encodings, compat_names=False
    )
    return found["encoding"] or "utf-8"  # chardet takes text with control codes for no text.


def decoded(data: bytes) -> str:
    """Turn bytes into text. UTF-8 is tried first, so that a game need not wait for chardet."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode(encoding_of(data), "replace")


class Output:
    """A file that a user has named for a command to write. Make it before any work is done.

    A file that exists is refused unless `force` is given. One that the command reads, and one that
    jotto keeps for itself, are refused even then. `option` is what the user named the file with.
    """

    def __init__(
        self, path: Path, option: str, *, force: bool, inputs: Iterable[Path | None] = ()
    ) -> None:
        self.path = expanded(path)
        self._option = option
        self._may_replace = force
        try:
            self._check([each for each in inputs if each])
        except OSError as error:
            raise self._refusal(f"cannot be written ({error.strerror})") from None

    @property
    def exists(self) -> bool:
        """Whether anything would be replaced. Nothing is, by writing to a device or a pipe."""
        if _is_open_as(self.path, sys.stdout):
            return self.path.is_file() and self.path.stat().st_size > 0
        return _real(self.path).is_file()

    def write(self, data: bytes | IO[bytes]) -> None:
        """Write all of the data or none. Writing again replaces what this wrote before."""
        source = io.BytesIO(data) if isinstance(data, bytes) else data
        try:
            self._check_is_free()  # Another command may have made it since the first check.
            if self.path.exists() and not self.path.is_file():
                with self.path.open("wb") as device:
                    shutil.copyfileobj(source, device)
            else:
                replace_file(self.path, source)
        except OSError as error:
            raise JottoError(f"Cannot write {self}: {error.strerror}.") from None
        self._may_replace = True

    def __str__(self) -> str:
        return printable(str(self.path))

    def _check(self, inputs: list[Path]) -> None:
        """Raise InputError if the file must not be written, or cannot be."""
        path = self.path
        if path == STANDARD_STREAM:
            raise InputError(f"{self._option} needs the name of a file to write, and not -.")
        if any(_is_within(path, own) for own in _own_files()):
            raise self._refusal("is one of jotto's own files")
        is_input = _is_open_as(path, sys.stdin) or any(_is_within(path, each) for each in inputs)
        if is_input and _real(path).is_file():
            raise self._refusal("is read by this command")
        if path.is_dir():
            raise self._refusal("is a folder")
        folder = _real(path).parent
        if not path.exists() and not folder.is_dir():
            raise self._refusal("cannot be written, since its folder does not exist")
        self._check_is_free()
        # A file is replaced by way of a draft beside it, so its folder is written to as well.
        needed = [path] if path.exists() else []
        if path.is_file() or not path.exists():
            needed.append(folder)
        if not all(os.access(each, os.W_OK) for each in needed):
            raise self._refusal("cannot be written, since permission is denied")

    def _check_is_free(self) -> None:
        if self.exists and not self._may_replace:
            raise InputError(
                f"{self} exists already. "
                f"Give {self._option} another name, or add --force to replace it."
            )

    def _refusal(self, problem: str) -> InputError:
        return InputError(f"{self} {problem}. Give {self._option} another name.")


def _own_files() -> list[Path]:
    """List the files and folders that jotto keeps for itself, whether or not they exist yet."""
    databases = [
        name + suffix for name in (GAMES, WORD_CHANGES) for suffix in ("", "-journal", "-wal")
    ]
    folders = DICTIONARIES, ROOMS, SEATS, CHECKPOINTS, LINKED_LISTS
    stored = (data_folder() / name for name in (*databases, *folders, LIST_IDS, PUPILS, PROGRESS))
    return [*stored, settings_file(), PACKAGE, WORDLISTS]


def _real(path: Path) -> Path:
    """Follow a path's links. Unlike `Path.resolve` before Python 3.13, this survives a loop."""
    return Path(os.path.realpath(path))


def is_same_file(one: Path, other: Path) -> bool:
    """Say whether two paths name one file, by any link or case. It need not exist yet."""
    try:
        return one.samefile(other)
    except OSError:
        return _real(one) == _real(other)


def _is_within(path: Path, place: Path) -> bool:
    """Say whether a path is that file, or is anywhere inside that folder."""
    real = _real(path)
    return any(is_same_file(each, place) for each in (real, *real.parents))


def _is_open_as(path: Path, stream: IO[str]) -> bool:
    with suppress(OSError, ValueError):  # The stream may be closed, or be no file.
        return os.path.samestat(path.stat(), os.fstat(stream.fileno()))
    return False


def replace_file(path: Path, source: IO[bytes]) -> None:
    """Write beside the file and then rename, so that a failure leaves the old one whole."""
    target = _real(path)
    draft = target.with_name(f".jotto-{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # A private file stays private, where the disk knows of that.
                shutil.copymode(target, draft)
            shutil.copyfileobj(source, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def spreadsheet_cell(text: str) -> str:
    """Protect text for a spreadsheet, by putting an apostrophe first where it needs one.

    A spreadsheet would make =SUM a formula, 0123 a number and false a truth value.
    """
    plain = not text or (text[0].isalpha() and text.lower() not in ("true", "false"))
    return text if plain else f"'{text}"


def csv_file(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Return the bytes of a CSV file that opens correctly in Excel."""
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return text.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to see UTF-8.
