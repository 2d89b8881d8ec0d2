"""A sheet as one HTML file, which runs no script and fetches nothing."""

from collections.abc import Iterable
from html import escape
from importlib.resources import files

from jotto.engine import Alphabet, Turn
from jotto.modes import Mode, Setup
from jotto.teach.sheets.sheet import (
    ANSWER,
    COUNT,
    GUTTER,
    HEADING,
    LABEL,
    PADDING,
    ROW_NUMBER,
    SYMBOL,
    WIDTH,
    Card,
    Sheet,
    SheetPuzzle,
    answer_of,
    counts_of,
    crossing_out,
    gloss_of,
    heading_of,
    instructions,
    solution_of,
    subtitle_of,
    tint,
    title_of,
    word_bank,
)

POLICY = "default-src 'none'; style-src 'unsafe-inline'"


class Markup(str):
    """HTML that `tag` made. Every other string is text, and is escaped."""


def tag(name: str, *children: str, **attributes: str) -> Markup:
    """Make an HTML element, escaping its text: tag("p", "1 < 2", class_="note")."""
    written = "".join(f' {key.rstrip("_")}="{escape(value)}"' for key, value in attributes.items())
    content = "".join(child if isinstance(child, Markup) else escape(child) for child in children)
    return Markup(f"<{name}{written}>{content}</{name}>")


def web_page(sheet: Sheet) -> str:
    numbered = list(enumerate(sheet.puzzles, 1))
    puzzles = (_puzzle(sheet.setup, number, puzzle) for number, puzzle in numbered)
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">',
        '<meta name="viewport" content="width=760">',
        tag("title", f"{title_of(sheet)} · {subtitle_of(sheet)}"),
        tag("style", Markup(_style())),
        "</head>",
        "<body>",
        tag("main", *_opening(sheet), _pages(sheet, puzzles), id="puzzles"),
        tag("aside", *_answers(sheet), id="answers"),
        "</body>",
        "</html>\n",
    ]
    return "\n".join(lines)


def _style() -> str:
    measures = _millimetres(
        width=WIDTH,
        padding=PADDING,
        heading=HEADING,
        row_number=ROW_NUMBER,
        count=COUNT,
        answer=ANSWER,
        gutter=GUTTER,
        label=LABEL,
        symbol=SYMBOL,
    )
    return f":root {{ {measures} }}\n{files(__package__).joinpath('sheet.css').read_text('utf-8')}"


def _millimetres(**measures: float) -> str:
    return " ".join(f"--{name.replace('_', '-')}: {size:g}mm;" for name, size in measures.items())


def _heading(title: str, sheet: Sheet) -> Markup:
    return tag("hgroup", tag("h1", title), tag("p", subtitle_of(sheet)))


def _opening(sheet: Sheet) -> Iterable[Markup]:
    blanks = (tag("p", label, class_=f"blank {label.lower()}") for label in ("Name", "Date"))
    yield tag("header", _heading(title_of(sheet), sheet), *blanks)
    yield tag("div", *(tag("p", line) for line in instructions(sheet)), class_="rules")


def _pages(sheet: Sheet, puzzles: Iterable[Markup]) -> Markup:
    """Put the puzzles in a table, since a browser prints a table's head on each of its pages."""
    rows = (tag("tr", tag("td", puzzle)) for puzzle in puzzles)
    head = ""
    if words := word_bank(sheet):
        items = tag("ul", *(tag("li", tag("bdi", word)) for word in words), translate="no")
        bank = tag("section", tag("h2", "Word bank"), items, id="word-bank")
        head = tag("thead", tag("tr", tag("td", bank)))
    return tag("table", head, tag("tbody", *rows), role="presentation")


def _puzzle(setup: Setup, number: int, puzzle: SheetPuzzle) -> Markup:
    card = Card(setup.rules, puzzle)
    rows = (_row(setup, row, turn) for row, turn in enumerate(puzzle.turns, 1))
    boxes = tag("div", *[tag("span")] * card.length, class_="boxes")
    answer = tag("div", boxes, tag("b", "Answer"), class_="answer")
    symbols = _tiles(setup, setup.rules.alphabet.symbols, "symbols")
    notes = tag(
        "div", tag("h3", "Notes"), *[tag("p")] * card.note_lines(card.height), class_="notes"
    )
    measures = _millimetres(tile=card.tile, left=card.left_width, height=card.height)
    return tag(
        "section",
        tag("div", tag("h2", heading_of(setup, number, puzzle)), *rows, answer),
        tag("div", tag("h3", crossing_out(setup.rules)), symbols, notes, class_="working"),
        tag("p", card.clue, class_="clue") if card.clue else "",
        class_=f"puzzle {setup.mode}",
        style=f"{measures} --columns: {card.symbol_columns};",
    )


def _row(setup: Setup, row: int, turn: Turn) -> Markup:
    counts = (
        tag("span", tag("b", count), f" {noun} ", class_="count")
        for count, noun in counts_of(setup.rules, turn.feedback)
    )
    tiles = _tiles(setup, turn.guess, "tiles")
    return tag("div", tag("span", str(row), class_="row-number"), tiles, *counts, class_="row")


def _tiles(setup: Setup, symbols: str, kind: str) -> Markup:
    tiles = (_tile(setup, symbol) for symbol in symbols)
    return tag("div", *tiles, class_=kind, dir="auto", translate="no")


def _tile(setup: Setup, symbol: str) -> Markup:
    alphabet = setup.rules.alphabet
    face = alphabet.spelling.capital(symbol)
    if setup.mode is not Mode.COLOUR:
        return tag("span", face)
    paint = f"background: {tint(symbol).hex}"
    return tag("span", face, title=alphabet.name(symbol), style=paint)


def _answers(sheet: Sheet) -> Iterable[Markup]:
    alphabet = sheet.setup.rules.alphabet
    yield tag("header", _heading("Answers", sheet))
    if len(sheet.puzzles) > 1:
        answers = [answer_of(alphabet, puzzle) for puzzle in sheet.puzzles]
        items = (tag("li", tag("bdi", answer)) for answer in answers)
        columns = f"column-width: {max(map(len, answers)) + 10}ch"
        yield tag("ol", *items, class_="key", style=columns, translate="no")
    for number, puzzle in enumerate(sheet.puzzles, 1):
        yield _solution(alphabet, number, puzzle)


def _solution(alphabet: Alphabet, number: int, puzzle: SheetPuzzle) -> Markup:
    answer = tag("bdi", answer_of(alphabet, puzzle), translate="no")
    gloss = gloss_of(alphabet, puzzle)
    sentences = (
        tag("li", text, style=f"--depth: {depth}", class_="supposed" if depth else "proved")
        for depth, text in solution_of(puzzle)
    )
    return tag(
        "section",
        tag("h2", f"Puzzle {number}: ", answer),
        tag("p", tag("bdi", gloss), class_="gloss") if gloss else "",
        tag("ul", *sentences),
        class_="solution",
    )
