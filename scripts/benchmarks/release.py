"""The last release, taken from git, so that a figure can be measured beside it in one run."""

import io
import subprocess
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

VERSION = "1.2.0"
COMMIT = "b438a00"
ROOT = Path(__file__).parents[2]


@contextmanager
def released() -> Iterator[Path]:
    """Give a folder in which `python -m jotto` is the release, on the libraries installed here."""
    archive = subprocess.check_output(["git", "archive", COMMIT, "jotto", "wordlists"], cwd=ROOT)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)
