"""What is on a sheet, what it says and how large its parts are, in either kind of file."""

import math
import unicodedata
from dataclasses import dataclass, replace
from typing import NamedTuple

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet

from jotto.engine import Alphabet, Feedback, Level, Rules, Turn, repeats_a_symbol
from jotto.engine.alphabet import breaks_of
from jotto.english import counted, listed, plural, printable
from jotto.modes import ENGLISH, STANDARD, Mode, Setup
from jotto.ui import guide, narration
from jotto.ui.pegs import PAINTS
from jotto.words.glosses import Gloss


class SheetPuzzle(NamedTuple):
    turns: tuple[Turn, ...]
    answer: str
    """The code, as it is played."""
    gloss: Gloss
    solution: tuple[str, ...]
    """Its sentences. One inside a supposition begins with two spaces for each level."""
    clue: str = ""


class Sheet(NamedTuple):
    setup: Setup
    """With a word bank, each puzzle has a length of its own."""
    grade: str
    puzzles: tuple[SheetPuzzle, ...]
    word_bank: tuple[str, ...]
    """A class list's words as they are written, in any order; else empty."""


JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and Hindi.
INDENT = "  "


class Sentence(NamedTuple):
    depth: int
    """How many suppositions it is inside."""
    text: str


def title_of(sheet: Sheet) -> str:
    return f"{sheet.setup.mode.capitalize()} {plural(len(sheet.puzzles), 'puzzle')}"


def subtitle_of(sheet: Sheet) -> str:
    """Return a sheet's subtitle, such as "Medium · 5 letters, dictionary de"."""
    setup = sheet.setup
    # Paper has no limit on guesses, and the level of the words would be taken for the grade.
    unlimited = replace(setup.rules, limit=STANDARD[setup.mode].limit or None, vocabulary=None)
    variant = replace(setup, rules=unlimited, level=Level.NORMAL).title
    parts = variant.removeprefix(f"{setup.mode}, ")
    if sheet.word_bank:
        parts = f"dictionary {setup.dictionary}{', jots' if setup.rules.jots else ''}"
    return _plain(f"{sheet.grade.capitalize()} · {parts}")


def instructions(sheet: Sheet) -> list[str]:
    setup = sheet.setup
    task = f"Find the secret {guide.shape(setup)}. Only one answer fits every row."
    if sheet.word_bank:
        task = "Find each secret word. Only one word in the word bank fits every row."
    lines = [
        task,
        f"Each row is a guess, with its score. {_feedback_meaning(setup)}",
        _example(setup),
        " ".join(filter(None, [_colours(setup), _repeats(sheet), _accents(sheet)])),
    ]
    return [_plain(line) for line in lines if line]


def _feedback_meaning(setup: Setup) -> str:
    # The guide explains colour games by their red and white pegs, which a sheet does not have.
    return guide.feedback_meaning(replace(setup, mode=Mode.NUMBER))


EXAMPLES = {
    Mode.WORD: (tuple("PEN"), tuple("NET")),
    Mode.NUMBER: (tuple("123"), tuple("325")),
    Mode.COLOUR: (("red", "blue", "green"), ("green", "blue", "yellow")),
}
"""A secret and a guess, whose second symbol is a bull and whose first is a cow."""


def _example(setup: Setup) -> str:
    secret, guess = EXAMPLES[setup.mode]
    gap = " " if setup.mode is Mode.COLOUR else ""
    cow, bull = guess[:2]
    scored = f"1 bull ({bull}) and 1 cow ({cow})"
    if setup.rules.jots:
        scored = f"2 jots ({cow} and {bull})"
    return f"If the secret were {gap.join(secret)}, {gap.join(guess)} would score {scored}."


def _colours(setup: Setup) -> str:
    return f"Pegs show initials: {guide.palette(setup)}." if setup.mode is Mode.COLOUR else ""


def _repeats(sheet: Sheet) -> str:
    rules = sheet.setup.rules
    guesses = (turn.guess for puzzle in sheet.puzzles for turn in puzzle.turns)
    if not rules.repeats and not any(map(repeats_a_symbol, guesses)):
        return ""
    unit = "peg" if sheet.setup.mode is Mode.COLOUR else rules.alphabet.noun
    return f"No {unit} of the secret is counted twice."


def _accents(sheet: Sheet) -> str:
    """Return the instruction about accents, or nothing if they cannot matter on this sheet."""
    alphabet = sheet.setup.rules.alphabet
    spelling = alphabet.spelling
    if not spelling.fold_accents or sheet.setup.dictionary == ENGLISH:
        return ""
    bank = " ".join(sheet.word_bank)
    with_accents = replace(spelling, fold_accents=False)
    if bank and spelling.normalise(bank) == with_accents.normalise(bank):
        return ""
    kept = [spelling.capital(each) for each in alphabet.symbols if unicodedata.decomposition(each)]
    own = "is a letter of its own" if len(kept) == 1 else "are letters of their own"
    return f"Ignore accents, but {listed(kept)} {own}." if kept else "Ignore accents."


def word_bank(sheet: Sheet) -> list[str]:
    """Return a sheet's word bank in alphabetical order, which hides the order of the answers."""
    spelling = sheet.setup.rules.alphabet.spelling

    def order(word: str) -> tuple[str, str]:
        return unicodedata.normalize("NFD", spelling.normalise(word)), word

    return sorted(set(map(_plain, sheet.word_bank)), key=order)


