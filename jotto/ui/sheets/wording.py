"""What a sheet says, whichever kind of file it becomes."""

import unicodedata
from dataclasses import replace
from typing import NamedTuple

from jotto.engine import Alphabet, Feedback, Level, Rules, repeats_a_symbol
from jotto.engine.phrases import counted, listed, printable
from jotto.modes import ENGLISH, STANDARD, Mode, Setup
from jotto.ui import guide, narration
from jotto.ui.sheets.sheet import Sheet, SheetPuzzle

JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and Hindi.
INDENT = "  "


class Sentence(NamedTuple):
    depth: int
    """How many suppositions it is inside."""
    text: str


def title(sheet: Sheet) -> str:
    return f"{sheet.setup.mode.capitalize()} puzzle{'s' * (len(sheet.puzzles) != 1)}"


def subtitle(sheet: Sheet) -> str:
    """For example "Medium · 5 letters, dictionary de"."""
    setup = sheet.setup
    # Paper has no limit on guesses, and the level of the words would be taken for the grade.
    unlimited = replace(setup.rules, limit=STANDARD[setup.mode].limit or None, vocabulary=None)
    variant = replace(setup, rules=unlimited, level=Level.NORMAL).title
    return _plain(f"{sheet.grade.capitalize()} · {variant.removeprefix(f'{setup.mode}, ')}")


def instructions(sheet: Sheet) -> list[str]:
    setup = sheet.setup
    source = "word in the word bank" if sheet.word_bank else "answer"
    lines = [
        f"Find the secret {guide.shape(setup)}. Only one {source} fits every row.",
        f"Each row is a guess, with its score. {_feedback_meaning(setup)}",
        " ".join(filter(None, [_colours(setup), _repeats(sheet), _accents(sheet)])),
    ]
    return [_plain(line) for line in lines if line]


def _feedback_meaning(setup: Setup) -> str:
    # The guide explains colour games by their red and white pegs, which a sheet does not have.
    return guide.feedback_meaning(replace(setup, mode=Mode.NUMBER))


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
    alphabet = sheet.setup.rules.alphabet
    spelling = alphabet.spelling
    if not spelling.fold_accents or sheet.setup.dictionary == ENGLISH:
        return ""
    if (bank := " ".join(sheet.word_bank)) and spelling.normalise(bank) == spelling.lower(bank):
        return ""
    kept = [spelling.capital(each) for each in alphabet.symbols if unicodedata.decomposition(each)]
    own = "is a letter of its own" if len(kept) == 1 else "are letters of their own"
    return f"Ignore accents, but {listed(kept)} {own}." if kept else "Ignore accents."


def word_bank(sheet: Sheet) -> list[str]:
    """In alphabetical order, since the order given may be that of the answers."""
    spelling = sheet.setup.rules.alphabet.spelling

    def order(word: str) -> tuple[str, str]:
        return unicodedata.normalize("NFD", spelling.normalise(word)), word

    return sorted(set(map(_plain, sheet.word_bank)), key=order)


def crossing_out(rules: Rules) -> str:
    return f"Cross out {rules.alphabet.noun}s"


def feedback(rules: Rules, given: Feedback) -> list[tuple[str, str]]:
    """Each count and its noun, for example ("1", "bull") and ("2", "cows")."""
    counts = {"jot": given.jots} if rules.jots else {"bull": given.bulls, "cow": given.cows}
    return [(str(count), counted(count, noun).split()[-1]) for noun, count in counts.items()]


def answer(alphabet: Alphabet, puzzle: SheetPuzzle) -> str:
    """For example "CRANE", "4071" or "red, red, blank, blue"."""
    return (", " if alphabet.names else "").join(map(alphabet.name, puzzle.answer))


def gloss(alphabet: Alphabet, puzzle: SheetPuzzle) -> str:
    return _plain(" ".join(narration.gloss(alphabet.write(puzzle.answer), puzzle.gloss)))


def solution(puzzle: SheetPuzzle) -> list[Sentence]:
    return [
        Sentence((len(line) - len(line.lstrip(" "))) // len(INDENT), _plain(line))
        for line in puzzle.solution
    ]


def _plain(text: str) -> str:
    """On one line, with accents joined to their letters and control characters spelled out."""
    text = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(char if char in JOINERS else printable(char) for char in text)
