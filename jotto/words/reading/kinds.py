"""Naming the kinds of file that cannot be read, each with what to do about it."""

import re
from zipfile import ZipFile

from jotto.engine import InputError
from jotto.words.reading.source import GZIP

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
    """The first stream to be named is the file's own. Later ones are embedded in it."""
    names = (*STREAMS, *WORKBOOK_STREAMS)
    places = {name: office_file.find(f"{name}\0".encode("utf-16-le")) for name in names}
    first = min((name for name in names if places[name] >= 0), key=places.__getitem__, default="")
    if first not in WORKBOOK_STREAMS:
        raise _refusal(*STREAMS.get(first, ("an old Office file of no known kind", PASTE)))


def _refusal(kind: str, remedy: str) -> InputError:
    return InputError(f"it is {kind}. {remedy}")
