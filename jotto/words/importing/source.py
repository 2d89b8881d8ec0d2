"""A word file as bytes, lines or XML: unpacked, within the limits, and readable more than once."""

import codecs
import gzip
import io
import os
import re
import sys
import tempfile
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, cast
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from jotto.engine import InputError, JottoError
from jotto.english import quote
from jotto.files import CODE_PAGES, STANDARD_STREAM, UNICODE, encoding_of
from jotto.words.importing.report import Report
from jotto.words.languages import Language

MAX_BYTES = 500_000_000
MAX_WORDS = 5_000_000
CHUNK = 1 << 20
STANDARD_INPUT = STANDARD_STREAM
GZIP = b"\x1f\x8b"
OPEN_MANIFEST = "META-INF/manifest.xml"
LOCKED = "it is locked with a password. Save a copy without one."


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"it is over the limit of {MAX_BYTES // 10**6} MB, unpacked. Use a shorter list."
        )


def check_words(count: int) -> None:
    if count > MAX_WORDS:
        raise InputError(
            f"it has over {MAX_WORDS:,} different words. Use a shorter list, or fewer --lengths."
        )


def chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, CHUNK), b"")


def peek(file: IO[bytes], size: int) -> bytes:
    """Return the first bytes, leaving the file at its start."""
    file.seek(0)
    start = file.read(size)
    file.seek(0)
    return start


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    with ExitStack() as stack:
        if path == STANDARD_INPUT:
            file = sys.stdin.buffer if sys.stdin else io.BytesIO()
        else:
            file = stack.enter_context(_open(path))
        if path == STANDARD_INPUT or not path.is_file():
            file = copied(file, stack.enter_context(tempfile.TemporaryFile()))
        check_size(file.seek(0, os.SEEK_END))
        yield _unpacked(file) if peek(file, len(GZIP)) == GZIP else file


def _open(path: Path) -> IO[bytes]:
    try:
        if path.is_dir():
            raise InputError("it is a folder. Name a file in it.")
        return path.open("rb")
    except FileNotFoundError:
        raise InputError("there is no such file. Check its name and folder.") from None
    except OSError as error:
        raise InputError(
            f"it cannot be opened ({error.strerror}). Close any program that has it open, "
            "and check that you may read it."
        ) from None


def copied(stream: IO[bytes], copy: IO[bytes]) -> IO[bytes]:
    for chunk in chunks(stream):
        check_size(copy.tell() + len(chunk))
        copy.write(chunk)
    return copy


def _unpacked(packed: IO[bytes]) -> IO[bytes]:
    """Open gzip data. It is measured by unpacking it, since its stated size can be false."""
    file = cast(IO[bytes], gzip.GzipFile(fileobj=packed, mode="rb"))
    try:
        for _ in chunks(file):
            check_size(file.tell())
    except (OSError, EOFError, zlib.error):
        raise InputError("its gzip data is damaged or cut short. Fetch or pack it again.") from None
    file.seek(0)
    return file


MAX_LINE = 10_000_000
SAMPLE_WORDS = 300

RARE_LETTERS = 2  # A code page may lack so many and still serve, as cp850 does French without œ.
BEYOND_ASCII = re.compile(rb"(?<![A-Za-z])[A-Za-z]{0,60}+[\x80-\xff][A-Za-z\x80-\xff]{0,60}")

REMEDY = "Name its encoding, as in --encoding iso8859-2, or save it as UTF-8."


def encoding_named(name: str) -> str:
    """Return Python's name for an encoding of text."""
    name = re.sub(r"^microsoft-|(?<=^tis620)-2533$", "", name.strip().lower())  # Hunspell's names.
    try:
        "".encode(name)
        b"\0\0\0\0".decode(name)
        return codecs.lookup(name).name.removesuffix("-sig")
    except (LookupError, ValueError):
        raise InputError(f"{quote(name)} is no known encoding. {REMEDY}") from None


def detect_encoding(file: IO[bytes], language: Language | None, report: Report) -> str:
    """Detect a file's encoding. A guess at a code page is noted, with a word to check it by."""
    file.seek(0)
    data = file.read()
    name = encoding_of(data, _code_pages_for(language))
    runs = (found[0] for found in BEYOND_ASCII.finditer(data))
    if name in UNICODE or not (words := list(islice(runs, SAMPLE_WORDS))):
        return name.removesuffix("-sig")
    _check_is_not_mixed(words)
    report.guessed_encoding = name
    example = quote(words[0].decode(name, "replace"))
    report.note(f"Read as {name}, which gives {example}. If that is wrong, use --encoding.")
    return name


