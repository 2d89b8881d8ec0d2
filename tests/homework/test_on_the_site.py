"""Homework through the site's application, and between it and the terminal."""

import io
import json
from datetime import date, timedelta

import openpyxl
import pytest

from jotto.scene.values import CONTINUE
from jotto.site import messages as m
from tests.homework.lists import ANIMALS, ENTRY_FOR, as_csv
from tests.site.visiting import SITE, Visitor

DROP = "Choose a file, or drop it here"


@pytest.fixture
def device(tmp_path):
    return lambda name: Visitor(tmp_path / name, date.today())


@pytest.fixture
def teacher(device):
    visitor = device("teacher")
    visitor.open("teach")
    visitor.choose(DROP, "Week 3.csv", as_csv(ANIMALS).encode())
    return visitor


def link_of(teacher):
    return teacher.choose("Make the link").menu.above[0].blocks[0].text


def cells(teacher):
    return [row.cells for row in teacher.view.menu.grid.rows[:-1]]


def do_todays_words(pupil, misses=()):
    """Type each word for its clue, after giving up once on each miss. Return the clues."""
    asked = []
    while (scene := pupil.view.scene) and not scene.is_over:
        if not scene.entry:
            pupil.send(CONTINUE)
            continue
        meaning = scene.clue[0].removeprefix("Clue: ")
        pupil.send(":giveup" if meaning in misses and meaning not in asked else ENTRY_FOR[meaning])
        asked.append(meaning)
    return asked


def code_of(pupil, name=None):
    if pupil.view.scene:
        pupil.tell(m.Follow, "hand_in")
    else:
        pupil.choose("Hand in")
    if name:
        pupil.answer(name)
    return pupil.view.menu.above[0].blocks[0].text


def marks_after(teacher, text):
    teacher.choose("Paste codes")
    table = teacher.answer(text).menu.above[-1].blocks[0]
    return {row.name: dict(zip(table.words, row.marks, strict=True)) for row in table.rows}


def test_a_file_is_shown_in_its_own_order_with_its_columns_and_language(teacher):
    assert cells(teacher) == list(ANIMALS.items())
    chosen = [teacher.item(label).detail for label in ("Name", "Language", "Words", "Meanings")]
    assert chosen == ["Week 3", "German", "Word", "Meaning"]
    teacher.choose("Words", "Meaning")
    assert cells(teacher)[0] == ("dog", "der Hund")
    assert teacher.item("Language").detail == "English"


def test_a_click_reaches_its_item_though_an_edit_has_moved_it(teacher):
    click = m.Choose(teacher.view.visit, teacher.labels.index("Make the link"), "Make the link")
    teacher.tell(m.Edit, 0, 1, "hound")  # The columns can no longer be chosen.
    assert teacher.ask(click).menu.above[0].heading == "Send this link to your class"


def test_a_slip_in_an_english_list_is_pointed_out(device):
    teacher = device("teacher")
    teacher.open("teach")
    teacher.choose(DROP, "Week 1.csv", b"Word,Meaning\nrivver,it flows\ncloud,it rains\n")
    slip, sound = teacher.choose("Language", "English").menu.grid.rows[:2]
    assert slip.remark.text == "Not in the English dictionary. Is it river?"
    assert sound.remark is None


def test_a_teacher_is_told_that_another_language_is_not_checked(teacher):
    assert teacher.view.menu.grid.about.startswith("Proofread the words")


def test_choosing_the_words_as_the_meanings_swaps_the_columns(teacher):
    teacher.choose("Meanings", "Word")
    assert cells(teacher)[0] == ("dog", "der Hund")


def test_choosing_no_meanings_keeps_the_words(teacher):
    teacher.choose("Meanings", "none")
    assert cells(teacher)[0] == ("der Hund", "")


def test_a_workbook_with_one_sheet_offers_no_choice_of_sheets(device):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in [("Word", "Meaning"), *ANIMALS.items()]:
        book.active.append(row)
    book.save(file)
    teacher = device("teacher")
    teacher.open("teach")
    teacher.choose(DROP, "Tiere.xlsx", file.getvalue())
    assert "Words" in teacher.labels
    assert "Sheet" not in teacher.labels


def test_a_row_without_a_meaning_and_a_repeated_word_are_pointed_out(teacher):
    teacher.tell(m.Edit, 0, 1, "")
    rows = teacher.tell(m.Edit, 2, 0, cells(teacher)[1][0]).menu.grid.rows
    assert rows[0].remark.text == "No meaning: pupils get a letter instead."
    assert rows[2].remark.text == "The same word as row 2, so they are asked as one."


