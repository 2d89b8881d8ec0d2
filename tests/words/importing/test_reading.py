"""Word files as people save them."""

import gzip
import json
import unicodedata

import pytest

from jotto.engine import InputError
from jotto.words.building.build import BuildPlan, build
from jotto.words.languages import LANGUAGES
from tests.words.importing.files import workbook

IN_ORDER = "tiger zebra camel"

LISTS = {
    "plain": "tiger\nzebra\ncamel\n",
    "case, spaces and a repeat": "  TIGER \n\n\tZebra\xa0\ncamel\ntiger",
    "old Mac line ends": "tiger\rzebra\rcamel\r",
    "comments": "# zoo\ntiger # striped\n// more\nzebra\ncamel\n",
    "commas": "tiger, zebra, camel\n",
    "commas under titles": "Year four\nWeek three\ntiger,zebra,camel,\n",
    "commas running on": "tiger, zebra, sheep,\ncamel, goose\n",
    "spaces": "tiger zebra camel",
    "numbered under a title": "Animals\n1. tiger\n2) zebra\n3.camel\n",
    "numbered on one line": "1. tiger, 2. zebra, 3. camel",
    "numbered with spaces": "1 tiger\n2 zebra\n3 camel\n",
    "numbered with dashes": "1 - tiger\n2 - zebra\n3 - camel\n",
    "bullets": "Animals:\n- tiger\n* zebra\n• camel\n",
    "quoted": '"Word"\n"tiger"\n“zebra”\n\'camel\'\n',
    "a heading": "Words\ntiger\nzebra\ncamel\n",
    "a heading and a spare separator": "Word,\ntiger,\nzebra,\ncamel,\n",
    "remarks": "tiger (n.)\nzebra [striped]\ncamel (of the desert)\n",
    "definitions": "tiger - a big cat\nzebra - a striped horse, wild\ncamel - it has humps\n",
    "definitions after colons": "tiger: a big cat\nzebra: a striped horse\ncamel: it has humps\n",
    "phrases among words": "tiger\npolar bear\nzebra\nsea lion\ncamel\n",
    "invisible characters": "ti\u00adger\u200b\n\ufeffzebra\nｃａｍｅｌ\n",
    "counts": "camel 7\ntiger 1200\nzebra 300\n",
    "counts with a phrase": "camel 7\nice cream 5000\ntiger 1200\nzebra 300\n",
    "counts first": "     7 camel\n  1200 tiger\n   300 zebra\n",
    "small falling counts": "tiger 3\nzebra 2\ncamel 1\n",
    "small falling counts first": "3,tiger\n2,zebra\n1,camel\n",
    "counts with commas": "camel 7\ntiger 1,200\nzebra 300\n",
    "counts with spaces": "camel 7\ntiger 1 200\nzebra 300\n",
    "counts in brackets": "camel 7\ntiger (1200)\nzebra (300)\n",
    "counts after colons": "camel: 7\ntiger: 1200\nzebra: 300\n",
    "counts that add up": "zebra 300\ntiger 200\ncamel 7\nTiger 200\n",
    "ranks with a heading": "word rank\ncamel 30\ntiger 10\nzebra 20\n",
    "shuffled numbering": "3,camel\n1,tiger\n2,zebra\n",
    "count before rank": "rank,word,count\n1,camel,7\n2,tiger,1200\n3,zebra,300\n",
    "title rows": "Zoo list;;\n;;\nWeek;3;\n;;\nNo;WORD;Count\n"
    "1;Camel;7\n2;Tiger;1.200\n3;Zebra;300\n",
    "a title that names words": "Words\n\nword,freq\ncamel,7\ntiger,1200\nzebra,300\n",
    "unknown headings": "Beast,Seen\ntiger,5\nzebra,9\ncamel,7\n",
    "unknown headings over text": "Beast,About it\ntiger,a cat\nzebra,a horse\ncamel,a ride",
    "German headings": "Wort;Häufigkeit\ncamel;0,75\ntiger;4,125\nzebra;4,1\n",
    "decimals": "word\tzipf\ncamel\t3.5\ntiger\t4.125\nzebra\t4\n",
    "exponents and percent": "word|frequency\ncamel|1e-6\ntiger|12%\nzebra|3.5E-2\n",
    "quoted thousands": 'word,count\ncamel,7\n"tiger","1,200"\nzebra,300\n',
    "wide digits": "word,count\ncamel,7\ntiger,１２００\nzebra,300\n",
    "a missing count": "word,count\ncamel,n/a\ntiger,1200\nzebra,300\n",
    "a total": "word,count\ncamel,7\ntiger,1200\nzebra,300\nSum,1507\n",
    "a repeated header": "word,count\ncamel,7\ntiger,1200\nword,count\nzebra,300\n",
    "a hash for a heading": "#,Word\n1,tiger\n2,zebra\n3,camel\n",
    "parts of speech": "tiger,noun\nzebra,noun\ncamel,verb\n",
    "a cell of two lines": 'word,notes\ntiger,"big\ncat"\nzebra,wild\ncamel,tall\n',
    "Excel's sep line": "sep=;\nword;count\ncamel;7\ntiger;1200\nzebra;300\n",
    "Markdown": "| Word | Count |\n|---|---|\n| camel | 7 |\n| tiger | 99 |\n| zebra | 30 |\n",
    "Anki": "#separator:tab\n#html:true\n<i>tiger</i>\tx\nzebra&nbsp;[sound:z.mp3]\ty\ncamel\tz\n",
    "Anki with ids": "#separator:Semicolon\n#guid column:1\n#deck column:2\n"
    "aB;Zoo;tiger;tigre\ncD;Zoo;{{c1::zebra}};zèbre\neF;Zoo;camel;chameau\n",
    "old Anki": "<b>tiger</b>\ttigre\nzebra\tzèbre\ncamel\tchameau\n",
    "HTML in a table": "rank\tword\n2\tzebra\n4\t<b>x</b>\n1\ttiger\n3\tcamel\n",
    "Hunspell": "3\n\tA licence\ntiger/SM\nzebra/S po:noun\ncamel\tst:camel\n",
    "JSON": '["tiger", " Zebra", null, 4, "camel"]',
    "JSON counts": '{"camel": 1.5, "tiger": 1200, "zebra": 1.625}',
    "JSON pairs": '[["camel", 7], ["tiger", 1200], ["zebra", 300]]',
    "JSON records": '[{"Word": "camel", "count": 7}, {"count": "99", "word": "tiger"},'
    '{"word": "zebra", "count": 30, "tags": ["a"]}]',
    "JSON keyed records": '{"camel": {"count": 7}, "tiger": {"count": 99}, "zebra": {"count": 30}}',
    "JSON definitions": '{"tiger": "a big cat", "zebra": "has stripes", "camel": "has humps"}',
    "JSON nested": '{"meta": {"by": "me"}, "tags": ["zoo"],'
    '"data": {"words": ["tiger", "zebra", "camel"]}}',
    "JSON by week": '[{"week": 1, "words": ["tiger", "zebra"]}, {"week": 2, "words": ["camel"]}]',
    "JSON numbered": '{"1": "tiger", "2": "zebra", "3": "camel"}',
    "JSON Lines": '{"word": "tiger"}\n\n{"word": "zebra"}\n{"word": "camel"}\n',
    "JSON with a trailing comma": '{"words": ["tiger", "zebra", "camel",],}',
    "JSON with comments": '// zoo\n[\n"tiger", /* "horse", */ "zebra", // "sheep"\n"camel"]',
    "JSON with a repeated key": '{"words": ["tiger"], "words": ["zebra", "camel"]}',
    "JSON in a fence": '```json\n["tiger", "zebra", "camel"]\n```\n',
    "a language for a heading": "English\ntiger\nzebra\ncamel\n",
    "a total in a row": "word,meaning,week\ntiger,cat,1\nzebra,wild,1\ncamel,ride,2\nTotal,,4",
    "headings over blanks": "Word,Look,Cover,Write\ntiger,,,\nzebra,,,\ncamel,,,\n",
    "a few translations": "tiger\nzebra - Zebra\ncamel - Kamel\ntiger\nzebra\n",
    "a far indent": " " * 3000 + "tiger\nzebra\ncamel",
    "JSON by topic": '{"cat": [{"word": "tiger"}], "rest": [{"word": "zebra"}, {"word": "camel"}]}',
    "JSON as Python prints it": "['tiger', 'zebra', 'camel']",
    "JavaScript": 'import x from "y";\nexport const WORDS = ["tiger", `zebra`, \'camel\'];',
    "TypeScript": 'interface W { word: string }\nconst all: W[] = [\n{word: "tiger", n: 9},\n'
    '{word: "zebra", n: 5}, // "horse"\n{word: "camel", n: 1},\n];',
    "Python": '"""The\nzoo\nlist."""\nWORDS = (\n"tiger",  # it\'s big\n"zebra", "camel")',
    "Python that splits": 'WORDS = "tiger zebra camel".split()',
    "Python with a long string": "WORDS = '''\ntiger\nzebra\ncamel\n'''.split()",
    "Java": 'class Zoo {\nstatic String[] WORDS = {"tiger", "zebra", "camel"};\n}',
    "Go": 'package zoo\nvar Words = []string{\n"tiger", "zebra", "camel",\n}',
    "code with a long string": 'add("en", {\nwords: T(`\ntiger|a big cat\nzebra|it has stripes\n'
    "camel|it has humps`)});",
    "a worksheet": "Name ______\nDate: ______\n\ntiger ______\nzebra.......\ncamel: ____ ____\n",
    "a worksheet in columns": "Spellings for May\n1. tiger _____  2. zebra _____\n3. camel _____",
    "a worksheet without numbers": "tiger _____ zebra _____\ncamel _____\n",
    "a worksheet with gaps": "tiger\nThe ____ barks\nzebra\nho___\ncamel\nh__se\n",
    "Quizlet on one line": "tiger,a cat;zebra,it has stripes, and runs;camel,it has humps",
    "headwords in capitals": "TIGER a cat, big\nZEBRA it has stripes\nCAMEL has humps [n -S]\n",
    "headwords with classes": "tiger n. big cat\nzebra (n.) striped horse\ncamel n. has humps\n",
    "columns lined up": "tiger    a big cat\nzebra    it has stripes\ncamel    it has humps\n",
    "parts of speech after a space": "tiger noun\nzebra noun\ncamel noun\n",
    "tick boxes": "tiger,TRUE\nzebra,FALSE\ncamel,TRUE\n",
    "a hash in a cell": 'word,notes\ntiger,"big\n# 1"\nzebra,wild\ncamel,tall\n',
    "breaks in a cell": "word,notes\ntiger,big\u2028cat\nzebra,wild\x0bhorse\ncamel,tall\n",
    "Unicode's line ends": "tiger\u2028zebra\u2028camel",
    "stray quotation marks": 'word\tplural\ntiger\t"-e\nzebra\t-s\ncamel\t"-er\n',
    "a Markdown page": "---\ntitle: Zoo\n---\n- **tiger**: big cat\n- **zebra**: it has stripes\n"
    "- **c&#97;mel**: it has humps\n",
    "Anki with quoted settings": '#separator:"Comma"\ntiger,x\nzebra,y\ncamel,z\n',
    "Hunspell with a note": "3 # words\ntiger/S\nzebra/S\ncamel\n",
    "a bracket that is no JSON": "[Zoo]\ntiger\nzebra\ncamel\n",
}


