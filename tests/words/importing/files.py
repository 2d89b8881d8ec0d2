"""Word files of every kind, made from rows of cells."""

import csv
import gzip
import io
import json
import sqlite3
import sys
import zipfile
from contextlib import closing
from typing import NamedTuple
from xml.sax.saxutils import escape

import openpyxl
import xlwt

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
OPEN = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style")
)


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def delimited(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue().encode()


def workbook(hidden=(), **sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for row in hidden:
            sheet.row_dimensions[row + 1].hidden = True
    book.save(saved)
    return saved.getvalue()


def xls(hidden=(), **sheets):
    book, saved = xlwt.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for y, row in enumerate(rows):
            sheet.row(y).hidden = y in hidden
            for x, value in enumerate(row):
                sheet.write(y, x, value)
    book.save(saved)
    return saved.getvalue()


def open_document(kind, body):
    content = f"<office:document-content {OPEN}><office:body>{body}</office:body>"
    media_type = f"application/vnd.oasis.opendocument.{kind}"
    return zipped({"mimetype": media_type, "content.xml": content + "</office:document-content>"})


def open_table(title, rows, hidden=()):
    def cell(value):
        stored = f' office:value="{value}"' if type(value) in (int, float) else ""
        shown = "#" if stored else escape(str(value or ""))
        return f"<table:table-cell{stored}><text:p>{shown}</text:p></table:table-cell>"

    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    xml = "".join(
        f'<table:table-row table:visibility="{"filter" if y in hidden else "visible"}">'
        f"{''.join(map(cell, row))}{rest}</table:table-row>"
        for y, row in enumerate(rows)
    )
    xml += f'<table:table-row table:number-rows-repeated="1000000">{rest}</table:table-row>'
    return f'<table:table table:name="{title}">{xml}</table:table>'


def ods(hidden=(), **sheets):
    tables = (open_table(title, rows, hidden) for title, rows in sheets.items())
    return open_document("spreadsheet", "".join(tables))


def docx(body):
    document = f'<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>'
    return zipped({"word/document.xml": document})


def paragraph(text, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def word_table(rows):
    def cell(text):
        return "<w:tc>" + "".join(map(paragraph, text.split("\n"))) + "</w:tc>"

    return "<w:tbl>" + "".join(f"<w:tr>{''.join(map(cell, r))}</w:tr>" for r in rows) + "</w:tbl>"


def anki_collection(rows, *, is_new):
    """The first row names the fields. The last note is in a deck of its own."""
    names, *notes = rows
    with closing(sqlite3.connect(":memory:")) as database:
        run = database.executemany
        database.executescript(
            "CREATE TABLE notes (id, mid, tags, flds); CREATE TABLE cards (nid, did);"
        )
        for note, fields in enumerate(notes, 1):
            run("INSERT INTO notes VALUES (?, 7, '', ?)", [(note, "\x1f".join(fields))])
            run("INSERT INTO cards VALUES (?, ?)", [(note, 1 + (note == len(notes)))] * 2)
        if is_new:
            database.executescript(
                "CREATE TABLE fields (ntid, ord, name); CREATE TABLE decks (id, name);"
                "CREATE TABLE notetypes (id, name); INSERT INTO notetypes VALUES (7, 'Basic');"
            )
            run("INSERT INTO fields VALUES (7, ?, ?)", enumerate(names))
            run("INSERT INTO decks VALUES (?, ?)", [(1, "Zoo"), (2, "Zoo\x1fNew")])
        else:
            models = {7: {"name": "Basic", "flds": [{"name": name} for name in names]}}
            decks = {1: {"name": "Zoo"}, 2: {"name": "Zoo::New"}}
            database.execute("CREATE TABLE col (models, decks)")
            run("INSERT INTO col VALUES (?, ?)", [(json.dumps(models), json.dumps(decks))])
        database.commit()
        return database.serialize()


def apkg(rows, *, is_new):
    stub = anki_collection([["Front"], ["Please update"]], is_new=False)
    data = anki_collection(rows, is_new=is_new)
    own = {"collection.anki21b": zstd.compress(data)} if is_new else {"collection.anki21": data}
    return zipped({"collection.anki2": stub, **own})


def _records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def _lines(rows, template):
    return "".join(template.format(*row) for row in rows).encode()


# Each takes a row of headings and rows of two cells.
HEADED = {
    "csv": delimited,
    "tsv": lambda rows: delimited(rows, "\t"),
    "gzip": lambda rows: gzip.compress(delimited(rows, ";")),
    "markdown": lambda rows: _lines(rows, "| {} | {} |\n"),
    "xlsx": lambda rows: workbook(Words=rows),
    "xls": lambda rows: xls(Words=rows),
    "ods": lambda rows: ods(Words=rows),
    "docx": lambda rows: docx(word_table(rows)),
    "odt": lambda rows: open_document("text", open_table("", rows)),
}
# These have no row for the headings.
KEYED = {
    "json": lambda rows: json.dumps(_records(rows)).encode(),
    "json lines": lambda rows: "\n".join(map(json.dumps, _records(rows))).encode(),
    "python": lambda rows: f"import os\nWORDS = {_records(rows)!r}\n".encode(),
    "anki": lambda rows: (
        _lines(rows[:1], "#separator:tab\n#columns:{}\t{}\n") + delimited(rows[1:], "\t")
    ),
    "old apkg": lambda rows: apkg(rows, is_new=False),
    "new apkg": lambda rows: apkg(rows, is_new=True),
}
TABLES = HEADED | KEYED


# A document of several tables. Each is a `Part`, whose first column may have merged cells.


class Part(NamedTuple):
    title: str
    rows: list
    """The first has the headings."""
    merges: list = ()
    """The first and last row of each run that shares its first cell."""

    def shown(self):
        """With only the first cell of each merge filled."""
        hidden = {row for first, last in self.merges for row in range(first + 1, last + 1)}
        return [["", *row[1:]] if at in hidden else row for at, row in enumerate(self.rows)]


def _stacked(parts):
    """The rows of one sheet, and the merges: a title across, and then each table's own."""
    rows, merges = [], []
    for part in parts:
        merges.append((len(rows), len(rows), 0, 2))
        merges += [(len(rows) + 1 + a, len(rows) + 1 + b, 0, 0) for a, b in part.merges]
        rows += [[part.title], *part.shown(), []]
    return rows, merges


def stacked_xlsx(parts):
    (rows, merges), book, saved = _stacked(parts), openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for top, bottom, left, right in merges:
        book.active.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(saved)
    return saved.getvalue()


def stacked_xls(parts):
    (rows, merges), book, saved = _stacked(parts), xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Words", cell_overwrite_ok=True)
    for y, row in enumerate(rows):
        for x, value in enumerate(row):
            sheet.write(y, x, value)
    for top, bottom, left, right in merges:
        sheet.write_merge(top, bottom, left, right, rows[top][left])
    book.save(saved)
    return saved.getvalue()


def _open_rows(part):
    spans = {first: last - first + 1 for first, last in part.merges}

    def cell(text, span=1):
        spanned = f'table:number-rows-spanned="{span}"'
        return f"<table:table-cell {spanned}><text:p>{escape(text)}</text:p></table:table-cell>"

    for at, (row, shown) in enumerate(zip(part.rows, part.shown(), strict=True)):
        first = cell(row[0], spans.get(at, 1)) if shown[0] else "<table:covered-table-cell/>"
        yield f"<table:table-row>{first}{''.join(map(cell, row[1:]))}</table:table-row>"


def stacked_ods(parts):
    titled = (each for part in parts for each in (Part("", [[""], [part.title]]), part))
    rows = (row for part in titled for row in _open_rows(part))
    return open_document("spreadsheet", f"<table:table>{''.join(rows)}</table:table>")


def several_odt(parts):
    tables = (
        f"<text:p>{part.title}</text:p><table:table>{''.join(_open_rows(part))}</table:table>"
        for part in parts
    )
    return open_document("text", "".join(tables))


def several_docx(parts, *, nested=False):
    def table(part):
        starts, xml = {first for first, _ in part.merges}, ""
        for at, (first, *rest) in enumerate(part.shown()):
            merge = (
                '<w:vMerge w:val="restart"/>' if at in starts else "" if first else "<w:vMerge/>"
            )
            cells = "".join(f"<w:tc>{paragraph(text)}</w:tc>" for text in rest)
            xml += f"<w:tr><w:tc><w:tcPr>{merge}</w:tcPr>{paragraph(first)}</w:tc>{cells}</w:tr>"
        return f"<w:tbl>{xml}</w:tbl>"

    frame = "<w:tbl><w:tr><w:tc>{}</w:tc></w:tr></w:tbl>" if nested else "{}"
    return docx("".join(frame.format(paragraph(part.title) + table(part)) for part in parts))


def several_markdown(parts):
    def table(part):
        head, *rows = (f"| {' | '.join(row)} |\n" for row in part.rows)
        return f"{part.title}\n\n{head}|---|---|---|\n{''.join(rows)}\n"

    return "".join(map(table, parts)).encode()


def note_types(parts):
    """An Anki package with a note type for each table."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            "CREATE TABLE notes (id, mid, tags, flds); CREATE TABLE cards (nid, did, odid);"
            "CREATE TABLE col (models, decks)"
        )
        notes = [(kind, row) for kind, part in enumerate(parts) for row in part.rows[1:]]
        for note, (kind, row) in enumerate(notes):
            database.execute(
                "INSERT INTO notes VALUES (?, ?, '', ?)", [note, kind, "\x1f".join(row)]
            )
        models = {
            kind: {"name": part.title, "flds": [{"name": name} for name in part.rows[0]]}
            for kind, part in enumerate(parts)
        }
        database.execute("INSERT INTO col VALUES (?, '{}')", [json.dumps(models)])
        database.commit()
        return zipped({"collection.anki21": database.serialize()})


SEVERAL = {
    "csv": lambda parts: delimited([r for part in parts for r in ([part.title], *part.rows, [])]),
    "csv with no gaps": lambda parts: delimited([r for p in parts for r in ([p.title], *p.rows)]),
    "markdown": several_markdown,
    "xlsx": stacked_xlsx,
    "xls": stacked_xls,
    "ods": stacked_ods,
    "odt": several_odt,
    "docx": several_docx,
    "nested docx": lambda parts: several_docx(parts, nested=True),
    "note types": note_types,
}