def test_a_pupil_sees_the_true_spelling_and_is_not_praised_for_a_slip(device):
    teacher, pupil = device("teacher"), device("pupil")
    teacher.open("teach")
    teacher.choose(DROP, "Un.csv", "Word,Meaning\ngarçon,boy\n".encode())
    teacher.choose("Language", "French")
    pupil.open(link_of(teacher))
    scene = pupil.send("garson", "garçon")
    assert "".join(scene.side.rows[-1].labels) == "GARÇON"
    assert not scene.ending.is_won
    scene = pupil.send(CONTINUE, ":giveup")
    assert "".join(scene.side.secret.labels) == "GARÇON"
    assert "gave up" not in pupil.text


def test_a_row_that_cannot_be_played_is_marked_and_can_be_corrected(device):
    teacher = device("teacher")
    teacher.open("teach")
    teacher.choose("Paste a table")
    teacher.answer("".join(f"{x}\t{y}\n" for x, y in (ANIMALS | {"der Ig3l": "hedgehog"}).items()))
    assert teacher.view.menu.title == "which is right?"
    teacher.choose(next(x.label for x in teacher.view.menu.items if x.about.startswith("der Hund")))
    assert teacher.view.menu.grid.rows[12].remark.text == "Left out: not a word or a short phrase."
    assert teacher.tell(m.Edit, 12, 0, "der Igel").menu.status == "13 entries"
    assert teacher.tell(m.Edit, 13, 0, "die Eule").menu.status == "14 entries"
    assert teacher.tell(m.Edit, 0, 0, "").menu.status == "13 entries"


def test_one_weeks_rows_can_be_picked_out(device):
    rows = (
        f"{1 + n // 6},{entry},{meaning}\n" for n, (entry, meaning) in enumerate(ANIMALS.items())
    )
    teacher = device("teacher")
    teacher.open("teach")
    teacher.choose(DROP, "year.csv", "".join(["Week,Word,Meaning\n", *rows]).encode())
    teacher.choose("Rows", "Week = 2")
    assert cells(teacher) == list(ANIMALS.items())[6:]


def test_a_bare_english_list_gets_jottos_meanings(device):
    teacher = device("teacher")
    teacher.open("teach")
    teacher.choose("Paste a table")
    teacher.answer("house\nwater\nfloat\nquiet\nbread\n")
    assert all(meaning for _, meaning in cells(teacher))


def test_a_file_that_is_no_list_is_refused_by_its_own_name(device):
    teacher = device("teacher")
    teacher.open("teach")
    teacher.choose(DROP, "words.pdf", b"%PDF-1.7")
    assert teacher.notice.startswith("Cannot use words.pdf: it is a PDF.")


def test_the_link_opens_into_todays_words_and_home_says_what_is_due(teacher, device):
    pupil = device("pupil")
    scene = pupil.open(link_of(teacher)).scene
    assert scene.title == "Week 3"
    assert {"ä", "ß"} <= set("".join(scene.look.keyboard) + scene.look.accents)
    assert len(do_todays_words(pupil)) == 10
    pupil.open("home")
    assert "Week 3" not in pupil.labels

    pupil.today += timedelta(days=2)
    pupil.restart()
    pupil.open("home")
    assert (pupil.labels[0], pupil.item("Week 3").detail) == ("Week 3", "12 to do")


@pytest.mark.slow
def test_a_restored_pupil_is_next_asked_each_word_on_the_same_day(teacher, device):
    link, pupil = link_of(teacher), device("pupil")
    for _ in range(3):
        pupil.open(link)
        do_todays_words(pupil, misses=["cat", "bear"])
        pupil.today += timedelta(days=1)
    pupil.open("words")
    pupil.choose("Week 3")
    code = code_of(pupil, "Ann")

    restored = device("new phone")
    restored.today = pupil.today
    restored.open(link)
    restored.tell(m.Follow, "restore")
    assert "Ann's progress on 12 words" in restored.answer(code).menu.notice

    def next_days(visitor):
        first_asked = {}
        while len(first_asked) < len(ANIMALS):
            visitor.open(link)
            first_asked = dict.fromkeys(do_todays_words(visitor), visitor.today) | first_asked
            visitor.today += timedelta(days=1)
        return first_asked

    assert next_days(restored) == next_days(pupil)


