import io
import json
import subprocess
import sys
from contextlib import redirect_stdout
from functools import partial
from weakref import WeakKeyDictionary

from jotto.cli.launch import library, storage
from jotto.files import data_folder
from jotto.lobby import Lobby
from jotto.modes import Mode, Options
from jotto.ui.json_lines import JsonView
from jotto.words import editing

COMMAND = [sys.executable, "-m", "jotto"]
VIEWS = WeakKeyDictionary()


def events(result):
    """The JSON lines of a command that ended well."""
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def only(kind, told):
    return [event for event in told if event["event"] == kind]


def lobby(**options):
    return Lobby(storage(), library(), **options)


def play(session, *typed):
    """Open a session in this process, type the lines, and give its events as JSON would."""
    return as_json(session, session.open()) + send(session, *typed)


def send(session, *typed):
    return [event for line in typed for event in as_json(session, session.send(line))]


def as_json(session, update):
    if session not in VIEWS:
        VIEWS[session] = JsonView()
    with redirect_stdout(io.StringIO()) as output:
        VIEWS[session].show(update)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def setup(mode="number", **options):
    return library().set_up(Mode(mode), Options(**options))


def change(edit, dictionary, words, **options):
    """Make and store a change to a dictionary, as `jotto dict add`, `ban` or `reset` does."""
    editing.store(dictionary, data_folder(), partial(edit, texts=words, **options))


class Running:
    """The real command with --json, a line at a time."""

    def __init__(self, *args):
        self.process = subprocess.Popen(
            [*COMMAND, *args, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def read(self):
        return json.loads(self.process.stdout.readline())

    def write(self, line):
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def ask(self, line):
        self.write(line)
        return self.read()
