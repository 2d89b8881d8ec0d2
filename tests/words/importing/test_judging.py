"""A misreading is caught by what comes out of it, whatever kind of file caused it."""

import io
import json
import os

import openpyxl
import pytest

from jotto import InputError, build_dictionary
from tests.helpers import COMMAND
from tests.words.importing import files
from tests.words.importing.files import docx, word_table

ITALIAN = "| English | Italian |\n|--|--|\n| sun | il sole |\n| house | la casa |\n\n"
ITALIAN_ENTRIES = {"il sole": "sun", "la casa": "house"}
VERBS = (
    "| Person | To eat | To see |\n|--|--|--|\n"
    "| I | io mangio | io vedo |\n| You | tu mangi | tu vedi |\n"
    "| We | noi mangiamo | noi vediamo |\n\n"
)
GERMAN = {
    "der Hund": "the dog",
    "das Haus": "the house",
    "das Wasser": "the water",
    "die Schule": "the school",
    "der Freund": "the friend",
    "die Stadt": "the town",
    "das Buch": "the book",
    "die Nacht": "the night",
}
SWAHILI = ["mbwa", "nyumba", "maji", "shule", "rafiki", "mji", "kitabu", "usiku"]


@pytest.fixture
def built(write):
    """Each entry's meaning, and the notes as one text."""

    def run(content, **options):
        words = build_dictionary(write(content), **options)
        return {each.text: each.meaning for each in words.entries()}, " ".join(words.notes)

    return run


def merged_workbook(rows, merges):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cells in merges:
        book.active.merge_cells(cells)
    book.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("content", [ITALIAN + VERBS, VERBS + ITALIAN])
def test_a_grammar_table_is_left_out_and_named(built, content):
    entries, notes = built(content, lang="it")
    assert entries == ITALIAN_ENTRIES
    assert "since it conjugates a verb" in notes


def test_a_table_of_pronouns_with_their_translations_is_vocabulary(built):
    pronouns = "| English | Italian |\n|--|--|\n| I | io |\n| you | tu |\n| we | noi |\n"
    entries, _ = built(ITALIAN + pronouns, lang="it")
    assert entries == ITALIAN_ENTRIES | {"io": "I", "tu": "you", "noi": "we"}


def test_a_table_with_no_word_of_the_language_is_left_out_and_named(built):
    plan = "| When | What |\n|--|--|\n"
    plan += "| morning | reading |\n| evening | writing |\n| night | sleep |\n"
    entries, notes = built(ITALIAN + plan, lang="it")
    assert entries == ITALIAN_ENTRIES
    assert "since it has no Italian word" in notes


def test_one_table_that_could_be_read_in_two_ways_does_not_refuse_the_file(built):
    opposites = "| Uno | Altro |\n|--|--|\n| grande | piccolo |\n| caldo | freddo |\n"
    entries, notes = built(ITALIAN + opposites, lang="it")
    assert entries == ITALIAN_ENTRIES
    assert "more than one column" in notes
    with pytest.raises(InputError, match="could each be the words"):
        built(ITALIAN + opposites + "| bello | brutto |\n| nuovo | vecchio |\n", lang="it")


def test_a_sheet_of_grammar_does_not_make_a_workbook_ambiguous(built):
    verbs = [["io", "sono", "vado"], ["tu", "sei", "vai"], ["noi", "siamo", "andiamo"]]
    book = files.workbook(Verbs=verbs, Words=list(ITALIAN_ENTRIES.items()))
    assert built(book, lang="it")[0] == ITALIAN_ENTRIES


def test_a_list_in_another_language_than_was_given_is_warned_of(built):
    _, notes = built("\n".join(GERMAN.values()), lang="it")
    assert notes.startswith("Warning: in words.txt, the words look English, not Italian.")


def test_a_word_that_is_merged_across_is_not_its_own_meaning(built):
    rows = [["Word", "Meaning"], ["apple", None, "a fruit"], ["chair", "a seat"], ["table"]]
    book = merged_workbook(rows, ["B1:C1", "A2:B2", "B3:C3", "A4:B4"])
    assert built(book)[0] == {"apple": "a fruit", "chair": "a seat", "table": ""}


def test_a_translation_that_is_the_same_word_is_kept(built):
    assert built("French,English\ntable,table\nchien,dog\n", lang="fr")[0]["table"] == "table"


@pytest.mark.parametrize(
    "save", [lambda rows: docx(word_table(rows)), lambda rows: files.workbook(Words=rows)]
)
def test_a_cell_of_many_lines_keeps_its_words_and_a_mismatch_is_named(built, save):
    rows = [
        ["German", "English"],
        ["Hund\nKatze", "dog\ncat"],
        ["Haus\nBaum\nBuch\nBrot", "house\ntree\nbook"],
        ["Sofa\nCouch", "settee"],
    ]
    entries, notes = built(save(rows), lang="de")
    unexplained = dict.fromkeys(["Haus", "Baum", "Buch", "Brot"], "")
    assert entries == {"Hund": "dog", "Katze": "cat", "Sofa, Couch": "settee", **unexplained}
    assert 'begins "Haus" has 4 words beside 3 meanings' in notes


