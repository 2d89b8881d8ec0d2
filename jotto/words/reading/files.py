"""Reading a word file of any kind. Its contents decide the kind, and its name only helps."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from jotto.engine import InputError
from jotto.engine.phrases import printable
from jotto.words.reading import encoding, kinds, reasons, source
from jotto.words.reading.formats import anki_package, dic, documents, json_text, literals, xlsx
from jotto.words.reading.formats.archive import damage_reported, opened_archive
from jotto.words.reading.formats.delimited import COMMENT
from jotto.words.reading.formats.ods import ods_sheets
from jotto.words.reading.formats.prose import prose_listing
from jotto.words.reading.formats.structured import tree_table
from jotto.words.reading.formats.text import text_table
from jotto.words.reading.formats.workbook import workbook_table
from jotto.words.reading.formats.xls import xls_sheets
from jotto.words.reading.listing import Listing, listing
from jotto.words.reading.table import ReadOptions, Table
from jotto.words.report import Report

Content = Table | dic.DicFile | Iterator[str]
"""What a format gives. Lines of text are still to be cut up."""

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
OPEN_DOCUMENT = b"application/vnd.oasis.opendocument."
JSON_SUFFIXES = (".json", ".jsonc", ".jsonl", ".ndjson")
NO_CODE = ("/*", "*", json_text.FENCE)
FIRST_LINES = 200


def label(path: Path) -> str:
    return "standard input" if path == source.STANDARD_INPUT else printable(path.name or str(path))


@contextmanager
def read_file(path: Path, options: ReadOptions, report: Report) -> Iterator[Listing | dic.DicFile]:
    """Notes, skipped entries and errors, the caller's too, name the file."""
    try:
        with report.reading(label(path)), source.opened(path) as file:
            content = _content(file, path, options, report)
            yield (
                content if isinstance(content, dic.DicFile) else _listing(content, options, report)
            )
    except InputError as error:
        raise InputError(f"Cannot use {label(path)}: {error}") from None
    except MemoryError:
        raise InputError(f"{label(path)} does not fit in memory. Use a shorter list.") from None


def _listing(content: Table | Iterator[str], options: ReadOptions, report: Report) -> Listing:
    if options.text:
        lines = (
            (". ".join(row) + "." for row in content.rows)
            if isinstance(content, Table)
            else content
        )
        return prose_listing(lines, options, report)
    table = content if isinstance(content, Table) else text_table(content, options, report)
    return listing(table, options, report)


def _content(file: IO[bytes], path: Path, options: ReadOptions, report: Report) -> Content:
    start = source.peek(file, kinds.SIGNATURE_LENGTH)
    if start.startswith(ZIP):
        return _zipped(file, opened_archive(file), options, report)
    if start.startswith(OLD_OFFICE):
        kinds.check_is_xls(data := file.read())
        return workbook_table(xls_sheets(data), options, report)
    kinds.check_signature(start)
    return _text(file, path, options, report)


def _zipped(file: IO[bytes], archive: ZipFile, options: ReadOptions, report: Report) -> Content:
    members = set(archive.namelist())
    on_heading = None if options.text else partial(report.skip, reasons.TITLE)
    media_type = _media_type(archive)
    if xlsx.WORKBOOK in members:
        return workbook_table(xlsx.xlsx_sheets(file, archive), options, report)
    if media_type.startswith(OPEN_DOCUMENT + b"spreadsheet"):
        return workbook_table(ods_sheets(archive), options, report)
    if media_type.startswith(OPEN_DOCUMENT + b"text"):
        return documents.document_lines(archive, documents.OPEN_CONTENT, on_heading)
    if text := next(filter(documents.WORD_TEXT.fullmatch, sorted(members)), None):
        return documents.document_lines(archive, text, on_heading)
    if members.intersection(anki_package.COLLECTIONS):
        return anki_package.package_table(archive)
    raise kinds.unreadable_archive(archive)


def _media_type(archive: ZipFile) -> bytes:
    if "mimetype" not in archive.namelist():
        return b""
    with damage_reported("document"), archive.open("mimetype") as file:
        return file.read(100)


def _text(file: IO[bytes], path: Path, options: ReadOptions, report: Report) -> Content:
    affixes = None if options.text else dic.affix_file(path)
    codec = (
        (options.encoding and encoding.checked(options.encoding))
        or (affixes and dic.declared_encoding(affixes))
        or encoding.detect(file, options.known_language, report)
    )
    lines = partial(encoding.lines, file, codec)
    if affixes or options.text:
        return dic.DicFile(file, codec, affixes) if affixes else lines()
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    start = [line.strip()[:200] for line in islice(filter(str.strip, lines()), FIRST_LINES)]
    if dic.is_dic(start, suffix):
        return dic.DicFile(file, codec, None)
    code = [line for line in start if not COMMENT.match(line) and not line.startswith(NO_CODE)]
    if code and (suffix in JSON_SUFFIXES or code[0][0] in "[{"):
        try:
            return tree_table(json_text.parsed(json_text.whole(lines())), options, report)
        except json_text.NotJsonError:
            is_json = suffix in JSON_SUFFIXES or '"' in code[0] or code[0] in ("[", "{")
            if is_json and not literals.looks_like_code(code):
                raise
    if suffix in literals.SUFFIXES or literals.looks_like_code(code):
        return tree_table(literals.literals(json_text.whole(lines())), options, report)
    return lines()
