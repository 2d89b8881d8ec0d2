import io
import re
import subprocess
import sys
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from string import ascii_lowercase as latin
from typing import NamedTuple

import pytest
from pypdf import PdfReader

from jotto.engine import Alphabet, InputError, JottoError, Level, Rules, Spelling, Turn
from jotto.modes import Mode, Options, Setup
from jotto.play.library import code_setup
from jotto.teach.sheets.generating import PDF_MODULES, check_kind, render_sheet
from jotto.teach.sheets.sheet import Sheet, SheetPuzzle
from jotto.words.glosses import Gloss, GlossEntry

both_kinds = pytest.mark.parametrize("kind", [".html", ".pdf"])
LETTERS = {
    "de": (latin + "äöüß", latin.upper() + "ÄÖÜß"),
    "es": (latin + "ñ", latin.upper() + "Ñ"),
    "pl": (latin + "ąćęłńóśźż", latin.upper() + "ĄĆĘŁŃÓŚŹŻ"),
    "ru": ("абвгдеёжзийклмнопрстуфхцчшщъыьэюя", "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"),
    "sv": (latin + "åäö", latin.upper() + "ÅÄÖ"),
    "tr": ("abcçdefgğhıijklmnoöprsştuüvyz", "ABCÇDEFGĞHIİJKLMNOÖPRSŞTUÜVYZ"),
    "el": ("αβγδεζηθικλμνξοπρστυφχψω", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩ"),
}
# French, Italian, Dutch and Portuguese are played in a to z, and written with these.
ACCENTED = ("forêt", "cœur", "çà", "naïf", "più", "però", "ĳs", "één", "coração", "avô")
HOSTILE = (
    "<script>alert(1)</script>",
    '"><img src=x onerror=y>',
    "</style></title><b>&amp;",
    "{nb} **bold** __it__ --u--",
    "[a](b) ) Tj ET \\ %s",
)
MM = 72 / 25.4


def words(letters=latin, length=5, dictionary="en", spelling=None, **rules):
    alphabet = Alphabet(letters, "letter", spelling=spelling or Spelling())
    return Setup(Mode.WORD, Rules(alphabet, length, **rules), dictionary, Level.NORMAL)


def codes(mode, **options):
    return code_setup(Mode(mode), Options(**options))


def puzzle(setup, answer, *guesses, gloss=None, solution=("It follows.",)):
    turns = tuple(Turn(guess, setup.rules.reply(answer, guess)) for guess in guesses)
    return SheetPuzzle(turns, answer, gloss or Gloss(), solution)


def drawn(setup, count=1, rows=4, bank=()):
    draw = setup.rules.draw
    puzzles = (
        puzzle(setup, draw(number), *(draw(f"{number} {row}") for row in range(rows)))
        for number in range(count)
    )
    return Sheet(setup, "medium", tuple(puzzles), bank)


def crane(**changes):
    return Sheet(words(), "easy", (puzzle(words(), "crane", "croak", "bumpy", **changes),), ())


class Page(HTMLParser):
    """The elements of an HTML sheet, and the text under each id."""

    def __init__(self, sheet):
        super().__init__()
        self.elements, self.texts, self.part = [], {}, "head"
        self.source = render_sheet(sheet, ".html").decode()
        self.feed(self.source)

    def handle_starttag(self, tag, attrs):
        self.elements.append((tag, dict(attrs)))
        self.part = dict(attrs).get("id", self.part)

    def handle_data(self, data):
        if self.elements and self.elements[-1][0] != "style":
            self.texts[self.part] = self.texts.get(self.part, "") + data


class Printed(NamedTuple):
    """Text without its spaces, which neither kind of file keeps between tiles."""

    handout: str
    answers: str


def squeezed(text):
    return "".join(text.split())


def pages(sheet):
    return PdfReader(io.BytesIO(render_sheet(sheet, ".pdf"))).pages


def printed(sheet, kind):
    if kind == ".html":
        texts = Page(sheet).texts
        answers = texts.pop("answers")
        return Printed(squeezed("".join(texts.values())), squeezed(answers))
    texts = [squeezed(page.extract_text()) for page in pages(sheet)]
    answers = [text for text in texts if text.startswith("Answers·Page")]
    return Printed("".join(texts[: -len(answers)]), "".join(answers))


def says(text, *phrases):
    return all(squeezed(phrase) in text for phrase in phrases)


def positions(page):
    """Each piece of text, with millimetres from the left and from the top."""
    found = []

    def visit(text, _, matrix, *font):
        if text.strip():
            found.append((text.strip(), matrix[4] / MM, 297 - matrix[5] / MM))

    page.extract_text(visitor_text=visit)
    return found


@both_kinds
def test_a_sheet_has_what_a_pupil_needs_and_the_answer_apart(kind):
    gloss = Gloss("Crane", (GlossEntry("the crane", "a tall bird"),))
    handout, answers = printed(crane(gloss=gloss, solution=("So B is out.",)), kind)
    assert says(handout, "Word puzzle", "Easy · 5 letters", "Name", "Date", "Notes", "Answer")
    assert says(handout, "word of 5 different letters", "A bull is a right letter")
    assert says(handout, "1 CROAK 2 bulls 1 cow", "2 BUMPY 0 bulls 0 cows", latin.upper())
    assert says(answers, "Puzzle 1: Crane", "the crane: a tall bird", "So B is out.")
    assert not any(says(handout.lower(), each) for each in ("crane", "tall bird", "is out", "bank"))


@both_kinds
@pytest.mark.parametrize("setup", [words(), codes("number", length=6)], ids=["word", "number"])
def test_no_answer_is_on_a_puzzle_page(setup, kind):
    sheet = drawn(setup, count=8)
    handout, answers = printed(sheet, kind)
    for number, each in enumerate(sheet.puzzles, 1):
        assert each.answer not in handout.lower()
        assert says(answers, f"Puzzle {number}: {each.answer}")


@both_kinds
def test_the_handout_is_the_same_whatever_the_answers_are(kind):
    sheet = crane()
    other = sheet.puzzles[0]._replace(answer="crate", gloss=Gloss("crâte"), solution=("Other.",))
    assert printed(sheet, kind).handout == printed(sheet._replace(puzzles=(other,)), kind).handout


@both_kinds
def test_the_word_bank_is_in_order_and_alone_holds_the_answer(kind):
    setup = words(spelling=Spelling(fold_accents=True), dictionary="class")
    sheet = crane()._replace(setup=setup, word_bank=("crane", "Zebra", "école", "apple", "fable"))
    handout = printed(sheet, kind).handout
    assert says(
        handout.replace("·", ""), "Word bank apple crane école fable Zebra", "Ignore accents."
    )
    assert handout.lower().count("crane") == 1


@pytest.mark.parametrize(
    ("own", "bank", "advice"),
    [
        ("ñ", (), "Ignore accents, but Ñ is a letter of its own."),
        ("äöüß", (), "Ignore accents, but Ä, Ö and Ü are letters of their own."),
        ("ñ", ("señor", "Perro"), None),
    ],
)
def test_accents_are_explained_where_they_matter(own, bank, advice):
    setup = words(latin + own, dictionary="other", spelling=Spelling(True, own))
    handout = printed(drawn(setup, bank=bank), ".html").handout
    assert says(handout, advice) if advice else "accents" not in handout


@both_kinds
def test_pegs_carry_their_initials(kind):
    setup = codes("colour", blanks=True, limit=0)
    sheet = Sheet(setup, "hard", (puzzle(setup, "rr_b", "r_gy", "bbpo"),), ())
    handout, answers = printed(sheet, kind)
    assert says(handout, "R_GY 1 bull 1 cow", "RBGYPO_", "orange, blank (_)", "counted twice")
    assert not any(says(handout, each) for each in ("white peg", "limit", "10 guesses"))
    assert says(answers, "red, red, blank, blue")


@both_kinds
def test_jots_are_one_count(kind):
    setup = words(jots=True)
    sheet = Sheet(setup, "easy", (puzzle(setup, "crane", "croak", "moist", "bunch"),), ())
    handout = printed(sheet, kind).handout
    assert says(handout, "CROAK 3 jots", "MOIST 0 jots", "Each jot is a right letter")
    assert "bull" not in handout


@both_kinds
@pytest.mark.parametrize("language", LETTERS)
def test_a_language_keeps_its_letters(language, kind):
    letters, capitals = LETTERS[language]
    setup = words(letters, 10, language, Spelling(dotless_i=language == "tr"))
    one = puzzle(setup, letters[-10:], letters[:10], letters[-11:-1], solution=(letters,))
    handout, answers = printed(Sheet(setup, "easy", (one,), (letters,)), kind)
    assert says(handout, capitals, letters, f"1 {capitals[:10]}", f"2 {capitals[-11:-1]}")
    assert says(answers, f"Puzzle 1: {letters[-10:]}", letters)


@both_kinds
def test_words_keep_their_accents(kind):
    sheet = crane(gloss=Gloss("cra\u0302ne").with_meaning("l’os\u00a0: « tête »"))
    handout, answers = printed(sheet._replace(word_bank=ACCENTED), kind)
    assert says(handout, *ACCENTED)
    assert says(answers, "crâne: l’os : « tête »")


def hostile(texts):
    text = " ".join(texts)
    sheet = crane(gloss=Gloss(text, (GlossEntry(text, text),)), solution=texts)
    return sheet._replace(setup=replace(sheet.setup, dictionary=text), word_bank=texts)


@both_kinds
def test_hostile_words_and_titles_stay_text(kind):
    handout, answers = printed(hostile(HOSTILE), kind)
    assert says(handout, f"dictionary {' '.join(HOSTILE)}", *HOSTILE)
    assert all(answers.count(squeezed(text)) == 5 for text in HOSTILE)


def test_a_page_has_only_its_own_elements_and_fetches_nothing():
    page, harmless = Page(hostile(HOSTILE)), Page(hostile(tuple("abcde")))
    assert [tag for tag, _ in page.elements] == [tag for tag, _ in harmless.elements]
    assert not re.search(r"<script|<link|src=|href=|url\(|@import|http:|https:", harmless.source)


@both_kinds
def test_symbols_and_control_characters_stay_text(kind):
    sheet = drawn(codes("number", symbols="<>&\"'()\\"), bank=("a\x1b[2Jb\u202ec\udc80",))
    assert says(printed(sheet, kind).handout, "<>&\"'()\\", r"a\x1b[2Jb\u202ec\udc80")


@both_kinds
def test_a_supposition_is_indented(kind):
    sheet = crane(solution=("Suppose.", "  Then.", "    Deeper.", "So."))
    if kind == ".html":
        lefts = [int(each["style"][-1]) for tag, each in Page(sheet).elements if tag == "li"]
    else:
        lefts = [x for text, x, _ in positions(pages(sheet)[-1]) if text.endswith(".")]
    assert lefts[3] == lefts[0] < lefts[1] < lefts[2]


@pytest.mark.parametrize(
    "sheet",
    [
        drawn(words(LETTERS["pl"][0], 10), 5, 10, tuple(f"wwwwwwww{n}" for n in range(80))),
        drawn(codes("colour", length=3), count=12, rows=2),
        drawn(codes("number", length=20, repeats=True), count=4, rows=7),
        crane(solution=("So it goes on. " * 30,) * 30)._replace(word_bank=("long" * 90, "a")),
    ],
    ids=["largest", "smallest", "longest", "wordiest"],
)
def test_puzzles_are_whole_and_within_both_a4_and_letter(sheet):
    beyond_letter, margin, begun = (297 - 279.4) / 2, 9, 0
    for page in pages(sheet):
        for _, x, y in positions(page):
            assert 15 <= round(x) <= 195
            assert beyond_letter + margin < y < 297 - beyond_letter - margin
        text = squeezed(page.extract_text())
        here = len(re.findall(r"Puzzle\d+(?![\d:])", text))
        assert text.count("Notes") == here
        assert len(re.findall(r"\dbulls?\d+cow", text)) == here * len(sheet.puzzles[0].turns)
        begun += here
    assert begun == len(sheet.puzzles)


def test_the_font_is_embedded():
    fonts = pages(crane())[0]["/Resources"]["/Font"].values()
    embedded = ["/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"] for font in fonts]
    assert embedded == [True, True]


