import io
import os
import random
import signal
import subprocess
import sys
import tempfile
from contextlib import chdir
from unittest import mock

import pytest
from hypothesis import settings

from jotto.cli.main import main
from tests.helpers import COMMAND

KILLS = signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# A run in the background ignores these signals, and so would the commands that the tests stop.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGQUIT"):
    signal.signal(signal.SIGQUIT, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A JOTTO_HOME of the test's own, not yet created, and a neutral environment."""
    folder = tmp_path / "jotto-home"
    monkeypatch.setenv("JOTTO_HOME", str(folder))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    # Without bytecode, every process would compile the package again.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    for name in ("NO_COLOR", "FORCE_COLOR", "JOTTO_DEBUG", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture(autouse=True)
def _seeded_chance(request, monkeypatch):
    """Give a test the same secrets, ids and shuffles on every run, in its own process."""
    dice = random.Random(request.node.nodeid)
    random.seed(request.node.nodeid)
    monkeypatch.setattr(os, "urandom", dice.randbytes)
    monkeypatch.setattr(random, "SystemRandom", lambda: dice)


@pytest.fixture
def jotto(tmp_path):
    """Run the command's own `main` in this process, in the test's folder."""
    return _runner(_in_this_process, tmp_path)


@pytest.fixture
def jotto_process(tmp_path):
    """The same in a process of its own, for what Python settles as it starts."""
    return _runner(_in_a_new_process, tmp_path)


def _runner(start, folder):
    def run(*args, input="", env=None, cwd=folder):
        typed = input if isinstance(input, bytes) else input.encode()
        result = start(list(map(str, args)), typed, env or {}, cwd)
        result.stdout = result.stdout.decode(errors="replace").replace("\r\n", "\n")
        result.stderr = result.stderr.decode(errors="replace").replace("\r\n", "\n")
        assert "Traceback" not in result.stderr
        assert "jotto failed" not in result.stderr
        return result

    return run


def _in_a_new_process(args, typed, env, cwd):
    return subprocess.run(
        [*COMMAND, *args],
        input=typed,
        capture_output=True,
        cwd=cwd,
        env=os.environ | env,
        timeout=120,
    )


def _in_this_process(args, typed, env, cwd):
    stdout, stderr = (io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace") for _ in "12")
    handlers = {each: signal.getsignal(each) for each in KILLS}
    with tempfile.TemporaryFile() as keys:
        keys.write(typed)
        keys.seek(0)
        streams = {"stdin": io.TextIOWrapper(keys, "utf-8"), "stdout": stdout, "stderr": stderr}
        with (
            chdir(cwd),
            mock.patch.dict(os.environ, env),
            mock.patch.multiple(sys, argv=["jotto", *args], **streams),
            pytest.raises(SystemExit) as end,
        ):
            main()
    for number, handler in handlers.items():
        signal.signal(number, handler)
    written = (stream.detach().getvalue() for stream in (stdout, stderr))
    return subprocess.CompletedProcess(args, end.value.code or 0, *written)


def pytest_make_parametrize_id(val, argname):
    """A file's bytes make a poor name, and gzip's change with the clock, which xdist forbids."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="module")
def browser():
    from tests.live.page import browsing

    api, path = browsing.playwright(), browsing.browser_path()
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=browsing.OFFLINE)
