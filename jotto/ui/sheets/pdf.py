"""A sheet as a PDF: what goes on which page."""

import math

from jotto.engine import Alphabet
from jotto.ui.sheets import wording
from jotto.ui.sheets.design import WIDTH, Card
from jotto.ui.sheets.pdf_card import STRONG, draw_card
from jotto.ui.sheets.pen import GREY, HEIGHT, Pen, Type, open_pen
from jotto.ui.sheets.sheet import Sheet, SheetPuzzle

TITLE = Type(20, bold=True)
SUBTITLE = Type(9, ink=GREY)
BODY = Type(10)
WORD = Type(10.5)
SENTENCE = Type(9.5)
GLOSS = Type(9.5, ink=GREY)
GAP = 3
MOST_STRETCH = 21
"""How much taller a puzzle may grow, to give the rest of its page to notes."""
COLUMN_GAP = 6
SENTENCE_GAP = 0.6
KEPT_WHOLE = 45
"""How much of a worked solution stays on the page of its heading."""
DEEPEST = 8
"""Suppositions deeper than this are indented no further."""
BLANKS = {"Name": (78, 140), "Date": (144, WIDTH)}
"""Where each label begins, and where its line ends."""


def pdf(sheet: Sheet) -> bytes:
    with open_pen(f"{wording.title(sheet)} · {wording.subtitle(sheet)}") as pen:
        _opening(pen, sheet)
        _puzzles(pen, sheet)
        _answers(pen, sheet)
        return pen.finish()


def _heading(pen: Pen, title: str, sheet: Sheet) -> None:
    pen.new_page()
    pen.flow([title], TITLE)
    _paragraph(pen, wording.subtitle(sheet), SUBTITLE)
    pen.rule(0, pen.y + 1.5, WIDTH, weight=0.5)
    pen.y += 4


def _paragraph(pen: Pen, text: str, type_: Type) -> None:
    pen.flow(pen.wrap(text, WIDTH, type_), type_)


def _opening(pen: Pen, sheet: Sheet) -> None:
    _heading(pen, wording.title(sheet), sheet)
    for label, (start, end) in BLANKS.items():
        pen.write(label, start, 6, BODY)
        line = start + pen.measure(label, BODY) + 1.5
        pen.rule(line, 7.5, end - line, weight=0.2)
    for sentence in wording.instructions(sheet):
        _paragraph(pen, sentence, SENTENCE)
    pen.y += GAP
    if words := wording.word_bank(sheet):
        pen.flow(["Word bank"], STRONG)
        _columns(pen, words, WORD)


def _columns(pen: Pen, items: list[str], type_: Type) -> None:
    """A list that reads downwards, in as many columns as its widest item allows."""
    widest = max(pen.measure(item, type_) for item in items)
    columns = max(1, int(WIDTH // (widest + COLUMN_GAP)))
    lines = [line for item in items for line in pen.wrap(item, WIDTH, type_)]
    while lines:
        pen.make_room(type_.leading)
        room = max(1, int((HEIGHT - pen.y) / type_.leading))
        depth = min(math.ceil(len(lines) / columns), room)
        for index, line in enumerate(lines[: depth * columns]):
            column, down = divmod(index, depth)
            pen.write(line, column * WIDTH / columns, pen.y + (down + 0.5) * type_.leading, type_)
        pen.y += depth * type_.leading
        lines = lines[depth * columns :]
    pen.y += GAP


def _puzzles(pen: Pen, sheet: Sheet) -> None:
    heights = [Card(sheet.setup.rules, len(puzzle.turns)).height for puzzle in sheet.puzzles]
    done = 0
    while done < len(heights):
        pen.make_room(heights[done])
        for height in _share_page(heights[done:], HEIGHT - pen.y):
            draw_card(pen, sheet.setup, done + 1, sheet.puzzles[done].turns, height)
            pen.y += GAP
            done += 1


def _share_page(heights: list[float], room: float) -> list[float]:
    """The heights of the first puzzles, as many as fit, each with its share of what is over."""
    count, over = 1, room - heights[0]
    while count < len(heights) and GAP + heights[count] <= over:
        over -= GAP + heights[count]
        count += 1
    return [height + min(max(over, 0) / count, MOST_STRETCH) for height in heights[:count]]


def _answers(pen: Pen, sheet: Sheet) -> None:
    alphabet, numbered = sheet.setup.rules.alphabet, list(enumerate(sheet.puzzles, 1))
    pen.footer = "Answers · Page"  # So that none of these pages is handed out by mistake.
    _heading(pen, "Answers", sheet)
    if len(numbered) > 1:
        key = [f"{number}. {wording.answer(alphabet, puzzle)}" for number, puzzle in numbered]
        _columns(pen, key, WORD)
    for number, puzzle in numbered:
        _solution(pen, alphabet, number, puzzle)


def _solution(pen: Pen, alphabet: Alphabet, number: int, puzzle: SheetPuzzle) -> None:
    sentences = [
        (depth, pen.wrap(text, WIDTH - _indent(depth), SENTENCE))
        for depth, text in wording.solution(puzzle)
    ]
    height = sum(SENTENCE_GAP + len(lines) * SENTENCE.leading for _, lines in sentences)
    pen.make_room(STRONG.leading + GLOSS.leading + min(height, KEPT_WHOLE))
    _paragraph(pen, f"Puzzle {number}: {wording.answer(alphabet, puzzle)}", STRONG)
    if gloss := wording.gloss(alphabet, puzzle):
        _paragraph(pen, gloss, GLOSS)
    for depth, lines in sentences:
        pen.y += SENTENCE_GAP
        pen.make_room(len(lines) * SENTENCE.leading)
        pen.write("–" if depth else "•", _indent(depth) - 3, pen.y + SENTENCE.leading / 2, SENTENCE)
        pen.flow(lines, SENTENCE, _indent(depth))
    pen.y += 4


def _indent(depth: int) -> float:
    return 4 + 5 * min(depth, DEEPEST)
