"""Symbols and scores as they are drawn. Brackets and shapes say whatever colour says."""

from collections.abc import Callable

from rich.style import Style
from rich.text import Text

from jotto.engine import Feedback
from jotto.modes import Mode, Setup
from jotto.notes import Mark
from jotto.ui import pegs
from jotto.ui.pegs import BLACK, WHITE, Paint

FACES = {Mode.WORD: Paint(223, BLACK), Mode.NUMBER: Paint(24, WHITE)}
MARKED = {Mark.IN: Paint(28, WHITE), Mark.UNSURE: Paint(147, BLACK)}
BRACKETS = {None: " {} ", Mark.IN: "[{}]", Mark.OUT: "-{}-", Mark.UNSURE: "({})"}
KEY_TRAY = 236
# Mid tones, which show on a light terminal and on a dark one.
QUIET = Style.parse("color(244)")
ACCENT = Style.parse("bold color(32)")
ALERT = Style.parse("bold color(167)")
GOOD = Style.parse("bold color(71)")
BOLD = Style(bold=True)
BANNER = Style.parse("color(231) on color(238)")
FACE_DOWN = Style.parse("bold color(231) on color(240)")


def paint(colours: Paint) -> Style:
    return Style(color=f"color({colours.ink})", bgcolor=f"color({colours.back})", bold=True)


def clickable(text: Text, **meta: str) -> Text:
    text.stylize(Style.from_meta(meta))
    return text


def face(setup: Setup, symbol: str, mark: Mark | None = None) -> Style:
    if mark is Mark.OUT:
        return QUIET
    if setup.mode is Mode.COLOUR:
        return paint(pegs.paint(symbol))
    return paint(MARKED[mark] if mark else FACES[setup.mode])


def glyphs(setup: Setup, code: str) -> list[str]:
    """Capitals where the script has them. Hebrew has none, and ends a word with a final form."""
    if setup.mode is not Mode.WORD:
        return list(code)
    alphabet = setup.rules.alphabet
    capitals = "".join(map(alphabet.spelling.capital, code))
    return list(alphabet.write(capitals) if len(code) == setup.rules.length else capitals)


def bracketed(text: str, mark: Mark | None) -> str:
    return BRACKETS[mark].format(text)


def tile(setup: Setup, symbol: str, mark: Mark | None = None, pitch: int = 4) -> Text:
    return word(setup, symbol, pitch, lambda _: mark)[0]


def word(
    setup: Setup, code: str, pitch: int, mark: Callable[[str], Mark | None] = lambda _: None
) -> list[Text]:
    """`pitch` is the columns from one tile to the next: 4 leaves a gap, and 2 is a squeeze."""
    return [
        _fitted(bracketed(glyph, mark(symbol)), face(setup, symbol, mark(symbol)), pitch)
        for symbol, glyph in zip(code, glyphs(setup, code), strict=True)
    ]


def slot(character: str, style: Style, pitch: int) -> Text:
    """A place with no symbol to show."""
    return _fitted(f" {character} ", style, pitch)


def free_slot(pitch: int) -> Text:
    return _fitted("▁▁▁" if pitch > 3 else " ▁ ", ACCENT, pitch)


def _fitted(three: str, style: Style, pitch: int) -> Text:
    return Text.assemble((three[:pitch], style), " " * (pitch - 3))


def spaced(lines: list[Text]) -> list[Text]:
    """With an empty line between each two, so that tiles do not run together."""
    return [part for line in lines for part in (line, Text())][:-1]


def feedback(setup: Setup, feedback: Feedback, *, brief: bool) -> Text:
    rules = setup.rules
    if rules.jots:
        counts = [(feedback.jots, "jot", ACCENT)]
    elif setup.mode is Mode.COLOUR and not (brief and rules.length > 10):
        return _key_pegs(feedback, rules.length, brief)
    else:
        counts = [(feedback.bulls, "bull", GOOD), (feedback.cows, "cow", ACCENT)]
    return Text(" ").join(
        Text.assemble(
            (
                f"{count}{noun[0].upper()}" if brief else f"{count} {noun}{' s'[count != 1]}",
                style if count else QUIET,
            )
        )
        for count, noun, style in counts
    )


def _key_pegs(feedback: Feedback, length: int, brief: bool) -> Text:
    """On a dark tray, so that white pegs show on a light terminal."""
    gap = "" if brief else " "
    kinds = [
        (pegs.BULL, feedback.bulls, pegs.RED_KEY),
        (pegs.COW, feedback.cows, WHITE),
        (pegs.MISS, length - feedback.jots, 246),
    ]
    return Text.assemble(
        (gap, paint(Paint(KEY_TRAY, WHITE))),
        *(((shape + gap) * count, paint(Paint(KEY_TRAY, ink))) for shape, count, ink in kinds),
    )
