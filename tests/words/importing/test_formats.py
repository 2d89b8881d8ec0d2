"""Workbooks, documents, Anki packages and Hunspell dictionaries, and files that cannot be read."""

import subprocess
import sys
from itertools import product
from string import ascii_lowercase

import pytest

from jotto.engine import InputError
from jotto.extras import install_command
from jotto.words.building.build import BuildPlan, build
from jotto.words.building.from_files import from_files, read_lexicon
from jotto.words.contents import GuessOnlyReason
from jotto.words.importing.hunspell.dic import Lexeme
from jotto.words.importing.report import Report
from jotto.words.importing.table import Condition, ReadOptions
from jotto.words.languages import LANGUAGES
from tests.words.importing import files
from tests.words.importing.files import docx, paragraph, word_table, zipped

ROWS = [["German", "English"], ["der Hund", "dog"], ["das Pferd", "horse"], ["die Blume", "flower"]]
WORKBOOKS = [files.workbook, files.xls, files.ods]
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
AFFIXES = "FORBIDDENWORD !\nNEEDAFFIX n\nNOSUGGEST ?\nSFX s Y 1\nSFX s 0 s .\n"
STEMS = "7\nhouse/s\nwierd/!\nscisor/ns\ndarn/?s\nParis\nMark\nmark\nblacksmith/s\n"


@pytest.mark.parametrize("kind", files.TABLES)
def test_every_kind_of_table_gives_the_same_words_and_glosses(write, kind):
    options = ReadOptions(base_language=LANGUAGES["de"])
    contents, _ = build(BuildPlan([write(files.TABLES[kind](ROWS))], options))
    assert contents.glosses == {
        "hund": ("Hund", (("der Hund", "dog"),)),
        "pferd": ("Pferd", (("das Pferd", "horse"),)),
        "blume": ("Blume", (("die Blume", "flower"),)),
    }


@pytest.mark.parametrize("make", WORKBOOKS)
def test_workbooks_have_sheets_numbers_and_hidden_rows(write, make):
    rows = [["Word", "Count"], ["camel", 1.234], ["tiger", 90], ["zebra", 30]]
    path = write(make(hidden=[3], May=[["horse"], ["mouse"]], June=rows))
    with pytest.raises(InputError, match="--sheet"):
        build(BuildPlan([path]))
    contents, report = build(BuildPlan([path], ReadOptions(sheet="June")))
    assert list(contents.words[5].secrets) == ["tiger", "zebra", "camel"]
    assert "1 hidden row " in " ".join(report.notes)


def test_a_formula_without_a_value_is_counted_and_escapes_are_undone(write):
    rows = [["Word"], ["tiger_x000D_"], ['=LOWER("ZEBRA")'], ["camel"]]
    contents, report = build(BuildPlan([write(files.workbook(Zoo=rows))]))
    assert list(contents.words[5].secrets) == ["tiger", "camel"]
    assert report.examples["a formula with no saved value"] == ['=LOWER("ZEBRA")']


def test_a_document_shows_what_its_reader_sees(read):
    body = (
        paragraph("Animals", '<w:pStyle w:val="Heading1"/>')
        + "<w:p><w:r><w:t>ti</w:t></w:r><w:ins><w:r><w:t>ger</w:t></w:r></w:ins>"
        + "<w:del><w:r><w:delText>n</w:delText></w:r></w:del></w:p>"
        + f"<w:sdt><w:sdtContent>{paragraph('zebra')}</w:sdtContent></w:sdt>"
        + "<w:p><w:r><w:t>camel</w:t><w:br/><w:t>horse</w:t></w:r></w:p>"
    )
    assert read(docx(body)) == "tiger zebra camel horse"


def test_documents_have_lists_and_tables_for_layout(read):
    items = "".join(paragraph(word, "<w:numPr/>") for word in ("tiger", "zebra"))
    assert read(docx(paragraph("Animals") + items)) == "tiger zebra"
    assert read(docx(word_table([["tiger\nzebra\ncamel", "horse\nmouse"]]))) == (
        "tiger zebra camel horse mouse"
    )
    assert read(docx(paragraph("A zebra met a zebra and a tiger.")), text=True).endswith(
        "zebra tiger"
    )
    body = (
        "<text:h>Animals</text:h><text:p>ti<text:span>g</text:span>er</text:p>"
        "<text:p>zebra<office:annotation><text:p>hard</text:p></office:annotation></text:p>"
    )
    assert read(files.open_document("text", body)) == "tiger zebra"


