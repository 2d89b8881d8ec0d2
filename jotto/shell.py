"""Commands that jotto suggests, written so that the user's shell takes them as they are meant."""

import os
import re
import shlex

from jotto.engine.phrases import printable

PLAIN = re.compile(r"[\w./:=+-]+")
PLAIN_ON_WINDOWS = re.compile(r"[\w./:=+\\-]+")


def command_line(*arguments: object) -> str:
    texts = list(map(str, arguments))
    if os.name != "nt":
        return printable(" ".join(t if PLAIN.fullmatch(t) else shlex.quote(t) for t in texts))
    # Of the two Windows shells, only cmd sets PROMPT.
    return printable(windows_line(texts, powershell="PROMPT" not in os.environ))


def windows_line(texts: list[str], *, powershell: bool) -> str:
    def quoted(text: str) -> str:
        if PLAIN_ON_WINDOWS.fullmatch(text):
            return text
        return "'" + re.sub("(['‘’])", r"\1\1", text) + "'" if powershell else f'"{text}"'

    line = " ".join(map(quoted, texts))
    # PowerShell takes a line that begins with a quotation mark for a string, and only prints it.
    return f"& {line}" if powershell and line.startswith("'") else line
