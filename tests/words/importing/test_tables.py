"""Files with several tables, merged cells or note types. Nothing in them is guessed in silence."""

import random
from collections import Counter
from string import ascii_lowercase

import pytest

from jotto.engine import InputError
from jotto.words.building.build import BuildPlan, build
from jotto.words.importing.report import Report
from jotto.words.importing.table import Condition, ReadOptions
from jotto.words.languages import LANGUAGES
from tests.words.importing import files
from tests.words.importing.files import Part, docx, paragraph, word_table

GERMAN = LANGUAGES["de"]


@pytest.fixture
def built(write):
    """The meanings of each secret, and the report."""

    def run(content, where=(), on_skip=None, **options):
        conditions = tuple(Condition(*each.split("=")) for each in where)
        plan = BuildPlan([write(content)], ReadOptions(where=conditions, **options), repeats=True)
        contents, report = build(plan, report=Report(on_skip=on_skip))
        words = (word for each in contents.words.values() for word in each.secrets)
        return {
            w: contents.glosses[w].meaning if w in contents.glosses else "" for w in words
        }, report

    return run


def random_document(seed):
    """Tables whose columns come in any order after a merged Unit. No two cells are alike."""
    chance = random.Random(seed)

    def word():
        return "".join(chance.choices(ascii_lowercase, k=8))

    parts = []
    for number in range(chance.randint(2, 4)):
        names = chance.sample(["German", "English", "Example"], 3)[: 3 if number else None]
        rows, merges = [["Unit", *names]], []
        for unit in "12":
            size = chance.randint(1, 4)
            merges += [(len(rows), len(rows) + size - 1)] if size > 1 else []
            for _ in range(size):
                cells = {"English": f"the {word()}", "Example": f"Das ist {word()} hier."}
                cells["German"] = chance.choice(["der {}", "{}", "{}", "{0} {0} {0}"]).format(
                    word()
                )
                rows.append([unit, *map(cells.get, names)])
        rows.append(
            ["3", *map({"German": word(), "English": word(), "Example": word()}.get, names)]
        )
        parts.append(Part(f"Part {word()}", rows, merges))
    return parts


@pytest.mark.slow
@pytest.mark.parametrize("kind", files.SEVERAL)
@pytest.mark.parametrize(
    "options", [{"base_language": GERMAN}, {"column": "German", "base_language": GERMAN}]
)
def test_every_cell_is_a_word_a_meaning_a_heading_or_counted(built, kind, options):
    for seed in range(6):
        parts, skipped = random_document(seed), []
        records = [dict(zip(p.rows[0], row, strict=True)) for p in parts for row in p.rows[1:]]
        units = ["23", "123"][seed % 2]
        where = [f"Unit={unit}" for unit in units]
        meanings, report = built(files.SEVERAL[kind](parts), where, skipped.append, **options)
        taken = [each for each in records if each["Unit"] in units]
        kept = [each for each in taken if " " not in each["German"].removeprefix("der ")]
        assert meanings == {each["German"].removeprefix("der "): each["English"] for each in kept}
        assert {name: each.cells for name, each in report.unused.items()} == {"Example": len(taken)}
        expected = Counter((each["German"], each in taken) for each in records if each not in kept)
        if kind != "note types":
            headings = (text for part in parts for text in (part.title, " ".join(part.rows[0])))
            expected.update((text, False) for text in headings)
        counted = Counter((each.entry, each.reason == "longer than 20 letters") for each in skipped)
        assert counted == expected


ANIMALS = {"hund": "dog", "pferd": "horse", "katze": "cat"}
PLANTS = {"blume": "flower", "baum": "tree", "gras": "grass"}
FIRST = "der Hund,dog\ndas Pferd,horse\ndie Katze,cat\n"
TURNED = "flower,die Blume\ntree,der Baum\ngrass,das Gras\n"
SECOND = "die Blume,flower\nder Baum,tree\ndas Gras,grass\n"
SIDE_BY_SIDE = "".join(
    f"{a},,{b}\n" for a, b in zip(FIRST.split("\n")[:3], SECOND.split("\n")[:3], strict=True)
)
FILES = {
    "turned, with no headings": f"{FIRST}\n{TURNED}",
    "turned, under a comment": f"{FIRST}# Plants\n{TURNED}",
    "turned, with other headings": f"German,English\n{FIRST}Englisch,Deutsch\n{TURNED}",
    "headings only on the second": f"{FIRST}\nEnglish,German\n{TURNED}",
    "headings only on the first": f"German,English\n{FIRST}\nPlants\n{SECOND}",
    "a form above": f"Name:,Ann\nClass,4B\n\nGerman,English\n{FIRST}\n{SECOND}",
    "numbers only in the second": FIRST
    + "\n"
    + "".join(f"{n},{x}" for n, x in enumerate(SECOND.splitlines(True), 1)),
    "side by side": f"German,English,,German,English\n{SIDE_BY_SIDE}",
    "side by side, with no headings": SIDE_BY_SIDE,
    "a table and a list": "| de | en |\n|--|--|\n"
    + FIRST.replace(",", " | ")
    + "\nAnd more:\n\n"
    + "".join(f"- {line.replace(',', ' - ')}" for line in SECOND.splitlines(True)),
    "note types in a text": "#separator:comma\n#notetype column:1\n"
    + "".join(
        f"A,{x}B,{y}" for x, y in zip(FIRST.splitlines(True), TURNED.splitlines(True), strict=True)
    ),
}


