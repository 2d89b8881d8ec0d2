"""Reading a word file of any kind. Its contents decide the kind, and its name only helps."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from jotto.engine import InputError
from jotto.english import printable
from jotto.words.importing import source
from jotto.words.importing.entries import Listing, prose_listing
from jotto.words.importing.hunspell import dic
from jotto.words.importing.judging import judged
from jotto.words.importing.readers import anki, word_processors
from jotto.words.importing.readers.anki import COLLECTIONS, package_tables
from jotto.words.importing.readers.spreadsheets import (
    WORKBOOK,
    ods_sheets,
    workbook_tables,
    xls_sheets,
    xlsx_sheets,
)
from jotto.words.importing.readers.structured import (
    CODE_SUFFIXES,
    FENCE,
    NotJsonError,
    literals,
    looks_like_code,
    parsed_json,
    tree_table,
    whole_text,
)
from jotto.words.importing.readers.text import COMMENT, peeked, text_tables
from jotto.words.importing.report import Report
from jotto.words.importing.source import (
    GZIP,
    damage_reported,
    decoded_lines,
    detect_encoding,
    encoding_named,
    opened_archive,
)
from jotto.words.importing.table import AmbiguousError, FileTable, ReadOptions
from jotto.words.importing.word_table import WordTable

Content = Iterable[FileTable] | dic.DicFile

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."
JSON_SUFFIXES = (".json", ".jsonc", ".jsonl", ".ndjson")
NO_CODE = ("/*", "*", FENCE)
FIRST_LINES = 200


def label(path: Path) -> str:
    return "standard input" if path == source.STANDARD_INPUT else printable(path.name or str(path))


@contextmanager
def read_file(
    path: Path, options: ReadOptions, report: Report
) -> Iterator[Iterable[Listing | WordTable] | dic.DicFile]:
    """Open a word file of any kind, and give its tables of entries or its Hunspell dictionary.

    Notes, skipped entries and errors all name the file, including those of the caller's block.
    """
    try:
        with report.reading(label(path)), source.opened(path) as file:
            content = _content(file, path, options, report)
            if isinstance(content, dic.DicFile):
                yield content
            elif options.text:
                yield [prose_listing(_running_text(content), options, report)]
            else:
                yield judged(content, options, report)
    except AmbiguousError as doubt:
        doubt.question = f"{label(path)} can be read in more than one way. {doubt.question}"
        raise doubt.within(f"Cannot use {label(path)}: ") from None
    except InputError as error:
        raise InputError(f"Cannot use {label(path)}: {error}") from None
    except MemoryError:
        raise InputError(f"{label(path)} does not fit in memory. Use a shorter list.") from None


def is_own_table(path: Path) -> bool:
    """Say whether a file is a table that jotto exported, perhaps edited since."""
    if path == source.STANDARD_INPUT or not os.path.isfile(path):  # noqa: PTH113
        return False
    with suppress(InputError), read_file(path, ReadOptions(), Report()) as content:
        return not isinstance(content, dic.DicFile) and isinstance(
            next(iter(content), None), WordTable
        )
    return False


def _running_text(tables: Iterable[FileTable]) -> Iterator[str]:
    """Yield a table's rows as lines of text. Each cell of a wider row begins a sentence."""
    for table in tables:
        for row in table.rows:
            cells = [cell for place, cell in enumerate(row) if place not in table.filing]
            yield cells[0] if len(row) == len(cells) == 1 else ". ".join(cells) + "."


def _as_lines(lines: Iterable[str]) -> list[FileTable]:
    return [FileTable([line] for line in lines)]


def _tables_of(
    content: FileTable | Iterator[str], options: ReadOptions, report: Report
) -> Iterable[FileTable]:
    if isinstance(content, FileTable):
        return [content]
    start, lines = peeked(content)
    if anki.is_export(start):
        return anki.export_tables(lines, start, report.skip_comment)
    return _as_lines(lines) if options.text else text_tables(lines, options, report)


def _content(file: IO[bytes], path: Path, options: ReadOptions, report: Report) -> Content:
    start = source.peek(file, SIGNATURE_LENGTH)
    if start.startswith(ZIP):
        return _zipped(file, opened_archive(file), options, report)
    if start.startswith(OLD_OFFICE):
        data = file.read()
        check_is_xls(data)
        return workbook_tables(xls_sheets(data), options, report)
    check_signature(start)
    return _text(file, path, options, report)


def _zipped(file: IO[bytes], archive: ZipFile, options: ReadOptions, report: Report) -> Content:
    """Read a zip archive as the workbook, document or Anki package that it is."""
    members = set(archive.namelist())
    media_type = _media_type(archive)
    if WORKBOOK in members:
        return workbook_tables(xlsx_sheets(file, archive), options, report)
    if media_type.startswith(OPEN_DOCUMENT + b"spreadsheet"):
        return workbook_tables(ods_sheets(archive), options, report)
    text = next(filter(word_processors.WORD_TEXT.fullmatch, sorted(members)), None)
    if media_type.startswith(OPEN_DOCUMENT + b"text"):
        text = word_processors.OPEN_CONTENT
    if text:
        if options.text:
            return _as_lines(word_processors.running_text(archive, text))
        return word_processors.document_tables(archive, text, options, report)
    if members.intersection(COLLECTIONS):
        return package_tables(archive)
    raise unreadable_archive(archive)


def _media_type(archive: ZipFile) -> bytes:
    if "mimetype" not in archive.namelist():
        return b""
    with damage_reported("document"), archive.open("mimetype") as file:
        return file.read(100)