def crossing_out(rules: Rules) -> str:
    return f"Cross out {rules.alphabet.noun}s"


def heading_of(setup: Setup, number: int, puzzle: SheetPuzzle) -> str:
    """Return a puzzle's heading: "Puzzle 2", or for a phrase "Puzzle 2 (6-6)"."""
    breaks = breaks_of(puzzle.gloss.spelling, setup.rules.alphabet.spelling)
    return f"Puzzle {number} ({breaks})" if breaks else f"Puzzle {number}"


def counts_of(rules: Rules, given: Feedback) -> list[tuple[str, str]]:
    """Return each count and its noun, for example ("1", "bull") and ("2", "cows")."""
    counts = {"jot": given.jots} if rules.jots else {"bull": given.bulls, "cow": given.cows}
    return [(str(count), counted(count, noun).split()[-1]) for noun, count in counts.items()]


def score_in_words(rules: Rules, given: Feedback) -> str:
    """Return a score for the middle of a sentence: "3 cows", "1 bull and 2 cows" or "nothing"."""
    counts = [f"{count} {noun}" for count, noun in counts_of(rules, given) if count != "0"]
    return listed(counts) or "nothing"


def answer_of(alphabet: Alphabet, puzzle: SheetPuzzle) -> str:
    """Return an answer as it is written: "forêt", "4071" or "red, red, blank, blue"."""
    if alphabet.noun == "letter":
        return _plain(puzzle.gloss.spelling or alphabet.write(puzzle.answer))
    return (", " if alphabet.names else "").join(map(alphabet.name, puzzle.answer))


def gloss_of(alphabet: Alphabet, puzzle: SheetPuzzle) -> str:
    written = puzzle.gloss.spelling or alphabet.write(puzzle.answer)
    return _plain(" · ".join(narration.gloss(written, puzzle.gloss)))


def solution_of(puzzle: SheetPuzzle) -> list[Sentence]:
    return [
        Sentence((len(line) - len(line.lstrip(" "))) // len(INDENT), _plain(line))
        for line in puzzle.solution
    ]


def _plain(text: str) -> str:
    """Put text on one line, with accents joined to their letters and control characters spelled
    out.
    """
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(char if char in JOINERS else printable(char) for char in text)


WIDTH = 180
"""Leaves a printer its margins on A4, which is narrower than US Letter."""
PADDING = 3
HEADING = 6.5
ROW_NUMBER = 6
TILE = 9
"""From one tile to the next, unless so many would make a row wider than `ALL_TILES`."""
ALL_TILES = 84
COUNT = 16
"""The width of "2 bulls"."""
ANSWER = 11.5
GUTTER = 3
LABEL = 4.5
SYMBOL = 6
NOTE_LINE = 7
CLUE_LINE = 5.5
CLUE_LETTERS = 80
"""As many as fit a line, even if they are wide."""
FEWEST_NOTE_LINES = 3

PAPER = ColorTriplet(255, 255, 255)


@dataclass(frozen=True)
class Card:
    """A puzzle's frame: rows and answer on the left, symbols and notes on the right."""

    rules: Rules
    puzzle: SheetPuzzle

    @property
    def length(self) -> int:
        return len(self.puzzle.answer)

    @property
    def clue(self) -> str:
        return _plain(f"Clue: {self.puzzle.clue}") if self.puzzle.clue else ""

    @property
    def clue_height(self) -> float:
        return math.ceil(len(self.clue) / CLUE_LETTERS) * CLUE_LINE

    @property
    def tile(self) -> float:
        return min(TILE, ALL_TILES / self.length)

    @property
    def left_width(self) -> float:
        counts = 1 if self.rules.jots else 2
        return ROW_NUMBER + self.tile * self.length + GUTTER + COUNT * counts

    @property
    def right_width(self) -> float:
        return WIDTH - 2 * PADDING - self.left_width - GUTTER

    @property
    def symbol_columns(self) -> int:
        """How many symbols go on a line. The lines are even, so that none is left by itself."""
        return math.ceil(len(self.rules.alphabet) / self._symbol_lines)

    @property
    def _symbol_lines(self) -> int:
        return math.ceil(len(self.rules.alphabet) / (self.right_width // SYMBOL))

    @property
    def symbols_height(self) -> float:
        return LABEL + self._symbol_lines * SYMBOL + 1

    @property
    def height(self) -> float:
        left = HEADING + len(self.puzzle.turns) * self.tile + ANSWER
        right = self.symbols_height + FEWEST_NOTE_LINES * NOTE_LINE
        return max(left, right) + self.clue_height + 2 * PADDING

    def notes_height(self, height: float) -> float:
        return height - 2 * PADDING - self.symbols_height - self.clue_height

    def note_lines(self, height: float) -> int:
        return max(FEWEST_NOTE_LINES, round(self.notes_height(height) / NOTE_LINE))


def tint(colour: str) -> ColorTriplet:
    """Return a peg's colour, pale enough that a black initial can be read on it in grey print."""
    if colour not in PAINTS or colour == "w":
        return PAPER
    return blend_rgb(Color.from_ansi(PAINTS[colour].back).get_truecolor(), PAPER, 0.6)