@pytest.mark.parametrize("kind", FILES)
def test_each_list_of_a_file_has_its_own_columns(built, kind):
    assert built(FILES[kind], base_language=GERMAN)[0] == ANIMALS | PLANTS


@pytest.mark.parametrize("options", [{"column": "1"}, {"column": "1", "meanings": "2"}])
def test_a_columns_number_is_about_the_first_table(built, options):
    content = f"German,English\n{FIRST}\nEnglish,German\n{TURNED}"
    assert built(content, **options)[0] == ANIMALS | PLANTS


def test_a_table_without_the_named_column_is_counted(built):
    content = f"German,English\n{FIRST}\nFrench,English\nla fleur,flower\nl'arbre,tree\n"
    meanings, report = built(content, column="German")
    assert meanings == ANIMALS
    assert "2 of the 5" in report.warnings[0]
    assert "leave out --column" in report.warnings[0]


def test_a_list_of_languages_is_no_row_of_headings(built):
    content = f"German,English\n{FIRST}Deutsch,German\nWort,word\n"
    assert built(content, column="German")[0] == ANIMALS | {"deutsch": "German", "wort": "word"}


def test_all_sheets_can_be_taken(built):
    may, june = ([line.split(",") for line in text.splitlines()] for text in (FIRST, TURNED))
    book = files.workbook(May=may, June=june)
    assert built(book, sheet="all", base_language=GERMAN)[0] == ANIMALS | PLANTS


def test_a_group_that_is_named_once_reaches_the_rows_beneath(built):
    content = "Unit,Word\n1,plant\n,river\n2,horse\n,tiger\n,mouse\n"
    meanings, report = built(content, ["Unit=2"])
    assert [*meanings] == ["horse", "tiger", "mouse"]
    assert "beneath" in " ".join(report.notes)
    assert [*built("Star,Word\nx,plant\n,river\nx,horse\n,tiger\n", ["Star=x"])[0]] == [
        "plant",
        "horse",
    ]


def test_a_cell_merged_across_fills_each_column(built):
    wide = '<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr>{}</w:tc><w:tc>{}</w:tc>'
    table = word_table([["Article", "German", "English"], ["der", "Hund", "dog"]])
    row = f"<w:tr>{wide.format(paragraph('laufen'), paragraph('run'))}</w:tr></w:tbl>"
    content = docx(table.replace("</w:tbl>", row))
    assert built(content, column="German")[0] == {"hund": "dog", "laufen": "run"}


def test_titles_in_a_plain_list_are_counted_or_named(built):
    meanings, report = built("Animals\n\nhorse\ntiger\n\nPlants:\n\nTulip\nDaisy\n")
    assert [*meanings] == ["horse", "tiger", "tulip", "daisy"]
    assert report.examples["a title, heading or total"] == ["Animals", "Plants:"]
    assert 'Took "Tiere" for words' in built("Tiere\n\nHund\nKatze\n")[1].notes[0]


def test_words_own_styles_and_hidden_text(built):
    style = '<w:style w:styleId="Titolo1"><w:name w:val="heading 1"/></w:style>'
    runs = "<w:r><w:t>cane</w:t></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>dog</w:t></w:r>"
    body = paragraph("Animali", '<w:pStyle w:val="Titolo1"/>') + f"<w:p>{runs}</w:p>"
    styles = {"word/styles.xml": f'<w:styles xmlns:w="{files.WORD}">{style}</w:styles>'}
    content = files.zipped(files.unzipped(docx(body + paragraph("gatto"))) | styles)
    assert [*built(content)[0]] == ["cane", "gatto"]


NOTES = (
    "#separator:tab\n#deck column:3\n#tags column:4\n"
    "Hund\tdog\tGerman::Unit 1\tnoun animal::pet\n"
    "laufen\trun\tGerman::Unit 2\tverb\n"
    "Pferd\thorse\tGerman Plus\tAnimal\n"
)


@pytest.mark.parametrize(
    ("where", "words"),
    [
        (["Tags=noun"], "hund"),
        (["Tags=animal"], "hund pferd"),
        (["Tags=ver*", "Tags=noun"], "hund laufen"),
        (["Deck=german"], "hund laufen"),
        (["Deck=German", "Tags=animal"], "hund"),
    ],
)
def test_tags_and_decks_take_in_those_beneath_them(built, where, words):
    assert " ".join(built(NOTES, where)[0]) == words


