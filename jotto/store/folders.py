"""Where a player's files live."""

import os
from pathlib import Path


def data_folder() -> Path:
    """Holds the saved games and the player's dictionaries."""
    if home := os.environ.get("JOTTO_HOME"):
        return Path(home).expanduser()
    import platformdirs

    return platformdirs.user_data_path("jotto", appauthor=False)


def settings_file() -> Path:
    if os.environ.get("JOTTO_HOME"):
        return data_folder() / "config.toml"
    import platformdirs

    return platformdirs.user_config_path("jotto", appauthor=False) / "config.toml"
