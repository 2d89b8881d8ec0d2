"""Making the puzzles of a sheet, and writing it as a web page or a PDF."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from jotto.deduction.puzzles import Dice, Puzzle, grades_for, make_puzzle
from jotto.engine import InputError
from jotto.english import counted, listed, quote
from jotto.extras import PRINT, require
from jotto.modes import Grade, Mode, Options, Setup
from jotto.play.library import Library, WholeList
from jotto.teach.sheets.sheet import Sheet, SheetPuzzle
from jotto.teach.sheets.web_page import web_page
from jotto.teach.sheets.word_bank import BankPuzzle, guesses_for
from jotto.ui import hint_text
from jotto.words.clues import clue_for
from jotto.words.glosses import Gloss

LARGEST_BANK = 100
USUAL_COUNT = 6
TRIES = 8  # For each puzzle, to find an answer that the sheet does not have yet.
LONGEST_CLUE = 180
MOST_NAMED = 10

Progress = Callable[[int, int], None]


class SheetRequest(NamedTuple):
    """What is asked of a sheet."""

    grade: Grade | None
    """None for the easiest there is."""
    seed: object
    puzzles: int | None
    """None for every word of a list."""
    clues: bool = False


def make_sheet(
    library: Library, mode: Mode, options: Options, request: SheetRequest, progress: Progress
) -> Sheet:
    """Make the puzzles for a sheet. It has fewer than were asked for if the answers run out."""
    if mode is not Mode.WORD and (request.clues or request.puzzles is None):
        raise InputError("--all and --clues are about a word list. Name one with --dict.")
    if mode is Mode.WORD and (words := _printable_list(library, options, request)):
        return _bank_sheet(library, words, request, progress)
    setup = library.set_up(mode, options)
    puzzles = []
    count = request.puzzles or USUAL_COUNT
    grade = request.grade or grades_for(setup.rules)[0]
    for puzzle in different_puzzles(library, setup, grade, request.seed, count):
        lines = tuple(line for step in puzzle.steps for line in hint_text.step_lines(step))
        gloss = library.gloss(setup, puzzle.answer)
        clue = _clue(puzzle.answer, gloss, request)
        puzzles.append(SheetPuzzle(puzzle.turns, puzzle.answer, gloss, lines, clue))
        progress(len(puzzles), count)
    return Sheet(setup, grade, tuple(puzzles), ())


def _printable_list(library: Library, options: Options, request: SheetRequest) -> WholeList | None:
    """Return the whole list if it fits a word bank, or else its words of the usual length.

    If neither fits, return None.
    """
    dictionary = library.open(options)
    whole = WholeList(dictionary, options)
    if len(whole.secrets) <= LARGEST_BANK:
        return whole
    if request.puzzles is None:
        raise InputError(
            f"{dictionary.name} has {counted(len(whole.secrets), 'word')}, and a sheet holds "
            f"{LARGEST_BANK}. Give --length to take fewer, or --count in place of --all."
        )
    part = WholeList(dictionary, options.over(Options(length=dictionary.default_length)))
    return part if len(part.secrets) <= LARGEST_BANK else None


def _bank_sheet(
    library: Library, words: WholeList, request: SheetRequest, progress: Progress
) -> Sheet:
    """Make a sheet whose puzzles are solved by crossing words off the printed list."""
    grade = request.grade or Grade.EASY
    bank = sorted(words.secrets)
    dice = Dice(f"{grade} {request.seed}")
    answers = _of_every_length(dice.shuffled(bank))[: request.puzzles]
    puzzles = []
    usual = words.setups(len(answers[0]))
    glosses = library.glosses(usual, bank)
    written = {word: gloss.spelling or word for word, gloss in glosses.items()}
    everyday = cache(partial(library.words_to_print, usual))
    rude = _rude_words(library) - set(bank)
    for answer in dice.shuffled(answers):
        rules = words.setups(len(answer)).rules
        others = [w for w in bank if w != answer]
        puzzle = BankPuzzle(rules, answer, tuple(w for w in others if len(w) == len(answer)))
        guesses = guesses_for(rules, everyday, others, dice)
        turns = puzzle.rows([guess for guess in guesses if not _spells(guess, rude)], grade)
        solution = tuple(puzzle.solution(turns, written))
        gloss = glosses[answer]
        puzzles.append(SheetPuzzle(turns, answer, gloss, solution, _clue(answer, gloss, request)))
        progress(len(puzzles), len(answers))
    return Sheet(usual, grade, tuple(puzzles), tuple(written.values()))


def _of_every_length(words: list[str]) -> list[str]:
    """Reorder words as one of each length, then a second of each, to vary a short sheet."""
    return sorted(words, key=lambda w: [x for x in words if len(x) == len(w)].index(w))


def _clue(answer: str, gloss: Gloss, request: SheetRequest) -> str:
    clue = clue_for(answer, gloss) if request.clues else ""
    return clue if len(clue) <= LONGEST_CLUE else f"{clue[:LONGEST_CLUE].rsplit(' ', 1)[0]}..."


def missing_clues(sheet: Sheet) -> list[str]:
    """Name the words that were printed without a clue, with the reason."""
    unclued = [puzzle for puzzle in sheet.puzzles if not puzzle.clue]
    bare = [puzzle for puzzle in unclued if not puzzle.gloss.meaning]
    telling = [puzzle for puzzle in unclued if puzzle.gloss.meaning]
    remarks = []
    if bare:
        remarks.append(
            f"{counted(len(bare), 'word')} had no meaning to print: {_named(bare)}. "
            "Give one with: jotto dict add"
        )
    if telling:
        reason = "since the meaning would give the word away"
        remarks.append(f"No clue was printed for {_named(telling)}, {reason}.")
    return remarks


def _named(puzzles: Sequence[SheetPuzzle]) -> str:
    names = [puzzle.gloss.spelling or puzzle.answer for puzzle in puzzles[:MOST_NAMED]]
    others = len(puzzles) - len(names)
    return listed([*names, f"{others} more"] if others else names)


def different_puzzles(
    library: Library, setup: Setup, grade: Grade, seed: object, count: int
) -> Iterator[Puzzle]:
    """Yield up to `count` puzzles with different answers, none of which spells a rude word."""
    everyday = library.words_to_print(setup)
    # Colours are printed as their initials, which can spell a word.
    rude = _rude_words(library) if setup.mode is Mode.COLOUR else frozenset()
    answers: set[str] = set()
    for attempt in range(TRIES * count):
        puzzle = make_puzzle(setup.rules, grade, f"{seed} {attempt}", everyday)
        rows = {turn.guess for turn in puzzle.turns}
        offends = any(_spells(code, rude) for code in (*rows, puzzle.answer))
        if not (offends or puzzle.answer in answers):
            answers.add(puzzle.answer)
            yield puzzle
        if len(answers) in (count, setup.rules.secret_count):
            return


def _rude_words(library: Library) -> frozenset[str]:
    return frozenset(library.open(Options()).words(4).blocked)


def _spells(code: str, words: frozenset[str]) -> bool:
    return any(word in code for word in words)


HTML = ".html"
PDF = ".pdf"
PDF_MODULES = ("fpdf", "pymupdf_fonts")


def render_sheet(sheet: Sheet, suffix: str) -> bytes:
    """Return the contents of a file whose name ends with `suffix`."""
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
    if suffix.lower() == PDF:
        for module in PDF_MODULES:
            require(module, f"Unlike an {HTML} sheet, a {PDF} sheet", PRINT)