def test_pupils_who_share_a_device_pick_their_name_and_keep_their_own_words(teacher, device):
    link, shared = link_of(teacher), device("shared")
    shared.open(link)
    do_todays_words(shared)
    ann = code_of(shared, "Ann")
    shared.open(link)
    shared.choose("I am somebody else")
    shared.choose("Somebody new")
    assert "here already" in shared.answer("ann").passing.asking.trouble
    shared.answer("Bo")
    assert len(do_todays_words(shared, misses=ENTRY_FOR)) == 20
    bo = code_of(shared)

    assert shared.open(link).menu.title == "who is studying?"
    assert "That is all for today" in str(shared.choose("Ann").menu.above)
    teacher.choose("See who knows what")
    marks = marks_after(teacher, f"{ann} {bo}")
    assert list(marks["Ann"].values()).count("known") == 10
    assert list(marks["Bo"].values()).count("learning") == 10


def test_the_unknown_words_make_a_new_list_and_a_copy_is_another_list(teacher, device):
    link, pupil = link_of(teacher), device("pupil")
    for _ in range(2):
        pupil.open(link)
        do_todays_words(pupil, misses=["cat", "bear"])
        pupil.today += timedelta(days=1)
    code = code_of(pupil, "Ann")
    teacher.choose("See who knows what")
    assert set(list(marks_after(teacher, code)["Ann"])[:2]) == {"Katze", "Bär"}

    assert teacher.choose("Make a list of the unknown words").menu.title == "Week 3, again"
    teacher.choose("See who knows what")
    teacher.choose("Paste codes")
    assert "for another list" in str(teacher.answer(code).menu.above)
    teacher.tell(m.Leave)
    teacher.choose("Correct the list")
    assert cells(teacher) == [("die Katze", "cat"), ("der Bär", "bear")]


def test_a_teacher_gets_a_lost_list_back_from_its_link(teacher, device):
    link, pupil, new_laptop = link_of(teacher), device("pupil"), device("new laptop")
    pupil.open(link)
    do_todays_words(pupil)
    new_laptop.open("teach")
    new_laptop.choose("Paste a table")
    new_laptop.answer(link)
    new_laptop.choose("See who knows what")
    assert list(marks_after(new_laptop, code_of(pupil, "Ann"))) == ["Ann"]


def test_the_sheet_and_the_csv_keep_names_and_meanings_as_text(teacher, device):
    teacher.tell(m.Edit, 0, 1, "<script>dog</script>")
    teacher.choose("Name", "<b>Week</b>")
    link, pupil = link_of(teacher), device("pupil")
    sheet = teacher.choose("Download a sheet to print").passing.download.data.decode()
    assert "&lt;script&gt;dog" in sheet
    assert "<b>Week" not in sheet
    pupil.open(link)
    teacher.choose("See who knows what")
    marks_after(teacher, code_of(pupil, "=cmd()"))
    assert b"\r\n'=cmd()," in teacher.choose("Download as CSV").passing.download.data


def test_a_list_from_the_site_is_studied_in_the_terminal_and_handed_back(teacher, jotto, tmp_path):
    link = link_of(teacher)
    (tmp_path / "week.jotto").write_bytes(teacher.choose("Download the pack").passing.download.data)
    jotto("study", link, input=":giveup\n")
    handed = jotto("study", "week.jotto", "--hand-in", "--name", "Ann", "--json")
    teacher.choose("See who knows what")
    marks = marks_after(teacher, json.loads(handed.stdout)["code"])
    assert sorted(marks["Ann"].values())[-2:] == ["", "missed"]


@pytest.mark.parametrize("as_a_pack", [False, True])
def test_a_list_from_the_terminal_is_studied_on_the_site_and_handed_back(
    device, jotto, tmp_path, as_a_pack
):
    (tmp_path / "week3.csv").write_text(as_csv(ANIMALS), "utf-8")
    jotto("dict", "build", "week3", "--from", "week3.csv")
    pupil = device("pupil")
    if as_a_pack:
        jotto("dict", "pack", "week3", "week3.jotto")
        pupil.open("words")
        pupil.choose("Open a pack…", "week3.jotto", (tmp_path / "week3.jotto").read_bytes())
    else:
        pupil.open(jotto("dict", "link", "week3", "--site", SITE).stdout.strip())
    do_todays_words(pupil)
    code = code_of(pupil, "Ann")
    assert jotto("dict", "report", "week3", "-", input=code).stdout.count("known") == 10
    jotto("study", "week3", "--restore", code)
    assert "10 of 12 words known" in jotto("study", "week3", "--progress").stdout
