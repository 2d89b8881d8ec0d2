import json
import sys

COMMAND = [sys.executable, "-m", "jotto"]


def events(result):
    """The JSON lines of a command that ended well."""
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def lines(*typed):
    return "".join(f"{line}\n" for line in typed)