def _text(file: IO[bytes], path: Path, options: ReadOptions, report: Report) -> Content:
    """Read a file of text as what it turns out to be: Hunspell, JSON, source code or lines."""
    affixes = None if options.text else dic.affix_file(path)
    codec = (
        (options.encoding and encoding_named(options.encoding))
        or (affixes and dic.declared_encoding(affixes))
        or detect_encoding(file, options.known_language, report)
    )
    lines = partial(decoded_lines, file, codec)
    if affixes or options.text:
        return (
            dic.DicFile(file, codec, affixes) if affixes else _tables_of(lines(), options, report)
        )
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    start = [line.strip()[:200] for line in islice(filter(str.strip, lines()), FIRST_LINES)]
    if dic.is_dic(start, suffix):
        return dic.DicFile(file, codec, None)
    code = [line for line in start if not COMMENT.match(line) and not line.startswith(NO_CODE)]
    if code and (suffix in JSON_SUFFIXES or code[0][0] in "[{"):
        try:
            tree = parsed_json(whole_text(lines()))
            return _tables_of(tree_table(tree, options, report), options, report)
        except NotJsonError:
            is_json = suffix in JSON_SUFFIXES or '"' in code[0] or code[0] in ("[", "{")
            if is_json and not looks_like_code(code):
                raise
    if suffix in CODE_SUFFIXES or looks_like_code(code):
        tree = literals(whole_text(lines()))
        return _tables_of(tree_table(tree, options, report), options, report)
    return _tables_of(lines(), options, report)


PASTE = "Copy its words into a text file or a spreadsheet, and use that."
TYPE = "Type its words into a text file, or have them recognised by an OCR program."
UNPACK = "Unpack it, and name the word file inside."
AS_DOCX = "Save it as .docx or as text."
AS_XLSX = "Save it as .xlsx or CSV."

SIGNATURES = (
    (rb"%PDF-", "a PDF", PASTE),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}", "an image", TYPE),
    (rb"RIFF.{4}WEBP|\0\0\0.ftyp(?:hei|mif|avif)", "an image", TYPE),
    (rb"\0\0\0.ftyp|RIFF.{4}(?:WAVE|AVI )|ID3[\2-\4]|OggS\0", "sound or video", "Use a word list."),
    (rb"\{\\rtf", "rich text (RTF)", AS_DOCX),
    (rb"(?i)(?:\xef\xbb\xbf)?\s*<(?:!doctype html|html)", "a web page", PASTE),
    (rb"(?:\xef\xbb\xbf)?<\?xml", "XML", "Save the words as text or CSV."),
    (
        rb"SQLite format 3\0",
        "an SQLite database",
        "Export its words as CSV, or from Anki as .apkg.",
    ),
    (rb"\xfd7zXZ", "packed with xz", UNPACK),
    (rb"BZh[1-9]1AY", "packed with bzip2", UNPACK),
    (rb"\x28\xb5\x2f\xfd", "packed with zstd", UNPACK),
    (rb"7z\xbc\xaf|Rar!\x1a|.{257}ustar[\0 ]", "an archive", UNPACK),
    (re.escape(GZIP), "packed twice", UNPACK),
    (rb"\x7fELF|MZ\x90\0", "a program", "Use a word list."),
)
MEMBERS = (
    (r"pack\.json$", "a jotto pack", "Install it with: jotto dict install FILE"),
    (r"ppt/", "a PowerPoint presentation", PASTE),
    (r"xl/workbook\.bin$", "a binary Excel workbook (.xlsb)", AS_XLSX),
    (
        r"Index/|Index\.zip$|index\.xml$",
        "a Pages, Numbers or Keynote file",
        "Export it for Word or Excel, or as text or CSV.",
    ),
    (r"META-INF/container\.xml$", "an e-book", "Convert it to text, and read that with --text."),
    (r"content\.xml$", "an OpenDocument presentation or drawing", PASTE),
)
# The streams of an Office file from before 2007, or of any that has a password.
STREAMS = {
    "WordDocument": ("an old Word document (.doc)", AS_DOCX),
    "PowerPoint Document": ("an old PowerPoint presentation (.ppt)", PASTE),
    "EncryptedPackage": ("a password-protected Office file", "Save a copy without the password."),
}
WORKBOOK_STREAMS = ("Workbook", "Book")
SIGNATURE_LENGTH = 300


def check_signature(start: bytes) -> None:
    for signature, kind, remedy in SIGNATURES:
        if re.match(signature, start, re.DOTALL):
            raise _refusal(kind, remedy)


def unreadable_archive(archive: ZipFile) -> InputError:
    for member, kind, remedy in MEMBERS:
        if any(re.match(member, name) for name in archive.namelist()):
            return _refusal(kind, remedy)
    return _refusal("a zip file", UNPACK)


def check_is_xls(office_file: bytes) -> None:
    """Refuse an old Office file unless it is a workbook.

    The first stream to be named is the file's own. Later ones are embedded in it.
    """
    names = (*STREAMS, *WORKBOOK_STREAMS)
    places = {name: office_file.find(f"{name}\0".encode("utf-16-le")) for name in names}
    first = min((name for name in names if places[name] >= 0), key=places.__getitem__, default="")
    if first not in WORKBOOK_STREAMS:
        raise _refusal(*STREAMS.get(first, ("an old Office file of no known kind", PASTE)))


def _refusal(kind: str, remedy: str) -> InputError:
    return InputError(f"it is {kind}. {remedy}")
