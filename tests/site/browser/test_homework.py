"""A fortnight of homework in Chromium, from a workbook to the report."""

import csv
import io

import openpyxl

from tests.homework.lists import ANIMALS, ENTRY_FOR
from tests.live.page.browsing import PHONE, expect

SET_THE_DAY = """(days) => {
  self.trueNow ??= Date.now;
  Date.now = () => self.trueNow() + days * 86_400_000;
}"""
MISTYPED = ANIMALS | {"die Eulle": "owl"}


def workbook():
    book = openpyxl.Workbook()
    for row in [("Deutsch", "English"), *MISTYPED.items()]:
        book.active.append(row)
    file = io.BytesIO()
    book.save(file)
    return {"name": "Tiere.xlsx", "mimeType": "application/zip", "buffer": file.getvalue()}


class Pupil:
    """Keeps their own note of how each word went on the last day that they met it."""

    def __init__(self, visit, name, weak_at=()):
        self.name, self.weak_at, self.noted = name, weak_at, {}
        self.tab = visit("home", PHONE).waits_for_python()

    def open(self, address, day):
        self.tab.page.workers[-1].evaluate(SET_THE_DAY, day)
        self.tab.go("home")
        self.tab.is_on("Jotto")
        self.tab.go(address)
        self.tab.is_on("Tiere")

    def study(self, address, day, entries):
        self.open(address, day)
        tab, met = self.tab, set()
        way_on = tab.page.locator("#way-on button")
        while tab.page.locator("#clue").is_visible():
            meaning = tab.page.locator("#clue").inner_text().removeprefix("Clue: ")
            fails = meaning in self.weak_at and meaning not in met
            self.noted[entries[meaning]] = "learning" if meaning in self.weak_at else "known"
            met.add(meaning)
            tab.type(":giveup" if fails else entries[meaning])
            if way_on.inner_text() == "Next word":
                way_on.click()
                expect(tab.page.locator("#clue")).not_to_be_empty()

    def hand_in(self, *, is_first=False):
        self.tab.press("Hand in")
        if is_first:
            self.tab.answer(self.name)
        self.tab.is_on("Hand in")
        return self.tab.page.locator("#sections pre").inner_text()


def address_made_by(teacher):
    teacher.press("Make the link")
    teacher.sees("#sections", "Send this link")
    return teacher.page.locator("#sections pre").inner_text().partition("#")[2]


def test_a_fortnight_of_homework(visit):
    teacher = visit("teach", PHONE).waits_for_python()
    teacher.looks_right()
    teacher.page.locator("input[type=file]").set_input_files(workbook())
    teacher.is_on("Which is right?")
    teacher.looks_right()
    teacher.page.get_by_role("button", name="Deutsch").first.click()
    expect(teacher.page.get_by_label("Language")).to_have_value("German")
    teacher.looks_right()
    address = address_made_by(teacher)
    teacher.page.get_by_text("QR code").click()
    teacher.looks_right()
    assert b"good morning" in teacher.downloads("Download a sheet").read_bytes()

    entries = ENTRY_FOR | {"owl": "die Eulle"}
    ann, sam = Pupil(visit, "Ann"), Pupil(visit, "Sam", weak_at=["cat", "bear"])
    ann.open(address, 0)
    ann.tab.looks_right()
    ann.tab.is_comfortable()
    ann.study(address, 0, entries)
    messages = [ann.hand_in(is_first=True)]
    ann.tab.looks_right()
    for day in 1, 4:
        sam.study(address, day, entries)
    messages.append(sam.hand_in(is_first=True))

    sam.tab.page.context.close()
    sam.tab = visit("home", PHONE).waits_for_python()
    sam.open(address, 6)
    sam.tab.press("Use my code")
    sam.tab.answer(messages[-1])
    sam.tab.sees("#page-notice", "Sam's progress on 13 words")
    sam.tab.looks_right()

    teacher.press("Correct the list")
    teacher.page.get_by_label("Word 13", exact=True).fill("die Eule")
    address, entries["owl"] = address_made_by(teacher), "die Eule"
    other_sam = Pupil(visit, "Sam", weak_at=["bear"])
    for pupil, day in (other_sam, 9), (sam, 13):
        pupil.study(address, day, entries)
        messages.append(pupil.hand_in(is_first=pupil is other_sam))

    teacher.press("See who knows what")
    teacher.press("Paste codes")
    teacher.answer(
        "\n".join(f"Hello! {code} Bye" for code in [*reversed(messages), messages[0][:99]])
    )
    teacher.sees("#sections", 'perhaps from "Ann"')
    teacher.sees("#page-status", "3 pupils")
    teacher.looks_right()
    rows = csv.DictReader(teacher.downloads("Download as CSV").read_text("utf-8-sig").splitlines())
    reported = [
        {word: mark for word, mark in row.items() if mark and word != "name"} for row in rows
    ]
    assert rows.fieldnames[1] == "Bär"
    for pupil in ann, sam, other_sam:
        noted = {x.split()[-1] if x[0] == "d" else x: mark for x, mark in pupil.noted.items()}
        noted.pop("Eulle", None)
        assert noted in reported


def test_a_slow_click_is_not_lost_when_it_ends_an_edit(visit):
    teacher = visit("teach").waits_for_python()
    teacher.press("Paste a table")
    teacher.answer("Word\tMeaning\nrivver\tit flows\ncloud\t\nwater\twe drink it")
    teacher.page.get_by_label("Language").select_option("English")
    teacher.sees("#grid", "Is it river?")
    teacher.page.get_by_label("Meaning 2", exact=True).fill("it rains")
    teacher.page.get_by_role("button", name="Make the link").click(delay=400)
    teacher.sees("#sections", "Send this link")