@pytest.mark.parametrize("is_new", [False, True])
def test_anki_packages_have_markup_and_decks(read, is_new):
    rows = [["Front", "Back"], ["<b>tiger</b>[sound:a.mp3]", "tigre"], ["zebra", "zèbre"]]
    package = files.apkg(rows, is_new=is_new)
    assert read(package) == "tiger zebra"
    assert read(package, where=(Condition("deck", "Zoo::New"),)) == "zebra"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"%PDF-1.7", "a PDF. Copy"),
        (b"\x89PNG\r\n", "an image. Type"),
        (b"\xff\xd8\xff\xe0", "an image"),
        (b"\0\0\0\x18ftypheic", "an image"),
        (b"{\\rtf1 tiger}", "rich text.*docx"),
        (b"<!DOCTYPE html>\n<p>tiger", "a web page"),
        (
            OLD_OFFICE + "WordDocument\0Workbook\0".encode("utf-16-le"),
            r"\(.doc\). Save it as .docx",
        ),
        (OLD_OFFICE + "EncryptedPackage\0".encode("utf-16-le"), "password"),
        (zipped({"Index/Document.iwa": ""}), "Pages.*Export"),
        (zipped({"ppt/presentation.xml": ""}), "PowerPoint"),
        (zipped({"xl/workbook.bin": ""}), "xlsb"),
        (zipped({"pack.json": "{}"}), "jotto pack.*jotto dict install"),
        (zipped({"words.txt": "tiger"}), "a zip file. Unpack"),
        (zipped({"word/document.xml": "<w:p"}), "document is damaged"),
        (zipped({"collection.anki21b": "tiger"}), "package is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_is_named_with_a_remedy(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "status"), [("xls", 1), ("new apkg", 1), ("docx", 0), ("ods", 0)])
def test_a_missing_extra_is_named(write, kind, status):
    if kind == "new apkg" and sys.version_info >= (3, 14):
        pytest.skip("Python has zstd of its own")
    code = (
        "import sys; sys.modules.update(dict.fromkeys(['xlrd', 'openpyxl', 'backports']));"
        "from jotto.cli.main import main; main()"
    )
    arguments = [
        "dict",
        "build",
        "x",
        "--column",
        "German",
        "--from",
        write(files.TABLES[kind](ROWS)),
    ]
    result = subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True
    )
    assert (result.returncode, install_command() in result.stderr) == (status, bool(status))


def test_hunspell_stems_are_secrets_and_their_forms_guesses(write):
    write(AFFIXES, "en.aff")
    paths = [write(STEMS, "en.dic")]
    selection = from_files(paths, ReadOptions(), str.lower, Report(), repeats=True, lengths=None)
    assert list(selection.secrets) == ["house", "mark", "blacksmith"]
    assert selection.others == {
        "houses": "inflected",
        "scisors": "inflected",
        "darn": "blocked",
        "darns": "blocked",
        "paris": "name",
    }


def test_the_longest_forms_give_way_where_there_are_too_many(write):
    endings = ["s", *map("".join, product(ascii_lowercase, repeat=3))]
    write(f"SFX s Y {len(endings)}\n" + "".join(f"SFX s 0 {e} .\n" for e in endings), "en.aff")
    contents, report = build(BuildPlan([write("300\n" + "house/s\n" * 300, "en.dic")]))
    assert [word for words in contents.words.values() for word in words] == ["house", "houses"]
    assert "over 7 letters were left out" in report.notes[0]


def test_a_capital_is_no_name_in_german(read):
    assert read("4\nStuhl/S\nund\nnicht\nPferd\n", "de.dic") == "und stuhl nicht pferd"


def test_a_hunspell_lexicon_has_a_lexeme_for_each_word(write):
    write(AFFIXES, "en.aff")
    assert read_lexicon(write(STEMS, "en.dic"), ReadOptions(), str.lower, Report(), {5, 11}) == [
        Lexeme("Paris"),
        Lexeme("blacksmiths", GuessOnlyReason.INFLECTED, "blacksmith"),
        Lexeme("darns", GuessOnlyReason.BLOCKED, "darn"),
        Lexeme("house"),
    ]
