"""A word file as bytes, lines or XML: unpacked, within the limits, and readable more than once."""

import codecs
import gzip
import io
import os
import re
import sys
import tempfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, cast
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from jotto.engine import InputError, JottoError
from jotto.engine.alphabet import STAND_INS
from jotto.english import quote
from jotto.files import STANDARD_STREAM
from jotto.words.importing.report import Report
from jotto.words.languages import LANGUAGES, Language

MAX_BYTES = 500_000_000
MAX_WORDS = 5_000_000
CHUNK = 1 << 20
STANDARD_INPUT = STANDARD_STREAM
GZIP = b"\x1f\x8b"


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
    """The first bytes, leaving the file at its start."""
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
    """Measure by unpacking, since the size that a gzip file states can be false."""
    file = cast(IO[bytes], gzip.GzipFile(fileobj=packed, mode="rb"))
    try:
        for _ in chunks(file):
            check_size(file.tell())
    except (OSError, EOFError, zlib.error):
        raise InputError("its gzip data is damaged or cut short. Fetch or pack it again.") from None
    file.seek(0)
    return file


# Finding a text file's encoding, and reading its lines.
#
# General detectors need running prose, and misjudge a list of twenty words. A list offers something
# better: under the right code page, every word is spelled in the letters of one language.

MAX_LINE = 10_000_000
SAMPLE_WORDS = 300
MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
CODE_PAGES = (  # The likeliest first.
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257"),
    *("iso8859-2", "iso8859-15", "iso8859-7", "koi8-r", "mac-roman", "cp850", "cp866"),
)
PUNCTUATION = re.compile("[\xa0‘’“”„«»–—•…€£°¿¡]")
REMEDY = "Name its encoding, as in --encoding cp1250, or save it as UTF-8."


def encoding_named(name: str) -> str:
    """Python's name for an encoding of text."""
    name = re.sub(r"^microsoft-", "", name.strip().lower())
    try:
        "".encode(name)
        b"\0\0\0\0".decode(name)
        return codecs.lookup(name).name.removesuffix("-sig")
    except (LookupError, ValueError):
        raise InputError(f"{quote(name)} is no known encoding. {REMEDY}") from None


def detect_encoding(file: IO[bytes], language: Language | None, report: Report) -> str:
    """A guess at a code page is always noted."""
    start = peek(file, 4096)
    for mark, name in MARKS:
        if start.startswith(mark):
            return name
    # Without a mark, UTF-16 shows in the zero bytes of its Latin letters or of its line ends.
    wide_ends = max(start.count(b"\n\0"), start.count(b"\0\n"))
    if start.count(0) > len(start) / 4 or wide_ends > start.count(b"\n") / 2:
        return "utf-16-be" if start[::2].count(0) > start[1::2].count(0) else "utf-16-le"
    if _is_utf8(file):
        return "utf-8"
    sample = _words_beyond_ascii(file)
    name = _code_page(sample, [language] if language else list(LANGUAGES.values()))
    example = quote(sample[0].decode(name, "replace"))
    report.note(f"Read as {name}, which gives {example}. If that is wrong, use --encoding.")
    return name


def decoded_lines(file: IO[bytes], encoding: str, errors: str = "strict") -> Iterator[str]:
    """The lines with their ends.

    Unicode's other line ends, such as U+2028, are breaks inside a cell, unless a file has no more.
    """
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    file.seek(0)
    rest, is_one_line = "", True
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


def _is_utf8(file: IO[bytes]) -> bool:
    decoder = codecs.getincrementaldecoder("utf-8")()
    try:
        for chunk in chunks(file):
            decoder.decode(chunk)
        decoder.decode(b"", final=True)
    except UnicodeError:
        return False
    return True


