"""The optional packages that building and printing need, and playing does not."""

import importlib.util
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

from jotto.engine import JottoError
from jotto.english import command_line

BUILD = "build"
PRINT = "print"
REQUIREMENTS = {
    BUILD: (
        *(["backports.zstd>=1.0"] if sys.version_info < (3, 14) else []),
        "openpyxl>=3.1.2",
        "simplemma>=2.0,<2.1",
        "wordfreq>=3.1.1,<3.2",
        "xlrd>=2.0.1",
    ),
    PRINT: ("fpdf2>=2.8.5", "pymupdf-fonts>=1.0.5"),
}


def is_installed(module: str) -> bool:
    try:
        return importlib.util.find_spec(module) is not None
    except ModuleNotFoundError:  # Its parent package is missing too.
        return False


def require(module: str, purpose: str, extra: str = BUILD) -> None:
    """Raise JottoError, with the command that installs the extra, if a module is missing."""
    if not is_installed(module):
        raise JottoError(
            f"{purpose} needs jotto's {extra} extra. Install it with: {install_command(extra)}"
        )


def install_command(extra: str = BUILD) -> str:
    """Return a command that adds an extra to the running environment, whatever made it."""
    prefix = Path(sys.prefix)
    requirements = REQUIREMENTS[extra]
    if (prefix / "pipx_metadata.json").exists():
        return command_line("pipx", "inject", prefix.name, *requirements)
    if tool := _uv_tool(prefix / "uv-receipt.toml", extra):
        return command_line("uv", "tool", "install", "--force", tool)
    if is_installed("pip"):
        return command_line(sys.executable, "-m", "pip", "install", *requirements)
    return command_line("uv", "pip", "install", "--python", sys.executable, *requirements)


def _uv_tool(receipt: Path, extra: str) -> str | None:
    """Return the requirement that uv installed jotto from, with one more extra.

    It is None if uv did not install it. An upgrade would undo any other way of adding the extra.
    """
    with suppress(OSError, ValueError, LookupError, TypeError):
        installed = tomllib.loads(receipt.read_text("utf-8"))["tool"]["requirements"][0]
        name = f"jotto[{','.join(sorted({*installed.get('extras', ()), extra}))}]"
        if "git" in installed:
            return f"{name} @ git+{installed['git']}"
        places = (installed.get(key) for key in ("path", "directory", "editable", "url"))
        return next((f"{name} @ {place}" for place in places if place), name)
    return None