@pytest.mark.parametrize("kind", LISTS)
def test_ordinary_files_are_read(read, kind):
    assert read(LISTS[kind], "zoo.js" if kind.startswith("code") else "zoo.txt") == IN_ORDER


@pytest.mark.parametrize("kind", ["plain", "title rows", "JSON records"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_encodings_gzip_and_windows_line_ends(read, kind, encoding):
    data = LISTS[kind].replace("\n", "\r\n").encode(encoding)
    assert read(data) == read(gzip.compress(data), "words.gz") == IN_ORDER


def test_words_that_are_also_headings_stay_words(read):
    assert read("tiger\nwords\ncount\nzebra\n") == "tiger words count zebra"
    assert read("tiger, words, zebra, camel") == "tiger words zebra camel"
    assert read("count\ntiger\nzebra\n") == "count tiger zebra"
    assert read("tiger 9\nsum 4\nzebra 2\n") == "sum tiger zebra"


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("käfig löwin grüße", "cp1252"),
        ("forêt écran métro", "cp1252"),
        ("café niño grüße", "cp1252"),
        ("käfig löwin grüße", "mac-roman"),
        ("käfig löwin grüße", "cp850"),
        ("łąka żółty świat", "cp1250"),
        ("řeka kůže město", "cp1250"),
        ("книга школа время", "cp1251"),
        ("книга школа время", "koi8-r"),
        ("книга школа время", "utf-16-le"),
        ("νερό μέρα χώρα", "cp1253"),
        ("ışık dağı çiğdem", "cp1254"),
    ],
)
def test_code_pages_are_recognised(read, words, encoding):
    text = words.replace(" ", "\n") + "\n"
    assert read(text.encode(encoding)) == read(text)


