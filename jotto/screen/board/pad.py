"""The keyboard, which types and shows the marks, and the grid of symbols by places."""

from collections.abc import Sequence

from jotto.records import Mark
from jotto.screen import tiles
from jotto.screen.board.hands import InGrid
from jotto.screen.board.state import Sheet
from jotto.screen.text import Block, beside, centred, clickable, indented, say, stacked, width_of
from jotto.screen.tiles import Painter

KEYBOARDS = (
    ("qwertyuiopü", "asdfghjklñöä", "zxcvbnmß"),
    ("qwertyuıopğü", "asdfghjklşi", "zxcvbnmöç"),
    ("йцукенгшщзхъї", "фыівапролджэє", "ячсмитьбюё"),
    ("ερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
)
KEY_SIZES = (
    tiles.MEDIUM._replace(gap=0),
    tiles.AIRY,
    tiles.PACKED._replace(leading=1),
    tiles.PACKED,
    tiles.TINY,
)
FEW = 12
"""So many symbols all have a column in the grid. Of more, only those with a note have."""


def keyboard(painter: Painter, sheet: Sheet, width: int, height: int) -> Block:
    """The roomiest that fits, in the familiar order if that can be had."""
    symbols = painter.setup.rules.alphabet.symbols
    across = {size: max(1, (width + size.gap) // (size.width + size.gap)) for size in KEY_SIZES}
    familiar = _as_on_a_keyboard(symbols)
    choices = [
        *((size, familiar) for size in KEY_SIZES if familiar),
        *((size, _in_order(symbols, across[size])) for size in KEY_SIZES),
    ]
    fitting = (
        (size, lines)
        for size, lines in choices
        if max(map(len, lines)) <= across[size] and len(lines) * size.pitch - size.leading <= height
    )
    size, lines = next(fitting, choices[-1])
    return _keys(painter._replace(size=size), sheet, lines)[:height]


def _as_on_a_keyboard(symbols: str) -> list[str]:
    """Nothing, unless a known keyboard has most of them."""
    best = max(KEYBOARDS, key=lambda lines: len(set(symbols) & set("".join(lines))))
    lines = ["".join(key for key in line if key in symbols) for line in best]
    others = "".join(symbol for symbol in symbols if symbol not in "".join(lines))
    return [*lines, *filter(None, [others])] if len(symbols) - len(others) >= 20 else []


def _in_order(symbols: str, most: int) -> list[str]:
    """In lines of about equal length."""
    each = -(-len(symbols) // -(-len(symbols) // most))
    return [symbols[at : at + each] for at in range(0, len(symbols), each)]


def _keys(painter: Painter, sheet: Sheet, lines: Sequence[str]) -> Block:
    size = painter.size
    blocks = [
        beside([clickable(painter.key(s, sheet.mark(s)), "symbol", s) for s in line], size.gap)
        for line in lines
    ]
    width = max(map(width_of, blocks))
    return stacked((centred(block, width) for block in blocks), size.leading)


def columns(symbols: str, sheet: Sheet) -> str:
    """The symbols that have a column in the grid."""
    noted = {symbol for symbol, _ in sheet.notes.places}
    wanted = (s for s in symbols if s in noted or sheet.mark(s) in (Mark.IN, Mark.UNSURE))
    return symbols if len(symbols) <= FEW else "".join(wanted)


def grid(painter: Painter, sheet: Sheet, cursor: InGrid | None, width: int, height: int) -> Block:
    """A line for each place. What does not fit slides by as the cursor moves."""
    rules = painter.setup.rules
    symbols = columns(rules.alphabet.symbols, sheet)
    whole = symbols == rules.alphabet.symbols  # Then its first line is the keyboard.
    sizes = [tiles.MEDIUM] * (whole and height >= 2 * rules.length + 3) + [
        tiles.SMALL,
        tiles.PACKED,
    ]
    head = next((x for x in sizes if 2 + len(symbols) * (x.width + x.gap) <= width), tiles.TINY)
    here = max(0, symbols.find(cursor.symbol)) if cursor else 0
    shown = [symbols[at] for at in _window(len(symbols), here, (width - 2) // head.width)]
    keys = [painter._replace(size=head).key(symbol, sheet.mark(symbol)) for symbol in shown]
    heads = [
        clickable(x, "symbol" if whole else "mark", s) for x, s in zip(keys, shown, strict=True)
    ]
    lines = []
    for index in _window(rules.length, cursor.place - 1 if cursor else 0, height - 1):
        ink = "lit" if cursor and cursor.place == index + 1 and not shown else "quiet"
        cells = [_cell(head, sheet, InGrid(symbol, index + 1), cursor) for symbol in shown]
        lines.append(beside([[say(f"{index + 1:<2}", ink)], beside(cells, head.gap)]))
    top = indented(beside(heads, head.gap), 2) or [say("places", "quiet")]
    return [*top, *stacked(lines, head.height > 1)]


def _window(count: int, wanted: int, most: int) -> range:
    start = max(0, min(count - most, wanted - most // 2))
    return range(start, min(count, start + most))


def _cell(head: tiles.Size, sheet: Sheet, cell: InGrid, cursor: InGrid | None) -> Block:
    there, size = sheet.notes.places.get(cell), head._replace(height=1)
    out = sheet.mark(cell.symbol) == Mark.OUT
    sign = {True: "●", False: "×", None: " " if out else "·"}[there]
    if cell == cursor:
        drawn = tiles.filled(f"▸{sign}◂", "lit", size)
    elif there:
        drawn = tiles.filled(sign, "bull", size)
    else:
        drawn = tiles.bare(sign, "quiet" if there is None else "alert", size)
    return clickable(drawn, "cell", *cell)