def test_a_cloze_note_gives_each_deletion_with_its_sentence(built):
    note = "A {{c1::plant::living thing}} needs <b>{{c2::light}}</b>.\tbiology\n"
    assert built("#separator:tab\n" + note)[0] == {
        "plant": "A ___ (living thing) needs light. (biology)",
        "light": "A plant needs ___. (biology)",
    }


def test_only_the_fields_of_a_package_are_text_and_html_goes_first(built):
    long = f"<style>{'p{color:red}' * 500}</style><ruby>zebra<rt>z</rt></ruby><!-- x -->"
    package = files.apkg([["Front", "Back"], [long, "horse"], ["tiger", "cat"]], is_new=True)
    assert built(package)[0] == {"zebra": "horse", "tiger": "cat"}
    assert {*built(package, text=True)[0]} == {"zebra", "horse", "tiger", "cat"}


@pytest.mark.parametrize(
    ("content", "meanings"),
    [
        (
            "Word,Meaning\nplant,it grows, and is green\nriver,it flows\n",
            ["it grows, and is green", "it flows"],
        ),
        (
            "plant\t- it grows\n- factory\nriver\t- it flows\n",
            ["- it grows; factory", "- it flows"],
        ),
        ('plant\t"a green thing\nriver\t"wet" and long\n', ['"a green thing', '"wet" and long']),
        (
            "Word,Meaning\nplant,/plɑːnt/ it grows\nriver,[rɪvə] wet\n",
            ["/plɑːnt/ it grows", "[rɪvə] wet"],
        ),
        ("#html:true\nplant;it grows\nriver;wet, long\n", ["it grows", "wet, long"]),
    ],
)
def test_a_meaning_is_kept_whole(built, content, meanings):
    assert built(content)[0] == dict(zip(["plant", "river"], meanings, strict=True))


def test_a_column_without_a_use_is_named(built):
    _, report = built("Word,Meaning,Page\nplant,it grows,p. 4\nAnimals\nriver,it flows,p. 9\n")
    assert report.unused == {"Page": (2, "p. 4")}


@pytest.mark.parametrize(
    ("content", "options", "remedy"),
    [
        (
            "No,Word,Meaning\n1,bank,for money\n2,bank,of a river\n3,,\n4,0,0\n5,bank,for money\n",
            {},
            "",
        ),
        ("plant 9\nriver 8\nsea lion 7\nice-cream 5\n", {}, "--phrases would find the word in 2"),
    ],
)
def test_a_warning_is_for_a_real_loss_and_its_remedy_works(built, content, options, remedy):
    words, report = built(content, **options)
    assert len(report.warnings) == bool(remedy)
    assert remedy in "".join(report.warnings)
    if "--phrases" in remedy:
        more, report = built(content, phrases=True, **options)
        assert (f"word in {len(more) - len(words)}" in remedy, report.warnings) == (True, [])


def test_locked_strict_and_empty_files_are_named(built):
    locked = files.unzipped(files.ods(Words=[["tiger"]]))
    locked["META-INF/manifest.xml"] = "<manifest:encryption-data/>"
    strict = files.unzipped(files.workbook(Words=[["tiger"]]))
    strict["xl/workbook.xml"] = '<workbook xmlns="http://purl.oclc.org/ooxml/spreadsheetml/main"/>'
    # The record that follows the start of a workbook becomes the one that says it has a password.
    xls = files.xls(Words=[["tiger"]]).replace(
        b"\xe1\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\0\0", 1
    )
    for content, cause in [
        (files.zipped(locked), "locked with a password"),
        (xls, "locked with a password"),
        (files.zipped(strict), "Strict Open XML"),
        (files.apkg([["Front"]], is_new=True), "no cards"),
    ]:
        with pytest.raises(InputError, match=cause):
            built(content)


@pytest.mark.parametrize(
    ("content", "language", "meanings"),
    [
        (
            "Spanish,English\nperro,dog\nel,he\ngato,cat\n",
            "es",
            {"perro": "dog", "el": "he", "gato": "cat"},
        ),
        (
            "word,entry,meaning,level\nla,la,the,easy\nes,es,is,easy\nperro,el perro,dog,easy\n",
            "es",
            {"la": "the", "es": "is", "perro": "dog"},
        ),
        (
            "#separator:tab\nder Aufwand\tkein Plural\teffort\nzuverlässig\tAdjektiv\treliable\n"
            "der Hund\tPlural: die Hunde\tdog\n",
            "de",
            {"aufwand": "effort", "zuverlässig": "reliable", "hund": "dog"},
        ),
        (
            "---\ntitle: Food\ntags:\n- language\n---\n"
            "| Noun | English |\n|---|---|\n| Brot | bread |\n",
            "de",
            {"brot": "bread"},
        ),
        (
            "| <!-- --> | <!-- --> |\n|---|---|\n| Hund | dog |\n| Katze | cat |\n",
            "de",
            {"hund": "dog", "katze": "cat"},
        ),
    ],
)
def test_headings_and_grammar_are_told_from_entries(built, content, language, meanings):
    words, report = built(content, language=LANGUAGES[language])
    assert (words, report.warnings) == (meanings, [])
