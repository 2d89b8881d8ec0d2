"""A codebreaker's turns and notes, as the rows that a view draws."""

import re
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from jotto.engine import Alphabet, Turn
from jotto.engine.rules import Credit, credit_symbols
from jotto.modes import Mode, Setup
from jotto.play import board
from jotto.records import Notes, TileMark
from jotto.scene.values import Break, Row, Side

TILE_NOTES = {TileMark.BULL: "bull", TileMark.COW: "cow", TileMark.MISS: "out"}
CREDITS = {Credit.BULL: "bull", Credit.COW: "cow", Credit.JOT: "cow", Credit.NOTHING: "out"}


def side_of(
    setup: Setup,
    side: board.BoardSide,
    name: str = "",
    wrongly_scored: Collection[int] = (),
    made: dict[Turn, Row] | None = None,
) -> Side:
    """Return a side's rows. Once the secret is out, the truth takes the place of the notes.

    `made` keeps the plain row of each turn for the next call, which has nearly the same turns.
    """
    made = {} if made is None else made
    rows = []
    marks = side.marks
    for number, turn in enumerate(side.turns, 1):
        if turn not in made:
            made[turn] = _plain_row(setup, turn)
        if side.secret:
            notes = _credits(setup, side.secret, turn)
        else:
            notes = _notes(side.notes, marks, number, turn)
        is_wrong = number in wrongly_scored
        left = side.left.get(number)
        rows.append(replace(made[turn], number=number, notes=notes, is_wrong=is_wrong, left=left))
    secret = None
    if side.secret and side.secret not in [turn.guess for turn in side.turns[-1:]]:
        secret = unscored_row(setup, 0, side.secret)
    return Side(name, tuple(rows), secret, breaks_from(side.breaks))


def with_true_spelling(setup: Setup, side: Side, spelling: str) -> Side:
    """Put the secret's accents back on its tiles, once it is out: GARÇON, and not GARCON."""
    alphabet = setup.rules.alphabet
    letters = [letter for letter in spelling if letter.isalpha()]
    symbols = [alphabet.read(letter) for letter in letters]

    def as_written(row: Row) -> Row:
        if symbols != list(row.code):  # Another word, or œ, which is on two tiles.
            return row
        return row.replace(labels=tuple(map(_accented_label, row.labels, symbols, letters)))

    secret = as_written(side.secret) if side.secret else None
    return side.replace(rows=tuple(map(as_written, side.rows)), secret=secret)


def _accented_label(label: str, symbol: str, letter: str) -> str:
    """Return a tile's label with its letter's accent, where that has a capital of one character."""
    has_an_accent = letter.lower() != symbol
    return letter.upper() if has_an_accent and len(letter.upper()) == 1 else label


def _plain_row(setup: Setup, turn: Turn) -> Row:
    """Return a turn as a row that has no number and no notes yet."""
    return Row(
        number=0,
        code=turn.guess,
        labels=labels_of(setup, turn.guess),
        notes=(),
        counts=(turn.feedback.jots,) if setup.rules.jots else tuple(turn.feedback),
        spoken=f"{_spelt_out(setup, turn.guess)}: {setup.rules.describe(turn.feedback)}",
        is_solved=turn.solved,
    )


def unscored_row(setup: Setup, number: int, code: str) -> Row:
    """Return a row that has no score: a secret, or a guess that waits for its feedback."""
    return Row(number, code, labels_of(setup, code), ("",) * len(code), (), _spelt_out(setup, code))


def labels_of(setup: Setup, code: str) -> tuple[str, ...]:
    """Return what a code's tiles show: capitals, where the script has them."""
    if setup.mode is Mode.NUMBER:
        return tuple(code)
    return _capitals(setup.rules.alphabet, code, is_whole=len(code) == setup.rules.length)


def _capitals(alphabet: Alphabet, code: str, *, is_whole: bool) -> tuple[str, ...]:
    """Return a code in capitals. Hebrew has none, but ends a word with a final form."""
    capitals = "".join(map(alphabet.spelling.capital, code))
    return tuple(alphabet.write(capitals) if is_whole else capitals)


def breaks_from(breaks: str) -> tuple[Break, ...]:
    """Read a crossword's account of a phrase, such as 3,5 or 6-6."""
    found = []
    letters = 0
    for count, sign in re.findall(r"(\d+)(\D)", breaks) if breaks else ():
        letters += int(count)
        found.append(Break(letters, sign.replace(",", " ")))
    return tuple(found)


def _spelt_out(setup: Setup, code: str) -> str:
    alphabet = setup.rules.alphabet
    return " ".join(map(alphabet.name, code)) if alphabet.names else alphabet.write(code)


def _credits(setup: Setup, secret: str, turn: Turn) -> tuple[str, ...]:
    return tuple(CREDITS[credit] for credit in credit_symbols(setup.rules, secret, turn.guess))


def _notes(noted: Notes, marks: Mapping[str, str], number: int, turn: Turn) -> tuple[str, ...]:
    """Return each tile's note. One on the tile comes first, then its place's, then its symbol's."""
    notes = [marks.get(symbol, "") for symbol in turn.guess]
    for symbol, place, is_there in noted.places:
        if is_there and turn.guess[place - 1] == symbol:
            notes[place - 1] = "bull"
    for row, place, mark in noted.tiles:
        if row == number:
            notes[place - 1] = TILE_NOTES[mark]
    return tuple(notes)