def _code_pages_for(language: Language | None) -> Sequence[str]:
    """Return the code pages that have the most of a language's letters."""
    letters = language.letters if language else ""
    held = {name: len(letters.encode(name, "ignore")) for name in CODE_PAGES}
    return [name for name, count in held.items() if count >= max(held.values()) - RARE_LETTERS]


def _check_is_not_mixed(words: list[bytes]) -> None:
    """Refuse two lists that were joined in different encodings.

    Chance makes few words valid UTF-8.
    """
    readings = [word.decode(errors="replace") for word in words]
    invalid = [text for text in readings if "\ufffd" in text]
    if len(invalid) < len(words) * 4 / 5:
        raise InputError(
            f"it mixes UTF-8 with another encoding, as in {quote((invalid or readings)[0])}. "
            "Correct that and save it as UTF-8, or name one encoding with --encoding."
        )


def decoded_lines(file: IO[bytes], encoding: str, errors: str = "strict") -> Iterator[str]:
    """Yield the lines with their ends.

    Unicode's other line ends, such as U+2028, are breaks inside a cell, unless a file has no more.
    """
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    file.seek(0)
    rest = ""
    is_one_line = True
    try:
        for chunk in chunks(file):
            # Files that were joined together have a byte order mark in the middle.
            text = decoder.decode(chunk).replace("\ufeff", "").replace("\x1a", "")
            if "\0" in text:
                raise InputError(
                    "it holds a zero byte, as no text does. Save the words as text or CSV."
                )
            *whole, rest = io.StringIO(rest + text, newline="").readlines() or [""]
            is_one_line &= not whole
            yield from whole
            if len(rest) > MAX_LINE:
                raise InputError(f"a line has over {MAX_LINE:,} characters. Put one word a line.")
        rest += decoder.decode(b"", final=True)
        yield from rest.splitlines(keepends=True) if is_one_line else [rest]
    except UnicodeError:
        raise InputError(f"it is not {encoding} text throughout. {REMEDY}") from None


def opened_archive(file: IO[bytes]) -> ZipFile:
    with damage_reported("zip file", "Save or fetch it again."):
        archive = ZipFile(file)
    # zipfile never unpacks more than a member's stated size, so these can be trusted.
    check_size(sum(member.file_size for member in archive.infolist()))
    if any(member.flag_bits & 1 for member in archive.infolist()) or _has_locked_parts(archive):
        raise InputError(LOCKED)
    return archive


def _has_locked_parts(archive: ZipFile) -> bool:
    """Say whether an OpenDocument file has a password. It locks the parts, and not the archive."""
    if OPEN_MANIFEST not in archive.namelist():
        return False
    with damage_reported("document"), archive.open(OPEN_MANIFEST) as manifest:
        return b":encryption-data" in manifest.read(CHUNK)


@contextmanager
def damage_reported(kind: str, remedy: str = "Save it again, or as text or CSV.") -> Iterator[None]:
    try:
        yield
    except (JottoError, MemoryError):
        raise
    except Exception:  # A damaged file can raise nearly anything from the libraries that read it.
        raise InputError(f"the {kind} is damaged. {remedy}") from None


def tag_name(element: Element) -> str:
    """Return an element's tag without its namespace, which differs between editions of a format."""
    return element.tag.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.attrib.items()}


def xml_blocks(
    archive: ZipFile, member: str, names: Collection[str]
) -> Iterator[tuple[Element, list[Element]]]:
    """Yield each outermost element of these names, with its ancestors.

    Only one is in memory at once.
    """
    ancestors: list[Element] = []
    depth = 0  # Inside a block.
    with archive.open(member) as file:
        for event, element in iterparse(file, ("start", "end")):
            if event == "start":
                if depth or tag_name(element) in names:
                    depth += 1
                else:
                    ancestors.append(element)
                continue
            if depth == 1:
                yield element, ancestors
            if depth:
                depth -= 1
            else:
                ancestors.pop()
            if ancestors and not depth:
                ancestors[-1].remove(element)