def _words_beyond_ascii(file: IO[bytes]) -> list[bytes]:
    file.seek(0)
    words: list[bytes] = []
    for chunk in chunks(file):
        if not chunk.isascii():
            runs = re.findall(rb"[A-Za-z\x80-\xff]{1,60}", chunk)
            words += [run for run in runs if not run.isascii()]
        if len(words) >= SAMPLE_WORDS:
            break
    # Chance makes valid UTF-8 of very few words in a code page.
    valid = [word for word in words if "\ufffd" not in word.decode(errors="replace")]
    if len(valid) > len(words) / 5:
        culprit = next((word for word in words if word not in valid), words[0])
        text = culprit.decode(errors="replace")
        raise InputError(
            f"it mixes UTF-8 with another encoding, as in {quote(text)}. "
            "Correct that and save it as UTF-8, or name one encoding with --encoding."
        )
    return words[:SAMPLE_WORDS]


def _code_page(sample: list[bytes], languages: list[Language]) -> str:
    readings = {name: [word.decode(name, "replace") for word in sample] for name in CODE_PAGES}
    fits = {name: _fit(words, languages) for name, words in readings.items()}
    best = max(fits, key=fits.__getitem__)
    if fits[best] >= 0.9:
        return best
    # Loan words such as café and piñata belong to no one alphabet.
    if all(map(_is_well_formed, readings["cp1252"])):
        return "cp1252"
    raise InputError(f"it is not UTF-8, and its code page is unclear. {REMEDY}")


def _fit(words: list[str], languages: list[Language]) -> float:
    """The share of words that one language could have, less a little for capitals."""
    sound = [PUNCTUATION.sub("", word).lower() for word in words if _is_well_formed(word)]
    alphabets = map(_letters_in_code_pages, languages)
    most = max(sum(not word.strip(letters) for word in sound) for letters in alphabets)
    # KOI8-R and cp1251 have their Cyrillic capitals in each other's places.
    shouted = sum(word.isupper() and min(word) > "z" for word in words)
    return (most - shouted / 100) / len(words)


def _letters_in_code_pages(language: Language) -> str:
    """No Windows code page has the Romanian ș, so ş stands in for it."""
    stand_ins = (other for other, letter in STAND_INS.items() if letter in language.letters)
    return language.letters + "".join(stand_ins)


def _is_well_formed(text: str) -> bool:
    """Letters with no capital in the middle, and in a Latin word not accents alone."""
    return all(
        word.isalpha()
        and (word.isupper() or word[1:] == word[1:].lower())
        and not (len(word) > 3 and "z" < min(word) <= max(word) < "ɐ")
        for word in PUNCTUATION.sub(" ", text).split()
    ) and not re.search(r"\w[^\w’\xa0–—]\w", text)


def opened_archive(file: IO[bytes]) -> ZipFile:
    with damage_reported("zip file", "Save or fetch it again."):
        archive = ZipFile(file)
    # zipfile never unpacks more than a member's stated size, so these can be trusted.
    check_size(sum(member.file_size for member in archive.infolist()))
    if any(member.flag_bits & 1 for member in archive.infolist()):
        raise InputError("it is protected by a password. Save a copy without one.")
    return archive


@contextmanager
def damage_reported(kind: str, remedy: str = "Save it again, or as text or CSV.") -> Iterator[None]:
    try:
        yield
    except (JottoError, MemoryError):
        raise
    except Exception:  # A damaged file can raise nearly anything from the libraries that read it.
        raise InputError(f"the {kind} is damaged. {remedy}") from None


def tag_name(element: Element) -> str:
    """Without its namespace, which differs between the editions of a format."""
    return element.tag.rpartition("}")[2]


def attributes(element: Element) -> dict[str, str]:
    return {key.rpartition("}")[2]: value for key, value in element.attrib.items()}


def xml_blocks(
    archive: ZipFile, member: str, names: Collection[str]
) -> Iterator[tuple[Element, list[Element]]]:
    """Each outermost element of these names, with its ancestors. Only one is in memory at once."""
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
