"""The optional packages that building needs and playing does not."""

import importlib.util
import os
import shlex
import subprocess
import sys
from pathlib import Path

from jotto.engine import JottoError

REQUIREMENTS = (
    *(["backports.zstd>=1.0"] if sys.version_info < (3, 14) else []),
    "openpyxl>=3.1.2",
    "simplemma>=2.0,<2.1",
    "wordfreq>=3.1.1,<3.2",
    "xlrd>=2.0.1",
)


def is_installed(module: str) -> bool:
    return importlib.util.find_spec(module) is not None


def require(module: str, purpose: str) -> None:
    if not is_installed(module):
        raise JottoError(
            f"{purpose} needs jotto's build extra. Install it with: {install_command()}"
        )


def install_command() -> str:
    """A command that adds the extra to the environment that is running, whatever made it."""
    prefix = Path(sys.prefix)
    if (prefix / "pipx_metadata.json").exists():
        installer = ["pipx", "inject", prefix.name]
    elif is_installed("pip"):
        installer = [sys.executable, "-m", "pip", "install"]
    else:  # uv makes environments without pip.
        installer = ["uv", "pip", "install", "--python", sys.executable]
    start = subprocess.list2cmdline(installer) if os.name == "nt" else shlex.join(installer)
    return " ".join([start, *(f'"{requirement}"' for requirement in REQUIREMENTS)])