def test_the_row_that_opens_each_table_is_a_heading(built):
    first = [["Tyska ord", "På svenska"], ["Djur"], ["der Hund", "hund"], ["die Katze", "katt"]]
    second = [["Tyska ord", "På svenska"], ["das Haus", "hus"], ["das Buch", "bok"]]
    entries, _ = built(docx(word_table(first) + word_table(second)), lang="de", column=1)
    assert entries.keys() == {"der Hund", "die Katze", "das Haus", "das Buch"}


def test_a_language_that_is_an_entry_begins_no_new_table(built):
    rows = [*GERMAN.items(), ("Deutsch", "German"), ("der Tisch", "the table")]
    assert built(files.delimited([[*row, "noun"] for row in rows]), lang="de")[0] == dict(rows)


def test_headings_that_begin_with_a_language_code_are_headings(built):
    content = "FR,DE,IPA,FR Phrase,DE Satz\nchien,Hund,,,\nmaison,Haus,,,\n"
    assert built(content, lang="fr")[0] == {"chien": "Hund", "maison": "Haus"}


def test_cells_that_each_hold_a_word_and_its_meaning_are_parted(built):
    rows = [["cold:kalt", "warm:lau"], ["new:neu", "old:alt"]]
    entries, _ = built(docx(word_table(rows)), base="en")
    assert entries == {"cold": "kalt", "warm": "lau", "new": "neu", "old": "alt"}


@pytest.mark.parametrize("template", ["{}\n{}\n", "{} ## {}\n", "{} == {}\n", "{1}\n{0}\n"])
def test_words_and_meanings_are_parted_however_they_were_typed(built, template):
    content = "".join(template.format(*pair) for pair in GERMAN.items())
    assert built(content, lang="de")[0] == GERMAN


def test_a_space_between_two_languages_makes_no_phrase(built):
    pairs = {word.split()[1]: meaning.split()[1] for word, meaning in GERMAN.items()}
    assert built("".join(f"{a} {b}\n" for a, b in pairs.items()), lang="de")[0] == pairs


@pytest.mark.parametrize("separator", [" ", "-"])
def test_a_translation_into_an_unknown_language_makes_no_phrase(built, separator):
    pairs = dict(zip(GERMAN, SWAHILI, strict=True))
    assert built("".join(f"{a}{separator}{b}\n" for a, b in pairs.items()), lang="de")[0] == pairs


def test_hyphenated_words_and_phrases_of_one_language_stay_whole(built):
    phrases = ["well-known", "part-time", "long-term", "high school", "post office", "first-class"]
    assert built("\n".join(phrases), lang="en")[0].keys() == set(phrases)


def test_meanings_in_another_script_are_taken_under_any_heading(built):
    rows = [["1", "water", "水"], ["2", "house", "家"], ["3", "school", "学校"]]
    entries, _ = built(files.delimited([["No.", "単語", "意味"], *rows]), lang="en")
    assert entries == {word: meaning for _, word, meaning in rows}


@pytest.mark.slow
def test_rows_that_are_the_wrong_way_round_are_turned(built):
    pairs = list(GERMAN.items())
    rows = [["Word", "Translation"], *pairs[:4], *(pair[::-1] for pair in pairs[4:])]
    entries, notes = built(files.delimited(rows), lang="de")
    assert entries == GERMAN
    assert "Turned 4 rows round" in notes


def test_a_table_with_ragged_rows_in_several_languages_is_no_running_list(built):
    rows = [
        [word, meaning, "狗"][: 3 - place % 2]
        for place, (word, meaning) in enumerate(GERMAN.items())
    ]
    assert built(files.delimited(rows, "\t"), lang="de")[0] == GERMAN


@pytest.mark.parametrize("options", [{}, {"meanings": 2}])
@pytest.mark.parametrize("second_example", ["We sat by the river.", ""])
@pytest.mark.parametrize("separator", [",", "\t"])
def test_an_example_is_no_part_of_the_meaning(built, options, second_example, separator):
    rows = [
        ["plant", "A thing that grows.", "She gave me a plant."],
        ["river", "Water that flows.", second_example],
        ["cloud", "Mist in the sky.", "A cloud hid the sun."],
    ]
    entries, _ = built(files.delimited(rows, separator), base="en", **options)
    assert entries == {word: meaning for word, meaning, _ in rows}


def test_a_record_with_a_list_of_numbers_is_still_one_entry(built):
    records = {
        word: {"definitions": [meaning], "vocabSets": [1]} for word, meaning in GERMAN.items()
    }
    assert built(json.dumps(records), lang="de")[0] == GERMAN


def test_markdown_emphasis_and_line_breaks_are_no_part_of_an_entry(built):
    content = "| Word | Meaning |\n|--|--|\n| to *skim* | read fast<br/>glide |\n| *fog* | mist |\n"
    assert built(content, base="en")[0] == {"to skim": "read fast; glide", "fog": "mist"}


