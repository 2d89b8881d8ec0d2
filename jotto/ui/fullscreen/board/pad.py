"""The keyboard, which types and shows the marks, and the grid of symbols by places."""

from collections.abc import Sequence

from rich.text import Text

from jotto.notes import Mark
from jotto.ui.fullscreen import tiles
from jotto.ui.fullscreen.board.hands import InGrid
from jotto.ui.fullscreen.board.state import Sheet
from jotto.ui.fullscreen.text import Block, beside, centred, clickable, say, stacked, width_of
from jotto.ui.fullscreen.tiles import Painter

KEYBOARDS = (
    ("qwertyuiopü", "asdfghjklñöä", "zxcvbnmß"),
    ("qwertyuıopğü", "asdfghjklşi", "zxcvbnmöç"),
    ("йцукенгшщзхъї", "фыівапролджэє", "ячсмитьбюё"),
    ("ερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
)
FEW = 12
"""So many symbols all have a column in the grid. Of more, only those with a note have."""


def keyboard(painter: Painter, sheet: Sheet, width: int, height: int) -> Block:
    """The roomiest that fits, or the smallest that there is."""
    symbols = painter.setup.rules.alphabet.symbols
    for size in (tiles.MEDIUM._replace(gap=painter.has_pegs), tiles.AIRY, tiles.PACKED, tiles.TINY):
        each = max(1, (width + size.gap) // (size.width + size.gap))
        for lines in filter(None, (_as_on_a_keyboard(symbols), _in_order(symbols, each))):
            if max(map(len, lines)) <= each and len(lines) * size.pitch - size.leading <= height:
                return _keys(painter._replace(size=size), sheet, lines)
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
    size = next(
        (x for x in (tiles.SMALL, tiles.PACKED) if 3 + len(symbols) * (3 + x.gap) <= width),
        tiles.TINY,
    )
    painter = painter._replace(size=size)
    here = max(0, symbols.find(cursor.symbol)) if cursor else 0
    shown = [symbols[at] for at in _window(len(symbols), here, (width - 3) // size.width)]
    places = _window(rules.length, cursor.place - 1 if cursor else 0, height - 1)
    heads = [clickable(painter.key(s, sheet.mark(s)), "mark", s) for s in shown]
    lines = [Text("   ") + beside(heads, size.gap)[0] if shown else say("   places", "quiet")]
    for place in (index + 1 for index in places):
        ink = "lit" if cursor and cursor.place == place and not shown else "quiet"
        cells = [_cell(painter, sheet, InGrid(symbol, place), cursor) for symbol in shown]
        line = beside(cells, size.gap)[0] if cells else Text()
        lines.append(Text.assemble((f"{place:>2}", ink), " ", line))
    return lines


def _window(count: int, wanted: int, most: int) -> range:
    start = max(0, min(count - most, wanted - most // 2))
    return range(start, min(count, start + most))


def _cell(painter: Painter, sheet: Sheet, cell: InGrid, cursor: InGrid | None) -> Block:
    there, size = sheet.notes.places.get(cell), painter.size
    out = sheet.mark(cell.symbol) == Mark.OUT
    sign = {True: "●", False: "×", None: " " if out else "·"}[there]
    if cell == cursor:
        drawn = tiles.filled(f"▸{sign}◂", "lit", size)
    elif there:
        drawn = tiles.filled(sign, "bull", size)
    else:
        drawn = tiles.bare(sign, "quiet" if there is None else "alert", size)
    return clickable(drawn, "cell", *cell)
