"""Where a player's files live, and how one is replaced."""

import os
import sys
from pathlib import Path

GAMES, SETTINGS = "games.sqlite", "config.toml"


def data_folder() -> Path:
    """Holds the saved games and the player's dictionaries."""
    if home := os.environ.get("JOTTO_HOME"):
        return Path(home).expanduser()
    if sys.platform == "darwin":
        return mac_folder("XDG_DATA_HOME", GAMES, "dictionaries", "word-changes.sqlite3")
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
    """Only newer platformdirs heeds XDG on macOS, so the files may be in either place."""
    usual = Path.home() / "Library" / "Application Support" / "jotto"
    places = [Path(xdg.strip(), "jotto") for xdg in [os.environ.get(variable, "")] if xdg.strip()]
    used = (place for name in names for place in (*places, usual) if (place / name).exists())
    return next(used, usual)


def replace_file(path: Path, data: bytes) -> None:
    """Write beside the file and then rename, so that a failure leaves the old one whole."""
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".jotto-{os.getpid()}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