def test_a_guessed_code_page_is_reported_and_can_be_overruled(read, write):
    data = "çiğdem\n".encode("cp1254")
    _, report = build(BuildPlan([write(data)]))
    assert f'which gives "{read(data)}"' in report.notes[0]
    assert "--encoding" in report.notes[0]
    assert read(data, encoding="Windows-1254") == read(data, language=LANGUAGES["tr"]) == "çiğdem"


def test_romanian_code_pages_have_cedillas_for_commas(read):
    assert read("ţară\nşarpe\n".encode("cp1250"), language=LANGUAGES["ro"]) == "țară șarpe"


def test_hunspell_is_read_in_the_encoding_of_its_affix_file(read, write):
    write("# Czech\nSET ISO8859-2\n", "cs.aff")
    assert read("1\nčaj/H\n".encode("iso8859-2"), "cs.dic") == "čaj"


def test_decomposed_accents_are_composed(read):
    assert read(unicodedata.normalize("NFD", "Käfig\nLöwin\n")) == "käfig löwin"


BILINGUAL = "English,French\ndog,chien\ncat,chat\n"
TWO_LISTS = json.dumps({"cats": ["tiger"], "others": ["zebra", "camel"]})
TWO_NUMBERS = "tiger,50,9\nzebra,70,2\ncamel,10,5\n"