def test_a_title_is_no_phrase_of_the_list(built):
    content = "My new list\nplant\nsea lion\nriver\nChallenge words\nrhythm\n" + "a\n".join("bcdfg")
    entries, _ = built(content)
    assert {"sea lion", "rhythm"} <= entries.keys()
    assert not {"My new list", "Challenge words"} & entries.keys()


def test_a_sentence_with_a_comma_is_one_entry(write):
    words = build_dictionary(write("Danke, gute Nacht\tthanks, good night\nHund\tdog\n"), lang="de")
    assert [each.word for each in words.entries()] == ["hund", "dankegutenacht"]


def test_a_page_of_prose_is_no_list_of_phrases(built):
    with pytest.raises(InputError, match="text=True"):
        built(
            "It was over.\n" + "It was a long day and the sun went down behind the far hills.\n" * 3
        )


def test_a_short_list_in_a_windows_code_page_is_not_taken_for_its_iso_twin(built):
    entries, _ = built("word,meaning\nwąż,snake\nłoś,elk\n".encode("cp1250"), lang="pl")
    assert entries == {"wąż": "snake", "łoś": "elk"}


def test_a_letter_that_the_language_lacks_shows_the_wrong_code_page(built):
    content = "škola\nžena\nvoda\n".encode("iso8859-2")
    with pytest.raises(InputError, match="encoding="):
        built(content, lang="cs")
    assert built(content, lang="cs", encoding="iso8859-2")[0].keys() == {"škola", "žena", "voda"}


def test_anki_text_without_html_keeps_its_angle_brackets(built):
    entries, _ = built("#separator:tab\n#html:false\nless\ta < b > c [sound:x.mp3]\n")
    assert entries == {"less": "a < b > c"}


def test_a_picture_is_no_meaning_and_no_word(write):
    notes = [
        ["Front", "Back"],
        ["apple", '<img src="a.png">'],
        ["chair", "a seat"],
        ["{{c1::image-occlusion:rect:left=.1}}", "Lungs"],
    ]
    words = build_dictionary(write(files.apkg(notes, is_new=False)))
    assert {each.word: each.meaning for each in words.entries()} == {"apple": "", "chair": "a seat"}
    assert [each.reason for each in words.skipped] == ["a picture or a sound"]


def test_a_cloze_keeps_its_gap_and_drops_a_count(built):
    long = "We walked on and on " * 15 + "to the {{c1::beach}}."
    notes = [["Text", "Rank"], ["The {{c1::dog}} sleeps.", "412"], [long, "7"]]
    entries, _ = built(files.apkg(notes, is_new=False))
    assert entries["dog"] == "The ___ sleeps."
    assert entries["beach"].endswith("to the ___.")


def test_a_merge_over_endless_repeated_rows_is_refused(built):
    span = 'table:number-rows-spanned="900000"'
    cell = f"<table:table-cell {span}><text:p>cat</text:p></table:table-cell>"
    row = f'<table:table-row table:number-rows-repeated="900000">{cell}</table:table-row>'
    with pytest.raises(InputError, match="repeats the same cells"):
        built(files.open_document("spreadsheet", f"<table:table>{row}</table:table>"))


@pytest.mark.slow
def test_a_person_is_shown_both_readings_and_asked_and_a_rebuild_remembers(write, jotto, tmp_path):
    pexpect = pytest.importorskip("pexpect")  # It is not installed on Windows.
    write("English,French\ndog,chien\nhouse,maison\n", "both.csv")
    command = ["dict", "build", "x", "--from", "both.csv"]
    refused = jotto(*command)
    assert (refused.returncode, "--column 1" in refused.stderr) == (2, True)

    environment = os.environ | {"NO_COLOR": "1"}
    child = pexpect.spawn(COMMAND[0], [*COMMAND[1:], *command], cwd=tmp_path, env=environment)
    child.expect("Type 1 or 2: ")
    assert b"dog: chien" in child.before
    assert b"chien: dog" in child.before
    child.sendline("3")
    child.expect("Type 1 or 2: ")
    child.sendline("2")
    child.expect(pexpect.EOF)
    assert jotto("dict", "rebuild", "x").returncode == 0
    assert jotto("dict", "export", "x").stdout.split() == ["chien", "maison"]


def test_a_column_that_is_headed_word_has_the_words_though_they_are_phrases(built):
    entries, _ = built("Word,Meaning\nsea lion,a seal\nice cream,a dessert\n")
    assert entries == {"sea lion": "a seal", "ice cream": "a dessert"}


def test_a_column_that_is_headed_what_it_means_has_the_meanings(built):
    entries, _ = built(
        "No.,Spelling,What it means,Example sentence\n"
        "1,believe,to think something is true,I believe you.\n"
        "2,library,a place to borrow books,We went to the library.\n"
    )
    assert entries["library"] == "a place to borrow books"
