"""Making the puzzles of a sheet, and writing it as a web page or a PDF."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from jotto.deduction.puzzles import Puzzle, make_puzzle
from jotto.engine import InputError
from jotto.english import quote
from jotto.extras import PRINT, require
from jotto.files import Output
from jotto.modes import Grade, Mode, Options, Setup
from jotto.play.library import Library
from jotto.records import new_id
from jotto.teach.sheets.sheet import Sheet, SheetPuzzle
from jotto.teach.sheets.web_page import web_page
from jotto.ui import advice

LARGEST_BANK = 80
TRIES = 8  # For each puzzle, to find an answer that the sheet does not have yet.


def write_sheet(
    library: Library,
    setup: Setup,
    grade: Grade,
    seed: object,
    file: Output,
    count: int,
    progress: Callable[[int, int], None],
) -> int:
    """Gives the number of puzzles, which is less than `count` if the answers ran out."""
    check_kind(file.path.suffix)
    puzzles = []
    for puzzle in different_puzzles(
        library, setup, grade, new_id() if seed is None else seed, count
    ):
        lines = tuple(line for step in puzzle.steps for line in advice.step_lines(step))
        gloss = library.gloss(setup, puzzle.answer)
        puzzles.append(SheetPuzzle(puzzle.turns, puzzle.answer, gloss, lines))
        progress(len(puzzles), count)
    unlimited = replace(setup, rules=replace(setup.rules, limit=None))
    sheet = Sheet(unlimited, grade, tuple(puzzles), _word_bank(library, setup))
    file.write(render_sheet(sheet, file.path.suffix))
    return len(puzzles)


def different_puzzles(
    library: Library, setup: Setup, grade: Grade, seed: object, count: int
) -> Iterator[Puzzle]:
    everyday, rude = library.everyday_words(setup), _rude_initials(library, setup)
    answers: set[str] = set()
    for attempt in range(TRIES * count):
        puzzle = make_puzzle(setup.rules, grade, f"{seed} {attempt}", everyday)
        rows = {turn.guess for turn in puzzle.turns}
        offends = any(word in code for code in (*rows, puzzle.answer) for word in rude)
        if not (offends or puzzle.answer in answers):
            answers.add(puzzle.answer)
            yield puzzle
        if len(answers) in (count, setup.rules.secret_count):
            return


def _rude_initials(library: Library, setup: Setup) -> frozenset[str]:
    """Colours are printed as their initials, which can spell a word."""
    if setup.mode is not Mode.COLOUR:
        return frozenset()
    return frozenset(library.open(Options()).words(4).blocked)


def _word_bank(library: Library, setup: Setup) -> tuple[str, ...]:
    """A class list's words. A language has too many to print."""
    words = setup.rules.vocabulary
    if not words or len(words.secrets) > LARGEST_BANK:
        return ()
    glosses = library.glosses(setup, sorted(words.secrets))
    return tuple(gloss.spelling or word for word, gloss in glosses.items())


HTML, PDF = ".html", ".pdf"
PDF_MODULES = ("fpdf", "pymupdf_fonts")


def render_sheet(sheet: Sheet, suffix: str) -> bytes:
    """The contents of a file whose name ends with `suffix`."""
    check_kind(suffix)
    if suffix.lower() == HTML:
        return web_page(sheet).encode()
    from jotto.teach.sheets.pdf import pdf

    return pdf(sheet)


def check_kind(suffix: str) -> None:
    """Refuse a kind of file that cannot be made here, before any puzzle is."""
    if suffix.lower() not in (HTML, PDF):
        instead = f", not {quote(suffix)}" if suffix else ""
        raise InputError(f"A sheet's name must end with {HTML} or {PDF}{instead}.")
    for module in PDF_MODULES if suffix.lower() == PDF else ():
        require(module, f"Unlike an {HTML} sheet, a {PDF} sheet", PRINT)
