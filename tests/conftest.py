import os
import subprocess

import pytest
from hypothesis import settings

from tests.helpers import COMMAND

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A JOTTO_HOME of the test's own, not yet created, and a neutral environment."""
    folder = tmp_path / "jotto-home"
    monkeypatch.setenv("JOTTO_HOME", str(folder))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    # Without bytecode, every run of the command would compile the package again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    for name in ("NO_COLOR", "FORCE_COLOR", "JOTTO_DEBUG", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def jotto(tmp_path):
    """Run the real command in the test's folder, and give its CompletedProcess."""

    def run(*args, input="", env=None):
        result = subprocess.run(
            [*COMMAND, *map(str, args)],
            input=input if isinstance(input, bytes) else input.encode(),
            capture_output=True,
            cwd=tmp_path,
            env=os.environ | (env or {}),
            timeout=120,
        )
        result.stdout = result.stdout.decode(errors="replace").replace("\r\n", "\n")
        result.stderr = result.stderr.decode(errors="replace").replace("\r\n", "\n")
        assert "Traceback" not in result.stderr
        assert "jotto failed" not in result.stderr
        return result

    return run


def pytest_make_parametrize_id(val, argname):
    """A file's bytes make a poor name, and gzip's change with the clock, which xdist forbids."""
    return argname if isinstance(val, bytes) else None