@pytest.mark.parametrize(
    ("content", "hints", "secrets"),
    [
        (BILINGUAL, {"column": "french"}, "chat chien"),
        (BILINGUAL, {"column": "2"}, "chat chien"),
        (BILINGUAL, {"column": "all"}, "dog cat chat chien"),
        ("dog\tchien\ncat\tchat\n", {"column": "1"}, "dog cat"),
        ("Beast\ntiger\nzebra\n", {"column": "Beast"}, "tiger zebra"),
        ("tiger\nzebra\n", {"column": "French"}, "tiger zebra"),
        ("#separator:tab\ndog\tchien\ncat\tchat\n", {"column": "2"}, "chat chien"),
        (TWO_LISTS, {"column": "others"}, "zebra camel"),
        (TWO_LISTS, {"column": "all"}, IN_ORDER),
        (TWO_NUMBERS, {"counts": "2"}, "zebra tiger camel"),
        (TWO_NUMBERS, {"ranks": "3"}, "zebra camel tiger"),
        (LISTS["unknown headings"], {"counts": "seen"}, "zebra camel tiger"),
    ],
)
def test_options_settle_what_is_ambiguous(read, content, hints, secrets):
    assert read(content, **hints) == secrets


@pytest.mark.parametrize(
    ("content", "hints", "message"),
    [
        (BILINGUAL, {}, '"English" .* "French" .* --column 1'),
        (BILINGUAL, {"column": "German"}, 'no column "German".* "English" or "French"'),
        ("dog chien\ncat chat\n", {}, "--column"),
        ("dog = chien\ncat = chat\n", {}, "--column"),
        (TWO_LISTS, {}, '"cats" and "others".*--column'),
        (TWO_NUMBERS, {}, "--counts COLUMN or --ranks"),
        ("", {}, "no words"),
        ("word,count\n", {}, "no words"),
        ("count\n12\n34\n", {}, "no words"),
        ("किताब\nपानी\n", {}, "Devanagari script"),
        ("学校\n老师\n", {}, "Chinese script"),
        ("łąka\nżółty\nświat\n".encode("iso8859-2"), {}, '"ł±ka".*--encoding'),
        ("The brown horse jumps over it. Then the horse swam home.\n", {}, "--text"),
        ('WORDS = ["tiger", "zebra"', {}, "never closed"),
        ('word,notes\ntiger,"big\nzebra,wild\ncamel,tall\n', {}, "row 2 has a quotation mark"),
        ('["tiger", "zebra"', {}, "JSON is broken.*line 1"),
        ("käfig\n".encode() + "löwin\n".encode("cp1252"), {}, "mixes UTF-8"),
        ("käfig".encode("cp1252"), {"encoding": "utf-8"}, "not utf-8 text"),
        ("tiger", {"encoding": "klingon"}, "no known encoding"),
        ("tiger", {"encoding": "rot13"}, "no known encoding"),
        (b"tiger\nze\0bra\ncamel\n", {}, "zero byte"),
        (b"%PDF-1.7\ntiger\n", {}, "a PDF"),
        (b"\xd0\xcf\x11\xe0tiger", {}, "Office file"),
        (b"PK\x03\x04tiger", {}, "damaged"),
        (gzip.compress(b"tiger\n" * 99)[:-9], {}, "cut short"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(read, content, hints, message):
    with pytest.raises(InputError, match=message) as refusal:
        read(content, **hints)
    assert "words.txt" in str(refusal.value)


def test_a_workbook_with_titles_gaps_and_an_empty_first_sheet(read):
    rows = [["Zoo"], [], [None, "Word", "Count"], [None, "Camel", 1.234], [], [None, "Tiger", 90]]
    assert read(workbook(Zoo=[*rows, [None, " zebra", "30"]]), "zoo.xlsx") == IN_ORDER


def test_a_workbook_with_two_lists_needs_a_sheet(read):
    data = workbook(May=[["tiger"], ["zebra"]], June=[["camel"], [True]])
    with pytest.raises(InputError, match=r'"May" and "June".*--sheet'):
        read(data)
    with pytest.raises(InputError, match='no sheet "July"'):
        read(data, sheet="July")
    assert read(data, sheet="june") == "true camel"  # Excel turns the word into a truth value.


def test_the_report_accounts_for_every_entry(write):
    text = "Words\ntiger\nsheep\nTiger\nsea lion\nx\ndon't\n" + "a" * 21
    contents, report = build(BuildPlan([write(text)]))
    assert list(contents.words[5]) == ["tiger", "sheep"]
    assert report.examples == {
        "a title, heading or total": ["Words"],
        "listed before": ["Tiger"],
        "a single letter": ["x"],
        "longer than 20 letters": ["a" * 21],
    }
    assert report.skipped.total() == 4
    assert contents.words[4].undrawn_entries == ["dont"]


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("Beast\ntiger\nzebra\n", '--column "Beast"'),
        ("KAPI\nKİTAP\n", "--lang tr"),
        (LISTS["JSON nested"], 'Passed over the list "tags"'),
        (LISTS["counts"], "--ranks 2"),
        (LISTS["unknown headings"], 'Ignored the numbers in column "Seen"'),
        (LISTS["a missing count"], "no number last"),
        (LISTS["commas"], "every cell"),
        ("tiger 1\nzebra 2\ncamel 3\n", "Ignored the numbers in column 2"),
        ("Monday: tiger, zebra\nFriday: camel, horse\n", "Took the words from column"),
    ],
)
def test_what_was_guessed_is_said(write, content, note):
    _, report = build(BuildPlan([write(content)]))
    assert note in " ".join(report.notes)


def test_counts_add_up_across_files_and_other_lists_follow(write):
    texts = ["zebra 30\ntiger 20\n", "camel\ntiger\n", "tiger 25\nhorse 1\n"]
    contents, _ = build(BuildPlan([write(text, f"{n}.txt") for n, text in enumerate(texts)]))
    assert list(contents.words[5].secrets) == ["tiger", "zebra", "horse", "camel"]


def test_a_language_ranks_a_list_that_has_no_numbers(read):
    danish = LANGUAGES["da"]
    assert read("1. zebra\n2. qxzvw\n3. første\n4. efter\n5. under", language=danish) == (
        "under zebra qxzvw første"
    )
    assert read("zebra 9\nunder 2\n", language=danish) == "zebra under"