@pytest.mark.parametrize("sheet", [drawn(words("אבגדהו")), crane(gloss=Gloss().with_meaning("鶴"))])
def test_a_letter_that_the_font_lacks_is_left_to_html(sheet):
    with pytest.raises(InputError, match=r'font has no "[א-ו鶴]".*\.html'):
        render_sheet(sheet, ".pdf")
    assert re.search("[א-ו鶴]", "".join(printed(sheet, ".html")))


def test_the_kind_may_be_in_any_case():
    assert render_sheet(crane(), ".HTML").startswith(b"<!DOCTYPE html>")
    assert render_sheet(crane(), ".Pdf").startswith(b"%PDF")


@pytest.mark.parametrize("suffix", ["", ".docx", ".\x1b"])
def test_other_kinds_are_refused(suffix):
    for attempt in (check_kind, lambda suffix: render_sheet(crane(), suffix)):
        with pytest.raises(InputError, match=r"must end with \.html or \.pdf") as refusal:
            attempt(suffix)
        assert str(refusal.value).isprintable()


@pytest.mark.parametrize("missing", PDF_MODULES)
def test_only_a_pdf_needs_the_extra(missing, monkeypatch):
    monkeypatch.setitem(sys.modules, missing, None)
    for attempt in (check_kind, lambda suffix: render_sheet(crane(), suffix)):
        attempt(".html")
        with pytest.raises(JottoError, match=r"html sheet.*print extra.*fpdf2"):
            attempt(".pdf")


@pytest.mark.slow
def test_the_pdf_library_is_loaded_late_and_says_nothing():
    program = """
import sys
from jotto.modes import Mode, Options
from jotto.play.library import code_setup
from jotto.teach.sheets.generating import check_kind, render_sheet as render
from jotto.teach.sheets.sheet import Sheet
sheet = Sheet(code_setup(Mode.NUMBER, Options()), "easy", (), ())
check_kind(".pdf")
render(sheet, ".html")
assert "fpdf" not in sys.modules
render(sheet, ".pdf")
"""
    root = Path(__file__).parents[2]
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, cwd=root)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")


def test_the_word_bank_is_on_every_page_of_puzzles():
    sheet = drawn(words(), count=12)._replace(word_bank=("apple", "pomme de terre"))
    texts = [squeezed(page.extract_text()) for page in pages(sheet)]
    with_puzzles = [text for text in texts if "Notes" in text]
    assert len(with_puzzles) > 1
    assert all("Wordbankapple" in text for text in with_puzzles)
