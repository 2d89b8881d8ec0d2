"""`jotto puzzle --sheet`: makes the puzzles, and writes the page."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from jotto import solver
from jotto.cli.launch import library
from jotto.files import Output
from jotto.modes import Grade, Mode, Options, Setup
from jotto.records import new_id
from jotto.ui import advice, sheets

LARGEST_BANK = 80
TRIES = 8  # For each puzzle, to find an answer that the sheet does not have yet.


def write_sheet(
    setup: Setup,
    grade: Grade,
    seed: object,
    file: Output,
    count: int,
    progress: Callable[[int, int], None],
) -> int:
    """Gives the number of puzzles, which is less than `count` if the answers ran out."""
    sheets.check_kind(file.path.suffix)
    puzzles = []
    for puzzle in different_puzzles(setup, grade, new_id() if seed is None else seed, count):
        lines = tuple(line for step in puzzle.steps for line in advice.step_lines(step))
        gloss = library().gloss(setup, puzzle.answer)
        puzzles.append(sheets.SheetPuzzle(puzzle.turns, puzzle.answer, gloss, lines))
        progress(len(puzzles), count)
    unlimited = replace(setup, rules=replace(setup.rules, limit=None))
    sheet = sheets.Sheet(unlimited, grade, tuple(puzzles), _word_bank(setup))
    file.write(sheets.render(sheet, file.path.suffix))
    return len(puzzles)


def different_puzzles(
    setup: Setup, grade: Grade, seed: object, count: int
) -> Iterator[solver.Puzzle]:
    everyday, rude = library().everyday_words(setup), _rude_initials(setup)
    answers: set[str] = set()
    for attempt in range(TRIES * count):
        puzzle = solver.make_puzzle(setup.rules, grade, f"{seed} {attempt}", everyday)
        rows = {turn.guess for turn in puzzle.turns}
        offends = any(word in code for code in (*rows, puzzle.answer) for word in rude)
        if not (offends or puzzle.answer in answers):
            answers.add(puzzle.answer)
            yield puzzle
        if len(answers) in (count, setup.rules.secret_count):
            return


def _rude_initials(setup: Setup) -> frozenset[str]:
    """Colours are printed as their initials, which can spell a word."""
    if setup.mode is not Mode.COLOUR:
        return frozenset()
    return frozenset(library().open(Options()).words(4).blocked)


def _word_bank(setup: Setup) -> tuple[str, ...]:
    """A class list's words. A language has too many to print."""
    words = setup.rules.vocabulary
    if not words or len(words.secrets) > LARGEST_BANK:
        return ()
    glosses = library().glosses(setup, sorted(words.secrets))
    return tuple(gloss.spelling or word for word, gloss in glosses.items())
