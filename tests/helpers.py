import io
import json
import subprocess
import sys
from contextlib import redirect_stdout

from jotto.modes import Mode, Options
from jotto.play.presets import set_up
from jotto.ui.json_lines import JsonView

COMMAND = [sys.executable, "-m", "jotto"]


def events(result):
    """The JSON lines of a command that ended well."""
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)


def only(kind, told):
    return [event for event in told if event["event"] == kind]


def play(session, *typed):
    """Open a session in this process, type the lines, and give its events as JSON would."""
    happened = list(session.open())
    return as_json(happened + [event for line in typed for event in session.send(line)])


def send(session, *typed):
    return as_json(event for line in typed for event in session.send(line))


def as_json(happened):
    with redirect_stdout(io.StringIO()) as output:
        for event in list(happened):
            JsonView().show(event)
    return [json.loads(line) for line in output.getvalue().splitlines()]


def setup(mode="number", **options):
    return set_up(Mode(mode), Options(**options))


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
