"""The standard streams: what they can show, writing and reading them safely, and plain tables."""

import errno
import getpass
import io
import json
import os
import re
import shutil
import stat
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import BinaryIO, TextIO

from jotto.english import printable
from jotto.files import decoded
from jotto.play.events import MAX_LINE


def prepare_streams() -> None:
    """Make undecodable input and unencodable output harmless, and closed streams empty."""
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BytesIO(), "utf-8")
    sys.stdout = sys.stdout or io.StringIO()
    sys.stderr = sys.stderr or io.StringIO()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout = _buffered(sys.stdout)
        sys.stdout.reconfigure(errors="backslashreplace")
    # Windows would write to a file or a pipe in a code page, and lose the letters that it lacks.
    if os.name == "nt" and "PYTHONIOENCODING" not in os.environ:
        for output in sys.stdout, sys.stderr:
            if isinstance(output, io.TextIOWrapper):
                output.reconfigure(encoding="utf-8", errors="backslashreplace")


def _buffered(stream: io.TextIOWrapper) -> io.TextIOWrapper:
    """Give a stream a buffer if it has none, as under PYTHONUNBUFFERED.

    Without one, Python does not notice that a full disk has cut a write short.
    """
    if not isinstance(stream.buffer, io.RawIOBase):
        return stream
    return io.TextIOWrapper(io.BufferedWriter(stream.buffer), stream.encoding, line_buffering=True)


@contextmanager
def while_there_is_a_reader() -> Iterator[None]:
    """Exit quietly if the output's pipe is closed. The reader has had enough."""
    try:
        yield
    except OSError as error:
        on_windows = os.name == "nt" and error.errno == errno.EINVAL and not error.filename
        if not (isinstance(error, BrokenPipeError) or on_windows):
            raise
        # Python flushes once more on exit, so give it somewhere to write.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit()


def at_keyboard() -> bool:
    return sys.stdin.isatty()


def on_screen() -> bool:
    """Say whether output goes to a terminal that can move its cursor."""
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def suits_a_board() -> bool:
    """Say whether the full screen can run. It needs a keyboard, a cursor and Unicode."""
    unicode = os.name == "nt" or (sys.stdout.encoding or "").lower().startswith("utf")
    return at_keyboard() and on_screen() and sys.stderr.isatty() and unicode


def heeds_escape_codes() -> bool:
    # The old Windows console prints escape codes as text; its successors set one of these.
    understood = os.name != "nt" or "WT_SESSION" in os.environ or "TERM" in os.environ
    return on_screen() and understood


def has_colour() -> bool:
    return heeds_escape_codes() and not os.environ.get("NO_COLOR")


def is_a_file(stream: TextIO) -> bool:
    with suppress(OSError, ValueError):
        return stat.S_ISREG(os.fstat(stream.fileno()).st_mode)
    return False


def wrap(text: str) -> list[str]:
    """Break a paragraph between words on a terminal. A pipe gets it as one line."""
    if not sys.stdout.isatty():
        return [text]
    columns = max(20, min(100, shutil.get_terminal_size().columns - 1))
    hanging = re.match(r"(?:\d+\. )? *", text)  # A numbered step wraps under its own first word.
    indent = " " * (hanging.end() if hanging else 0)
    wrapper = textwrap.TextWrapper(
        columns, subsequent_indent=indent, break_on_hyphens=False, break_long_words=False
    )
    return wrapper.wrap(text) or [""]


def say(*lines: str) -> None:
    _write_line(sys.stdout, "\n".join(lines))


def say_in_utf8(text: str) -> None:
    """Print data for another program. Windows would lose letters to its code page."""
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    say(text)


def warn(message: str) -> None:
    _write_line(sys.stderr, message)


def emit(value: object) -> None:
    """Print one JSON value on one line, in ASCII so that it survives any encoding."""
    _write_line(sys.stdout, json.dumps(value))


def _write_line(stream: TextIO, text: str) -> None:
    """Write a line and its newline at once. With `print`, Ctrl-C could come between the two."""
    stream.write(f"{text}\n")
    stream.flush()


def read_line(prompt: str = "", *, hidden: bool = False) -> str:
    """Return the next line, cut somewhere past MAX_LINE. Raises EOFError at the end of input."""
    if not at_keyboard():
        return read_piped(sys.stdin.buffer)
    if hidden:
        try:
            return getpass.getpass(prompt)
        except UnicodeDecodeError:
            return "\N{REPLACEMENT CHARACTER}"
    if prompt:
        with suppress(ImportError):  # Windows lacks it, and its console edits lines itself.
            import readline  # noqa: F401
    return input(prompt)[: MAX_LINE + 1]


def read_piped(source: BinaryIO) -> str:
    most = 4 * (MAX_LINE + 2)  # A character has four bytes at most.
    line = rest = source.readline(most)
    if not line:
        raise EOFError
    while rest and not rest.endswith(b"\n"):
        rest = source.readline(most)
    return decoded(line).rstrip("\r\n")


BAR_WIDTH = 30


def width(text: str) -> int:
    """Count the columns that text takes on a terminal, where some characters take two."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Lay out aligned columns. Those that hold numbers are set flush right."""
    body = [list(row) for row in rows]
    numeric = [any(isinstance(row[index], int) for row in body) for index in range(len(header))]
    cells = [[_cell(value) for value in row] for row in (header, *body)]
    widths = [max(map(width, column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(_padded, row, widths, numeric)).rstrip() for row in cells]


def _cell(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else printable(str(value))


def _padded(text: str, columns: int, flush_right: bool) -> str:
    gap = " " * (columns - width(text))
    return gap + text if flush_right else text + gap


def bars(counts: Mapping[int, int], columns: int = BAR_WIDTH) -> list[str]:
    """Return a bar for each number of guesses, from the fewest to the most."""
    if not counts:
        return []
    block = "█" if encodable("█") else "#"
    tallest = max(counts.values())
    every = range(min(counts), max(counts) + 1)
    lines = []
    for guesses in every if len(every) <= 12 else sorted(counts):
        count = counts.get(guesses, 0)
        bar = block * max(1, round(columns * count / tallest)) + " " if count else ""
        lines.append(f"{guesses:>3} {bar}{count:,}")
    return lines


def encodable(text: str) -> bool:
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "utf-8")
    except UnicodeEncodeError:
        return False
    return True
