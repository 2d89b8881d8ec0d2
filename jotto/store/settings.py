"""A player's defaults, from config.toml.

Keys at the top hold for every mode that they fit; a table named after a mode holds for it alone.
"""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any, get_args, get_type_hints

from jotto.engine import InputError, Skill
from jotto.english import listed, printable, quote
from jotto.files import decoded, replace_file, settings_file
from jotto.links import read_site
from jotto.modes import DECLARATIONS, ENGLISH, SPELLINGS, Mode, Options

VERSION = 1
MAX_BYTES = 100_000
EXPECTED = {bool: "true or false", int: "a whole number", str: "text in quotation marks"}


@dataclass(frozen=True)
class Settings:
    mode: Mode = Mode.WORD
    plain: bool = False
    assist: bool = False
    motion: bool = True
    """Whether the full screen animates."""
    emoji: bool = True
    """Whether a shared result has emoji."""
    skill: Skill = Skill.NORMAL
    name: str | None = None
    """The player's name in matches, by which their own rounds are known."""
    site: str | None = None
    """The address at which the site is published, for the links that are shared."""
    options: Mapping[Mode, Options] = field(default_factory=lambda: dict.fromkeys(Mode, Options()))

    @property
    def dictionary(self) -> str:
        return self.options[Mode.WORD].dictionary or ENGLISH


def load_settings(path: Path | None = None) -> Settings:
    """Read the settings, from their usual file unless another is given."""
    path = path or settings_file()
    try:
        with path.open("rb") as file:
            return read_settings(file.read(MAX_BYTES + 1))
    except (FileNotFoundError, NotADirectoryError):
        return Settings()
    except OSError as error:
        raise InputError(f"Cannot read {printable(str(path))}: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{printable(str(path))}: {error}") from None


def change_setting(path: Path, key: str, value: object, mode: Mode | None = None) -> Settings:
    """Set one key, or drop it with None. The rest of the file, comments too, stays as it is."""
    import tomlkit

    data = path.read_bytes() if path.exists() else b""
    read_settings(data)  # A file with a mistake is explained, and left alone.
    document = tomlkit.parse(decoded(data))
    tables = {SPELLINGS.get(name, name): name for name in document}
    table = document if mode is None else document.setdefault(tables.get(mode, str(mode)), {})
    for name in list(table):
        is_another_spelling = name != key
        if _respelled(name) == key and (is_another_spelling or value is None):
            del table[name]
    if value is not None:
        table[key] = str(value) if isinstance(value, str) else value
    data = tomlkit.dumps(document).encode()
    settings = read_settings(data)
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, io.BytesIO(data))
    return settings


def read_settings(data: bytes) -> Settings:
    """Parse and check the bytes of a settings file, or raise InputError."""
    table = _respell(_parse(data))
    version = table.pop("version", VERSION)
    if not re.fullmatch("[0-9]{1,9}", str(version)) or int(version) < VERSION:
        raise InputError(f"version must be {VERSION}, or be left out.")
    if int(version) > VERSION:
        raise InputError(f"This jotto reads settings of version {VERSION}. Upgrade it.")
    sections = {mode: table.pop(mode, {}) for mode in Mode}
    kinds = get_type_hints(Settings)
    del kinds["options"]
    values = _checked(table, kinds | get_type_hints(Options))
    if "site" in values:
        values["site"] = read_site(values["site"])
    shared = {name: value for name, value in values.items() if name in DECLARATIONS}
    values = {name: value for name, value in values.items() if name not in DECLARATIONS}
    options = {mode: _options(mode, section, shared) for mode, section in sections.items()}
    return Settings(**values, options=options)


def _parse(data: bytes) -> dict[str, Any]:
    import tomllib

    if len(data) > MAX_BYTES:
        raise InputError("The file is too large to be settings. Shorten or remove it.")
    try:
        return tomllib.loads(decoded(data))
    except (ValueError, RecursionError) as error:
        raise InputError(
            f'{printable(str(error)[:200])}. A line should read like mode = "number".'
        ) from None


def _respelled(key: str) -> str:
    """Return a key's own name. Keys may be spelled as the command's options are."""
    return SPELLINGS.get(key, key.replace("-", "_"))


def _respell(table: dict[str, Any]) -> dict[str, Any]:
    return {_respelled(key): value for key, value in table.items()}


def _options(mode: Mode, section: object, shared: dict[str, Any]) -> Options:
    """Return a mode's rule options: those of its table, over the shared ones that fit it."""
    if not isinstance(section, dict):
        raise InputError(f"{mode} must be a table of rule options, written [{mode}].")
    own = Options(**_checked(_respell(section), get_type_hints(Options)))
    own.check_fit(mode)
    fitting = {name: value for name, value in shared.items() if mode in DECLARATIONS[name].modes}
    if mode is Mode.WORD:
        fitting.pop("repeats", None)  # Few dictionaries allow it, so it must be asked for by name.
    return own.over(Options(**fitting))


def _checked(table: dict[str, Any], kinds: dict[str, Any]) -> dict[str, Any]:
    for key in table:
        if key not in kinds:
            raise InputError(f"{quote(key)} is no setting. Use {listed(sorted(kinds), 'or')}.")
    return {key: _value(key, value, kinds[key]) for key, value in table.items()}


def _value(key: str, value: object, hint: Any) -> object:
    """Return a setting's value as the type that `hint` names, or raise InputError."""
    kind = next(iter(get_args(hint)), hint)  # The first of "int | None".
    if issubclass(kind, StrEnum):
        choices = {str(member): member for member in kind}
        word = value.lower() if isinstance(value, str) else ""
        if choice := choices.get(SPELLINGS.get(word, word)):
            return choice
        expected = listed(map(quote, choices), "or")
    elif type(value) is kind:
        return value
    else:
        expected = EXPECTED[kind]
    shown = quote(str(value)) if isinstance(value, str | int | float) else "a list, table or date"
    raise InputError(f"{key} must be {expected}, not {shown}.")
